//! The input language: parse, validate, generate, mutate and shrink. No processes, no files.
//!
//! A description starts as `syntax` trees, which `parse` reads from text or a [`syntax::Draft`] builds, and
//! `resolve` turns those into a `schema`. An input's values are held as `data`, which `read` and
//! `write` convert from and to text, and `check` tests against the constraints. `solve` works out
//! bounds and an order of filling, which `generate` follows. `shrink` and `mutate` edit an input
//! freely and have `generate` mend it.

mod breach;
mod cases;
mod check;
mod coverage;
mod data;
mod decimal;
mod description;
mod dimension;
mod error;
mod expr;
mod function;
mod generate;
mod geometry;
mod history;
mod ids;
mod mutate;
pub mod operators;
mod parse;
mod random;
mod read;
mod resolve;
mod row_set;
mod schema;
mod shrink;
mod size_limits;
mod solve;
mod structure;
pub mod syntax;
mod texts;
mod totals;
mod vary;
mod write;

pub use cases::CaseSigns;
pub use description::Description;
pub use dimension::Dimension;
pub use error::{DescriptionError, GenerateError, Part};
pub use generate::{Cases, Lean, Shape, Sizes};
pub use parse::without_ranges;
pub use random::Random;
pub use shrink::{Shrinker, Trial};
pub use size_limits::SizeLimit;
pub use texts::{Extent, Measure};
pub use vary::{Clues, Dictionary, Pattern, Variator};

#[cfg(test)]
pub mod tests;
