//! Results and events of `judge harden`.

use serde::{Deserialize, Serialize};

use super::results::Run;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Harden {
    pub problem: String,
    /// Those whose variants were made.
    pub solutions: Vec<String>,
    pub seed: u64,
    /// The variants that compile.
    pub mutants: usize,
    /// How many of them the problem's tests stop, and how many with the chosen ones.
    pub killed: usize,
    pub killed_after: usize,
    /// Survivors that nothing broke. No score counts them.
    pub equivalent: usize,
    /// The variants that pass the problem's tests.
    pub survivors: Vec<Survivor>,
    /// The solutions that are labelled as failing, and pass them too.
    pub escaped: Vec<Escaped>,
    pub unexecuted: Vec<SourceLine>,
    /// How many the search tried.
    pub inputs: u64,
    pub tests: Vec<ChosenTest>,
    /// The names of those that were written, and where.
    pub added: Vec<String>,
    pub folder: Option<String>,
    pub elapsed_ms: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceLine {
    pub file: String,
    pub line: usize,
    pub code: String,
}

/// How a wrong program was broken. All None if it was not.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Proof {
    pub input_path: Option<String>,
    /// The chosen test that stops it.
    pub test: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Survivor {
    #[serde(flatten)]
    pub place: SourceLine,
    pub column: usize,
    pub change: String,
    #[serde(flatten)]
    pub proof: Proof,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Escaped {
    pub solution: String,
    pub expected: String,
    #[serde(flatten)]
    pub proof: Proof,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ChosenTest {
    pub name: String,
    pub bytes: u64,
    /// Why it was chosen.
    pub reasons: Vec<String>,
    /// Those whose constraints it satisfies.
    pub subtasks: Vec<String>,
    /// The other solutions that give its answer too.
    pub confirmed_by: Vec<String>,
}

impl Harden {
    /// The variants that are known to be wrong.
    pub fn wrong(&self) -> usize {
        self.mutants.saturating_sub(self.equivalent)
    }

    /// "31 of 40 (77%)". Only all of them make 100%.
    pub fn score(&self, killed: usize) -> String {
        match self.wrong() {
            0 => "0 of 0".into(),
            wrong => format!("{killed} of {wrong} ({}%)", killed.saturating_mul(100) / wrong),
        }
    }

    pub fn is_weak(&self) -> bool {
        self.killed < self.wrong() || !self.escaped.is_empty()
    }
}

pub enum HardenEvent {
    Started(Box<Run>),
    Finished(Box<Harden>),
}
