//! Signs that a problem has several right answers to one input, although it has no checker.

use std::io::Read;

use judge_base::{IoContext, Result};
use judge_statement::Settings;

use crate::compare;
use crate::judging::Data;
use crate::problem::{Problem, statement_in};
use crate::search::texts;

/// Longer outputs are not looked at.
const MOST_BYTES: u64 = 1 << 20;

/// Whether the statement says that any of several answers will do.
pub fn are_stated(problem: &Problem) -> bool {
    if problem.check.decision.is_some() || problem.check.comparison.is_json {
        return problem.check.decision.is_some();
    }
    let document = judge_statement::read(&texts::statement(problem));
    document.is_ok_and(|document| Settings::of(&document).several_answers.is_some())
}

fn compares_tokens(problem: &Problem) -> bool {
    let check = &problem.check;
    check.checkers.is_empty()
        && check.interactor.is_none()
        && check.decision.is_none()
        && !check.comparison.is_json
}

/// Whether they are stated, and nothing can tell a right one from a wrong one.
pub fn lack_checker(problem: &Problem) -> bool {
    problem.check.is_incomplete || compares_tokens(problem) && are_stated(problem)
}

/// For a WA that only the built-in comparison gave.
pub fn hint(problem: &Problem, answer: &Data, output: &Data) -> Result<Option<String>> {
    if !compares_tokens(problem) {
        return Ok(None);
    }
    let sign = match likeness(answer, output)? {
        Some(sign) => sign,
        None if are_stated(problem) => "the statement seems to allow several answers",
        None => return Ok(None),
    };
    Ok(Some(format!(
        "{sign}; if this output is right too, set several_answers = true under [check], or pass `--checker PROGRAM`"
    )))
}

/// Why `answer` may not be the only right one. The looks of a rejected `output` count only where no
/// statement could have said so.
pub fn doubt(problem: &Problem, answer: &Data, output: Option<&Data>) -> Result<Option<String>> {
    if problem.check.is_incomplete {
        return Ok(Some("the problem's own checker is not used".into()));
    } else if lack_checker(problem) {
        return Ok(Some("the statement allows several answers, and there is no checker".into()));
    }
    let is_open = compares_tokens(problem) && statement_in(&problem.root).is_none();
    let Some(output) = output.filter(|_| is_open) else { return Ok(None) };
    let doubt = "both outputs may be right, and there is no checker or statement to tell";
    Ok(likeness(answer, output)?.map(|_| doubt.into()))
}

/// How two different outputs look like two right answers, if they do.
pub fn likeness(first: &Data, second: &Data) -> Result<Option<&'static str>> {
    let text = |data: &Data| {
        let mut bytes = Vec::new();
        data.reader()?
            .take(MOST_BYTES)
            .read_to_end(&mut bytes)
            .cannot("read", "an output".as_ref())?;
        Ok::<_, judge_base::Error>(String::from_utf8_lossy(&bytes).into_owned())
    };
    Ok(compare::likeness(text(first)?.trim(), text(second)?.trim()))
}
