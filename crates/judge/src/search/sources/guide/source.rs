//! The planner as a `Source`: who holds which ticket, and when results count.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use judge_base::Result;
use judge_input::{CaseSigns, Random, Variator};

use super::arm::{Arm, Scope, reckoned_cost};
use super::order::{Maker, Order};
use super::planner::{MOST_KEPT_BYTES, Outcome, Planner, Run, Terms, Ticket};
use super::pool::Tried;
use super::reading::Reading;
use crate::model::Verdict;
use crate::search::engine::host::{Host, Programs, Traces, Tracing};
use crate::search::engine::input::{Input, SMALL_BYTES};
use crate::search::engine::source::{Proposal, Round, SinceNewInput, Source};
use crate::search::engine::trial::Trial;
use crate::search::sources::random::RandomInputs;
use crate::search::sources::schedule::{Schedule, Size, WARM_UP};
use crate::search::tokens::hash_of;

/// A repeatable search learns between rounds, and its workers wait for one another there.
const SHORTEST_ROUND: u64 = 16;
const LONGEST_ROUND: u64 = 128;
/// What a step that runs nothing is reckoned to cost.
const PASSING_OVER: Duration = Duration::from_micros(200);

pub struct Guided<'a> {
    host: &'a dyn Host,
    random: RandomInputs<'a>,
    maker: Maker<'a>,
    seed: u64,
    is_repeatable: bool,
    state: Mutex<State>,
}

struct State {
    planner: Planner,
    /// By step, with the time at which each was taken up.
    tickets: HashMap<u64, (Ticket, Duration)>,
    /// What waits for the end of the round.
    outcomes: BTreeMap<u64, Outcome>,
}

impl<'a> Guided<'a> {
    pub fn new(
        host: &'a dyn Host,
        random: RandomInputs<'a>,
        schedule: Schedule,
        variator: Variator<'a>,
        mut samples: Vec<Arc<[u8]>>,
        terms: Terms,
    ) -> Self {
        let description = variator.description();
        let small_only = schedule.size == Size::Small;
        samples.retain(|sample| {
            description.validate(sample).is_ok() && (!small_only || sample.len() <= SMALL_BYTES)
        });
        let scope = Scope {
            small_only,
            most_values: schedule.most_values,
            has_cases: description.case_signs().is_some_and(|signs| signs != CaseSigns::Listed),
            has_texts: variator.has_texts(),
        };
        let Terms { seed, is_repeatable, .. } = terms;
        let planner = Planner::new(terms, schedule, &scope, samples);
        let state =
            Mutex::new(State { planner, tickets: HashMap::new(), outcomes: BTreeMap::new() });
        Self { host, random, maker: Maker { variator, small_only }, seed, is_repeatable, state }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn order(&self, index: u64) -> Order {
        let now = self.host.now();
        let State { planner, tickets, .. } = &mut *self.state();
        tickets.entry(index).or_insert_with(|| (planner.plan(index), now)).0.order.clone()
    }

    fn cost(&self, index: u64, reckoned: Duration) -> Duration {
        let started = self.state().tickets.get(&index).map(|(_, started)| *started);
        started
            .filter(|_| !self.is_repeatable)
            .map_or(reckoned, |started| (self.host.now() - started).max(Duration::from_micros(20)))
    }

    fn conclude(&self, index: u64, outcome: Outcome) {
        let mut state = self.state();
        if self.is_repeatable {
            state.outcomes.insert(index, outcome);
        } else if let Some((ticket, _)) = state.tickets.remove(&index) {
            state.planner.learn(ticket, outcome);
        }
    }
}

impl State {
    /// Of two steps with the same input, the later one may or may not have run. It never counts.
    fn learn_in_order(&mut self) {
        let mut seen = HashSet::new();
        for (index, mut outcome) in std::mem::take(&mut self.outcomes) {
            if outcome.run.as_ref().is_some_and(|run| !seen.insert(run.input_hash)) {
                outcome = Outcome { cost: PASSING_OVER, run: None };
            }
            if let Some((ticket, _)) = self.tickets.remove(&index) {
                self.planner.learn(ticket, outcome);
            }
        }
    }
}

impl Source for Guided<'_> {
    fn begin_round(&self, start: u64, most: u64) -> Round {
        let mut state = self.state();
        state.learn_in_order();
        state.tickets.clear();
        state.planner.begin_round();
        let steps = match state.planner.steps() {
            0 => WARM_UP,
            _ if !self.is_repeatable => return Round { steps: most, is_ordered: false },
            done => (done / 8).clamp(SHORTEST_ROUND, LONGEST_ROUND),
        };
        let steps = steps.min(most);
        for index in (0..steps).map(|offset| start.wrapping_add(offset)) {
            let ticket = state.planner.plan(index);
            state.tickets.insert(index, (ticket, self.host.now()));
        }
        Round { steps, is_ordered: true }
    }

    fn propose(&self, programs: &mut dyn Programs, index: u64) -> Result<Proposal> {
        let order = self.order(index);
        if let Order::Numbered(number) = order {
            return self.random.propose(programs, number);
        }
        let made = self.maker.make(&order, &mut Random::stream(!self.seed, index));
        self.host.check_interrupt()?;
        let Some(bytes) = made else { return Ok(Proposal::Unwanted) };
        let is_large =
            bytes.len() > SMALL_BYTES || matches!(order, Order::Fresh(Arm::LargePatterned));
        Proposal::validated(programs, bytes, is_large)
    }

    fn tracing(&self, index: u64, input: &Input) -> Tracing {
        let planned = self.state().tickets.get(&index).map(|(ticket, _)| ticket.tracing);
        planned.filter(|_| input.bytes.len() <= MOST_KEPT_BYTES).unwrap_or_default()
    }

    fn learn(&self, index: u64, trial: &Trial, traces: Traces) {
        let bytes = &trial.input.bytes;
        let cost = self.cost(index, reckoned_cost(bytes.len()));
        let mut tried = None;
        if bytes.len() <= MOST_KEPT_BYTES {
            let reading = Reading::of(trial.output.as_ref());
            tried = Some(Arc::new(Tried::new(bytes.clone(), reading, &traces, cost)));
        }
        let is_compared = trial.result.verdict == Verdict::Ac;
        let input_hash = if self.is_repeatable { hash_of(bytes) } else { 0 };
        self.conclude(
            index,
            Outcome { cost, run: Some(Run { input_hash, tried, traces, is_compared }) },
        );
    }

    fn pass_over(&self, index: u64) {
        self.conclude(index, Outcome { cost: self.cost(index, PASSING_OVER), run: None });
    }

    fn is_exhausted(&self, since_new: SinceNewInput) -> bool {
        self.random.is_exhausted(since_new)
    }

    fn replay_number(
        &self,
        programs: &mut dyn Programs,
        index: u64,
        input: &Input,
    ) -> Result<Option<u64>> {
        let order = self.state().tickets.get(&index).map(|(ticket, _)| ticket.order.clone());
        match order {
            Some(Order::Numbered(number)) => self.random.replay_number(programs, number, input),
            _ => Ok(None),
        }
    }
}
