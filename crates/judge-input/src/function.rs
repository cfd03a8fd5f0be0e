//! A `[function]`: what a driver reads, and what it then calls.
//!
//! A driver keeps a numbered column for each value of the input, with its tokens, and one for each
//! list, with the rows at which its groups start.

use serde::Serialize;
use serde_json::{Deserializer, Value};

use crate::error::Violation;
use crate::syntax::Call;

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Function {
    /// Its tests are in the lines of `[input]`.
    InLines(LineCall),
    /// Its tests are in JSON, and the solution's own text tells what is called.
    InJson {
        call: Call,
        /// Whether it returns how many items it has kept at the start of its first argument.
        keeps_prefix: bool,
    },
}

/// The values of a test in JSON. Each may follow its name, as in `nums = [2,7], target = 9`.
pub fn values_of(text: &[u8]) -> Result<Vec<Value>, Violation> {
    let (mut values, mut rest) = (Vec::new(), text);
    loop {
        let skipped = |bytes: &[u8], is_skipped: fn(&u8) -> bool| {
            bytes.iter().take_while(|byte| is_skipped(byte)).count()
        };
        rest = &rest[skipped(rest, |byte| byte.is_ascii_whitespace() || *byte == b',')..];
        let name = skipped(rest, |byte| byte.is_ascii_alphanumeric() || b"_ ".contains(byte));
        rest = rest[name..].strip_prefix(b"=").unwrap_or(rest);
        let mut stream = Deserializer::from_slice(rest).into_iter();
        match stream.next() {
            Some(Ok(value)) => values.push(value),
            Some(Err(cause)) => {
                let line = memchr::memchr_iter(b'\n', &text[..text.len() - rest.len()]).count()
                    + cause.line();
                let found = cause.to_string();
                let found = found.split(" at line").next().unwrap_or_default();
                return Err(Violation { line, message: format!("this is not JSON: {found}") });
            }
            None => return Ok(values),
        }
        rest = &rest[stream.byte_offset()..];
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct LineCall {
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
