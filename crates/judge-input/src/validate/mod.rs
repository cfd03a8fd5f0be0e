//! Whether values satisfy a description, and which constraint they break.

pub mod breach;
pub mod check;
mod disjoint;
pub mod structure;
mod subset;
