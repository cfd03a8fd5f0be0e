//! The executor of real programs, whose plain launches are those of `judge run`, and the real clock.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use judge_base::Result;

use super::executor::{Execution, Executor, Host, Party, QuickRun, Task};
use super::job::{Job, QUICK_BYTES};
use super::quick_program::QuickProgram;
use crate::cache::{Area, Key};
use crate::judging::{Case, Contestant, Data, Referee, Session, Worker};
use crate::model::{Cause, Event};
use crate::prepare::{Generators, Validators};
use crate::problem::Recipe;
use crate::search::self_checks::hash_order;

pub struct PlainHost<'a> {
    pub session: &'a Session<'a>,
    pub referee: &'a Referee,
    pub solution: &'a Contestant,
    pub oracles: Vec<Contestant>,
    /// The solution's debug build, once it has been made.
    pub debug: OnceLock<Contestant>,
    pub generators: Generators,
    /// Whether the search must get the same coverage every time, and so waits for traced builds.
    pub is_repeatable: bool,
    pub validators: Validators<'a>,
    quick_programs: Mutex<HashMap<Party, Arc<QuickProgram>>>,
    started: Instant,
}

struct PlainExecutor<'a> {
    host: &'a PlainHost<'a>,
    worker: &'a mut Worker,
}

/// Short, because people read it.
pub fn input_name(input: &[u8]) -> String {
    Key::sha256(input).unwrap_or_default().chars().take(12).collect()
}

impl<'a> PlainHost<'a> {
    /// With the problem's validators, and no oracles or generators yet.
    pub fn new(
        session: &'a Session<'a>,
        referee: &'a Referee,
        solution: &'a Contestant,
    ) -> Result<Self> {
        Ok(Self {
            session,
            referee,
            solution,
            oracles: Vec::new(),
            debug: OnceLock::new(),
            generators: Generators::default(),
            validators: Validators::build(session, &referee.problem)?,
            is_repeatable: false,
            quick_programs: Mutex::default(),
            started: Instant::now(),
        })
    }

    /// Why the input is invalid, by `[input]` or by a validator program.
    pub fn violation(&self, input: &Data) -> Result<Option<String>> {
        let settings = &self.referee.problem.new_test_settings;
        self.session.with_worker(|worker| self.validators.violation(worker, input, settings))
    }

    /// Why the solution crashes on this input. A debug build that is at hand saves making one.
    pub fn explain(&self, input: &Data) -> Result<Option<Cause>> {
        let case = Case::new(input.clone(), None, &self.referee.problem);
        self.referee.explain(self.session, self.debug.get().unwrap_or(self.solution), &case)
    }

    /// How many runs of the ordinary solution and of the oracles were not plain launches.
    pub fn quick_runs(&self) -> u64 {
        let programs = self.quick_programs();
        let counted = programs
            .iter()
            .filter(|(party, _)| matches!(party, Party::Solution | Party::Oracle(_)));
        counted.map(|(_, program)| u64::from(program.quick_runs())).sum()
    }

    /// Whether the solution's figures on this input may be those of a quick run.
    pub fn may_have_hurried(&self, input: &[u8]) -> bool {
        input.len() <= QUICK_BYTES && self.quick_program(Party::Solution).quick_runs() > 0
    }

    fn quick_programs(&self) -> MutexGuard<'_, HashMap<Party, Arc<QuickProgram>>> {
        self.quick_programs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn quick_program(&self, party: Party) -> Arc<QuickProgram> {
        self.quick_programs().entry(party).or_default().clone()
    }

    fn job(&self, task: Task, input: &Data, time: Duration) -> Job<'_> {
        let solution = self.solution;
        let (owner, files, answer, hash_seed) = match task {
            Task::Judge { answer } => (solution, &solution.files, answer, None),
            Task::Measure => (solution, &solution.files, None, None),
            Task::Reseed { hash_seed, answer } => {
                (solution, &solution.files, answer, Some(hash_seed))
            }
            Task::Debug => (self.debug.get().unwrap_or(solution), &solution.files, None, None),
            Task::Ask { oracle, files, hash_seed } => {
                (&self.oracles[oracle], files, None, hash_seed)
            }
        };
        let mut contestant = Contestant { files: files.clone(), ..owner.with_time(time) };
        if let Some(hash_seed) = hash_seed {
            hash_order::reseed(&mut contestant.program, hash_seed);
        }
        Job {
            session: self.session,
            referee: self.referee,
            quick: self.quick_program(task.party()),
            most: owner.limits,
            contestant,
            case: Case::new(input.clone(), answer.cloned(), &self.referee.problem),
            is_judged: matches!(task, Task::Judge { .. } | Task::Reseed { .. }),
        }
    }
}

impl Host for PlainHost<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn emit(&self, event: Event) {
        self.session.events.emit(event);
    }

    fn check_interrupt(&self) -> Result<()> {
        self.session.cancel.check()
    }

    fn keep(&self, input: &[u8]) -> Result<PathBuf> {
        self.session.cache.store(Area::Inputs, &format!("{}.in", input_name(input)), input)
    }

    fn with_executor<T>(&self, work: impl FnOnce(&mut dyn Executor) -> Result<T>) -> Result<T> {
        self.session.with_worker(|worker| work(&mut PlainExecutor { host: self, worker }))
    }

    fn in_order<T: Send>(
        &self,
        count: u64,
        jobs: usize,
        work: impl Fn(&mut dyn Executor, u64) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()> {
        let work =
            |worker: &mut Worker, index| work(&mut PlainExecutor { host: self, worker }, index);
        self.session.in_order(count, jobs, work, |_, result, _| Ok(consume(result)))
    }

    fn in_any_order<T: Send>(
        &self,
        count: u64,
        jobs: usize,
        work: impl Fn(&mut dyn Executor, u64) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()> {
        let work =
            |worker: &mut Worker, index| work(&mut PlainExecutor { host: self, worker }, index);
        self.session.in_parallel(count, jobs, false, work, |_, result, _| Ok(consume(result)))
    }
}

impl Executor for PlainExecutor<'_> {
    fn run(&mut self, task: Task, input: &Data, time: Duration) -> Result<Execution> {
        self.host.job(task, input, time).launch(self.worker)
    }

    fn run_quickly(
        &mut self,
        task: Task,
        input: &Data,
        time: Duration,
        traced_steps: Option<u32>,
    ) -> Result<QuickRun> {
        let job = self.host.job(task, input, time);
        if let Task::Measure = task {
            return Ok(QuickRun {
                execution: job.launch(self.worker)?,
                is_plain: true,
                coverage: None,
            });
        }
        job.run_forked(self.worker, traced_steps, self.host.is_repeatable)
    }

    fn distrust(&mut self, party: Party) {
        self.host.quick_program(party).distrust();
    }

    fn generate(&mut self, recipe: &Recipe) -> Result<Vec<u8>> {
        self.host.generators.make(self.worker, recipe)?.bytes()
    }

    fn rejection(&mut self, input: &Data) -> Result<Option<String>> {
        let settings = &self.host.referee.problem.new_test_settings;
        self.host.validators.rejection(self.worker, input, settings)
    }
}
