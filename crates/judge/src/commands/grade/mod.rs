//! Judging a class: who has handed in what, and what it scores.

mod candidates;
mod entrants;
mod hand_in;
mod matching;
mod names;
mod project;
mod remarks;
mod schedule;
mod secrets;
mod sheet;
mod submission;
mod workflow;

pub use submission::Terms;
pub use workflow::{Options, grade};
