//! The limits of one test.

use std::time::Duration;

use crate::units::MIB;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time of all threads and children.
    pub time: Duration,
    /// Peak resident bytes, and the size of the stack.
    pub memory: u64,
    /// Bytes of stdout and written files.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(1), memory: 256 * MIB, output: 64 * MIB }
    }
}

impl Limits {
    /// For checkers, interactors and validators.
    pub const CHECKER: Self =
        Self { time: Duration::from_secs(10), memory: 2048 * MIB, output: 1024 * MIB };
    /// For generators and compilers.
    pub const MAKER: Self =
        Self { time: Duration::from_secs(60), memory: 2048 * MIB, output: 1024 * MIB };

    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }

    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Room for sanitizers and unoptimised code.
    pub fn relaxed(self) -> Self {
        Self { time: self.time * 10, memory: self.memory * 4 + 512 * MIB, ..self }
    }
}
