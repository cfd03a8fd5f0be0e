//! The ways to build a program, and what to say when one fails.

pub mod advice;
pub mod cargo;
pub mod compilation;
pub mod dependencies;
pub mod from_copy;
pub mod invocation;
pub mod options;
pub mod precompile;
pub mod script;
pub mod secrecy;
mod spelling;
pub mod standards;
pub mod store;
