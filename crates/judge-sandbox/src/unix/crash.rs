//! The signals that end a program.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How the system ended a program. It is shown as a name and a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash(pub(super) i32);

impl Crash {
    /// An access to memory that the program does not have.
    pub const SEGMENTATION_FAULT: Self = Self(libc::SIGSEGV);
    /// Another process ended it, or the system did for lack of memory.
    pub const KILLED: Self = Self(libc::SIGKILL);

    /// On macOS a thread that overflows its stack gets a bus error.
    pub fn is_bad_access(self) -> bool {
        matches!(self.0, libc::SIGSEGV | libc::SIGBUS)
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let meaning = match self.0 {
            libc::SIGSEGV => "segmentation fault, an invalid memory access",
            libc::SIGABRT => "aborted, as by a failed assertion or an uncaught exception",
            libc::SIGFPE => "arithmetic error, such as an integer division by zero",
            libc::SIGILL | libc::SIGTRAP => {
                "illegal instruction, as after undefined behaviour such as a missing return"
            }
            libc::SIGBUS => "bus error, an invalid memory access",
            libc::SIGPIPE => "wrote to a closed pipe",
            libc::SIGSYS => "made a kind of system call that the sandbox forbids; try --no-sandbox",
            libc::SIGKILL => "killed, but not by the judge",
            _ => "ended by a signal",
        };
        match signal_hook::low_level::signal_name(self.0) {
            Some(name) => write!(out, "{name}: {meaning}"),
            None => write!(out, "signal {}: {meaning}", self.0),
        }
    }
}
