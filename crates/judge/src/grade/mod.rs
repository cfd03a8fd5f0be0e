//! Judging a class: who has handed in what, and what it scores.

mod entrants;
mod matching;
mod schedule;
mod sheet;
mod submission;
mod workflow;

pub use submission::Terms;
pub use workflow::{Options, grade};
