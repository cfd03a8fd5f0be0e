//! Where inputs come from.

pub mod generated;
pub mod guide;
pub mod limits;
pub mod random;
pub mod ranking;
pub mod schedule;
pub mod scheduler;
pub mod shares;
pub mod slowest;
pub mod stored_tests;
pub mod supply;
pub mod texts;
pub mod wrong_or_slow;
