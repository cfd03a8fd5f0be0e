//! Running programs: afresh or by a server, side by side or alone.

pub mod alone;
pub mod batch;
pub mod coverage;
pub mod either_channel;
pub mod executor;
pub mod policy;
pub mod preparation;
pub mod schedule;
pub mod served;
pub mod staging;
pub mod tool;
pub mod trust;
pub mod worker;
