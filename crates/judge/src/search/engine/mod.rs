//! The loop of a search, and the three seams that it runs on.

pub mod coverage;
pub mod executor;
pub mod input;
pub mod job;
pub mod objective;
pub mod plain;
pub mod quick;
pub mod quick_program;
pub mod reach;
pub mod search;
pub mod slow_records;
pub mod source;
pub mod trial;
