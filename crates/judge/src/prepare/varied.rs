//! Inputs from `[input]` that are chosen by their answers, so that an entry's tests have different ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use judge_base::{Error, Result};
use judge_input::{Description, GenerateError};

use crate::compile::Purpose;
use crate::judging::{Case, Contestant, Data, Referee, Role, Session, Worker};
use crate::problem::{Answering, Problem};

/// The reference solution, for its answers alone.
pub struct Chooser {
    referee: Referee,
    pub solution: Contestant,
}

impl Chooser {
    pub fn build(session: &Session, answering: &Answering) -> Result<Self> {
        let Answering { solution, files, limits, .. } = answering.clone();
        let role = "reference solution";
        let program = session.build_trusted(&[solution], Purpose::Solution, role)?.remove(0);
        let problem = Problem::new("", ".".as_ref(), limits);
        Ok(Self {
            referee: Referee::new(Arc::new(problem), Vec::new(), None),
            solution: Contestant { program, files, limits, role: Role::Own }.into_oracle(),
        })
    }

    /// FROZEN, like the drafts. Their different answers are ranked from the longest down, and the
    /// test with this turn takes the first draft of that rank.
    pub fn choose(
        &self,
        worker: &mut Worker,
        description: &Description,
        seed: u64,
        turn: usize,
    ) -> Result<Result<Data, GenerateError>> {
        let mut by_answer = BTreeMap::new();
        let mut failure = None;
        for draft in description.cancellable(&worker.cancel).draft_tests(seed) {
            worker.cancel.check()?;
            let Ok(input) = draft.map(Data::from).map_err(|cause| failure = Some(cause)) else {
                continue;
            };
            let case = Case::new(input.clone(), None, &self.referee.problem);
            let outcome = self.referee.produce(worker, &self.solution, &case)?;
            // The failure is reported when the test's answer is made.
            let Some(answer) = outcome.output.filter(|_| !outcome.result.verdict.is_failure())
            else {
                return Ok(Ok(input));
            };
            let text = answer.bytes()?;
            let tokens = text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
            let text = tokens.collect::<Vec<_>>().join(&b' ');
            by_answer.entry((text.len(), text)).or_insert(input);
        }
        let rank = turn % by_answer.len().max(1);
        let chosen = by_answer.into_values().nth_back(rank);
        chosen.map(Ok).or(failure.map(Err)).ok_or_else(|| Error::judge("no input was drafted"))
    }
}
