//! Inputs that are aimed at bugs, for searches that have more to go on than the description.
//!
//! Everything here edits a `sheet`, which is an input whose values need not be valid, and has the
//! generator mend it. `patterns` and `attacks` overwrite a fresh input. `values`, `rows` and `strings`
//! make small changes to a promising one. `dictionary` and `numbers` supply the values worth trying.
//! `slow` has the inputs that are aimed at time and memory.

mod attacks;
mod dictionary;
mod enlarge;
pub mod mutate;
mod numbers;
mod patterns;
mod rows;
mod sheet;
mod slow;
mod strings;
mod values;
mod variator;

pub use dictionary::Dictionary;
pub use patterns::Pattern;
pub use slow::InputStyle;
pub use values::Clues;
pub use variator::Variator;
