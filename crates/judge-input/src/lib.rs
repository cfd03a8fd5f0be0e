//! The input language: parse, validate, generate, mutate and shrink. No processes, no files.
//!
//! A description starts as `syntax` trees, which `parse` reads from text or a [`syntax::Draft`] builds, and
//! `resolve` turns those into a `schema`. An input's values are held as `data`, which `read` and
//! `write` convert from and to text, and `check` tests against the constraints. `solve` works out
//! bounds and an order of filling, which `generate` follows. `shrink` and `mutate` edit an input
//! freely and have `generate` mend it.

mod description;
mod error;
pub mod function;
mod generate;
mod maths;
pub mod notation;
mod parse;
mod resolve;
mod schema;
mod shrink;
mod solve;
pub mod syntax;
#[cfg(test)]
mod tests;
mod validate;
mod values;
mod vary;

pub use description::Description;
pub use description::cases::CaseSigns;
pub use description::dimension::Dimension;
pub use description::extents::{Extent, Measure};
pub use description::last_list::LastList;
pub use description::output::{CaseValues, OutputForm};
pub use description::size_limits::SizeLimit;
pub use error::{DescriptionError, GenerateError, Part};
pub use generate::{Cases, Lean, Shape, Sizes};
pub use maths::operators;
pub use maths::random::Random;
pub use parse::without_ranges;
pub use shrink::{Shrinker, Trial};
pub use values::read::Misfit;
pub use vary::{Clues, Dictionary, InputStyle, Pattern, Variator};
