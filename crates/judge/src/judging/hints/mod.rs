//! What helps a user to understand a failure.

pub mod environment;
pub mod excerpts;
pub mod explain;
mod profile;
pub mod small_stack;
mod stacks;
pub mod wrong_channel;
