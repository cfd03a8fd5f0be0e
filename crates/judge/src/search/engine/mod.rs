//! The loop of a search, and the three seams that it runs on.

pub mod counts;
pub mod host;
pub mod input;
pub mod objective;
pub mod reach;
pub mod real_host;
pub mod screen;
pub mod search;
pub mod slow_records;
pub mod source;
pub mod trial;
