//! Plain data about programs and what the commands find: verdicts, results, findings and events.

mod comparison;
pub mod debug;
mod document;
mod event;
mod finding;
pub mod grade;
pub mod harden;
pub mod housekeeping;
pub mod infer;
mod program;
mod results;
pub mod scale;
mod secrets;
pub mod stress;
mod verdict;
pub mod verify;

pub use comparison::{CHECKER_HELP, Comparison, Decision, DiffLine, Mismatch, Mode, Side};
pub use document::Report;
pub use event::{Event, Events};
pub use finding::{Code, Finding, Level};
pub use program::{Graders, ProgramRef, Source, ToolCall};
pub use results::{
    Cause, FailingCase, GroupScore, HotLine, ProblemSummary, Run, SCORE_SLACK, Speaker, TestResult,
    TestScore, Utterance,
};
pub use secrets::Secrets;
pub use verdict::Verdict;
