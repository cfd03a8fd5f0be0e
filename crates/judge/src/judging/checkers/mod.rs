//! Calling checkers and interactors, and reading what they decide.

pub mod checker;
pub mod ruling;
pub mod served;
pub mod several_answers;
pub mod testlib;
