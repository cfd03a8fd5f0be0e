//! Calling checkers and interactors, and reading what they decide.

pub mod checker;
pub mod ruling;
pub mod testlib;
