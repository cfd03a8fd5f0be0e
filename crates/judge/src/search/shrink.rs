//! Shrinks a failing input within a bounded time, keeping its verdict.

use std::time::Duration;

use judge_base::Result;
use judge_base::text::{count, head};
use judge_input::{Description, Shrinker};

use super::engine::host::{Claims, Host, Programs, Task, Tracing};
use super::engine::input::{Input, SMALL_BYTES};
use super::engine::objective::{AnyFailure, Objective};
use super::engine::screen::Suspicion;
use super::engine::trial::Trial;
use super::oracles::oracle::Urgency;
use super::tokens::token_count;
use crate::model::Verdict;
use crate::model::stress::SelfCheck;

/// The time for shrinking in all, and for a large input to lose half of its size.
const TOTAL: Duration = Duration::from_secs(20);
const WHILE_LARGE: Duration = Duration::from_secs(3);
/// Looking for a shorter failure ends after this long and this many runs, or after twice as long.
const EXPLORING_TIME: Duration = Duration::from_secs(2);
const EXPLORING_RUNS: usize = 150;
/// How long a TLE is shrunk under each of two limits.
const FOR_A_TIMEOUT: Duration = Duration::from_millis(1500);
/// A shrunk TLE must exceed the limit by this factor, so that it fails on other machines too.
const TLE_MARGIN: f64 = 1.5;
/// How often shrinking may start.
const STARTS: usize = 3;

pub struct Shrunk {
    pub trial: Trial,
    /// False if time ran out before it was known to be small.
    pub finished: bool,
    /// Those of its forked runs that no plain launch has repeated yet.
    claims: Claims,
}

impl Shrunk {
    fn confirmed(trial: Trial, finished: bool) -> Self {
        Self { trial, finished, claims: Claims::new() }
    }
}

/// Candidates get quick runs. If plain launches do not bear the last one out, it starts over.
pub fn shrink(
    host: &impl Host,
    objective: &AnyFailure,
    description: &Description,
    found: Trial,
) -> Result<Shrunk> {
    if found.result.verdict == Verdict::Tle
        && Shrinker::new(description, &found.input.bytes).is_some()
    {
        return shrink_timeout(host, objective, description, found);
    }
    // Each time one more program loses its quick runs.
    for _ in 0..STARTS {
        let Shrunk { trial, finished, claims } =
            reduce(host, objective, description, found.clone())?;
        if trial.input.bytes == found.input.bytes {
            return Ok(Shrunk::confirmed(found, finished));
        }
        let trial = host.with_programs(|programs| {
            programs.hold_to(claims);
            objective.confirm(programs, trial)
        })?;
        if trial.result.verdict == found.result.verdict {
            return Ok(Shrunk::confirmed(trial, finished));
        }
    }
    Ok(Shrunk::confirmed(found, false))
}

fn reduce(
    host: &impl Host,
    objective: &AnyFailure,
    description: &Description,
    found: Trial,
) -> Result<Shrunk> {
    let Some(mut shrinker) = Shrinker::new(description, &found.input.bytes) else {
        return Ok(Shrunk::confirmed(found, true));
    };
    let mut candidates = Candidates::new(host, objective, found, TOTAL);
    loop {
        let finished = shrinker.reduce(&mut |candidate| candidates.judge(candidate));
        let since = host.now();
        let mut runs = 0;
        let found_shorter = shrinker.explore(&mut |candidate| {
            runs += 1;
            let spent = host.now() - since;
            let enough =
                spent > EXPLORING_TIME && (runs > EXPLORING_RUNS || spent > EXPLORING_TIME * 2);
            if enough { judge_input::Trial::Stop } else { candidates.judge(candidate) }
        });
        if !found_shorter {
            return candidates.finish(finished);
        }
    }
}

/// Each candidate that still times out costs a whole limit. A program that hangs shows it under a
/// tiny limit too, so that is tried first.
fn shrink_timeout(
    host: &impl Host,
    objective: &AnyFailure,
    description: &Description,
    mut found: Trial,
) -> Result<Shrunk> {
    let reduce = |time_limit| {
        let objective = AnyFailure { time_limit, ..*objective };
        let mut candidates = Candidates::new(host, &objective, found.clone(), FOR_A_TIMEOUT);
        let finished =
            Shrinker::new(description, &found.input.bytes).is_some_and(|mut shrinker| {
                shrinker.reduce(&mut |candidate| candidates.judge(candidate))
            });
        candidates.finish(finished)
    };
    let strict = objective.time_limit.mul_f64(TLE_MARGIN);
    let times_out = |input| -> Result<bool> {
        let trial = host.with_programs(|programs| Trial::judge(programs, input, None, strict))?;
        Ok(trial.result.verdict == Verdict::Tle)
    };
    let mut shrunk = reduce(objective.time_limit / 25)?;
    if shrunk.trial.input.bytes == found.input.bytes || !times_out(shrunk.trial.input.clone())? {
        shrunk = reduce(strict)?;
    }
    // The figures stay those of the run under the problem's own limit.
    if shrunk.trial.input.bytes != found.input.bytes {
        found.input = shrunk.trial.input;
        found.answer = None;
        found.result.input = Some(head(&found.input.bytes));
        found.result.output = None;
        found.result.stderr = None;
    }
    found.output = None;
    Ok(Shrunk::confirmed(found, shrunk.finished))
}

/// Tries what the shrinker proposes, and keeps the last input that failed in the same way.
struct Candidates<'a, H> {
    host: &'a H,
    objective: &'a AnyFailure<'a>,
    best: Trial,
    /// Those of `best`, once they are known. A candidate may not be more suspect.
    suspicions: Option<Vec<Suspicion>>,
    claims: Claims,
    deadline: Duration,
    /// When the input last came down to half of its size, and the size that it then had.
    halved_at: Duration,
    halved_to: usize,
    /// The error that stopped the shrinker, which has no errors of its own.
    outcome: Result<()>,
}

impl<'a, H: Host> Candidates<'a, H> {
    fn new(host: &'a H, objective: &'a AnyFailure<'a>, found: Trial, time: Duration) -> Self {
        let now = host.now();
        Self {
            host,
            objective,
            best: found,
            suspicions: None,
            claims: Claims::new(),
            deadline: now + time,
            halved_at: now,
            halved_to: usize::MAX,
            outcome: Ok(()),
        }
    }

    fn finish(self, finished: bool) -> Result<Shrunk> {
        self.outcome?;
        self.host.check_interrupt()?;
        Ok(Shrunk { trial: self.best, finished, claims: self.claims })
    }

    fn judge(&mut self, candidate: &[u8]) -> judge_input::Trial {
        let now = self.host.now();
        let is_stuck = candidate.len() > SMALL_BYTES * 4 && now - self.halved_at > WHILE_LARGE;
        if is_stuck || now > self.deadline || self.outcome.is_err() {
            return judge_input::Trial::Stop;
        }
        match self.adopt(candidate) {
            Ok(true) => judge_input::Trial::Fails,
            Ok(false) => judge_input::Trial::Passes,
            Err(error) => {
                self.outcome = Err(error);
                judge_input::Trial::Stop
            }
        }
    }

    /// Makes it the best if it fails alike and is no more suspect, and tells whether it did.
    fn adopt(&mut self, candidate: &[u8]) -> Result<bool> {
        let (failed, claims) = self.host.with_programs(|programs| {
            programs.allow_forks(Tracing::default());
            Ok((self.fails_alike(programs, candidate)?, programs.end_forks().claims))
        })?;
        let Some(trial) = failed else { return Ok(false) };
        let known = match &mut self.suspicions {
            Some(known) => known,
            none => none.insert(self.objective.suspicions(&self.best)?),
        };
        let suspicions = self.objective.suspicions(&trial)?;
        if suspicions > *known {
            return Ok(false);
        }
        let size = count(token_count(candidate), "token");
        self.host.status(format!("shrinking a {}: down to {size}", trial.result.verdict));
        (self.best, self.suspicions, self.claims) = (trial, Some(suspicions), claims);
        if candidate.len() <= self.halved_to / 2 {
            self.halved_at = self.host.now();
            self.halved_to = candidate.len();
        }
        Ok(true)
    }

    fn fails_alike(&self, programs: &mut dyn Programs, candidate: &[u8]) -> Result<Option<Trial>> {
        self.host.check_interrupt()?;
        let input = Input::small(candidate.to_vec());
        if programs.rejection(&input.data())?.is_some() {
            return Ok(None);
        }
        let verdict = self.best.result.verdict;
        let check = self.best.failed_check();
        let is_by_answer = match check {
            None => verdict == Verdict::Wa,
            Some(check) => check == SelfCheck::HashOrder,
        };
        // Where inputs may be illegal, one that the oracle cannot answer is no better example.
        let needs_answer =
            is_by_answer || self.objective.screen.is_some() && verdict != Verdict::Tle;
        let mut answer = None;
        if let Some(known) = self.best.answer.as_ref().filter(|_| needs_answer) {
            let urgency = Urgency::Optional(known.patience());
            answer = self.objective.oracles.ask(programs, &input, urgency)?.answer;
            if answer.is_none() {
                return Ok(None);
            }
        }
        let trial = self.objective.judge(programs, input, answer, check)?;
        let mut is_alike = trial.result.verdict == verdict && trial.failed_check() == check;
        // An input that is right at the limit would pass on some runs.
        if is_alike && verdict == Verdict::Mle {
            let time = self.objective.time_limit;
            let roomy = programs.run(Task::MoreMemory, &trial.input.data(), time)?;
            is_alike = roomy.result.verdict.is_failure();
        }
        Ok(is_alike.then_some(trial))
    }
}
