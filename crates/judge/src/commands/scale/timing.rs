//! The objective of `scale`: a steady time for each input. Only a crash ends its search.

use std::sync::OnceLock;
use std::time::Duration;

use judge_base::Result;

use crate::model::{TestResult, Verdict};
use crate::search::{Input, Objective, Programs, Task, Trial};

/// A run is stopped after the time limit, brought into this range.
const LEAST_PATIENCE: Duration = Duration::from_millis(1500);
const MOST_PATIENCE: Duration = Duration::from_secs(4);
/// An input runs twice, and then until it has had this many runs or this much time.
const MOST_RUNS: usize = 7;
const ENOUGH_MS: f64 = 250.0;

pub struct SteadyTime {
    pub patience: Duration,
    noise_ms: OnceLock<f64>,
}

impl SteadyTime {
    pub fn new(time_limit: Duration) -> Self {
        Self {
            patience: time_limit.clamp(LEAST_PATIENCE, MOST_PATIENCE),
            noise_ms: OnceLock::new(),
        }
    }

    /// How much the runs on the first input differed.
    pub fn noise_ms(&self) -> f64 {
        self.noise_ms.get().copied().unwrap_or(0.0)
    }
}

impl Objective for SteadyTime {
    /// Noise only adds, so the quickest of several runs is the best estimate.
    fn attempt(
        &self,
        programs: &mut dyn Programs,
        input: Input,
        _left: Option<Duration>,
    ) -> Result<Trial> {
        let mut results: Vec<TestResult> = Vec::new();
        let total_ms = |results: &[TestResult]| results.iter().map(|test| test.cpu_ms).sum::<f64>();
        while results.len() < 2 || results.len() < MOST_RUNS && total_ms(&results) < ENOUGH_MS {
            let result = programs.run(Task::Measure, &input.data(), self.patience)?.result;
            if result.verdict.is_failure() {
                return Ok(Trial::measured(input, result));
            }
            results.push(result);
        }
        results.sort_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms));
        self.noise_ms.get_or_init(|| results[results.len() / 2].cpu_ms - results[0].cpu_ms);
        Ok(Trial::measured(input, results.swap_remove(0)))
    }

    fn is_met(&self, trial: &Trial) -> bool {
        trial.result.verdict.is_failure() && trial.result.verdict != Verdict::Tle
    }
}
