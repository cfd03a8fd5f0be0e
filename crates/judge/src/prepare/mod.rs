//! From a `Problem`, which only describes, to a `Prepared`, which can be judged on.
//!
//! There are four stages, each a function that gives its result and changes nothing:
//!
//! 1. [`tools`] builds the checkers and the interactor;
//! 2. [`inputs`] generates the missing inputs, and gives subtasks their tests;
//! 3. [`answers`] has the reference solution make the missing answers;
//! 4. [`limits`] derives the time limit, where the problem states none.
//!
//! [`Prepared::new`] runs them all. `verify` calls them one by one, to know whose fault an error is.

mod answers;
mod derived;
mod inputs;
mod limits;
mod prepared;
mod progress;
mod validate;
mod varied;

pub use answers::{Answerer, answers};
pub use inputs::{Generators, TestSet, cannot_generate, inputs};
pub use limits::limits;
pub use prepared::{Prepared, tools};
pub use validate::Validators;
