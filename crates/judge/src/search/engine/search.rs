//! The loop that tries inputs until the objective is met or the runs or the time are used up.
//!
//! Inputs are tried in parallel, a round at a time. An ordered round counts them in order of their
//! numbers, so what it finds and counts is the same at any `--jobs`.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, RwLock};
use std::time::Duration;

use judge_base::text::count;
use judge_base::units::show_ms;
use judge_base::{Result, locked};

use super::counts::{Counts, REMEMBERED, Tally};
use super::host::{Forked, Host, Programs, Traces};
use super::input::{Input, SMALL_BYTES};
use super::objective::Objective;
use super::slow_records::SlowestInputs;
use super::source::{Proposal, Round, SinceNewInput, Source};
use super::trial::Trial;
use crate::judging::settle_timeout;
use crate::model::Event;
use crate::model::stress::Difference;
use crate::search::tokens::hash_of;

const PROGRESS_EVERY: Duration = Duration::from_millis(50);

/// With neither `runs` nor `time`, the search goes on until its source has no more.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The number of the first input.
    pub first: u64,
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    pub jobs: usize,
}

/// The trial that met the objective.
pub struct Found {
    pub index: u64,
    pub trial: Trial,
}

enum Step {
    Passed { hash: u64, tally: Tally, difference: Option<Box<Difference>> },
    Met { hash: u64, trial: Box<Trial> },
    Repeated,
    Unwanted,
    Rejected(String),
    SourceFinished,
}

/// Why the workers were stopped.
enum Halt {
    Met { index: u64, hash: u64, trial: Box<Trial> },
    End,
}

pub struct Search<'a, H> {
    host: &'a H,
    source: &'a dyn Source,
    objective: &'a dyn Objective,
    bounds: Bounds,
    started: Duration,
    /// By an input's hash and whether it is only timed, the lowest number under which a worker took it on.
    claimed: Mutex<HashMap<(u64, bool), u64>>,
    /// Steps that have begun and are not counted yet. Each holds `working` while it runs.
    uncounted: AtomicU64,
    working: RwLock<()>,
    /// A longer input cannot become the difference that is shown.
    longest_difference: AtomicUsize,
    /// Of those that did not meet the objective.
    pub slowest: SlowestInputs,
}

/// What the steps so far add up to.
struct Progress<'a> {
    counts: &'a mut Counts,
    since_new: SinceNewInput,
    last_new: Duration,
    last_shown: Duration,
}

impl<'a, H: Host> Search<'a, H> {
    pub fn new(
        host: &'a H,
        source: &'a dyn Source,
        objective: &'a dyn Objective,
        bounds: Bounds,
    ) -> Self {
        Self {
            host,
            source,
            objective,
            bounds,
            started: host.now(),
            claimed: Mutex::default(),
            uncounted: AtomicU64::new(0),
            working: RwLock::new(()),
            longest_difference: SMALL_BYTES.into(),
            slowest: SlowestInputs::default(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.host.now() - self.started
    }

    /// `counts` are kept up to date, so that they hold after an interruption too.
    pub fn run(&self, counts: &mut Counts) -> Result<Option<Found>> {
        let Bounds { first, runs, jobs, .. } = self.bounds;
        let mut progress = Progress {
            counts,
            since_new: SinceNewInput::default(),
            last_new: Duration::ZERO,
            last_shown: Duration::ZERO,
        };
        self.show(progress.counts);
        let mut next = first;
        while runs != Some(progress.counts.inputs) {
            // Only as many inputs are started as are still wanted.
            let wanted = runs.unwrap_or(u64::MAX / 2) - progress.counts.inputs;
            let round = self.source.begin_round(next, wanted);
            let (index, hash, trial) = match self.play(&round, &mut next, &mut progress)? {
                Some(Halt::Met { index, hash, trial }) => (index, hash, *trial),
                Some(Halt::End) => break,
                None => continue,
            };
            let had_neighbours = jobs > 1 && round.steps > 1;
            let emit = |event| self.host.emit(event);
            let again =
                |trial| self.host.with_programs(|programs| self.objective.repeat(programs, trial));
            let trial = settle_timeout(trial, had_neighbours, "a slow input", emit, again)?;
            progress.counts.add(hash, Tally::of(&trial));
            if self.objective.is_met(&trial) {
                return Ok(Some(Found { index, trial }));
            }
            self.learn(index, &trial, Traces::default());
        }
        Ok(None)
    }

    /// Moves `next` past the steps that were counted.
    fn play(&self, round: &Round, next: &mut u64, progress: &mut Progress) -> Result<Option<Halt>> {
        let start = *next;
        let mut done = 0;
        let mut halt = None;
        self.uncounted.store(0, Ordering::SeqCst);
        let work = |programs: &mut dyn Programs, offset| {
            Ok((offset, self.step_in_time(programs, start.wrapping_add(offset))?))
        };
        let consume = |(offset, step): (u64, Option<Step>)| {
            done = done.max(offset + 1);
            halt = match step {
                Some(step) => {
                    self.uncounted.fetch_sub(1, Ordering::SeqCst);
                    self.count(progress, start.wrapping_add(offset), step)
                }
                // A run that began in time may be the one that hangs.
                None if !round.is_ordered && self.uncounted.load(Ordering::SeqCst) > 0 => None,
                None => Some(Halt::End),
            };
            if halt.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.host.in_parallel(round.steps, self.bounds.jobs, round.is_ordered, work, consume)?;
        *next = start.wrapping_add(done);
        Ok(halt)
    }

    /// None once time is up, and the steps that are under way have ended.
    fn step_in_time(&self, programs: &mut dyn Programs, index: u64) -> Result<Option<Step>> {
        if index != self.bounds.first && self.time_left() == Some(Duration::ZERO) {
            drop(self.working.write());
            return Ok(None);
        }
        let _working = self.working.read();
        self.uncounted.fetch_add(1, Ordering::SeqCst);
        let step = self.step(programs, index)?;
        if !matches!(step, Step::Passed { .. } | Step::Met { .. }) {
            self.source.pass_over(index);
        }
        Ok(Some(step))
    }

    fn time_left(&self) -> Option<Duration> {
        self.bounds.time.map(|time| time.saturating_sub(self.elapsed()))
    }

    fn step(&self, programs: &mut dyn Programs, index: u64) -> Result<Step> {
        let input = match self.source.propose(programs, index)? {
            Proposal::Input(input) => input,
            Proposal::Unwanted => return Ok(Step::Unwanted),
            Proposal::Rejected(reason) => return Ok(Step::Rejected(reason)),
            Proposal::Finished => return Ok(Step::SourceFinished),
        };
        let Some(hash) = self.claim(&input, index) else { return Ok(Step::Repeated) };
        let left = self.time_left();
        programs.allow_forks(self.source.tracing(index, &input));
        let mut trial = self.objective.attempt(programs, input, left)?;
        let Forked { traces, claims } = programs.end_forks();
        if !claims.is_empty() && self.objective.is_met(&trial) {
            programs.hold_to(claims);
            trial = self.objective.confirm(programs, trial)?;
        }
        if self.objective.is_met(&trial) {
            return Ok(Step::Met { hash, trial: Box::new(trial) });
        }
        // Here, and not where steps are counted: many may wait for their turn, and inputs are large.
        self.learn(index, &trial, traces);
        let difference = trial.difference(self.longest_difference.load(Ordering::Relaxed))?;
        Ok(Step::Passed { hash, tally: Tally::of(&trial), difference: difference.map(Box::new) })
    }

    fn learn(&self, index: u64, trial: &Trial, traces: Traces) {
        if trial.is_doubted {
            return self.source.pass_over(index);
        }
        self.source.learn(index, trial, traces);
        self.slowest.add(&trial.input, &trial.result);
    }

    /// The input's hash, unless an earlier step has the same input.
    fn claim(&self, input: &Input, index: u64) -> Option<u64> {
        let hash = hash_of(&input.bytes);
        let mut claimed = locked(&self.claimed);
        if claimed.len() >= REMEMBERED {
            return Some(hash);
        }
        let lowest = claimed.entry((hash, input.is_only_timed)).or_insert(index);
        *lowest = index.min(*lowest);
        (*lowest == index).then_some(hash)
    }

    fn count(&self, progress: &mut Progress, index: u64, step: Step) -> Option<Halt> {
        let elapsed = self.elapsed();
        progress.since_new.steps += 1;
        progress.since_new.time = elapsed - progress.last_new;
        match step {
            Step::Passed { hash, tally, difference } if progress.is_new(hash, tally, elapsed) => {
                progress.counts.add(hash, tally);
                let longest = self.longest_difference.load(Ordering::Relaxed);
                if let Some(new) = difference.filter(|new| new.input.len() <= longest) {
                    let shorter = new.input.len().saturating_sub(1);
                    self.longest_difference.store(shorter, Ordering::Relaxed);
                    progress.counts.difference = Some(*new);
                }
            }
            Step::Met { hash, trial } if progress.is_new(hash, Tally::of(&trial), elapsed) => {
                return Some(Halt::Met { index, hash, trial });
            }
            Step::Passed { .. } | Step::Met { .. } | Step::Repeated => {
                progress.counts.repeated += 1
            }
            Step::Rejected(reason) => {
                progress.counts.rejected += 1;
                progress.counts.last_rejection = Some(reason);
                progress.since_new.rejections += 1;
            }
            Step::Unwanted => {}
            Step::SourceFinished => return Some(Halt::End),
        }
        if elapsed - progress.last_shown > PROGRESS_EVERY {
            progress.last_shown = elapsed;
            self.show(progress.counts);
        }
        progress.counts.exhausted = self.source.is_exhausted(progress.since_new);
        progress.counts.exhausted.then_some(Halt::End)
    }

    fn show(&self, counts: &Counts) {
        let mut label = format!("{} passed", count(counts.inputs as usize, "input"));
        if let Some(slowest) = self.slowest.all().first() {
            label += &format!(" · slowest {}", show_ms(slowest.cpu_ms));
        }
        if let Some(total) = self.bounds.runs {
            self.host.emit(Event::Progress { label, done: counts.inputs, total });
        } else if let Some(time) = self.bounds.time {
            let total = time.as_secs().max(1);
            let done = self.elapsed().as_secs().min(total);
            self.host.emit(Event::Progress { label: format!("seconds · {label}"), done, total });
        }
    }
}

impl Progress<'_> {
    /// Also resets the count of steps since the last new input, if it is.
    fn is_new(&mut self, hash: u64, tally: Tally, now: Duration) -> bool {
        let is_new = self.counts.is_new(hash, tally);
        if is_new {
            self.since_new = SinceNewInput::default();
            self.last_new = now;
        }
        is_new
    }
}
