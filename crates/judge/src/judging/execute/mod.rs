//! Running programs: afresh or by a server, side by side or alone.

pub mod batch;
pub mod either_channel;
pub mod schedule;
pub mod served;
pub mod staging;
pub mod tool;
pub mod worker;
