//! Work on several tests at once, with a progress bar.

use judge_base::{Limits, Result};

use crate::judging::{Session, Worker};
use crate::problem::Test;

/// A copy of the tests, with what `complete` makes of each that `is_lacking` picks.
pub fn complete_each(
    session: &Session,
    label: &str,
    limits: Limits,
    tests: &[Test],
    is_lacking: impl Fn(&Test) -> bool,
    complete: impl Fn(&mut Worker, &Test) -> Result<Test> + Sync,
) -> Result<Vec<Test>> {
    let places: Vec<_> = (0..tests.len()).filter(|&at| is_lacking(&tests[at])).collect();
    let completed =
        session.map_with_progress(label, &places, session.jobs(limits), |worker, &at| {
            complete(worker, &tests[at])
        })?;
    let mut tests = tests.to_vec();
    for (at, test) in places.into_iter().zip(completed) {
        tests[at] = test;
    }
    Ok(tests)
}
