//! The layout of the input, as a program in C, C++, Python or Java reads it.
//!
//! The `Walker` follows the program from its start, into the functions that it calls, and works out
//! what it can of each variable from the values that were read. What it cannot follow gives a layout
//! that the samples do not fit, so nothing here has to be sure.

mod calls;
mod control;
mod macros;
#[cfg(test)]
mod tests;
mod variables;
mod walker;

use judge_base::reads::Reads;

use crate::Dialect;
use crate::mutants::LONGEST_SOURCE;
use crate::syntax::Syntax;
use walker::Walker;

/// None in another language, and for a program that reads nothing or all of its input at once.
pub fn reads(dialect: Dialect, text: &str) -> Option<Reads> {
    let text = match dialect {
        _ if text.len() > LONGEST_SOURCE => return None,
        Dialect::C | Dialect::Cpp => macros::expanded(dialect, text)?,
        Dialect::Python | Dialect::Java => text.to_owned(),
        _ => return None,
    };
    Walker::new(&Syntax::parse(dialect, &text)?).program()
}
