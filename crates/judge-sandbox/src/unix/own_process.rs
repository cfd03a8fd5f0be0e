//! The judge's own process, and those that it leaves running.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

/// The CPU time that the calling thread has used.
pub fn own_cpu_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

pub fn take_lowest_priority() {
    _ = rustix::process::nice(19);
}

/// Keeps the terminal's Ctrl-C from the command.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}
