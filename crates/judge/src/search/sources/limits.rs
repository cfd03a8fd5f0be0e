//! A source that takes each size to its limit, whatever another source reckons that to cost.
//!
//! The other source goes first, since most failures show on its small inputs and its large ones reach
//! most limits. Each size that is still below its limit then gets an input of its own.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;
use std::time::Duration;

use judge_base::{Result, locked};
use judge_input::{Description, Random, SizeLimit};

use crate::model::Verdict;
use crate::search::engine::host::{Host, Programs, Traces, Tracing};
use crate::search::engine::input::Input;
use crate::search::engine::reach::Reach;
use crate::search::engine::source::{Proposal, Round, SinceNewInput, Source};
use crate::search::engine::trial::Trial;

/// The other source's head start: in steps where the clock must not be asked, and else in time.
const FIRST_STEPS: u64 = 24;
const FIRST_TIME: Duration = Duration::from_secs(1);
/// A short search gives it at most one such part of its time.
const PARTS_OF_TIME: u32 = 4;
/// How many inputs are made for one size, while a validator rejects them.
const TRIES: usize = 3;

pub struct LimitTerms<'a> {
    /// What the inputs follow. With none, they are only measured.
    pub description: Option<&'a Description>,
    pub seed: u64,
    /// The number of the first input.
    pub first: u64,
    /// The search's time. None if the inputs must follow from the seed alone.
    pub time: Option<Duration>,
    /// Whether an earlier search kept more constraints, so that its large inputs may all have been easy.
    pub is_wider: bool,
}

pub struct ToLimits<'a> {
    host: &'a dyn Host,
    other: &'a dyn Source,
    reach: &'a Reach<'a>,
    terms: LimitTerms<'a>,
    sizes: Vec<SizeLimit>,
    started: Duration,
    turns: Mutex<Turns>,
}

struct Turns {
    waiting: VecDeque<SizeLimit>,
    /// By the numbers of their steps.
    given: HashMap<u64, SizeLimit>,
}

impl<'a> ToLimits<'a> {
    pub fn new(
        host: &'a dyn Host,
        other: &'a dyn Source,
        reach: &'a Reach<'a>,
        terms: LimitTerms<'a>,
    ) -> Self {
        let sizes = terms.description.map(Description::size_limits).unwrap_or_default();
        let turns = Mutex::new(Turns { waiting: sizes.clone().into(), given: HashMap::new() });
        Self { host, other, reach, terms, sizes, started: host.now(), turns }
    }

    /// Gives this step to the next size that has not been at its limit, if there is one.
    fn give(&self, index: u64) {
        let mut turns = locked(&self.turns);
        if !(self.terms.is_wider && turns.given.is_empty()) {
            turns.waiting.retain(|size| !self.reach.has_run(size));
        }
        if let Some(size) = turns.waiting.pop_front() {
            turns.given.insert(index, size);
        }
    }

    /// The other source, unless this step was given to a size.
    fn other_for(&self, index: u64) -> Option<&dyn Source> {
        (!locked(&self.turns).given.contains_key(&index)).then_some(self.other)
    }
}

impl Source for ToLimits<'_> {
    fn begin_round(&self, start: u64, mut most: u64) -> Round {
        if self.terms.time.is_some() || self.sizes.is_empty() {
            return self.other.begin_round(start, most);
        }
        // What has been reached is the same at any number of jobs only between rounds.
        let done = start.wrapping_sub(self.terms.first);
        if done < FIRST_STEPS {
            most = most.min(FIRST_STEPS - done);
        }
        let round = self.other.begin_round(start, most);
        if done >= FIRST_STEPS {
            // The round's first step is the place of one of the seed's own large inputs.
            let offsets = (1..round.steps).take(self.sizes.len());
            offsets.for_each(|offset| self.give(start.wrapping_add(offset)));
        }
        round
    }

    fn propose(&self, programs: &mut dyn Programs, index: u64) -> Result<Proposal> {
        let head_start = self.terms.time.map(|time| FIRST_TIME.min(time / PARTS_OF_TIME));
        if head_start.is_some_and(|time| self.host.now() - self.started >= time) {
            self.give(index);
        }
        let given = locked(&self.turns).given.get(&index).cloned();
        let Some((size, description)) = given.zip(self.terms.description) else {
            return self.other.propose(programs, index);
        };
        let mut random = Random::stream(self.terms.seed.rotate_left(16), index);
        let mut proposal = Proposal::Unwanted;
        for _ in 0..TRIES {
            let made = description.generate_at_limit(&self.sizes, &size, &mut random);
            self.host.check_interrupt()?;
            let Some(bytes) = made else { break };
            proposal = Proposal::validated(programs, Input::new(bytes, true))?;
            if let Proposal::Input(_) = proposal {
                break;
            }
        }
        Ok(proposal)
    }

    fn tracing(&self, index: u64, input: &Input) -> Tracing {
        self.other_for(index).map(|other| other.tracing(index, input)).unwrap_or_default()
    }

    fn learn(&self, index: u64, trial: &Trial, traces: Traces) {
        self.reach.add(&trial.input.bytes, trial.result.verdict == Verdict::Ac);
        if let Some(other) = self.other_for(index) {
            other.learn(index, trial, traces);
        }
    }

    fn pass_over(&self, index: u64) {
        if let Some(other) = self.other_for(index) {
            other.pass_over(index);
        }
    }

    fn is_exhausted(&self, since_new: SinceNewInput) -> bool {
        self.other.is_exhausted(since_new)
    }

    fn replay_number(
        &self,
        programs: &mut dyn Programs,
        index: u64,
        input: &Input,
    ) -> Result<Option<u64>> {
        self.other_for(index).map_or(Ok(None), |other| other.replay_number(programs, index, input))
    }
}
