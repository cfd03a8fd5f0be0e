//! The cases that a package ships to try its own validators and checker.

use std::path::Path;

use judge_base::Result;
use judge_base::text::count;

use crate::judging::{Case, Data, Session};
use crate::model::{Code, Finding, Level, Verdict};
use crate::prepare::{Prepared, Validators};
use crate::problem::SelfTest;

/// A finding for each case that is not ruled on as the package says.
pub fn check(
    session: &Session,
    prepared: &Prepared,
    validators: &Validators,
) -> Result<Vec<Finding>> {
    let problem = prepared.problem();
    let validators = Some(validators).filter(|validators| validators.has_every_program());
    let can_try = |case: &&SelfTest| case.output.is_some() || validators.is_some();
    let (cases, untried): (Vec<_>, Vec<_>) = problem.self_tests.iter().partition(can_try);
    let stored = |path: &Path| Data::stored(path, problem.policy.raw_self_tests);
    let jobs = session.jobs(problem.limits);
    let found = session.map(&cases, jobs, |worker, case| {
        let SelfTest { test, output, accepted } = case;
        let finding = |fault: String| {
            let message = format!("{} {fault}", test.name);
            Ok(Some(Finding::new(&problem.name, Level::Error, Code::SelfTest, message)))
        };
        let (judge, objection) = match (output, &validators) {
            (None, None) => return Ok(None),
            (None, Some(validators)) => {
                let input = stored(&test.input);
                ("every validator", validators.rejection(worker, &input, &test.settings)?)
            }
            (Some(output), _) => {
                let result =
                    prepared.referee.check(worker, &Case::of(test, problem), &stored(output))?;
                if result.verdict == Verdict::Je {
                    return finding(format!("got no ruling: {}", result.message));
                }
                ("the checker", (result.verdict != Verdict::Ac).then_some(result.message))
            }
        };
        match (accepted, objection) {
            (true, Some(why)) => finding(format!("must be accepted, but: {why}")),
            (false, None) => finding(format!("must be rejected, but {judge} accepts it")),
            _ => Ok(None),
        }
    })?;
    let skipped = (!untried.is_empty()).then(|| {
        let inputs = count(untried.len(), "input");
        let message = format!("no validator can be run here, or not all, so the ruling on {inputs} meant to try them is not checked");
        Finding::new(&problem.name, Level::Skipped, Code::SelfTest, message)
    });
    Ok(found.into_iter().flatten().chain(skipped).collect())
}
