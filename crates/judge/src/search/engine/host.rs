//! All that a search needs from outside: programs, a clock and somewhere to report.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use judge_base::Result;

use crate::judging::{Claim, Coverage, Data, Outcome};
use crate::model::{Event, TestResult};
use crate::problem::{Files, Recipe};

index_vec::define_index_type! {
    /// Oracles are numbered in order of preference.
    pub struct OracleId = usize;
}

/// Which program to run, and what to make of its output.
#[derive(Clone, Copy)]
pub enum Task<'a> {
    /// The solution, whose output is checked if that can be done.
    Judge { answer: Option<&'a Data> },
    /// The solution, for its time alone.
    Measure,
    /// The solution with a quarter more memory than the limit, for its verdict alone.
    MoreMemory,
    /// The solution with another seed for its hashes, where its language has one.
    Reseed { hash_seed: u32, answer: Option<&'a Data> },
    /// The solution's debug build, for its output and its reports.
    Debug,
    /// An oracle, for its output.
    Ask { oracle: OracleId, files: &'a Files, hash_seed: Option<u32> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Party {
    Solution,
    Reseeded(u32),
    DebugBuild,
    Oracle(OracleId),
}

impl Task<'_> {
    pub fn party(self) -> Party {
        match self {
            Self::Judge { .. } | Self::Measure | Self::MoreMemory => Party::Solution,
            Self::Reseed { hash_seed, .. } => Party::Reseeded(hash_seed),
            Self::Debug => Party::DebugBuild,
            Self::Ask { oracle, .. } => Party::Oracle(oracle),
        }
    }
}

pub struct Execution {
    pub result: TestResult,
    pub output: Option<Data>,
    /// Its start and its end, also after a clean run.
    pub stderr: Vec<u8>,
    /// The program used stdin or stdout where it was given files, or the other way round.
    pub missed_its_files: bool,
}

impl Execution {
    /// None after a failure.
    pub fn clean_output(&self) -> Option<Data> {
        self.output.clone().filter(|_| !self.result.verdict.is_failure())
    }
}

impl From<Outcome> for Execution {
    fn from(outcome: Outcome) -> Self {
        Self {
            missed_its_files: outcome.wrong_channel.is_some(),
            stderr: outcome.stderr().to_vec(),
            result: outcome.result,
            output: outcome.output,
        }
    }
}

/// Whose coverage is wanted, and for at most how many steps of its first run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tracing {
    pub solution: Option<u32>,
    pub oracle: Option<u32>,
}

/// None where it was not asked for, or cannot be had.
#[derive(Clone, Debug, Default)]
pub struct Traces {
    pub solution: Option<Coverage>,
    /// That of the oracle which was asked first.
    pub oracle: Option<Coverage>,
}

/// What the runs since [`Programs::allow_forks`] have shown.
#[derive(Default)]
pub struct Forked {
    pub traces: Traces,
    /// There is one for each run that was forked.
    pub claims: Claims,
}

pub type Claims = Vec<(Party, Data, Claim)>;

/// The programs of a search, on one worker. Runs are plain launches unless forks are allowed.
pub trait Programs {
    /// `time` is the CPU time that the program gets, before its language's allowances.
    fn run(&mut self, task: Task, input: &Data, time: Duration) -> Result<Execution>;

    fn allow_forks(&mut self, _tracing: Tracing) {}

    fn end_forks(&mut self) -> Forked {
        Forked::default()
    }

    /// The plain launches that follow repeat these forked runs.
    fn hold_to(&mut self, _claims: Claims) {}

    fn generate(&mut self, recipe: &Recipe) -> Result<Vec<u8>>;
    /// Why one of the problem's validator programs rejects the input, if one does.
    fn rejection(&mut self, input: &Data) -> Result<Option<String>>;
}

pub trait Host: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
    fn emit(&self, event: Event);
    /// Fails once the user has interrupted the judge.
    fn check_interrupt(&self) -> Result<()>;
    /// Keeps an input where a message can point at it.
    fn keep(&self, input: &[u8]) -> Result<PathBuf>;

    fn with_programs<T>(&self, work: impl FnOnce(&mut dyn Programs) -> Result<T>) -> Result<T>
    where
        Self: Sized;

    /// Calls `work` for each number below `count`, up to `jobs` at once, and `consume` with the
    /// results: in order if it `is_ordered`, and else as they come. Nothing runs any more when it returns.
    fn in_parallel<T: Send>(
        &self,
        count: u64,
        jobs: usize,
        is_ordered: bool,
        work: impl Fn(&mut dyn Programs, u64) -> Result<T> + Sync,
        consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()>
    where
        Self: Sized;

    fn status(&self, text: String) {
        self.emit(Event::Status(text));
    }
}
