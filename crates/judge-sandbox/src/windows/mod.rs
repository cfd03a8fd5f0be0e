//! The sandbox on Windows. It limits and measures programs, and confines nothing.
//!
//! ```text
//! judge ── a job for each launch ── program ── its descendants
//! ```
//!
//! The judge starts a program suspended, puts it into a job, and lets it go. One thread polls the job
//! against the bounds, and another reads the program's stderr. The judge holds the only handle of
//! each job, so its programs die with it. It is in such a job itself, which covers a program that
//! is not in its own yet.

mod absent;
mod console;
mod crash;
mod environment;
pub mod files;
mod job;
mod job_runner;
mod own_process;
pub mod pipes;
pub mod places;
mod processes;
mod stack;
mod supervise;

use std::io;

pub use absent::{
    HELPER_COMMAND, address_space, can_serve, cause_of_stack_ceiling, check_complaints,
    check_own_cpu, check_ulimits, hold_core, low_limits, own_wait, serve, stack_ceiling,
    stack_limit, support,
};
pub use console::{END_OF_INPUT, Keyboard, cancel_on_interrupt, hand_over};
pub use crash::Crash;
pub use environment::{is_passed_on, ready_to_start};
pub use job_runner::{JobRunner as SystemPlatform, out_of_resources};
pub use own_process::{
    CLOCK_TICK, available_memory, claim_resources, detach, own_cpu_time, take_lowest_priority,
};
pub use stack::main_stack_of;

/// A new file that is removed when it is closed. Windows keeps it in memory while it can.
pub fn spool() -> io::Result<std::fs::File> {
    tempfile::tempfile()
}
