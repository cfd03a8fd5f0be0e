//! Results and events of `judge verify` and `judge ci`.

use std::fmt;

use judge_base::text::count;
use judge_base::units::{show_limit, show_ms, trimmed};
use serde::{Deserialize, Serialize};

use super::finding::{Finding, Level};
use super::results::Run;

/// The runs and findings of these problems are in the report's own lists, under their names.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Verification {
    pub problems: Vec<Verified>,
    /// The one that `--shard` asked for, or all those that were merged.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shards: Vec<Shard>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shard {
    /// Counts from 1.
    pub index: u16,
    pub count: u16,
    /// A hash of the names of all the problems that were split.
    pub split: String,
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Verified {
    pub name: String,
    pub path: String,
    /// The exit code that this problem alone would give.
    pub exit_code: u8,
    pub tests: usize,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    pub suggestion: Option<Suggestion>,
    pub margin: Option<Margin>,
    pub baseline: Option<Baseline>,
}

/// A solution's time on its slowest test, scaled to a language with no allowance.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SlowestTest {
    pub solution: String,
    pub test: String,
    pub cpu_ms: f64,
    /// It was stopped at this time.
    pub at_least: bool,
}

impl fmt::Display for SlowestTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.at_least {
            true => write!(f, "over {}", show_limit(self.cpu_ms)),
            false => write!(f, "{}", show_ms(self.cpu_ms)),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Suggestion {
    /// None where no limit leaves room on both sides.
    pub time_limit_ms: Option<f64>,
    pub slowest_accepted: SlowestTest,
    pub fastest_too_slow: Option<SlowestTest>,
}

/// The gated solution's slowest test, measured alone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Margin {
    pub solution: String,
    pub test: String,
    /// The best of `measurements`.
    pub cpu_ms: f64,
    pub measurements: usize,
    pub time_limit_ms: f64,
    pub allowed_ms: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Baseline {
    /// As the user wrote it.
    pub revision: String,
    pub commit: String,
    pub outcome: Change,
    /// The test that decided the outcome, where one was measured.
    pub measured: Option<Paired>,
}

/// Ordered from harmless to failing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    New,
    Unchanged,
    #[default]
    NotCompared,
    NotSlower,
    Inconclusive,
    Slower,
}

/// Medians over interleaved pairs of runs on one test.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Paired {
    pub test: String,
    pub old_ms: f64,
    pub new_ms: f64,
    pub ratio: f64,
    pub pairs: usize,
    /// The pairs in which the new program was slower by enough to matter.
    pub slower_pairs: usize,
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let accepted = &self.slowest_accepted;
        let limit = self.time_limit_ms.map_or("none fits".into(), show_limit);
        write!(f, "{limit} (slowest accepted {accepted}")?;
        if let Some(slow) = &self.fastest_too_slow {
            write!(f, ", fastest too slow {slow}")?;
        }
        write!(f, ")")
    }
}

impl fmt::Display for Margin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |ms: f64| trimmed(100.0 * ms / self.time_limit_ms, 1);
        let time = show_ms(self.cpu_ms);
        let used = percent(self.cpu_ms);
        let most = percent(self.allowed_ms);
        let used = if used == "0" { "under 0.1".into() } else { used };
        write!(f, "{time} on {}, which is {used}% of the limit; {most}% is allowed", self.test)
    }
}

impl fmt::Display for Paired {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let old = show_ms(self.old_ms);
        let new = show_ms(self.new_ms);
        let pairs = count(self.pairs, "pair");
        write!(f, "{old} → {new} on {}, {:.2}× over {pairs} of runs", self.test, self.ratio)
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = match self.outcome {
            Change::New => "new since",
            Change::Unchanged => "unchanged since",
            Change::NotCompared => "not compared with",
            Change::NotSlower => "not slower than",
            Change::Inconclusive => "not clearly slower than",
            Change::Slower => "slower than",
        };
        write!(f, "{relation} {}", self.revision)?;
        self.measured.iter().try_for_each(|measured| write!(f, " ({measured})"))
    }
}

impl Verified {
    /// What was measured, as labelled phrases.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let facts = [
            ("suggested time limit", self.suggestion.as_ref().map(ToString::to_string)),
            ("margin", self.margin.as_ref().map(ToString::to_string)),
            ("baseline", self.baseline.as_ref().map(ToString::to_string)),
        ];
        facts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
    }
}

/// All that is known of one problem.
#[derive(Clone, Debug, Default)]
pub struct CheckedProblem {
    pub problem: Verified,
    pub runs: Vec<Run>,
    pub findings: Vec<Finding>,
}

/// The counts of a summary.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub problems: usize,
    pub failed: Vec<String>,
    pub errors: usize,
    pub warnings: usize,
    pub skipped: usize,
    /// Problems that the baseline lacks, so that they were not timed against it.
    pub new: usize,
}

impl Totals {
    pub fn add_problem(&mut self, problem: &Verified) {
        self.problems += 1;
        self.new += usize::from(
            problem.baseline.as_ref().is_some_and(|baseline| baseline.outcome == Change::New),
        );
        if problem.exit_code != 0 {
            self.failed.push(problem.name.clone());
        }
    }

    pub fn add_findings<'a>(&mut self, findings: impl IntoIterator<Item = &'a Finding>) {
        for finding in findings {
            match finding.level {
                Level::Error => self.errors += 1,
                Level::Warning => self.warnings += 1,
                Level::Skipped => self.skipped += 1,
                Level::Note => {}
            }
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let passed = self.problems - self.failed.len();
        let all = count(self.problems, "problem");
        let errors = count(self.errors, "error");
        let warnings = count(self.warnings, "warning");
        write!(f, "{passed} of {all} passed · {errors} · {warnings} · {} skipped", self.skipped)?;
        match self.new {
            0 => Ok(()),
            new => write!(f, " · {new} with no baseline"),
        }
    }
}

pub enum VerifyEvent {
    /// Sent before anything can fail, so that a report always says which shard it is.
    Started(Vec<Shard>),
    Problem(Box<CheckedProblem>),
    Finished(Totals),
}
