//! Something that this machine denies a build.

use judge_base::Error;
use judge_base::units::MIB;

/// An ordinary build writes less than this.
pub const LEAST_ROOM: u64 = 16 * MIB;

/// Something of which a build gets less than it may need.
pub struct Shortage {
    pub(crate) error: Error,
    /// So little is left that a failure says nothing about the source.
    pub is_severe: bool,
    /// It concerns what is written, and so not a compiler that only checks the source.
    pub is_of_storage: bool,
}

impl Shortage {
    /// The error for a build that has failed with this message.
    pub fn error(&self, said: &str) -> Error {
        let start: Vec<_> = said.lines().take(8).collect();
        let mut error = self.error.clone();
        error.message.text =
            format!("{}\n{}", error.message.text, start.join("\n")).trim_end().into();
        error
    }
}
