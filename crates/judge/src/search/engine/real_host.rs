//! The real programs of a search, each with its executor, and the real clock.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use judge_base::{Result, locked};

use super::host::{Claims, Execution, Forked, Host, Party, Programs, Task, Tracing};
use crate::cache::{Area, Key};
use crate::judging::{
    Case, Contestant, Data, Executed, Executor, Forking, Job, QUICK_BYTES, Referee, Session,
    Wanted, Worker,
};
use crate::model::{Cause, Event, TestResult, Verdict};
use crate::prepare::{Generators, Validators};
use crate::problem::{Problem, Recipe};
use crate::search::self_checks::hash_order;

pub struct RealHost<'a> {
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
    executors: Mutex<HashMap<Party, Arc<Executor>>>,
    clock: Mutex<Clock>,
}

/// It stands still while there is no `since`.
struct Clock {
    before: Duration,
    since: Option<Instant>,
}

impl Clock {
    fn now(&self) -> Duration {
        self.before + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

struct RealPrograms<'a> {
    host: &'a RealHost<'a>,
    worker: &'a mut Worker,
    /// It is set while forks are allowed.
    tracing: Option<Tracing>,
    forked: Forked,
    held_to: Claims,
}

/// Short, because people read it.
pub fn input_name(input: &[u8]) -> String {
    Key::sha256(input).unwrap_or_default().chars().take(12).collect()
}

impl<'a> RealHost<'a> {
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
            executors: Mutex::default(),
            clock: Mutex::new(Clock { before: Duration::ZERO, since: Some(Instant::now()) }),
        })
    }

    pub fn problem(&self) -> &'a Problem {
        &self.referee.problem
    }

    /// How many runs of the solution may go on at once.
    pub fn jobs(&self) -> usize {
        self.session.jobs(self.solution.allowed())
    }

    /// Judges any program by a plain launch.
    pub fn judge(&self, contestant: &Contestant, case: &Case) -> Result<TestResult> {
        Ok(self.session.with_worker(|worker| self.referee.judge(worker, contestant, case))?.result)
    }

    /// Whether the output would get a WA, if this were the answer.
    pub fn is_wrong(&self, input: Data, answer: Data, output: &Data) -> Result<bool> {
        let case = Case::new(input, Some(answer), self.problem());
        let result =
            self.session.with_worker(|worker| self.referee.check(worker, &case, output))?;
        Ok(result.verdict == Verdict::Wa)
    }

    /// For a build that is only found to be needed during a search, and is not to use up its time.
    pub fn off_the_clock<T>(&self, work: impl FnOnce() -> T) -> T {
        let set = |since| {
            let mut clock = locked(&self.clock);
            *clock = Clock { before: clock.now(), since };
        };
        set(None);
        let result = work();
        set(Some(Instant::now()));
        result
    }

    /// Why the input is invalid, by `[input]` or by a validator program.
    pub fn violation(&self, input: &Data) -> Result<Option<String>> {
        let settings = &self.problem().new_test_settings;
        self.session.with_worker(|worker| self.validators.violation(worker, input, settings))
    }

    /// Why the solution crashes on this input. A debug build that is at hand saves making one.
    pub fn explain(&self, input: &Data) -> Result<Option<Cause>> {
        let case = Case::new(input.clone(), None, &self.referee.problem);
        self.referee.explain(self.session, self.debug.get().unwrap_or(self.solution), &case)
    }

    /// How many runs of the ordinary solution and of the oracles were not plain launches.
    pub fn quick_runs(&self) -> u64 {
        let quick_runs = |(party, executor): (&Party, &Arc<Executor>)| match party {
            Party::Solution | Party::Oracle(_) => u64::from(executor.forked_runs()),
            Party::Reseeded(_) | Party::DebugBuild => 0,
        };
        locked(&self.executors).iter().map(quick_runs).sum()
    }

    /// Whether the solution's figures on this input may be those of a quick run.
    pub fn may_have_forked(&self, input: &[u8]) -> bool {
        input.len() <= QUICK_BYTES && self.executor(Party::Solution).forked_runs() > 0
    }

    fn executor(&self, party: Party) -> Arc<Executor> {
        let wanted = match party {
            Party::Solution | Party::Reseeded(_) => Wanted::Verdict,
            Party::DebugBuild | Party::Oracle(_) => Wanted::Output,
        };
        locked(&self.executors).entry(party).or_insert_with(|| Executor::new(wanted).into()).clone()
    }

    fn programs<'w>(&'w self, worker: &'w mut Worker) -> RealPrograms<'w> {
        let (tracing, forked, held_to) = Default::default();
        RealPrograms { host: self, worker, tracing, forked, held_to }
    }

    fn job(&self, task: Task, input: &Data, time: Duration) -> Job<'_> {
        let solution = self.solution;
        let (owner, files, answer, hash_seed) = match task {
            Task::Judge { answer } => (solution, &solution.files, answer, None),
            Task::Measure | Task::MoreMemory => (solution, &solution.files, None, None),
            Task::Reseed { hash_seed, answer } => {
                (solution, &solution.files, answer, Some(hash_seed))
            }
            Task::Debug => (self.debug.get().unwrap_or(solution), &solution.files, None, None),
            Task::Ask { oracle, files, hash_seed } => {
                (&self.oracles[oracle.index()], files, None, hash_seed)
            }
        };
        let mut contestant = Contestant { files: files.clone(), ..owner.with_time(time) };
        if let Some(hash_seed) = hash_seed {
            hash_order::reseed(&mut contestant.program, hash_seed);
        }
        if let Task::MoreMemory = task {
            contestant.limits.memory += contestant.limits.memory / 4;
        }
        Job {
            session: self.session,
            referee: self.referee,
            most: owner.limits,
            contestant,
            case: Case::new(input.clone(), answer.cloned(), &self.referee.problem),
            checks_output: matches!(task, Task::Judge { .. } | Task::Reseed { .. }),
        }
    }
}

impl Host for RealHost<'_> {
    fn now(&self) -> Duration {
        locked(&self.clock).now()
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

    fn with_programs<T>(&self, work: impl FnOnce(&mut dyn Programs) -> Result<T>) -> Result<T> {
        self.session.with_worker(|worker| work(&mut self.programs(worker)))
    }

    fn in_parallel<T: Send>(
        &self,
        count: u64,
        jobs: usize,
        is_ordered: bool,
        work: impl Fn(&mut dyn Programs, u64) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()> {
        let work = |worker: &mut Worker, index| work(&mut self.programs(worker), index);
        self.session.in_parallel(count, jobs, is_ordered, work, |_, result, _| Ok(consume(result)))
    }
}

impl Programs for RealPrograms<'_> {
    fn run(&mut self, task: Task, input: &Data, time: Duration) -> Result<Execution> {
        let (job, party) = (self.host.job(task, input, time), task.party());
        let executor = self.host.executor(party);
        let Some(tracing) =
            self.tracing.as_mut().filter(|_| !matches!(task, Task::Measure | Task::MoreMemory))
        else {
            let is_of_this_run = |(earlier_party, earlier_input, _): &(Party, Data, _)| {
                *earlier_party == party && earlier_input.bytes().ok() == input.bytes().ok()
            };
            let claim =
                self.held_to.iter().position(is_of_this_run).map(|at| self.held_to.remove(at).2);
            return Ok(executor.launch(self.worker, &job, claim.as_ref())?.into());
        };
        let traces = &mut self.forked.traces;
        let (traced_steps, trace) = match party {
            Party::Solution => (tracing.solution.take(), &mut traces.solution),
            Party::Oracle(_) => (tracing.oracle.take(), &mut traces.oracle),
            Party::Reseeded(_) | Party::DebugBuild => (None, &mut None),
        };
        let waits = self.host.is_repeatable && traced_steps.is_some();
        let Executed { outcome, claim, coverage } =
            executor.run(self.worker, &job, Forking { traced_steps, waits })?;
        *trace = trace.take().or(coverage);
        self.forked.claims.extend(claim.map(|claim| (party, input.clone(), claim)));
        Ok(outcome.into())
    }

    fn allow_forks(&mut self, tracing: Tracing) {
        self.tracing = Some(tracing);
    }

    fn end_forks(&mut self) -> Forked {
        self.tracing = None;
        std::mem::take(&mut self.forked)
    }

    fn hold_to(&mut self, claims: Claims) {
        self.held_to = claims;
    }

    fn generate(&mut self, recipe: &Recipe) -> Result<Vec<u8>> {
        self.host.generators.make(self.worker, recipe)?.bytes()
    }

    fn rejection(&mut self, input: &Data) -> Result<Option<String>> {
        let settings = &self.host.referee.problem.new_test_settings;
        self.host.validators.rejection(self.worker, input, settings)
    }
}
