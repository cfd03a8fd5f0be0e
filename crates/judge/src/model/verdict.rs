//! The verdicts.

use std::fmt;
use std::str::FromStr;

use judge_base::Exit;
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    Je,
    /// Ran cleanly, but there is no answer to compare with.
    Unchecked,
    #[default]
    Skipped,
}

impl Verdict {
    pub const ALL: [Self; 10] = [
        Self::Ac,
        Self::Wa,
        Self::Tle,
        Self::Mle,
        Self::Ole,
        Self::Re,
        Self::Ce,
        Self::Je,
        Self::Unchecked,
        Self::Skipped,
    ];

    /// The ways in which a solution can fail a test.
    pub const TEST_FAILURES: [Self; 5] = [Self::Wa, Self::Tle, Self::Mle, Self::Ole, Self::Re];

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Ac => ("AC", "accepted"),
            Self::Wa => ("WA", "wrong answer"),
            Self::Tle => ("TLE", "time limit exceeded"),
            Self::Mle => ("MLE", "memory limit exceeded"),
            Self::Ole => ("OLE", "output limit exceeded"),
            Self::Re => ("RE", "runtime error"),
            Self::Ce => ("CE", "compile error"),
            Self::Je => ("JE", "judge error"),
            Self::Unchecked => ("UNCHECKED", "no answer to compare with"),
            Self::Skipped => ("SKIPPED", "not run"),
        }
    }

    pub fn code(self) -> &'static str {
        self.names().0
    }

    pub fn meaning(self) -> &'static str {
        self.names().1
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Ac | Self::Unchecked | Self::Skipped)
    }

    pub fn exit(self) -> Exit {
        match self {
            Self::Ac => Exit::Passed,
            Self::Unchecked | Self::Skipped => Exit::Unusable,
            Self::Je => Exit::JudgeBroke,
            _ => Exit::Failed,
        }
    }

    /// The verdict of several tests in order: the first failure, else the weakest pass.
    pub fn overall(verdicts: impl IntoIterator<Item = Self>) -> Self {
        let mut overall = Self::Skipped;
        for verdict in verdicts {
            match verdict {
                _ if verdict.is_failure() => return verdict,
                Self::Unchecked => overall = verdict,
                Self::Ac if overall == Self::Skipped => overall = verdict,
                _ => {}
            }
        }
        overall
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl FromStr for Verdict {
    type Err = String;

    /// Reads, in any letter case, a verdict that a solution can earn.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut earned = Self::ALL.into_iter().take_while(|verdict| *verdict != Self::Je);
        earned.find(|verdict| verdict.code().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            format!("`{text}` is not a verdict; use AC, WA, TLE, MLE, OLE, RE or CE")
        })
    }
}
