//! Plain data shared by every floor: limits, usage, verdicts, results, events and errors.

mod cancel;
mod comparison;
mod document;
mod error;
mod event;
mod finding;
pub mod function;
pub mod grade;
pub mod harden;
pub mod housekeeping;
pub mod infer;
mod limits;
mod message;
mod program;
mod results;
pub mod scale;
mod secrets;
pub mod stress;
pub mod text;
pub mod units;
mod usage;
mod verdict;
pub mod verify;

pub use cancel::Cancel;
pub use comparison::{Comparison, DiffLine, Mismatch, Mode, Side};
pub use document::Report;
pub use error::{Error, ErrorKind, Exit, IoContext, Result};
pub use event::{Event, Events};
pub use finding::{Code, Finding, Level};
pub use limits::Limits;
pub use message::Message;
pub use program::{Graders, ProgramRef, Source};
pub use results::{
    Cause, GroupScore, ProblemSummary, Run, SCORE_SLACK, Speaker, TestResult, TestScore, Utterance,
};
pub use secrets::Secrets;
pub use usage::{Ending, Exceeded, Usage};
pub use verdict::Verdict;
