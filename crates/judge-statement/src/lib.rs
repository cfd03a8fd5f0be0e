//! From a statement and its samples to a description of the input. No processes, no files.
//!
//! `document` reads any form, and `wording` cuts it into sentences and format blocks. `layouts` draws
//! the lines of the input from those, from a program's reads and from the samples. For each layout,
//! `formulas` and `words` propose `claims`, of which the samples decide. `guesses` fills the gaps,
//! `unread` lists what is left, and `infer` keeps the best description.
//!
//! `properties` finds what the samples keep beyond a description. `posed` reads the page of a problem
//! that is a function, which has no lines of input. `output` reads the form of an answer.

mod claims;
mod document;
mod formulas;
mod guesses;
mod infer;
mod inference;
mod layouts;
mod output;
mod patterns;
mod posed;
mod properties;
mod settings;
mod several_answers;
#[cfg(test)]
mod tests;
mod unread;
mod wording;
mod words;

pub use document::{Document, LARGEST_PAGE, Role, Sample, read};
pub use guesses::widening::widened;
pub use infer::infer;
pub use inference::{Inference, Inferred};
pub use output::{Output, output};
pub use posed::{Posed, posed};
pub use properties::{Properties, Property, WeakProperty, promises_answer};
pub use settings::Settings;
pub use several_answers::SeveralAnswers;

/// More samples than this, or larger ones in bytes, add time and tell little more.
pub const MOST_SAMPLES: usize = 20;
pub const LARGEST_SAMPLE: u64 = 256 * 1024;
