//! The strategy of plain `stress` with a deadline: it shares the time between the search for wrong
//! answers and the one for slow inputs.

use std::sync::Mutex;
use std::time::Duration;

use judge_base::locked;
use judge_base::units::millis;
use judge_input::Random;

use super::guide::Guided;
use super::scheduler::Strategy;
use super::shares::{Shares, Turn};
use super::slowest::{SlowStrategy, Timing};
use crate::search::engine::host::{Traces, Tracing};
use crate::search::engine::input::{Input, SMALL_BYTES};
use crate::search::engine::source::Round;
use crate::search::engine::trial::Trial;

/// The tiny inputs and the samples come first, unless they take long.
const FIRST_STEPS: u64 = 16;
const FIRST_TIME: Duration = Duration::from_millis(500);
/// The weight of slow inputs beside 1 for the others, with an oracle and with none.
const WEIGHT_WITH_ORACLE: f64 = 0.4;
const WEIGHT_ALONE: f64 = 2.0;
const LONGEST_BILLED: Duration = Duration::from_millis(100);
/// Small inputs that are made to be slow are compared too, until one has taken this long or got no answer.
const LONGEST_COMPARED: Duration = Duration::from_millis(100);
/// What their turns are worth, from each share of the limit that some run has taken.
const WORTHS: [(f64, f64); 3] = [(0.15, 2.0), (0.02, 1.0), (0.0, 0.5)];
/// Where no input is large and no run takes long, so many slow ones have tried the styles. Beside an
/// oracle, their turns are then worth only this.
const ENOUGH_SMALL_TURNS: u64 = 400;
const WORTH_AFTER_ENOUGH: f64 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Wrong,
    Slow,
}

#[derive(Clone)]
pub enum Ticket<W, S> {
    Wrong(W),
    Slow(S),
}

struct State {
    shares: Shares<Aim>,
    steps: u64,
    spent: Duration,
    slowest_ms: f64,
    compares_slow: bool,
    /// How many inputs that were made to be slow have been compared. None once one was only timed.
    small_turns: Option<u64>,
}

impl State {
    fn worth_of_slow(&self, time_limit: Duration) -> f64 {
        let share = self.slowest_ms / millis(time_limit);
        match WORTHS.into_iter().find(|(least, _)| share >= *least) {
            Some((least, worth)) if least > 0.0 || self.small_turns < Some(ENOUGH_SMALL_TURNS) => {
                worth
            }
            _ => WORTH_AFTER_ENOUGH,
        }
    }
}

pub struct WrongOrSlow<'a> {
    guided: Guided<'a>,
    slow: SlowStrategy<'a>,
    has_oracle: bool,
    time_limit: Duration,
    state: Mutex<State>,
}

impl<'a> WrongOrSlow<'a> {
    pub fn new(
        guided: Guided<'a>,
        slow: SlowStrategy<'a>,
        has_oracle: bool,
        time_limit: Duration,
    ) -> Self {
        let weight = if has_oracle { WEIGHT_WITH_ORACLE } else { WEIGHT_ALONE };
        let aims = [(Aim::Wrong, 1.0), (Aim::Slow, weight)]
            .map(|(aim, weight)| (aim, weight, Duration::from_millis(1)));
        let state = State {
            shares: Shares::new(aims),
            steps: 0,
            spent: Duration::ZERO,
            slowest_ms: 0.0,
            compares_slow: has_oracle,
            small_turns: Some(0),
        };
        Self { guided, slow, has_oracle, time_limit, state: state.into() }
    }
}

impl<'a> Strategy for WrongOrSlow<'a> {
    type Ticket = (
        Ticket<<Guided<'a> as Strategy>::Ticket, <SlowStrategy<'a> as Strategy>::Ticket>,
        Option<Turn<Aim>>,
    );
    type Lesson = (Option<<Guided<'a> as Strategy>::Lesson>, Timing);

    fn begin_round(&self, most: u64) -> Round {
        locked(&self.state).shares.forget_open_turns();
        self.guided.begin_round(most)
    }

    fn plan(&self, index: u64) -> Self::Ticket {
        let mut state = locked(&self.state);
        state.steps += 1;
        let has_begun = state.steps > FIRST_STEPS || state.spent > FIRST_TIME;
        let turn = has_begun.then(|| state.shares.next(|_| true)).flatten();
        drop(state);
        match turn.map(|turn| turn.way) {
            Some(Aim::Slow) => (Ticket::Slow(self.slow.plan(index)), turn),
            _ => (Ticket::Wrong(self.guided.plan(index)), turn),
        }
    }

    fn number(&self, (ticket, _): &Self::Ticket) -> Option<u64> {
        match ticket {
            Ticket::Wrong(ticket) => self.guided.number(ticket),
            Ticket::Slow(ticket) => self.slow.number(ticket),
        }
    }

    fn make(&self, (ticket, _): &Self::Ticket, random: &mut Random) -> Option<Input> {
        match ticket {
            Ticket::Wrong(ticket) => self.guided.make(ticket, random),
            Ticket::Slow(ticket) => {
                let bytes = self.slow.make(ticket, random)?.bytes;
                let is_only_timed = bytes.len() > SMALL_BYTES || !locked(&self.state).compares_slow;
                Some(Input { bytes, is_large: is_only_timed, is_only_timed, generated: None })
            }
        }
    }

    fn tracing(&self, (ticket, _): &Self::Ticket, input: &Input) -> Tracing {
        match ticket {
            Ticket::Wrong(ticket) => self.guided.tracing(ticket, input),
            Ticket::Slow(ticket) => self.slow.tracing(ticket, input),
        }
    }

    fn lesson(&self, trial: &Trial, traces: Traces, cost: Duration) -> Self::Lesson {
        let timing = Timing::of(trial, &traces);
        ((!trial.input.is_only_timed).then(|| self.guided.lesson(trial, traces, cost)), timing)
    }

    fn learn(&self, (ticket, turn): Self::Ticket, cost: Duration, lesson: Option<Self::Lesson>) {
        let (run, timing) = lesson.unzip();
        let run = run.flatten();
        let mut state = locked(&self.state);
        if let (Ticket::Slow(_), Some(run)) = (&ticket, &run) {
            state.compares_slow &= run.is_compared && cost < LONGEST_COMPARED;
        }
        if let (Ticket::Slow(_), Some(_)) = (&ticket, &timing) {
            state.small_turns = state.small_turns.filter(|_| run.is_some()).map(|turns| turns + 1);
        }
        state.slowest_ms =
            timing.iter().fold(state.slowest_ms, |most, timing| most.max(timing.effort.cpu_ms));
        state.spent += cost;
        if let Some(turn) = turn {
            let worth = match turn.way {
                Aim::Slow => state.worth_of_slow(self.time_limit),
                Aim::Wrong => 1.0,
            };
            // The other strategy's own large inputs must not buy slow ones the time of its small inputs.
            let is_capped = turn.way == Aim::Wrong && self.has_oracle;
            let cost = if is_capped { cost.min(LONGEST_BILLED) } else { cost };
            state.shares.settle(turn, cost, worth);
        }
        drop(state);
        match ticket {
            Ticket::Wrong(ticket) => {
                timing.into_iter().for_each(|timing| self.slow.note(timing));
                self.guided.learn(ticket, cost, run);
            }
            Ticket::Slow(ticket) => self.slow.learn(ticket, cost, timing),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_inputs_lose_their_turns_only_where_all_are_small_and_quick() {
        let worth = |slowest_ms, small_turns| {
            let (shares, spent) = (Shares::new([]), Duration::ZERO);
            let state =
                State { shares, steps: 0, spent, slowest_ms, compares_slow: true, small_turns };
            state.worth_of_slow(Duration::from_secs(1))
        };
        assert_eq!(worth(1.0, Some(900)), 0.1);
        assert_eq!(
            [worth(1.0, Some(90)), worth(1.0, None), worth(50.0, Some(900))],
            [0.5, 0.5, 1.0]
        );
    }
}
