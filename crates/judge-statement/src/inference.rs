//! A description that was worked out, and how far to trust it.

use judge_input::Description;

#[derive(Clone, Debug)]
pub struct Inference {
    pub description: Description,
    /// In the description's order.
    pub constraints: Vec<Inferred>,
    /// Whether the format comes from the samples alone.
    pub format_guessed: bool,
    /// Whether a program's text shows that it reads inputs of this format.
    pub is_read_by_program: bool,
    /// The sentences about the input that the description does not express.
    pub unread: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Inferred {
    pub text: String,
    /// The statement's words, or `None` for a guess from the samples.
    pub source: Option<String>,
}

impl Inference {
    pub fn guessed(&self) -> Vec<&str> {
        let guesses = self.constraints.iter().filter(|inferred| inferred.source.is_none());
        guesses.map(|inferred| inferred.text.as_str()).collect()
    }
}
