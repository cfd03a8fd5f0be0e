//! The order of the checks on each problem.

use std::path::PathBuf;
use std::sync::Arc;

use judge_base::units::millis;
use judge_base::{Error, Exit, Result};

use super::audit::Audit;
use super::revision::Revision;
use super::selection::{Open, Selection};
use super::{
    answers, baseline, checker, inputs, margin, self_tests, solutions, statement, suggestion,
};
use crate::judging::Session;
use crate::model::verify::{Totals, VerifyEvent};
use crate::model::{Code, Event, Level};
use crate::prepare::{self, Prepared, Validators};
use crate::problem::Problem;

/// What `ci` asks beyond `verify`.
#[derive(Default)]
pub struct Gates {
    /// The percentage of the time limit to leave unused.
    pub margin: Option<f64>,
    pub baseline: Option<String>,
}

/// Checks every problem, however the others fare, and gives the worst exit status.
pub fn verify_all(
    session: &Session,
    selection: &Selection,
    open: Open,
    gates: &Gates,
) -> Result<Exit> {
    let emit = |event| session.events.emit(Event::Verify(event));
    emit(VerifyEvent::Started(selection.shard.iter().cloned().collect()));
    // A mistyped revision should not have to wait for the first problem to be judged.
    let resolve = |(_, path): &(String, PathBuf)| {
        gates.baseline.as_ref().map(|name| Revision::resolve(name, path)).transpose()
    };
    let revisions = selection.problems.iter().map(resolve).collect::<Result<Vec<_>>>()?;
    let mut totals = Totals::default();
    let mut worst = Exit::Passed;
    for ((name, path), revision) in selection.problems.iter().zip(revisions) {
        session.status(format!("reading {name}"));
        let mut audit = Audit::new(name, path);
        let checked = open(name, path, &session.builder.config).and_then(|problem| {
            let baseline = revision.as_ref().map(|revision| (revision, open));
            examine(session, &problem, gates.margin, baseline, &mut audit)
        });
        session.cancel.check()?;
        if let Err(error) = checked {
            audit.broke(error)?;
        }
        worst = worst.max(audit.exit);
        let checked = audit.close();
        totals.add_problem(&checked.problem);
        totals.add_findings(&checked.findings);
        emit(VerifyEvent::Problem(Box::new(checked)));
    }
    totals.add_findings(&selection.left_out);
    selection
        .left_out
        .iter()
        .for_each(|finding| session.events.emit(Event::Finding(finding.clone())));
    emit(VerifyEvent::Finished(totals));
    Ok(worst)
}

/// An error ends the checks on this problem; what was found until then stays in the audit.
fn examine(
    session: &Session,
    problem: &Arc<Problem>,
    margin: Option<f64>,
    baseline: Option<(&Revision, Open)>,
    audit: &mut Audit,
) -> Result<()> {
    audit.problem.tests = problem.tests.len();
    audit.adopt(problem.findings.clone());
    if audit.exit != Exit::Passed {
        return Ok(());
    }
    if problem.unsupported.is_some() {
        audit.fail(
            Exit::Unusable,
            Code::NothingJudged,
            "no solution to this problem can be judged",
        );
        return Ok(());
    }
    if let Err(error) = problem.require_tests() {
        audit.fail(Exit::Unusable, Code::NoTests, error.message);
        return Ok(());
    }
    audit.problem.memory_limit_kib = problem.limits.memory / 1024;

    let mut entries = solutions::build(session, problem)?;
    let unanswered = prepare::inputs(session, problem, &problem.tests)?;
    let validators = usable_validators(session, problem, audit)?;
    inputs::check(session, problem, &unanswered, &validators, audit)?;
    let referee = prepare::tools(session, problem)?;
    let tests = match prepare::answers(session, &referee, &unanswered) {
        Ok(tests) => tests,
        Err(error) => {
            session.cancel.check()?;
            audit.problem.time_limit_ms = millis(problem.limits.time);
            entries.retain(|entry| entry.is_reference);
            let prepared = Prepared::from_stages(referee, unanswered, problem.limits);
            return explain_unanswered(session, &prepared, entries, error, audit);
        }
    };
    let limits = prepare::limits(session, &referee)?;
    audit.problem.time_limit_ms = millis(limits.time);
    let prepared = Prepared::from_stages(referee, tests, limits);

    answers::check(&prepared, audit)?;
    if !checker::check(session, &prepared, audit)? {
        return Ok(());
    }
    audit.adopt(self_tests::check(session, &prepared, &validators)?);
    let judged = solutions::judge(session, &prepared, entries, audit)?;
    solutions::check_answers(&prepared, &judged, audit);
    statement::check(session, &prepared, &judged, &validators, audit)?;
    suggestion::check(session, &prepared, &judged, audit)?;

    let Some(percent) = margin else { return Ok(()) };
    let Some(gated) = margin::gated(problem, &judged) else {
        if audit.exit == Exit::Passed {
            let message = "the timing gates have no accepted solution to measure";
            audit.add(Level::Skipped, Code::GatesSkipped, message);
        }
        return Ok(());
    };
    margin::check(session, &prepared, gated, percent, audit)?;
    baseline.map_or(Ok(()), |(revision, open)| {
        let (prepared, judged, path) = (&prepared, &judged[..], &audit.path.clone());
        let gate =
            baseline::Gate { session, prepared, solution: gated, judged, revision, path, open };
        gate.check(audit)
    })
}

/// A validator that cannot be built here does not hold back the others.
fn usable_validators<'a>(
    session: &Session,
    problem: &'a Problem,
    audit: &mut Audit,
) -> Result<Validators<'a>> {
    let mut usable = Validators::without_programs(problem);
    for validator in &problem.validators {
        let what = format!("the validator {} was not run", validator.program.label);
        audit.optional(&what, usable.add(session, validator))?;
    }
    Ok(usable)
}

/// The reference gave no answers. Judging it shows why, with the input and its stderr.
fn explain_unanswered(
    session: &Session,
    prepared: &Prepared,
    reference: Vec<solutions::Entry>,
    error: Error,
    audit: &mut Audit,
) -> Result<()> {
    let before = audit.errors();
    solutions::judge(session, prepared, reference, audit)?;
    match error.exit() {
        _ if audit.errors() > before => {}
        Exit::JudgeBroke => _ = audit.add(Level::Error, Code::FailingReference, error.message),
        _ => return Err(error),
    }
    Ok(())
}
