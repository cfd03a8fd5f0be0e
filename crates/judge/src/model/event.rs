//! What workflows say while they run. Reporters turn events into text and files.

use judge_base::Message;

use super::finding::Finding;
use super::grade::Grade;
use super::harden::HardenEvent;
use super::housekeeping::HousekeepingEvent;
use super::infer::Infer;
use super::results::{ProblemSummary, Run, TestResult};
use super::scale::ScaleEvent;
use super::stress::StressEvent;
use super::verify::VerifyEvent;

pub enum Event {
    /// What is going on now. Shown only on a terminal, until the next status replaces it.
    Status(String),
    /// A status with a bar.
    Progress {
        label: String,
        done: u64,
        total: u64,
    },
    /// A line for the reader, such as which file was written.
    Note(String),
    /// Asks for something to be typed.
    Prompt(String),
    /// Shown once, however often it is sent.
    Warning(Message),
    /// A run whose tests will be shown as they finish. It has no results yet.
    RunStarted {
        run: Run,
        tests: Vec<String>,
    },
    TestFinished(TestResult),
    RunFinished(Run),
    /// A run on one input that the user gave, made to see what it prints.
    Tried(Run),
    Debugging(super::debug::Debugging),
    /// Several solutions to one problem, shown as a table.
    Class(Vec<Run>),
    Finding(Finding),
    Problems(Vec<ProblemSummary>),
    Graded(Box<Grade>),
    Infer(Box<Infer>),
    Stress(StressEvent),
    Scale(ScaleEvent),
    Harden(HardenEvent),
    Verify(VerifyEvent),
    Housekeeping(HousekeepingEvent),
}

pub trait Events: Sync {
    fn emit(&self, event: Event);
}
