//! The `format` as a tree, and the functions that build it.

use super::tree::{Located, Syntax};
use crate::error::Mistake;

pub const DEEPEST_BLOCK: usize = 16;

/// One or more whole lines of an input.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// With no fields, an empty line.
    Line(Vec<Located<LinePart>>),
    Repeat(Syntax, Vec<Located<Block>>),
    /// `repeat first..last`.
    Span(Syntax, Syntax, Vec<Located<Block>>),
    UntilEof(Vec<Located<Block>>),
    /// Repeats until a line that has just these tokens.
    Until(Vec<String>, Vec<Located<Block>>),
    OneOf(Vec<Vec<Located<Block>>>),
}

/// A part of a line.
#[derive(Clone, Debug, PartialEq)]
pub enum LinePart {
    Literal(String),
    Value(String),
    /// A name and a count.
    Array(String, Syntax),
    /// A name, and its first and last index.
    Span(String, Syntax, Syntax),
    /// `A[]`: the values of the line that the other fields leave.
    Rest(String),
    /// `h + ":" + m`: literals and single values with no space between them.
    Joined(Vec<LinePart>),
}

impl Block {
    pub fn line(fields: impl IntoIterator<Item = LinePart>) -> Block {
        Block::Line(fields.into_iter().map(Located::from).collect())
    }

    pub fn repeat(count: Syntax, body: impl IntoIterator<Item = Block>) -> Block {
        Block::Repeat(count, body.into_iter().map(Located::from).collect())
    }
}

pub fn blocks_too_deep(offset: usize) -> Mistake {
    Mistake::new(offset, format!("blocks nest more than {DEEPEST_BLOCK} deep; flatten the format"))
}
