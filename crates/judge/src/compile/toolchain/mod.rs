//! Finding compilers and runtimes, and running them.

pub mod command;
pub mod libraries;
pub mod lookup;
pub mod probe;
pub mod runner;
