//! The loop that tries inputs until the objective is met or the runs or the time are used up.
//!
//! Inputs are tried in parallel, a round at a time. An ordered round counts them in order of their
//! numbers, so what it finds and counts is the same at any `--jobs`.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, RwLock};
use std::time::Duration;

use judge_base::text::count;
use judge_base::units::show_ms;
use judge_base::{Error, Result, locked};

use super::host::{Forked, Host, Programs, Traces};
use super::input::{Input, SMALL_BYTES};
use super::objective::Objective;
use super::slow_records::SlowestInputs;
use super::source::{Proposal, Round, SinceNewInput, Source};
use super::trial::Trial;
use crate::judging::settle_timeout;
use crate::model::stress::Difference;
use crate::model::{Event, Verdict};
use crate::search::tokens::hash_of;

/// Past this many inputs, repeats are no longer looked for.
const REMEMBERED: usize = 2_000_000;
/// The bit in which the hashes of an input that is compared and of its twin that is only timed differ.
const ONLY_TIMED: u64 = 1;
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

#[derive(Debug, Default)]
pub struct Counts {
    /// Different inputs that the solution ran on.
    pub inputs: u64,
    /// Those on which its output was checked, and those that it passed without that.
    pub checked: u64,
    pub unchecked: u64,
    /// Those whose output nothing was asked to check.
    pub only_timed: u64,
    /// Those among the checked in which only the decision was.
    pub only_decided: u64,
    /// The first of the shortest among those.
    pub difference: Option<Difference>,
    pub repeated: u64,
    pub rejected: u64,
    pub last_rejection: Option<String>,
    /// Whether the source had only repeats left.
    pub exhausted: bool,
    /// The hashes of the inputs, so that a search which goes on with these counts takes none twice.
    seen: HashSet<u64>,
    /// Those among them whose output was right.
    right: Vec<u64>,
}

/// The trial that met the objective.
pub struct Found {
    pub index: u64,
    pub trial: Trial,
}

/// What [`Counts`] needs of a trial.
struct Tally {
    verdict: Verdict,
    is_only_timed: bool,
    /// A failure that was put aside is no input that an oracle has missed.
    is_doubted: bool,
    differs: bool,
}

impl Tally {
    fn of(Trial { input, result, is_doubted, .. }: &Trial) -> Self {
        Self {
            verdict: result.verdict,
            is_only_timed: input.is_only_timed,
            is_doubted: *is_doubted,
            differs: result.differs,
        }
    }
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
    Met(u64, Box<Trial>),
    End,
}

pub struct Search<'a, H> {
    host: &'a H,
    source: &'a dyn Source,
    objective: &'a dyn Objective,
    bounds: Bounds,
    started: Duration,
    /// For the hash of each input, the lowest number under which a worker has taken it on.
    claimed: Mutex<HashMap<u64, u64>>,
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
            let (index, trial) = match self.play(&round, &mut next, &mut progress)? {
                Some(Halt::Met(index, trial)) => (index, *trial),
                Some(Halt::End) => break,
                None => continue,
            };
            let had_neighbours = jobs > 1 && round.steps > 1;
            let emit = |event| self.host.emit(event);
            let again =
                |trial| self.host.with_programs(|programs| self.objective.repeat(programs, trial));
            let trial = settle_timeout(trial, had_neighbours, "a slow input", emit, again)?;
            let is_compared = trial.flaw.is_none() || trial.answer.is_some();
            let verdict = if is_compared { trial.result.verdict } else { Verdict::Unchecked };
            progress.counts.add(Tally { verdict, ..Tally::of(&trial) });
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
        // An input that was only timed must still get its turn to be compared.
        let hash = hash_of(&input.bytes) & !ONLY_TIMED | u64::from(input.is_only_timed);
        let mut claimed = locked(&self.claimed);
        if claimed.len() >= REMEMBERED {
            return Some(hash);
        }
        let lowest = claimed.entry(hash).or_insert(index);
        *lowest = index.min(*lowest);
        (*lowest == index).then_some(hash)
    }

    fn count(&self, progress: &mut Progress, index: u64, step: Step) -> Option<Halt> {
        let elapsed = self.elapsed();
        progress.since_new.steps += 1;
        progress.since_new.time = elapsed - progress.last_new;
        match step {
            Step::Passed { hash, tally, difference } if progress.is_new(hash, elapsed) => {
                if tally.verdict == Verdict::Ac && progress.counts.seen.len() < REMEMBERED {
                    progress.counts.right.push(hash);
                }
                progress.counts.add(tally);
                progress.counts.forget_timed_twin(hash);
                let longest = self.longest_difference.load(Ordering::Relaxed);
                if let Some(new) = difference.filter(|new| new.input.len() <= longest) {
                    let shorter = new.input.len().saturating_sub(1);
                    self.longest_difference.store(shorter, Ordering::Relaxed);
                    progress.counts.difference = Some(*new);
                }
            }
            Step::Met { hash, trial } if progress.is_new(hash, elapsed) => {
                return Some(Halt::Met(index, trial));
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

impl Counts {
    /// Fails if the validator left nothing to try.
    pub fn require_valid_inputs(&self) -> Result<()> {
        let Some(reason) = self.last_rejection.as_ref().filter(|_| self.inputs == 0) else {
            return Ok(());
        };
        Err(Error::problem(format!("the validator rejected every input; the last time, {reason}"))
            .help("tighten the constraints of [input] so that more inputs pass, or pass `--generator`"))
    }

    /// Counts also the other inputs on which an earlier search saw a right output.
    pub fn include(&mut self, earlier: &Counts) {
        for &hash in &earlier.right {
            if !self.seen.contains(&hash) {
                self.inputs += 1;
                self.checked += 1;
                self.forget_timed_twin(hash);
            }
        }
    }

    /// An input that has been both timed and compared counts once, as the latter.
    fn forget_timed_twin(&mut self, hash: u64) {
        if self.seen.contains(&(hash ^ ONLY_TIMED)) && self.only_timed > 0 {
            self.inputs -= 1;
            self.only_timed -= 1;
        }
    }

    fn add(&mut self, Tally { verdict, is_only_timed, is_doubted, differs }: Tally) {
        self.inputs += 1;
        self.only_decided += u64::from(differs);
        let verdict = if differs { Verdict::Ac } else { verdict };
        self.checked += u64::from(matches!(verdict, Verdict::Ac | Verdict::Wa));
        let unchecked = if is_only_timed { &mut self.only_timed } else { &mut self.unchecked };
        *unchecked += u64::from(verdict == Verdict::Unchecked && !is_doubted);
    }
}

impl Progress<'_> {
    /// Also resets the count of steps since the last new input, if it is.
    fn is_new(&mut self, hash: u64, now: Duration) -> bool {
        let is_new = self.counts.seen.len() >= REMEMBERED || self.counts.seen.insert(hash);
        if is_new {
            self.since_new = SinceNewInput::default();
            self.last_new = now;
        }
        is_new
    }
}
