//! The copies that are compiled in place of the user's files, and how they differ.

pub mod assembly;
mod callee;
pub mod changes;
pub mod driver;
pub mod grader;
pub mod lenient;
pub mod source_copy;
