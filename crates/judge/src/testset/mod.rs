//! Generating, validating and answering inputs.

mod make;
mod prepare;
mod time_limit;
mod validate;
mod write;

pub use make::{Answers, Makers};
pub use prepare::prepare;
pub use validate::Validation;
pub use write::{write_generated, write_new};
