//! The values of one input, and how they are read from text and written to it.

pub mod data;
pub mod history;
mod json;
pub mod read;
pub mod totals;
mod trees;
pub mod write;
