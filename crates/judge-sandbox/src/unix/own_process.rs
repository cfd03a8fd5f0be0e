//! The judge's own process, and those that it leaves running.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::time::{ClockId, clock_gettime};

use crate::launch::Launch;

/// CPU time grows in steps of this size.
pub const CLOCK_TICK: Duration = Duration::ZERO;

/// The launch with all that this system needs in its command and its variables.
pub fn ready_to_start(launch: Launch) -> std::io::Result<Launch> {
    Ok(launch)
}

/// The CPU time that the calling thread has used.
pub fn own_cpu_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

pub fn take_lowest_priority() {
    _ = rustix::process::nice(19);
}

/// Becomes the command, which so gets the terminal and its Ctrl-C, with this much stack. Returns only on failure.
pub fn hand_over(command: &mut Command, stack: u64) -> std::io::Error {
    let maximum = getrlimit(Resource::Stack).maximum;
    _ = setrlimit(
        Resource::Stack,
        Rlimit { current: Some(stack.min(maximum.unwrap_or(stack))), maximum },
    );
    command.exec()
}

/// Keeps the terminal's Ctrl-C from the command.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}
