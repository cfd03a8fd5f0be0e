//! All that a search needs from outside: programs, a clock and somewhere to report.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use judge_base::Result;

use super::coverage::Coverage;
use crate::judging::{Data, Outcome};
use crate::model::{Event, TestResult};
use crate::problem::{Files, Recipe};

/// Which program to run, and what to make of its output.
#[derive(Clone, Copy)]
pub enum Task<'a> {
    /// The solution, whose output is checked if that can be done.
    Judge { answer: Option<&'a Data> },
    /// The solution, for its time alone.
    Measure,
    /// The solution with another seed for its hashes, where its language has one.
    Reseed { hash_seed: u32, answer: Option<&'a Data> },
    /// The solution's debug build, for its output and its reports.
    Debug,
    /// An oracle, by its place among them, for its output.
    Ask { oracle: usize, files: &'a Files, hash_seed: Option<u32> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Party {
    Solution,
    Reseeded(u32),
    DebugBuild,
    Oracle(usize),
}

impl Task<'_> {
    pub fn party(self) -> Party {
        match self {
            Self::Judge { .. } | Self::Measure => Party::Solution,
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

pub struct QuickRun {
    pub execution: Execution,
    /// Unless it is, its figures leave out the program's start, and a failure is only a suspicion.
    pub is_plain: bool,
    pub coverage: Option<Coverage>,
}

pub trait Executor {
    /// A plain launch. `time` is the CPU time that the program gets, before its language's allowances.
    fn run(&mut self, task: Task, input: &Data, time: Duration) -> Result<Execution>;

    /// The same without starting the program afresh, where that can be done. With `traced_steps`,
    /// also the coverage of at least that many steps.
    fn run_quickly(
        &mut self,
        task: Task,
        input: &Data,
        time: Duration,
        _traced_steps: Option<u32>,
    ) -> Result<QuickRun> {
        Ok(QuickRun { execution: self.run(task, input, time)?, is_plain: true, coverage: None })
    }

    /// A plain launch of this program has contradicted a quick run, so it gets no more of those.
    fn distrust(&mut self, _party: Party) {}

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

    fn with_executor<T>(&self, work: impl FnOnce(&mut dyn Executor) -> Result<T>) -> Result<T>
    where
        Self: Sized;

    /// Calls `work` for each number below `count`, up to `jobs` at once, and `consume` with the
    /// results in order. Nothing is running any more when it returns.
    fn in_order<T: Send>(
        &self,
        count: u64,
        jobs: usize,
        work: impl Fn(&mut dyn Executor, u64) -> Result<T> + Sync,
        consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()>
    where
        Self: Sized;

    /// The same, but each result is consumed as soon as it is there.
    fn in_any_order<T: Send>(
        &self,
        count: u64,
        jobs: usize,
        work: impl Fn(&mut dyn Executor, u64) -> Result<T> + Sync,
        consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()>
    where
        Self: Sized,
    {
        self.in_order(count, jobs, work, consume)
    }

    fn status(&self, text: String) {
        self.emit(Event::Status(text));
    }
}
