//! The loop that tries inputs until one fails or the runs or the time are used up.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Options;
use super::bench::{Bench, Judged};
use super::inputs::{Inputs, Made, SMALL_BYTES};
use super::oracle::Urgency;
use super::slowest::Leaders;
use crate::judging::{Alone, Worker};
use crate::model::stress::Stress;
use crate::model::text::count;
use crate::model::units::show_ms;
use crate::model::{Error, Event, Result, Verdict};

/// The search ends after this many steps in a row bring no new input: from `[input]`, and from programs.
const BARREN: [u64; 2] = [20_000, 200];
/// A rejected input counts as this many more such steps, since it has cost the validator runs.
const REJECTION_WEIGHT: u64 = 20;
/// Past this many inputs, repeats are no longer looked for.
const REMEMBERED: usize = 2_000_000;
const PROGRESS_EVERY: Duration = Duration::from_millis(50);

enum Step {
    /// With the input's hash, and whether its output was checked.
    Passed(u64, bool),
    Failed(u64, Box<Judged>),
    Repeated,
    Unwanted,
    Rejected(String),
    Late,
}

pub struct Search<'a> {
    bench: &'a Bench<'a>,
    inputs: &'a Inputs<'a>,
    options: &'a Options,
    started: Instant,
    /// For the hash of each input, the lowest number under which a worker has taken it on.
    claimed: Mutex<HashMap<u64, u64>>,
    pub leaders: Leaders,
}

/// What the results so far add up to. They arrive in order, so this is the same at any `--jobs`.
struct Tally<'a> {
    stress: &'a mut Stress,
    seen: HashSet<u64>,
    /// Steps since the last new input.
    barren: u64,
    rejection: Option<String>,
    found: Option<(u64, Judged)>,
    over: bool,
    shown: Instant,
}

impl<'a> Search<'a> {
    pub fn new(bench: &'a Bench<'a>, inputs: &'a Inputs<'a>, options: &'a Options) -> Self {
        Self {
            bench,
            inputs,
            options,
            started: Instant::now(),
            claimed: Mutex::default(),
            leaders: Leaders::default(),
        }
    }

    /// The first failure, with the number of its input.
    pub fn run(&self, stress: &mut Stress) -> Result<Option<(u64, Judged)>> {
        let session = self.bench.session;
        let jobs = session.jobs(self.bench.contestant.allowed());
        let mut tally = Tally {
            stress,
            seen: HashSet::new(),
            barren: 0,
            rejection: None,
            found: None,
            over: false,
            shown: self.started,
        };
        let mut first = self.options.skip;
        self.show_progress(tally.stress);
        // With `--runs`, only as many inputs are started as are still wanted.
        while !tally.over && self.options.runs != Some(tally.stress.inputs) {
            let steps = self.options.runs.unwrap_or(u64::MAX / 2) - tally.stress.inputs;
            let work = |worker: &mut Worker, offset| self.step(worker, first.wrapping_add(offset));
            session.in_order(steps, jobs, work, |offset, step, alone| {
                self.count(&mut tally, first.wrapping_add(offset), step, alone)?;
                Ok(if tally.over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            first = first.wrapping_add(steps);
        }
        match (tally.stress.inputs, tally.rejection) {
            (0, Some(reason)) => Err(Error::problem(format!("the validator rejected every input; the last time, {reason}"))
                .help("tighten the constraints of [input] so that more inputs pass, or pass `--generator`")),
            (0, None) => Err(Error::usage(format!("no generator wrote an input of that `--size`; a small one has at most {SMALL_BYTES} bytes"))
                .help("leave out `--size`")),
            _ => Ok(tally.found),
        }
    }

    fn step(&self, worker: &mut Worker, index: u64) -> Result<Step> {
        let deadline = self.options.time.map(|time| self.started + time);
        if index != self.options.skip && deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            return Ok(Step::Late);
        }
        let parent = self.options.slowest.then(|| self.leaders.parent(index)).flatten();
        let input = match self.inputs.make(self.bench, worker, index, parent.as_deref())? {
            Made::Input(input) => input,
            Made::Unwanted => return Ok(Step::Unwanted),
            Made::Rejected(reason) => return Ok(Step::Rejected(reason)),
        };
        let mut hasher = DefaultHasher::new();
        input.bytes.hash(&mut hasher);
        let hash = hasher.finish();
        if !self.claim(hash, index) {
            return Ok(Step::Repeated);
        }
        let (urgency, data) =
            (Urgency::Routine { is_large: input.is_large, deadline }, input.bytes.into());
        let answer =
            if self.options.slowest { None } else { self.bench.answer(worker, &data, urgency)? };
        let judged = self.bench.judge(worker, data, answer)?;
        if judged.result.verdict.is_failure() {
            return Ok(Step::Failed(hash, Box::new(judged)));
        }
        self.leaders.enter(&judged)?;
        Ok(Step::Passed(hash, judged.result.verdict == Verdict::Ac))
    }

    /// False if an earlier step has the same input.
    fn claim(&self, hash: u64, index: u64) -> bool {
        let mut claimed = self.claimed.lock().unwrap_or_else(PoisonError::into_inner);
        if claimed.len() >= REMEMBERED {
            return true;
        }
        let lowest = claimed.entry(hash).or_insert(index);
        *lowest = index.min(*lowest);
        *lowest == index
    }

    fn count(&self, tally: &mut Tally, index: u64, step: Step, alone: &Alone) -> Result<()> {
        let stress = &mut *tally.stress;
        tally.barren += 1;
        let is_new = |seen: &mut HashSet<u64>, hash| seen.len() >= REMEMBERED || seen.insert(hash);
        let checked = match step {
            Step::Passed(hash, checked) if is_new(&mut tally.seen, hash) => Some(checked),
            Step::Failed(hash, judged) if is_new(&mut tally.seen, hash) => {
                let judged = self.confirm(*judged, alone)?;
                let checked = matches!(judged.result.verdict, Verdict::Ac | Verdict::Wa);
                tally.found = judged.result.verdict.is_failure().then_some((index, judged));
                Some(checked)
            }
            Step::Passed(..) | Step::Failed(..) | Step::Repeated => {
                stress.repeated += 1;
                None
            }
            Step::Rejected(reason) => {
                (stress.rejected, tally.barren) = (
                    stress.rejected + 1,
                    tally.barren + u64::from(self.inputs.are_cheap()) * REJECTION_WEIGHT,
                );
                tally.rejection = Some(reason);
                None
            }
            Step::Unwanted => None,
            Step::Late => {
                tally.over = true;
                None
            }
        };
        if let Some(checked) = checked {
            let expected =
                !stress.oracles.is_empty() && !self.options.slowest && tally.found.is_none();
            stress.inputs += 1;
            stress.compared += u64::from(checked);
            stress.uncompared += u64::from(expected && !checked);
            tally.barren = 0;
        }
        stress.exhausted = tally.barren >= BARREN[usize::from(!self.inputs.are_cheap())];
        tally.over |= stress.exhausted || tally.found.is_some();
        if tally.shown.elapsed() > PROGRESS_EVERY {
            tally.shown = Instant::now();
            self.show_progress(stress);
        }
        Ok(())
    }

    /// A neighbour can slow a run down, so a TLE only stands once it has been seen alone.
    fn confirm(&self, judged: Judged, alone: &Alone) -> Result<Judged> {
        if judged.result.verdict != Verdict::Tle || !alone.crowded {
            return Ok(judged);
        }
        self.bench.session.status("running a slow input again, alone");
        let judged = alone.run(|worker| self.bench.judge(worker, judged.input, judged.answer))?;
        self.leaders.enter(&judged)?;
        Ok(judged)
    }

    fn show_progress(&self, stress: &Stress) {
        let slowest = self.leaders.top_ms().map(|ms| format!(" · slowest {}", show_ms(ms)));
        let label = format!(
            "{} passed{}",
            count(stress.inputs as usize, "input"),
            slowest.unwrap_or_default()
        );
        self.bench.session.events.emit(match (self.options.runs, self.options.time) {
            (Some(total), _) => Event::Progress { label, done: stress.inputs, total },
            (None, time) => {
                let total = time.unwrap_or_default().as_secs().max(1);
                Event::Progress {
                    label: format!("seconds · {label}"),
                    done: self.started.elapsed().as_secs().min(total),
                    total,
                }
            }
        });
    }
}
