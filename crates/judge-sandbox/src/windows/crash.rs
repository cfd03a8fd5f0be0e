//! The exit codes by which Windows tells of an exception.

use std::fmt;

use memchr::memmem;
use serde::{Deserialize, Serialize};

use crate::launch::Ending;

/// How the system ended a program. It is shown as a code and a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash(u32);

/// The older C runtime ends `abort` with this code, which any program may also return.
const ABORTED: u32 = 3;
const BEFORE_ABORT: [&str; 4] =
    ["terminate called", "Assertion ", "in an unusual way", "libc++abi: terminating"];
const GCC_EXCEPTION: u32 = 0x2047_4343;
const MSVC_EXCEPTION: u32 = 0xE06D_7363;
const FATAL_EXIT: u32 = 0x4000_0015;
const BREAKPOINT: u32 = 0x8000_0003;

impl Crash {
    /// An access to memory that the program does not have.
    pub const SEGMENTATION_FAULT: Self = Self(0xC000_0005);
    /// Its console was closed.
    pub const KILLED: Self = Self(0xC000_013A);
    pub(super) const STACK_OVERFLOW: Self = Self(0xC000_00FD);

    pub fn is_bad_access(self) -> bool {
        self == Self::SEGMENTATION_FAULT
    }
}

pub(super) fn ending_of(code: u32, stderr: &[u8]) -> Ending {
    let says = |phrase: &&str| memmem::find(stderr, phrase.as_bytes()).is_some();
    match code {
        ABORTED if BEFORE_ABORT.iter().any(says) => Ending::Crashed(Crash(code)),
        0xC000_0000..=0xC000_FFFF | GCC_EXCEPTION | MSVC_EXCEPTION | FATAL_EXIT | BREAKPOINT => {
            Ending::Crashed(Crash(code))
        }
        _ => Ending::Code(code as i32),
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let meaning = match self.0 {
            0xC000_0005 | 0xC000_0006 => "access violation, an invalid memory access",
            ABORTED | 0xC000_0409 | FATAL_EXIT | GCC_EXCEPTION | MSVC_EXCEPTION => {
                "aborted, as by a failed assertion or an uncaught exception"
            }
            0xC000_0094 => "an integer division by zero",
            0xC000_0095 => "an integer overflow in a division",
            0xC000_00FD => "stack overflow",
            0xC000_001D | 0xC000_0096 | BREAKPOINT => {
                "illegal instruction, as after a missing return, or an overflow or a wrong index in the debug build"
            }
            0xC000_0374 => "the heap is damaged, as after a write outside a vector",
            0xC000_0135 | 0xC000_0139 | 0xC000_007B => {
                "a DLL that it needs is missing or of the wrong version; check PATH"
            }
            0xC000_0017 | 0xC000_0018 | 0xC000_012D => "Windows has no room for its memory",
            0xC000_013A => "killed, but not by the judge",
            _ => "ended by an exception",
        };
        match self.0 {
            ABORTED => write!(out, "exit code 3: {meaning}"),
            code => write!(out, "0x{code:08X}: {meaning}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exit_code_is_a_crash_only_where_windows_or_the_runtime_chose_it() {
        let words = |code, stderr: &str| match ending_of(code, stderr.as_bytes()) {
            Ending::Crashed(crash) => crash.to_string(),
            other => format!("{other:?}"),
        };
        assert_eq!(words(u32::MAX, ""), "Code(-1)");
        assert_eq!(words(3, ""), "Code(3)");
        assert!(words(3, "terminate called after throwing").starts_with("exit code 3: aborted"));
        assert_eq!(words(0xC000_00FD, ""), "0xC00000FD: stack overflow");
    }
}
