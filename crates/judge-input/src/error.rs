//! What can be wrong with a description, or with an input.

/// A mistake in a description.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct DescriptionError {
    pub part: Part,
    /// The byte offset in that part's text.
    pub offset: usize,
    /// The cause and the next step.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Format,
    Constraint(usize),
}

/// A [`DescriptionError`] before it is known which part it is in.
#[derive(Clone, Debug)]
pub struct Mistake {
    offset: usize,
    message: String,
}

impl Mistake {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Mistake { offset, message: message.into() }
    }

    pub fn within(self, part: Part) -> DescriptionError {
        DescriptionError { part, offset: self.offset, message: self.message }
    }
}

/// How an input departs from its description.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Violation {
    pub line: usize,
    pub message: String,
}

/// Why a description gives no input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GenerateError(pub(super) String);
