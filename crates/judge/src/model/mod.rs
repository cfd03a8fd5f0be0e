//! Plain data shared by every floor: limits, usage, verdicts, results, events and errors.

mod cancel;
mod comparison;
mod error;
mod event;
pub mod housekeeping;
mod limits;
mod program;
mod results;
pub mod scale;
pub mod stress;
pub mod text;
pub mod units;
mod usage;
mod verdict;
pub mod verify;

pub use cancel::Cancel;
pub use comparison::{Comparison, DiffLine, Mismatch, Mode, Side};
pub use error::{Error, ErrorKind, Exit, IoContext, Result};
pub use event::{Event, Events};
pub use limits::Limits;
pub use program::{ProgramRef, Source};
pub use results::{
    Cause, Finding, GroupScore, Level, ProblemSummary, Report, Run, Speaker, TestResult, TestScore,
    Utterance,
};
pub use usage::{Ending, Exceeded, Usage};
pub use verdict::Verdict;
