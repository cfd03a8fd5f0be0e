//! Signs that a problem has several right answers to one input, although it has no checker.

use std::io::Read;

use judge_base::{IoContext, Result};
use judge_statement::Settings;

use crate::judging::Data;
use crate::problem::{Problem, statement_in};
use crate::search::texts;

/// Longer outputs are not looked at.
const MOST_BYTES: u64 = 1 << 20;

/// Whether the statement says that any of several answers will do.
pub fn are_stated(problem: &Problem) -> bool {
    let document = judge_statement::read(&texts::statement(problem));
    document.is_ok_and(|document| Settings::of(&document).several_answers.is_some())
}

fn compares_tokens(problem: &Problem) -> bool {
    problem.check.checkers.is_empty() && problem.check.interactor.is_none()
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
        "{sign}; if this output is right too, the problem needs a checker: pass `--checker PROGRAM`"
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
    Ok(likeness_of_texts(text(first)?.trim(), text(second)?.trim()))
}

fn likeness_of_texts(first: &str, second: &str) -> Option<&'static str> {
    let texts = [first, second];
    if first.split_whitespace().eq(second.split_whitespace()) {
        return None;
    }
    if sorted_tokens(first) == sorted_tokens(second) {
        return Some("the output has the same tokens in another order");
    }
    let [Some((heading, details)), Some((other_heading, other_details))] =
        texts.map(|text| text.split_once('\n'))
    else {
        let counts = texts.map(|text| text.split_whitespace().count());
        let is_split = counts[0] == counts[1] && sum(first).is_some() && sum(first) == sum(second);
        return is_split.then_some("the output has other numbers with the same sum");
    };
    // Lines that all look alike are the answers to several questions, not one answer and its proof.
    let is_proof = |details: &str| {
        let line = details.lines().next().unwrap_or_default();
        line.split_whitespace().count() > 1 || sum(heading).is_none() && sum(line).is_some()
    };
    let is_headed =
        heading.split_whitespace().count() == 1 && heading.trim() == other_heading.trim();
    (is_headed && is_proof(details) && is_proof(other_details))
        .then_some("the first line agrees, and only the details after it differ")
}

fn sorted_tokens(text: &str) -> Vec<&str> {
    let mut tokens: Vec<_> = text.split_whitespace().collect();
    tokens.sort_unstable();
    tokens
}

/// None unless all tokens are integers.
fn sum(text: &str) -> Option<i128> {
    text.split_whitespace().map(|token| token.parse::<i64>().ok().map(i128::from)).sum()
}

#[cfg(test)]
mod tests {
    use super::likeness_of_texts;

    #[test]
    fn outputs_that_look_like_two_right_answers() {
        for (first, second, alike) in [
            ("1 2 3", "3 1 2", true),
            ("1 4", "2 3", true),
            ("YES\n5", "YES\n7", true),
            ("2\n1 3", "2\n2 4", true),
            ("5", "7", false),
            ("1 4", "2 4", false),
            ("YES\n5", "NO", false),
            ("YES\nNO", "YES\nYES", false),
            ("3\n4\n5", "3\n4\n6", false),
            ("1 2", "1  2", false),
        ] {
            assert_eq!(likeness_of_texts(first, second).is_some(), alike, "{first:?} {second:?}");
        }
    }
}
