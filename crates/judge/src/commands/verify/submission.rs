//! Judging one source on somebody else's problem. The problem itself is trusted, and not checked.

use std::path::Path;
use std::sync::Arc;

use judge_base::{Limits, Message, Result};
use judge_syntax::pattern;

use crate::compile::{Purpose, text_of};
use crate::judging::Session;
use crate::model::{ProgramRef, Verdict};
use crate::prepare::Prepared;
use crate::problem::Problem;

/// A program that prints in the usual ways has one of these words.
const PRINTING: &str = r"(?i)print|put|write|cout|console";

/// Fills the cache side by side, since one problem after the other would leave all cores but one idle.
pub fn build_ahead(session: &Session, problems: &[&Arc<Problem>]) -> Result<()> {
    let ready = problems.iter().filter(|problem| why_not_judged(problem).is_none());
    let programs: Vec<_> = ready.filter_map(|problem| problem.submission.as_ref()).collect();
    // A failure comes up again when its problem is checked.
    session.map(&programs, session.jobs(Limits::default()), |_, program| {
        session.status(format!("building {}", program.label));
        Ok(session.builder.build(program, Purpose::Solution).is_ok())
    })?;
    session.cancel.check()
}

pub fn why_not_judged(problem: &Problem) -> Option<&Message> {
    problem.submission.as_ref().and(problem.unsupported.as_ref().or(problem.lacks_tests.as_ref()))
}

/// Whether it is a template that nobody has filled in: its text has no way to print, and it prints nothing.
pub fn is_blank(session: &Session, prepared: &Prepared, submission: &ProgramRef) -> Result<bool> {
    let is_silent = |path: &Path| !pattern(PRINTING).is_match(&text_of(path));
    if submission.library.is_some() || !submission.path().is_some_and(is_silent) {
        return Ok(false);
    }
    let Ok(Ok(program)) = session.builder.build(submission, Purpose::Solution) else {
        return Ok(false);
    };
    let mut modules =
        program.inputs.iter().filter(|file| session.builder.config.language_of(file).is_some());
    if !modules.all(|file| is_silent(file)) {
        return Ok(false);
    }
    let contestant = prepared.contestant(program);
    let tests: Vec<_> = prepared.tests.iter().collect();
    let examined =
        prepared.referee.examine_oracle(session, &contestant, prepared.limits.time, &tests)?;
    Ok(examined.iter().all(|test| test.is_blank)
        && examined.iter().any(|test| test.result.verdict == Verdict::Wa))
}
