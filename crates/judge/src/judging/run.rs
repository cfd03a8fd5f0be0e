//! One solution on a list of tests.

use std::ops::ControlFlow;

use super::case::Case;
use super::contestant::Contestant;
use super::excerpts::Excerpts;
use super::referee::Referee;
use super::schedule::Alone;
use super::session::Session;
use super::worker::Worker;
use super::{explain, score};
use crate::model::{Event, Result, Run, TestResult, Verdict};
use crate::problem::Test;
use crate::problem::scoring::Group;

#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions {
    /// Skip the tests after the first failure.
    pub fail_fast: bool,
    /// Run the first RE again in a debug build, to find its cause.
    pub explain: bool,
    /// Send the run and each test as events. Otherwise only progress is sent.
    pub announce: bool,
    pub excerpts: Excerpts,
}

impl Referee {
    /// With `scoring`, the tests are all of the problem's.
    pub fn run(
        &self,
        session: &Session,
        contestant: &Contestant,
        tests: &[Test],
        scoring: Option<&Group>,
        options: RunOptions,
    ) -> Result<Run> {
        let program = &contestant.program;
        let mut run = contestant.empty_run(&self.problem.name);
        if options.announce {
            session.events.emit(Event::RunStarted {
                run: run.clone(),
                tests: tests.iter().map(|t| t.name.clone()).collect(),
            });
        }
        let total = tests.len() as u64;
        let progress = |done| {
            session.events.emit(Event::Progress { label: program.label().to_owned(), done, total })
        };
        let judge = |worker: &mut Worker, index: u64| {
            let test = &tests[index as usize];
            let case = Case::of(test, &self.problem);
            let mut outcome = self.judge(worker, contestant, &case)?;
            options.excerpts.add(&mut outcome, program, &case)?;
            if outcome.result.verdict == Verdict::Unchecked {
                let channel = outcome.wrong_channel.as_ref();
                outcome.result.hint = channel.map(|it| it.hint(contestant, &self.problem));
            }
            if outcome.result.verdict == Verdict::Re && program.is_debug() {
                outcome.result.cause = explain::cause_in(program, &outcome.finished.stderr);
            }
            Ok(TestResult { name: test.name.clone(), ..outcome.result })
        };
        let mut timed_out = false;
        let record = |index, mut result: TestResult, alone: &Alone| {
            // A neighbour can slow a test down, so a TLE only stands once one has been seen alone.
            if result.verdict == Verdict::Tle && alone.crowded && !timed_out {
                session.status(format!("running {} again, alone", result.name));
                result = alone.run(|worker| judge(worker, index))?;
            }
            timed_out |= result.verdict == Verdict::Tle;
            let stop = options.fail_fast && result.verdict.is_failure();
            if options.announce {
                session.events.emit(Event::TestFinished(result.clone()));
            }
            run.tests.push(result);
            progress(index + 1);
            Ok(if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        progress(0);
        session.in_order(total, session.jobs(contestant.allowed()), judge, record)?;

        let skipped = tests[run.tests.len()..]
            .iter()
            .map(|test| TestResult { name: test.name.clone(), ..TestResult::default() });
        run.tests.extend(skipped);
        run.verdict = Verdict::overall(run.tests.iter().map(|test| test.verdict));
        if let Some(root) = scoring {
            score::total(root, tests, &mut run);
        }
        let crash =
            run.tests.iter_mut().zip(tests).find(|(result, _)| result.verdict == Verdict::Re);
        if let Some((result, test)) = crash.filter(|_| options.explain && !program.is_debug()) {
            result.cause = self.explain(session, contestant, &Case::of(test, &self.problem))?;
        }
        if options.announce {
            session.events.emit(Event::RunFinished(run.clone()));
        }
        Ok(run)
    }
}
