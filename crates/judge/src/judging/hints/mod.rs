//! What helps a user to understand a failure.

pub mod environment;
pub mod excerpts;
pub mod explain;
pub mod small_stack;
pub mod wrong_channel;
