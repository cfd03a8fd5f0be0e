//! The planner and the maker, as the scheduler asks them.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use judge_base::locked;
use judge_input::{CaseSigns, Random, Variator};

use super::arm::{Arm, Scope};
use super::order::{Maker, Order};
use super::planner::{MOST_KEPT_BYTES, Planner, Run, Terms, Ticket};
use super::pool::Tried;
use super::reading::Reading;
use crate::model::Verdict;
use crate::search::engine::host::{Traces, Tracing};
use crate::search::engine::input::{Input, SMALL_BYTES};
use crate::search::engine::source::Round;
use crate::search::engine::trial::Trial;
use crate::search::sources::schedule::{Schedule, Size, WARM_UP};
use crate::search::sources::scheduler::Strategy;

/// A repeatable search learns between rounds, and its workers wait for one another there.
const SHORTEST_ROUND: u64 = 16;
const LONGEST_ROUND: u64 = 128;

pub struct Guided<'a> {
    maker: Maker<'a>,
    planner: Mutex<Planner>,
}

impl<'a> Guided<'a> {
    pub fn new(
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
        let planner = Planner::new(terms, schedule, &scope, samples).into();
        Self { maker: Maker { variator, small_only }, planner }
    }
}

impl Strategy for Guided<'_> {
    type Ticket = Ticket;
    type Lesson = Run;

    fn begin_round(&self, most: u64) -> Round {
        let mut planner = locked(&self.planner);
        planner.shares.forget_open_turns();
        let steps = match planner.steps {
            0 => WARM_UP,
            _ if !planner.terms.is_repeatable => return Round { steps: most, is_ordered: false },
            done => (done / 8).clamp(SHORTEST_ROUND, LONGEST_ROUND),
        };
        Round { steps: steps.min(most), is_ordered: true }
    }

    fn plan(&self, index: u64) -> Ticket {
        locked(&self.planner).plan(index)
    }

    fn number(&self, ticket: &Ticket) -> Option<u64> {
        if let Order::Numbered(number) = ticket.order { Some(number) } else { None }
    }

    fn make(&self, Ticket { order, .. }: &Ticket, random: &mut Random) -> Option<Input> {
        let bytes = self.maker.make(order, random)?;
        let is_large =
            bytes.len() > SMALL_BYTES || matches!(order, Order::Fresh(Arm::LargePatterned));
        Some(Input::new(bytes, is_large))
    }

    fn tracing(&self, ticket: &Ticket, input: &Input) -> Tracing {
        if input.bytes.len() <= MOST_KEPT_BYTES { ticket.tracing } else { Tracing::default() }
    }

    fn lesson(&self, trial: &Trial, traces: Traces, cost: Duration) -> Run {
        let bytes = &trial.input.bytes;
        let tried =
            || Tried::new(bytes.clone(), Reading::of(trial.output.as_ref()), &traces, cost).into();
        let tried = (bytes.len() <= MOST_KEPT_BYTES).then(tried);
        Run { tried, traces, is_compared: trial.result.verdict == Verdict::Ac }
    }

    fn learn(&self, ticket: Ticket, cost: Duration, run: Option<Run>) {
        locked(&self.planner).learn(ticket, cost, run);
    }
}
