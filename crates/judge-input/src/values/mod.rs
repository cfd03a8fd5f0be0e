//! The values of one input, and how they are read from text and written to it.

pub mod data;
pub mod history;
pub mod read;
pub mod totals;
pub mod write;
