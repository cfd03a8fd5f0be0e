//! Results and events of `judge stress`.

use serde::{Deserialize, Serialize};

use super::{Report, TestResult, Verdict};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stress {
    pub problem: String,
    pub solution: String,
    pub seed: u64,
    pub inputs: u64,
    pub compared: u64,
    pub failure: Option<Failure>,
    pub slowest: Option<Slowest>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Failure {
    pub verdict: Verdict,
    pub input_path: String,
    pub replay: String,
    /// The judgement of the minimal input, with its start, the diff and stderr.
    pub test: TestResult,
    /// The starts of the oracle's and the solution's outputs.
    pub expected: Option<String>,
    pub got: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Slowest {
    pub cpu_ms: f64,
    pub input_path: String,
}

pub enum StressEvent {
    Finished(Box<Stress>),
}

impl StressEvent {
    pub fn record(self, report: &mut Report) {
        let Self::Finished(stress) = self;
        report.stress = Some(*stress);
    }
}
