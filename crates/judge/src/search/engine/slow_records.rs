//! The slowest inputs so far.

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
pub struct SlowestInputs(Mutex<Vec<SlowInput>>);

impl SlowestInputs {
    pub fn add(&self, input: &Input, result: &TestResult) {
        let TestResult { cpu_ms, memory_kib, .. } = *result;
        let mut kept = locked(&self.0);
        let place = kept.partition_point(|slow| slow.cpu_ms >= cpu_ms);
        kept.insert(place, SlowInput { cpu_ms, memory_kib, input: input.clone() });
        kept.truncate(KEPT);
    }

    /// Slowest first.
    pub fn all(&self) -> Vec<SlowInput> {
        locked(&self.0).clone()
    }
}
