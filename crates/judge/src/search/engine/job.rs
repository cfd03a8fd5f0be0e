//! One quick run, and the plain launch that takes its place when it cannot be relied on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use judge_base::{Limits, Result};

use super::coverage::Coverage;
use super::executor::{Execution, QuickRun};
use super::quick_program::{POLICY, Policy, QuickProgram};
use crate::compile::ServedProgram;
use crate::judging::{Case, Contestant, Data, Referee, Serving, Session, Worker};
use crate::model::Verdict;

/// On a larger input a program's start matters little, and its real time and memory matter much.
pub const QUICK_BYTES: usize = 64 * 1024;
/// A solution that needs more than one such part of its time is launched plainly.
const PARTS_OF_TIME: u32 = 4;
/// An audit gets this much more time, for the program's start.
const FOR_STARTING: Duration = Duration::from_secs(2);

/// One program on one input.
pub struct Job<'a> {
    pub session: &'a Session<'a>,
    pub referee: &'a Referee,
    pub quick: Arc<QuickProgram>,
    /// The most that any run of this program gets.
    pub most: Limits,
    /// With the time and files of this run.
    pub contestant: Contestant,
    pub case: Case,
    /// Otherwise it is run for its output, which is not checked.
    pub is_judged: bool,
}

struct ServedRun {
    execution: Execution,
    coverage: Option<Coverage>,
}

impl Job<'_> {
    pub fn launch(&self, worker: &mut Worker) -> Result<Execution> {
        self.launch_as(worker, &self.contestant)
    }

    fn launch_as(&self, worker: &mut Worker, contestant: &Contestant) -> Result<Execution> {
        let started = Instant::now();
        let outcome = if self.is_judged {
            self.referee.judge(worker, contestant, &self.case)?
        } else {
            self.referee.produce(worker, contestant, &self.case)?
        };
        self.quick.note_launch(started.elapsed());
        Ok(outcome.into())
    }

    /// With `is_repeatable`, whether a run is traced does not depend on how soon a build is ready.
    pub fn run_forked(
        &self,
        worker: &mut Worker,
        traced_steps: Option<u32>,
        is_repeatable: bool,
    ) -> Result<QuickRun> {
        let started = Instant::now();
        let mut coverage = None;
        let mut quick = None;
        if *POLICY != Policy::Never && self.referee.can_serve() {
            let waits = *POLICY == Policy::Always || is_repeatable && traced_steps.is_some();
            quick = self.serve(worker, traced_steps, waits, &mut coverage)?;
        }
        let took = started.elapsed();
        let execution = match quick {
            Some(quick) if self.is_reliable(&quick) => {
                if !self.quick.note_quick_run(took) || quick.result.verdict.is_failure() {
                    return Ok(QuickRun { execution: quick, is_plain: false, coverage });
                }
                self.audit(worker, &quick)?
            }
            Some(_) => {
                self.quick.note_waste(took);
                self.launch(worker)?
            }
            None => self.launch(worker)?,
        };
        Ok(QuickRun { execution, is_plain: true, coverage })
    }

    /// A solution's verdict always comes from its ordinary build, since another build could hide
    /// undefined behaviour. An oracle's traced build may answer for it.
    fn serve(
        &self,
        worker: &mut Worker,
        traced_steps: Option<u32>,
        waits: bool,
        coverage: &mut Option<Coverage>,
    ) -> Result<Option<Execution>> {
        let Self { session, quick, .. } = self;
        let program = &self.contestant.program;
        let is_small = matches!(&self.case.input, Data::Bytes(bytes) if bytes.len() <= QUICK_BYTES);
        if traced_steps.is_some()
            && let Some(served) = quick.traced_server(session, program, waits)
        {
            let Some(run) = self.take_turn(worker, served, traced_steps, false)? else {
                quick.lose_traced_build();
                return Ok(None);
            };
            *coverage = run.coverage;
            let has_answered = !self.is_judged && !run.execution.result.verdict.is_failure();
            if has_answered && is_small && !quick.is_distrusted() {
                return Ok(Some(run.execution));
            }
        }
        let Some(served) = quick.server(session, program, waits).filter(|_| is_small) else {
            return Ok(None);
        };
        let traced_steps = traced_steps.filter(|_| served.can_trace());
        let Some(run) = self.take_turn(worker, served, traced_steps, self.is_judged)? else {
            quick.distrust();
            return Ok(None);
        };
        *coverage = coverage.take().or(run.coverage);
        Ok(Some(run.execution))
    }

    /// None if the server fails. Where the cause is not its own, a plain launch meets it too.
    fn take_turn(
        &self,
        worker: &mut Worker,
        served: &ServedProgram,
        traced_steps: Option<u32>,
        check: bool,
    ) -> Result<Option<ServedRun>> {
        let mut trace = traced_steps.map(Coverage::blank_trace);
        let parts = if self.is_judged { PARTS_OF_TIME } else { 1 };
        let contestant = self.contestant.with_time(self.contestant.limits.time / parts);
        let serving = Serving { served, limits: self.most, trace: trace.as_deref_mut() };
        let outcome = self.referee.judge_served(worker, serving, &contestant, &self.case, check);
        worker.cancel.check()?;
        let coverage = trace.as_deref().map(Coverage::from_trace);
        Ok(outcome.ok().map(|outcome| ServedRun { execution: outcome.into(), coverage }))
    }

    /// Limits are left to plain launches, and so is an oracle's crash, which is reported. A forked
    /// run's memory lacks the shared pages that it did not touch.
    fn is_reliable(&self, quick: &Execution) -> bool {
        let result = &quick.result;
        let is_light = result.memory_kib * 1024 <= self.contestant.allowed().memory / 2;
        match result.verdict {
            Verdict::Ac | Verdict::Unchecked => is_light,
            Verdict::Wa | Verdict::Re => self.is_judged,
            Verdict::Tle => !self.is_judged && !result.idle,
            _ => false,
        }
    }

    /// Launches it plainly too, and gives that run.
    fn audit(&self, worker: &mut Worker, quick: &Execution) -> Result<Execution> {
        let output = |run: &Execution| run.output.as_ref().map(Data::sha256).transpose();
        let mut time = self.contestant.limits.time;
        if !self.is_judged {
            time += FOR_STARTING;
        }
        let plain = self.launch_as(worker, &self.contestant.with_time(time))?;
        let is_same_answer = self.is_judged || output(&plain)? == output(quick)?;
        if plain.result.verdict != quick.result.verdict || !is_same_answer {
            self.quick.distrust();
        }
        Ok(plain)
    }
}
