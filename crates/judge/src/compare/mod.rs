//! Streaming comparison of an output with an answer, and a bounded diff around the first difference.
//!
//! Both texts are read as alternating gaps (white space) and tokens. Stretches that are equal byte
//! for byte are skipped in bulk, so tokens are only looked at where the texts differ. Memory is two
//! buffers, whatever the size of a text or of one token.

mod cursor;
mod decision;
mod describe;
mod difference;
mod form;
mod likeness;
mod numbers;
#[cfg(test)]
mod tests;
pub mod values;

pub use decision::{Decisions, Shape};
pub use describe::describe;
pub use difference::{Difference, first_difference};
pub use form::Fit;
pub use likeness::likeness;
