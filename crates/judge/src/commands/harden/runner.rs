//! Running one built program many times, for its verdict alone.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use judge_base::Result;
use judge_syntax::mutants::CHOICE_FILE;

use crate::compile::ServedProgram;
use crate::judging::{Case, Contestant, Data, Outcome, Referee, Serving, Session, Worker};
use crate::model::Verdict;
use crate::search::{QUICK_BYTES, allows_quick_runs};

/// After this many failures of its server, a program is only launched plainly.
const MOST_LOST_TURNS: u32 = 20;

pub struct Runner {
    pub contestant: Contestant,
    served: Option<ServedProgram>,
    lost_turns: AtomicU32,
}

/// One input, and how programs are run on it.
#[derive(Clone, Copy)]
pub struct VariantInput<'a> {
    pub case: &'a Case,
    pub bytes: u64,
    /// Whether every program is started afresh, as `judge run` does.
    pub is_plain: bool,
}

impl<'a> VariantInput<'a> {
    pub fn quick(case: &'a Case) -> Self {
        let bytes = match &case.input {
            Data::Bytes(bytes) => bytes.len() as u64,
            Data::File(path) | Data::Text(path) => path.metadata().map_or(0, |file| file.len()),
            Data::Spool(file) => file.metadata().map_or(0, |file| file.len()),
        };
        Self { case, bytes, is_plain: false }
    }

    pub fn plain(case: &'a Case) -> Self {
        Self { is_plain: true, ..Self::quick(case) }
    }
}

impl Runner {
    pub fn plain(contestant: Contestant) -> Self {
        Self { contestant, served: None, lost_turns: AtomicU32::new(0) }
    }

    /// With a server, if one can be had.
    pub fn quick(session: &Session, referee: &Referee, contestant: Contestant) -> Self {
        let can_serve = allows_quick_runs() && referee.can_serve();
        let served = can_serve.then(|| session.builder.served(&contestant.program).ok().flatten());
        Self { served: served.flatten(), ..Self::plain(contestant) }
    }

    /// `choice` is the file that tells which variant it is to be.
    pub fn run(
        &self,
        referee: &Referee,
        worker: &mut Worker,
        exercise: VariantInput,
        time: Duration,
        choice: Option<&Path>,
    ) -> Result<Outcome> {
        let mut contestant = self.contestant.with_time(time);
        contestant.program.own_files.extend(choice.map(|file| (CHOICE_FILE.into(), file.into())));
        // A checker costs more than a small run, and is not needed for the answer itself.
        let checks_later = referee.can_serve() && !referee.problem.check.checkers.is_empty();
        let case = exercise.case;
        let mut outcome = match self.serve(referee, worker, &contestant, exercise, !checks_later)? {
            Some(outcome) => outcome,
            None if checks_later => referee.produce(worker, &contestant, case)?,
            None => referee.judge(worker, &contestant, case)?,
        };
        if checks_later
            && outcome.result.verdict == Verdict::Unchecked
            && let Some(output) = &outcome.output
            && case.answer.as_ref().map(Data::sha256).transpose()? != Some(output.sha256()?)
        {
            outcome.result.verdict = referee.check(worker, case, output)?.verdict;
        }
        Ok(outcome)
    }

    fn serve(
        &self,
        referee: &Referee,
        worker: &mut Worker,
        contestant: &Contestant,
        exercise: VariantInput,
        check: bool,
    ) -> Result<Option<Outcome>> {
        let is_wanted = !exercise.is_plain
            && exercise.bytes <= QUICK_BYTES as u64
            && self.lost_turns.load(Ordering::Relaxed) < MOST_LOST_TURNS;
        let Some(served) = self.served.as_ref().filter(|_| is_wanted) else { return Ok(None) };
        let limits = self.contestant.limits.with_time(self.longest());
        let serving = Serving { served, limits, trace: None };
        let outcome = referee.judge_served(worker, serving, contestant, exercise.case, check);
        worker.cancel.check()?;
        self.lost_turns.fetch_add(u32::from(outcome.is_err()), Ordering::Relaxed);
        Ok(outcome.ok())
    }

    /// The time for a right program that switches or probes have slowed down.
    pub fn longest(&self) -> Duration {
        self.contestant.limits.time * 10
    }
}
