//! Answers from trusted programs.

pub mod budget;
pub mod oracle;
pub mod set_aside;
