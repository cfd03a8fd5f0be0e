//! Text to values, by the format alone.
//!
//! What editors add or drop is let through: blanks at the ends of lines, blank lines at the end and
//! a missing final line end. Every other departure from single spaces is reported.

mod arguments;
mod blocks;
mod reader;
mod tokens;

pub use blocks::{may_run_out_of_steps, read, read_with_places};
pub use reader::excerpt;
pub use tokens::{Misfit, can_be_read_as_tokens, read_tokens};
