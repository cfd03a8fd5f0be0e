//! A `[function]`: what a driver reads, and what it then calls.
//!
//! A driver keeps a numbered column for each value of the input, with its tokens, and one for each
//! list, with the rows at which its groups start.

use serde::Serialize;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Function {
    /// As problem.toml has it.
    pub call: String,
    pub class: Option<String>,
    pub name: String,
    pub steps: Vec<Step>,
    /// How many columns the steps fill.
    pub columns: usize,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum Step {
    /// The next token, on whichever line.
    Token {
        column: usize,
    },
    /// The next token of this line, which may have none.
    Word {
        column: usize,
    },
    /// What is left of the line.
    Rest {
        column: usize,
    },
    EndLine,
    /// `more` is a condition in the syntax that the languages share, in terms of the driver's own
    /// `source.row(column)`, `source.last(column)` and so on.
    List {
        column: usize,
        more: String,
        body: Vec<Step>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Argument {
    Integer {
        column: usize,
    },
    Real {
        column: usize,
    },
    Boolean {
        column: usize,
    },
    Text {
        column: usize,
    },
    List {
        column: usize,
        item: Box<Argument>,
    },
    /// Values of one row, as a list.
    Row {
        parts: Vec<Argument>,
    },
}
