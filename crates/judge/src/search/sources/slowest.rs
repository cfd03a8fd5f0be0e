//! The strategy of `--slowest`.
//!
//! An input at the limits costs too much to try many. But a tree or an order that makes a program
//! quadratic shows at a few thousand rows too, so hundreds of styles are *probed* there, and the ones
//! that take the most time or the most steps are made again at full size. Beside that, the extreme
//! shapes are tried, and the inputs with the most time or steps so far are changed.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use judge_base::locked;
use judge_input::{Cases, Clues, Lean, Random, Shape, Variator};

use super::scheduler::Strategy;
use super::shares::{Shares, Turn};
use crate::search::engine::host::{Traces, Tracing};
use crate::search::engine::input::Input;
use crate::search::engine::source::Round;
use crate::search::engine::trial::Trial;

/// Few enough for most inputs to get quick runs.
const PROBE_ROWS: usize = 3000;
/// This many probes come before the best is made at full size.
const FIRST_PROBES: usize = 8;
const RANKED: usize = 4;
const TRACED_STEPS: u32 = 3_000_000;
const MOST_TRACED_BYTES: usize = 64 * 1024;
const CHANGE_TRIES: usize = 4;
/// What a run is taken to cost until it is measured.
const USUAL_COST: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Extreme,
    Probe,
    Grow,
    Change,
}

const WAYS: [(Way, f64); 4] =
    [(Way::Extreme, 2.0), (Way::Probe, 2.5), (Way::Grow, 3.0), (Way::Change, 2.5)];

#[derive(Clone)]
pub enum Order {
    Numbered(u64),
    Probe(u64),
    Grow(u64),
    Change(Arc<[u8]>),
}

/// The highest few by time, and by steps. Time has noise, and steps miss the work of libraries.
struct Ranking<T>([Vec<(f64, T)>; 2]);

impl<T: Clone + PartialEq> Ranking<T> {
    fn add(&mut self, item: &T, cpu_ms: f64, steps: Option<u64>) {
        let scores = [Some(cpu_ms), steps.map(|steps| steps as f64)];
        for (ranked, score) in self.0.iter_mut().zip(scores) {
            let Some(score) = score else { continue };
            ranked
                .insert(ranked.partition_point(|(other, _)| *other > score), (score, item.clone()));
            ranked.truncate(RANKED);
        }
    }

    fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    fn list(&self, by_steps: bool) -> &[(f64, T)] {
        let wanted = &self.0[usize::from(by_steps)];
        if wanted.is_empty() { &self.0[usize::from(!by_steps)] } else { wanted }
    }

    fn take_best(&mut self, by_steps: bool) -> Option<T> {
        let best = self.list(by_steps).first()?.1.clone();
        self.0.iter_mut().for_each(|ranked| ranked.retain(|(_, item)| *item != best));
        Some(best)
    }
}

struct State {
    shares: Shares<Way>,
    has_begun: bool,
    styles: Ranking<u64>,
    inputs: Ranking<Arc<[u8]>>,
    probes: usize,
    grown: usize,
    next_number: u64,
}

pub struct SlowStrategy<'a> {
    /// With none, only fresh inputs can be had.
    variator: Option<Variator<'a>>,
    terms: SlowTerms,
    state: Mutex<State>,
}

pub struct Timing {
    input: Arc<[u8]>,
    cpu_ms: f64,
    steps: Option<u64>,
}

/// What the command line asks of a search for the slowest input.
pub struct SlowTerms {
    pub seed: u64,
    pub first: u64,
    pub most_rows: usize,
    /// Whether inputs may be made from the description, and not only changed by it.
    pub has_styles: bool,
    /// Whether runs are shared out, and not time.
    pub counts_runs: bool,
}

impl<'a> SlowStrategy<'a> {
    pub fn new(variator: Option<Variator<'a>>, terms: SlowTerms) -> Self {
        let state = State {
            shares: Shares::new(WAYS.map(|(way, weight)| (way, weight, USUAL_COST))),
            has_begun: false,
            styles: Ranking(Default::default()),
            inputs: Ranking(Default::default()),
            probes: 0,
            grown: 0,
            next_number: terms.first,
        };
        let has_styles = terms.has_styles && variator.is_some();
        Self { variator, terms: SlowTerms { has_styles, ..terms }, state: state.into() }
    }
}

impl Strategy for SlowStrategy<'_> {
    type Ticket = (Order, Option<Turn<Way>>);
    type Lesson = Timing;

    fn begin_round(&self, most: u64) -> Round {
        Round { steps: most, is_ordered: false }
    }

    fn plan(&self, index: u64) -> Self::Ticket {
        let random = &mut Random::stream(self.terms.seed.rotate_left(32) ^ 1, index);
        let state = &mut *locked(&self.state);
        let has_begun = std::mem::replace(&mut state.has_begun, true);
        let turn = state.shares.next(|way| match way {
            Way::Extreme => true,
            Way::Probe => self.terms.has_styles && has_begun,
            Way::Grow => state.probes >= FIRST_PROBES && !state.styles.is_empty(),
            Way::Change => self.variator.is_some() && !state.inputs.is_empty(),
        });
        let order = match turn.map(|turn| turn.way) {
            Some(Way::Probe) => Some(Order::Probe(random.bits())),
            Some(Way::Grow) => {
                state.grown += 1;
                state.styles.take_best(state.grown.is_multiple_of(2)).map(Order::Grow)
            }
            Some(Way::Change) => {
                let ranked = state.inputs.list(random.one_in(3));
                let place = random.below(ranked.len()).min(random.below(ranked.len()));
                ranked.get(place).map(|(_, bytes)| Order::Change(bytes.clone()))
            }
            Some(Way::Extreme) | None => None,
        };
        let order = order.unwrap_or_else(|| {
            state.next_number = state.next_number.wrapping_add(1);
            Order::Numbered(state.next_number.wrapping_sub(1))
        });
        (order, turn)
    }

    fn number(&self, (order, _): &Self::Ticket) -> Option<u64> {
        if let Order::Numbered(number) = order { Some(*number) } else { None }
    }

    fn make(&self, (order, _): &Self::Ticket, random: &mut Random) -> Option<Input> {
        let variator = self.variator.as_ref()?;
        let styled = |rows: usize, seed: u64| {
            let cases = if seed.is_multiple_of(16) { Cases::Many } else { Cases::Few };
            variator.styled(
                Shape {
                    rows: rows.min(self.terms.most_rows),
                    cases,
                    ..Shape::largest(Lean::Uniform)
                },
                seed,
            )
        };
        let bytes = match order {
            Order::Numbered(_) => None,
            Order::Probe(seed) => styled(PROBE_ROWS, *seed),
            Order::Grow(seed) => styled(Shape::FULL_ROWS, *seed),
            Order::Change(parent) => (0..CHANGE_TRIES).find_map(|_| {
                variator.changed(parent, &Clues::default(), self.terms.most_rows, random)
            }),
        };
        Some(Input::new(bytes?, true))
    }

    fn tracing(&self, _ticket: &Self::Ticket, input: &Input) -> Tracing {
        let is_traced = input.bytes.len() <= MOST_TRACED_BYTES && !self.terms.counts_runs;
        Tracing { solution: is_traced.then_some(TRACED_STEPS), oracle: None }
    }

    fn lesson(&self, trial: &Trial, traces: Traces, _cost: Duration) -> Timing {
        let steps = traces.solution.map(|coverage| coverage.steps());
        Timing { input: trial.input.bytes.clone(), cpu_ms: trial.result.cpu_ms, steps }
    }

    fn learn(&self, (order, turn): Self::Ticket, cost: Duration, timing: Option<Timing>) {
        let mut state = locked(&self.state);
        if let Some(turn) = turn {
            state.shares.settle(turn, if self.terms.counts_runs { USUAL_COST } else { cost }, 1.0);
        }
        let Some(Timing { input, cpu_ms, steps }) = timing else { return };
        if let Order::Probe(seed) = order {
            state.probes += 1;
            state.styles.add(&seed, cpu_ms, steps);
        }
        state.inputs.add(&input, cpu_ms, steps);
    }
}
