//! Whether values satisfy a description, and which constraint they break.

pub mod breach;
pub mod check;
pub mod structure;
