//! A neighbour can slow a run down, so a TLE stands only once it has been seen alone.

use judge_base::Result;

use crate::model::{Event, TestResult, Verdict};

/// Whether the result proves nothing until the run has been repeated with nothing beside it.
pub fn needs_run_alone(result: &TestResult, had_neighbours: bool) -> bool {
    had_neighbours && result.verdict == Verdict::Tle
}

/// The run that stands: `first`, or what `run_alone` makes of it. `name` says what is run.
pub fn settle_timeout<T: AsRef<TestResult>>(
    first: T,
    had_neighbours: bool,
    name: &str,
    emit: impl FnOnce(Event),
    run_alone: impl FnOnce(T) -> Result<T>,
) -> Result<T> {
    if !needs_run_alone(first.as_ref(), had_neighbours) {
        return Ok(first);
    }
    emit(Event::Status(format!("running {name} again, alone")));
    run_alone(first)
}

impl AsRef<Self> for TestResult {
    fn as_ref(&self) -> &Self {
        self
    }
}
