//! The objective of `harden`'s searches: try the surviving variants on each input, and keep what is new.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use judge_base::{Result, locked};
use judge_syntax::mutants::Kind;

use super::build::{Start, VariantInput};
use super::facts::{Answer, Facts};
use super::ids::VariantId;
use super::pool::Pool;
use super::scope::Scopes;
use super::scout::Scout;
use super::variants::{Fate, OriginalRun, OriginalRuns, Probing, Subject, Variants};
use crate::judging::{Case, Contestant, Data, Session, Worker};
use crate::model::Verdict;
use crate::search::{Input, Objective, Programs, SMALL_BYTES, Trial};

/// A variant is hunted until this many inputs stop it, so that there is a choice among them.
const ENOUGH_PROOFS: u32 = 4;
/// The variants get this long on one input, plus so many times what the solutions take.
const ALLOWANCE: Duration = Duration::from_millis(25);
const RUNS_PER_INPUT: u32 = 6;
/// On a large input, time counts so many times less for a variant that needs one.
const PREFERENCE: u32 = 4;
const MOST_PROBED_BYTES: u64 = 16 * 1024;

/// A variant that no test has stopped.
struct SurvivingVariant {
    variant: VariantId,
    proofs: u32,
    /// On small inputs, and on large ones.
    spent: [Duration; 2],
}

pub struct Hunt<'a> {
    session: &'a Session<'a>,
    variants: &'a Variants<'a>,
    scopes: &'a Scopes,
    /// Of the reference solution, for the words that it may print.
    source: &'a str,
    reference: &'a Contestant,
    survivors: Mutex<Vec<SurvivingVariant>>,
    scout: Mutex<Scout>,
    pub pool: Mutex<Pool>,
    /// For each way in which the reference solution failed, the smallest input.
    pub failures: Mutex<Vec<(Verdict, Input)>>,
}

impl<'a> Hunt<'a> {
    pub fn new(
        session: &'a Session,
        variants: &'a Variants,
        scopes: &'a Scopes,
        source: &'a str,
        reference: &'a Contestant,
        pool: Pool,
    ) -> Self {
        let (survivors, scout, failures) = Default::default();
        Self {
            session,
            variants,
            scopes,
            source,
            reference,
            survivors,
            scout,
            pool: pool.into(),
            failures,
        }
    }

    /// Begins afresh, for inputs of another scope.
    pub fn pursue(&self, wanted: impl Iterator<Item = VariantId>) {
        let survivor = |variant| SurvivingVariant { variant, proofs: 0, spent: Default::default() };
        *locked(&self.survivors) = wanted.map(survivor).collect();
        *locked(&self.scout) = Scout::default();
    }

    /// From now on, passes over no small input and no variant.
    pub fn be_thorough(&self) {
        locked(&self.scout).is_thorough = true;
    }

    /// Tries the variants on an input that the reference solution has run on, and offers it to the pool.
    pub fn examine(&self, trial: &Trial, is_joined: bool, left: Option<Duration>) -> Result<()> {
        let input = &trial.input;
        if trial.result.verdict.is_failure() {
            self.note_failure(trial.result.verdict, input);
            return Ok(());
        }
        let problem = &self.variants.referee.problem;
        let answer = trial.output.as_ref().map(Data::bytes).transpose()?;
        let case = Case::new(input.data(), answer.clone().map(Data::from), problem);
        let variant_input = self.variants.input(&case, Start::Confirmed);
        let (original_runs, stops) = self.session.with_worker(|worker| {
            let original_runs = self.run_originals(worker, variant_input, trial)?;
            let stops = self.stops(worker, variant_input, &original_runs, left)?;
            Ok((original_runs, stops))
        })?;
        let reading = Answer::of(answer.as_deref().unwrap_or_default(), self.source);
        let facts = Facts::of(&input.bytes, reading, self.scopes, &original_runs);
        let facts = Facts { stops, cpu_ms: trial.result.cpu_ms, ..facts };
        locked(&self.pool).offer(problem, input.bytes.clone(), answer, facts, is_joined)
    }

    /// Whether it is a small input with an answer like many before.
    fn is_usual(&self, trial: &Trial) -> Result<bool> {
        if trial.input.bytes.len() > SMALL_BYTES || trial.result.verdict.is_failure() {
            return Ok(false);
        }
        let output = trial.output.as_ref().map(Data::bytes).transpose()?.unwrap_or_default();
        Ok(!locked(&self.scout).is_unusual(&Answer::of(&output, self.source)))
    }

    /// A long input is not probed, and the reference solution need not run on it twice.
    fn run_originals(
        &self,
        worker: &mut Worker,
        variant_input: VariantInput,
        trial: &Trial,
    ) -> Result<OriginalRuns> {
        let is_short = variant_input.bytes() <= MOST_PROBED_BYTES;
        let probing = if is_short { Probing::IfCheap } else { Probing::Never };
        let original_run = |subject: &Subject| {
            if is_short
                || !subject.original.program.reference.is_same(&self.reference.program.reference)
            {
                return subject.run_original(worker, variant_input, probing);
            }
            Ok(OriginalRun {
                passes: true,
                time: Duration::from_secs_f64(trial.result.cpu_ms / 1000.0),
                hits: None,
            })
        };
        self.variants.subjects.iter().map(original_run).collect()
    }

    fn note_failure(&self, verdict: Verdict, input: &Input) {
        let mut failures = locked(&self.failures);
        failures.push((verdict, input.clone()));
        failures.sort_by_key(|(verdict, input)| (verdict.code(), input.bytes.len()));
        failures.dedup_by_key(|(verdict, _)| *verdict);
    }

    /// Those that have had the least time go first, for as long as the input is worth. Every one gets
    /// the first small input, however short the budget.
    fn stops(
        &self,
        worker: &mut Worker,
        variant_input: VariantInput,
        original_runs: &OriginalRuns,
        left: Option<Duration>,
    ) -> Result<Vec<VariantId>> {
        let is_large = variant_input.bytes() > SMALL_BYTES as u64;
        let lane = usize::from(is_large);
        let mut due: Vec<_> = (locked(&self.survivors).iter().enumerate())
            .filter(|(_, survivor)| survivor.proofs < ENOUGH_PROOFS)
            .map(|(place, survivor)| (survivor.spent[lane], place, survivor.variant))
            .collect();
        due.sort_unstable();
        let slowest =
            original_runs.iter().map(|original_run| original_run.time).max().unwrap_or_default();
        let end = Instant::now()
            + ALLOWANCE
            + (RUNS_PER_INPUT * slowest).min(left.unwrap_or(Duration::MAX) / 3);
        let is_thorough = locked(&self.scout).is_thorough;
        let mut stops = Vec::new();
        for (spent, place, variant) in due {
            let started = Instant::now();
            if started > end && (is_large || !(is_thorough || spent.is_zero())) {
                break;
            }
            let fate = self.variants.try_variant(worker, variant, variant_input, original_runs)?;
            let is_preferred = is_large && self.variants.all[variant].kind != Kind::Logic;
            let survivor = &mut locked(&self.survivors)[place];
            survivor.spent[lane] += started.elapsed() / if is_preferred { PREFERENCE } else { 1 };
            survivor.proofs += match fate {
                Fate::TimedOut => ENOUGH_PROOFS,
                Fate::Stopped => 1,
                Fate::Passed => continue,
            };
            stops.push(variant);
        }
        Ok(stops)
    }
}

impl Objective for Hunt<'_> {
    fn attempt(
        &self,
        programs: &mut dyn Programs,
        input: Input,
        left: Option<Duration>,
    ) -> Result<Trial> {
        let started = Instant::now();
        let trial = Trial::judge(programs, input, None, self.reference.limits.time)?;
        let scouted = started.elapsed();
        let is_usual = self.is_usual(&trial)?;
        if !is_usual || locked(&self.scout).has_time() {
            self.examine(&trial, false, left)?;
        }
        if is_usual {
            let mut scout = locked(&self.scout);
            scout.scouted += scouted;
            scout.examined += started.elapsed() - scouted;
        }
        Ok(trial)
    }

    /// It goes on until its time is up.
    fn is_met(&self, _trial: &Trial) -> bool {
        false
    }
}
