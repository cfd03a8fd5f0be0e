//! The cases that a package ships to try its own validators and checker.

use std::path::Path;

use super::Validation;
use crate::judging::{Case, Data, Referee, Session};
use crate::model::{Finding, Level, Result, Verdict};
use crate::problem::{Format, Problem, SelfTest};

/// A finding for each case that is not ruled on as the package says.
pub fn self_tests(session: &Session, problem: &Problem) -> Result<Vec<Finding>> {
    if problem.self_tests.is_empty() {
        return Ok(Vec::new());
    }
    let (validation, referee) =
        (Validation::build(session, problem)?, Referee::new(session, problem)?);
    // In an ICPC package a carriage return may be the very thing that makes a case invalid.
    let stored = |path: &Path| Data::stored(path, problem.format == Format::Icpc);
    let jobs = session.jobs(problem.limits);
    let found = session.map(&problem.self_tests, jobs, |worker, case| {
        let SelfTest { test, output, accepted } = case;
        let finding = |level, fault: String| {
            let message = format!("{} {fault}", test.name);
            Ok(Some(Finding::new(&problem.name, level, "self-test", message)))
        };
        let (judge, objection) = match output {
            None if !validation.is_complete() || problem.validators.is_empty() => {
                return finding(Level::Skipped, "is not tried, for want of a validator".into());
            }
            None => {
                let input = stored(&test.input);
                ("every validator", validation.rejection(worker, &input, &test.settings)?)
            }
            Some(output) => {
                let result = referee.check(worker, &Case::of(test, problem), &stored(output))?;
                if result.verdict == Verdict::Je {
                    return finding(Level::Error, format!("got no ruling: {}", result.message));
                }
                ("the checker", (result.verdict != Verdict::Ac).then_some(result.message))
            }
        };
        match (accepted, objection) {
            (true, Some(why)) => finding(Level::Error, format!("must be accepted, but: {why}")),
            (false, None) => {
                finding(Level::Error, format!("must be rejected, but {judge} accepts it"))
            }
            _ => Ok(None),
        }
    })?;
    Ok(found.into_iter().flatten().collect())
}
