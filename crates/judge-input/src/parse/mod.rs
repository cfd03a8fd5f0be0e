//! From the text of `[input]` to syntax trees, including what arrives when a statement is pasted.

mod class;
mod conditions;
mod declared;
mod dots;
mod format;
mod lexer;
mod linear;
mod lists;
mod pairs;
mod parser;
mod powers;
mod remarks;
mod spellings;
mod terms;

pub use lexer::is_name;

use crate::error::{DescriptionError, Mistake, Part};
use crate::syntax::{Block, Constraint, Draft, Syntax};
use declared::Declared;
use parser::Parser;

/// A draft with this format and no constraints.
pub fn format(text: &str) -> Result<Draft, DescriptionError> {
    let blocks = lexer::tokens(text, true).and_then(|tokens| format::parse(Parser::new(tokens)));
    blocks.map(Draft::new).map_err(|mistake| mistake.within(Part::Format))
}

/// `draft` with more constraints. An error's [`Part::Constraint`] indexes `texts`.
pub fn constraints(mut draft: Draft, texts: &[String]) -> Result<Draft, DescriptionError> {
    let declared = Declared::in_format(&draft.format);
    for (index, text) in texts.iter().enumerate() {
        let parsed = constraint(text, &declared);
        draft.constraints.push(parsed.map_err(|mistake| mistake.within(Part::Constraint(index)))?);
    }
    Ok(draft)
}

pub fn declares(draft: &Draft, name: &str) -> bool {
    Declared::in_format(&draft.format).has(name)
}

/// A built constraint without the ranges of subscripts that only say where its lists end.
pub fn without_ranges(format: &[Block], constraint: Syntax) -> Option<Syntax> {
    let declared = Declared::in_format(&Draft::new(format.iter().cloned()).format);
    remarks::simplified(constraint, &declared).ok()
}

fn constraint(text: &str, declared: &Declared) -> Result<Constraint, Mistake> {
    let tokens = lexer::tokens(text, false)?;
    let warnings = powers::flattened(text, &tokens)?;
    let written = Parser::new(tokens).constraint()?;
    let syntax = remarks::simplified(dots::expanded(written, declared)?, declared)?;
    Ok(Constraint { syntax, text: text.to_owned(), warnings })
}
