//! `judge stress`: search for an input that breaks a solution, then shrink and save it.

mod findings;
mod inputs;
mod narrowing;
mod options;
mod oracles;
mod proof;
mod save;
mod self_checks;
mod several_answers;
mod workflow;

pub use options::Options;
pub use workflow::stress;
