//! The inputs from which the format and the guarantees of a problem are worked out.

use judge_base::Result;
use judge_statement::{LARGEST_SAMPLE, MOST_SAMPLES};

use super::case::Case;
use crate::problem::{Problem, Test};

/// The inputs of the problem's samples. Where no test is called one, those of its smallest tests.
pub fn samples_of(problem: &Problem) -> Result<Vec<String>> {
    let size = |test: &Test| test.input.metadata().ok().map(|metadata| metadata.len());
    let has_samples = problem.tests.iter().any(|test| test.sample);
    let is_trusted = |test: &&Test| {
        test.sample == has_samples
            && !test.name.starts_with("stress/")
            && size(test).is_some_and(|bytes| bytes <= LARGEST_SAMPLE)
    };
    let mut tests: Vec<_> = problem.tests.iter().filter(is_trusted).collect();
    tests.sort_by_key(|test| size(test));
    let text = |test: &Test| {
        let bytes = Case::of(test, problem).input.bytes()?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    tests.into_iter().take(MOST_SAMPLES).map(text).collect()
}
