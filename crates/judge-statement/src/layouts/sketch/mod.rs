//! A layout in the statement's own names, which `blocks` and `prose` both draw.
//!
//! `reading` holds one against a sample while it is still being drawn, and `outlining` turns a
//! finished one into the input language.

mod adopting;
mod naming;
mod outlining;
mod reading;
mod step;

pub use reading::{Halt, ROW_MARKS, Rows, end_mark, read, rows};
pub use step::{Entry, Positions, Sketch, Slot, Step, Times, entries};
