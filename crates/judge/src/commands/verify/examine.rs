//! The order of the checks on each problem.

use std::path::PathBuf;
use std::sync::Arc;

use judge_base::text::shown;
use judge_base::units::millis;
use judge_base::{Error, Exit, Message, Result};

use super::audit::Audit;
use super::revision::Revision;
use super::selection::{Open, Selection};
use super::solutions::Judged;
use super::{
    answers, baseline, changes, checker, inputs, margin, self_tests, solutions, statement,
    submission, suggestion,
};
use crate::judging::{Counter, Session};
use crate::model::verify::{Totals, VerifyEvent};
use crate::model::{Code, Event, Finding, Level, ProgramRef};
use crate::prepare::{self, Prepared, Validators};
use crate::problem::Problem;

/// How many problems are read, and their submissions built, before the first of them is judged.
const AHEAD: usize = 16;

/// What `ci` asks beyond `verify`.
#[derive(Default)]
pub struct Gates {
    /// The percentage of the time limit to leave unused.
    pub margin: Option<f64>,
    pub baseline: Option<String>,
    /// The percentage by which a solution may be slower than at the baseline.
    pub max_slowdown: f64,
    pub measure: Measure,
    /// The revision since which a problem must have been affected by a change.
    pub changed: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Measure {
    /// CPU time, in pairs of runs
    #[default]
    Time,
    /// Counts that repeat exactly, from the processor or from Valgrind
    Instructions,
}

/// The gates, as they apply to one problem.
#[derive(Clone, Copy)]
struct Terms<'a> {
    gates: &'a Gates,
    revision: Option<&'a Revision>,
    counter: Option<&'a Counter>,
    open: Open<'a>,
}

/// Checks every problem, however the others fare, and gives the worst exit status.
pub fn verify_all(
    session: &Session,
    mut selection: Selection,
    open: Open,
    gates: &Gates,
) -> Result<Exit> {
    let emit = |event| session.events.emit(Event::Verify(event));
    emit(VerifyEvent::Started(selection.shard.iter().cloned().collect()));
    if let Some(name) = &gates.changed {
        changes::keep_affected(session, &mut selection, name, open)?;
    }
    // A mistyped revision should not have to wait for the first problem to be judged.
    let resolve = |(name, path): &'_ (String, PathBuf)| {
        let revision =
            gates.baseline.as_ref().map(|name| Revision::resolve("--baseline", name, path));
        Ok((name.clone(), path.clone(), revision.transpose()?))
    };
    let problems = selection.problems.iter().map(resolve).collect::<Result<Vec<_>>>()?;
    let counter =
        (gates.measure == Measure::Instructions).then(|| Counter::find(session)).transpose()?;
    let mut totals = Totals { unaffected: selection.unaffected, ..Totals::default() };
    let mut left_out = selection.left_out;
    let mut worst = Exit::Passed;
    for batch in problems.chunks(AHEAD) {
        let read = |(name, path, _): &(String, PathBuf, _)| {
            session.status(format!("reading {name}"));
            open(name, path, &session.builder.config)
        };
        let opened: Vec<_> = batch.iter().map(read).collect();
        submission::build_ahead(session, &opened.iter().flatten().collect::<Vec<_>>())?;
        for ((name, path, revision), problem) in batch.iter().zip(opened) {
            let mut audit = Audit::new(name, path);
            let terms =
                Terms { gates, revision: revision.as_ref(), counter: counter.as_ref(), open };
            let checked = problem.and_then(|problem| match &problem.submission {
                Some(program) => judge_submission(session, &problem, program, terms, &mut audit),
                None => examine(session, &problem, terms, &mut audit).map(|()| None),
            });
            session.cancel.check()?;
            match checked {
                Ok(Some(reason)) => {
                    let message = reason.context(format!("{} was not judged", shown(path)));
                    let finding = Finding::new("", Level::Skipped, Code::NotJudged, message);
                    left_out.push(Finding { file: Some(shown(path)), ..finding });
                    continue;
                }
                Ok(None) => {}
                Err(error) => audit.broke(error)?,
            }
            worst = worst.max(audit.exit);
            let checked = audit.close();
            totals.add_problem(&checked.problem);
            totals.add_findings(&checked.findings);
            emit(VerifyEvent::Problem(Box::new(checked)));
        }
    }
    if totals.problems + totals.unaffected == 0 && selection.shard.is_none() {
        let message = Message::new("nothing was judged").help("see why each file was skipped");
        left_out.push(Finding::new("", Level::Error, Code::NothingJudged, message));
        worst = Exit::Unusable;
    }
    totals.add_findings(&left_out);
    left_out.into_iter().for_each(|finding| session.events.emit(Event::Finding(finding)));
    emit(VerifyEvent::Finished(totals));
    Ok(worst)
}

/// Gives the reason if it is not judged at all.
fn judge_submission(
    session: &Session,
    problem: &Arc<Problem>,
    program: &ProgramRef,
    terms: Terms,
    audit: &mut Audit,
) -> Result<Option<Message>> {
    if let Some(reason) = submission::why_not_judged(problem) {
        return Ok(Some(reason.clone()));
    }
    audit.problem.tests = problem.tests.len();
    audit.adopt(problem.findings.clone());
    if audit.exit != Exit::Passed {
        return Ok(None);
    }
    problem.require_tests()?;
    let mut prepared = Prepared::new(session, problem, &problem.tests)?;
    // The package's own solution has made the answers, so they are not the submission's word.
    prepared.tests.iter_mut().for_each(|test| test.derives_answer = false);
    if submission::is_blank(session, &prepared, program)? {
        return Ok(Some("it is still blank".into()));
    }
    audit.problem.memory_limit_kib = problem.limits.memory / 1024;
    audit.problem.time_limit_ms = millis(prepared.limits.time);
    let judged = solutions::judge(session, &prepared, solutions::build(session, problem)?, audit)?;
    apply_gates(session, &prepared, &judged, terms, audit).map(|()| None)
}

/// An error ends the checks on this problem; what was found until then stays in the audit.
fn examine(
    session: &Session,
    problem: &Arc<Problem>,
    terms: Terms,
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
    apply_gates(session, &prepared, &judged, terms, audit)
}

fn apply_gates(
    session: &Session,
    prepared: &Prepared,
    judged: &[Judged],
    terms: Terms,
    audit: &mut Audit,
) -> Result<()> {
    let Terms { gates, revision, counter, open } = terms;
    let Some(percent) = gates.margin else { return Ok(()) };
    let Some(gated) = margin::gated(prepared.problem(), judged) else {
        if audit.exit == Exit::Passed {
            let message = "the timing gates have no accepted solution to measure";
            audit.add(Level::Skipped, Code::GatesSkipped, message);
        }
        return Ok(());
    };
    margin::check(session, prepared, gated, percent, audit)?;
    let Some(revision) = revision else { return Ok(()) };
    let (path, most_ratio) = (&audit.path.clone(), 1.0 + gates.max_slowdown / 100.0);
    baseline::Gate {
        session,
        prepared,
        solution: gated,
        judged,
        revision,
        most_ratio,
        counter,
        path,
        open,
    }
    .check(audit)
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
