//! The slowest inputs so far, and the one that took the most memory.

use std::sync::Mutex;

use judge_base::locked;

use super::input::Input;
use crate::model::TestResult;

const KEPT: usize = 4;

#[derive(Clone)]
pub struct SlowInput {
    pub cpu_ms: f64,
    pub memory_kib: u64,
    pub input: Input,
}

#[derive(Default)]
pub struct SlowestInputs {
    by_time: Mutex<Vec<SlowInput>>,
    by_memory: Mutex<Option<SlowInput>>,
}

impl SlowestInputs {
    pub fn add(&self, input: &Input, result: &TestResult) {
        let TestResult { cpu_ms, memory_kib, .. } = *result;
        let run = SlowInput { cpu_ms, memory_kib, input: input.clone() };
        let mut largest = locked(&self.by_memory);
        *largest =
            largest.take().filter(|largest| largest.memory_kib >= memory_kib).or(Some(run.clone()));
        let mut kept = locked(&self.by_time);
        let place = kept.partition_point(|slow| slow.cpu_ms >= cpu_ms);
        kept.insert(place, run);
        kept.truncate(KEPT);
    }

    /// The slowest is first.
    pub fn all(&self) -> Vec<SlowInput> {
        let largest = locked(&self.by_memory).clone();
        locked(&self.by_time).iter().cloned().chain(largest).collect()
    }
}
