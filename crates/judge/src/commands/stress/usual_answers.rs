//! What the statement and the samples show of answers. A right program that prints something else
//! has probably met an input that has none.

use judge_base::Result;
use judge_statement::Role;

use crate::problem::Problem;
use crate::search::texts;

/// What programs print where they find no answer, unless the number stands in their text.
const NO_ANSWERS: [&str; 14] = [
    "-1",
    "inf",
    "-inf",
    "nan",
    "-nan",
    "None",
    "1000000000",
    "1061109567",
    "2147483647",
    "-2147483648",
    "1000000000000000000",
    "4557430888798830399",
    "9223372036854775807",
    "-9223372036854775808",
];
/// A number of so many digits that a program both holds and prints stands for infinity.
const DIGITS_OF_INFINITY: usize = 6;
/// A statement with one of these may ask for a number below 0.
const NEGATIVE_CUES: [&str; 5] = [" negative", "minus", "음수", "マイナス", "負"];
/// A statement with one of these may ask for a line with nothing on it.
const BLANK_CUES: [&str; 7] =
    ["empty line", "blank line", "nothing", "empty string", "빈 줄", "아무것도", "空行"];

#[derive(Default)]
pub struct UsualAnswers {
    /// The statement and the stored answers.
    shown: String,
    has_blank_line: bool,
    /// Whether an unread sentence promises an answer, and no stored one is 0.
    is_zero_odd: bool,
    /// Whether a sentence is unread, and neither the output's section nor an answer has a negative number.
    is_negative_odd: bool,
}

fn has_negative(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair[0] == b'-' && pair[1].is_ascii_digit())
}

fn has_word(text: &str, word: &str) -> bool {
    let is_part = |letter: char| letter.is_ascii_alphanumeric();
    let stands_alone =
        |(at, _)| !text[..at].ends_with(is_part) && !text[at + word.len()..].starts_with(is_part);
    text.match_indices(word).any(stands_alone)
}

/// A list with no members leaves an empty line after its count.
fn has_blank_line(answer: &str) -> bool {
    let lines: Vec<_> = answer.trim_end().lines().map(str::trim).collect();
    let is_unannounced = |pair: &[&str]| pair[1].is_empty() && pair[0] != "0";
    lines.first().is_none_or(|first| first.is_empty()) || lines.windows(2).any(is_unannounced)
}

impl UsualAnswers {
    pub fn of(problem: &Problem) -> Result<Self> {
        let shown = texts::statement(problem).replace(['−', '–'], "-").replace("-\u{2009}", "-");
        // A guarantee about the input may well say that the answer is never empty.
        let document = judge_statement::read(&shown).ok();
        let about_output = document.iter().flat_map(|document| document.blocks(Role::Output));
        let about_output: String = about_output.map(|block| block.text()).collect();
        let asked = if about_output.is_empty() { &shown } else { &about_output };
        let mut usual = Self {
            has_blank_line: BLANK_CUES.iter().any(|cue| asked.contains(cue)),
            is_zero_odd: judge_statement::promises_answer(&problem.doubts.unread),
            is_negative_odd: !problem.doubts.unread.is_empty()
                && !has_negative(asked)
                && !NEGATIVE_CUES.iter().any(|cue| shown.contains(cue)),
            shown,
        };
        for answer in texts::small_tests(problem)?.into_iter().filter_map(|(_, answer)| answer) {
            let answer = String::from_utf8_lossy(&answer.bytes()?).into_owned();
            usual.has_blank_line |= has_blank_line(&answer);
            usual.is_zero_odd &= !has_word(&answer, "0");
            usual.is_negative_odd &= !has_negative(&answer);
            usual.shown += &format!(" {answer}");
        }
        Ok(usual)
    }

    /// What is odd about the `answer` of the program with this `source`, as words after its name.
    pub fn oddity(&self, answer: &str, input: &[u8], source: &str) -> Option<String> {
        if !self.has_blank_line && has_blank_line(answer) {
            let what = if answer.trim().is_empty() { "nothing" } else { "an empty line" };
            return Some(format!("prints {what}"));
        }
        if self.is_zero_odd && answer.trim() == "0" {
            return Some("answers 0".into());
        }
        if answer.contains(|letter: char| letter.is_control() && !letter.is_whitespace()) {
            return Some("prints a control character".into());
        }
        let is_given =
            |line: &str| input.split(u8::is_ascii_whitespace).any(|given| given == line.as_bytes());
        let is_infinity = |line: &str| {
            line.len() >= DIGITS_OF_INFINITY
                && line.parse::<i64>().is_ok()
                && has_word(source, line)
        };
        let is_odd = |line: &&str| {
            (NO_ANSWERS.contains(line) || is_infinity(line))
                && !has_word(&self.shown, line)
                && !is_given(line)
        };
        let is_negative = self.is_negative_odd && has_negative(answer) && !input.contains(&b'-');
        let named =
            answer.lines().map(str::trim).find(is_odd).map(|line| format!("answers {line}"));
        named.or_else(|| is_negative.then(|| "prints a negative number".into()))
    }
}

#[cfg(test)]
mod tests {
    use super::UsualAnswers;

    #[test]
    fn only_what_nothing_has_shown_is_odd() {
        let shown = "Print -1 if there is no way. 12".into();
        let usual = UsualAnswers { shown, ..UsualAnswers::default() };
        let oddity = |answer| usual.oddity(answer, b"2 1000000000", "int far = 987654321;");
        for answer in ["-1\n", "1000000000\n", "98765432\n", "0\n\n7\n", "4\n\n"] {
            assert_eq!(oddity(answer), None, "{answer}");
        }
        assert_eq!(oddity("3\n987654321\n").unwrap(), "answers 987654321");
        let promised =
            UsualAnswers { shown: "0".into(), is_zero_odd: true, ..UsualAnswers::default() };
        assert_eq!(promised.oddity("0\n", b"", "").unwrap(), "answers 0");
        assert_eq!((oddity("0\n"), promised.oddity("0 4\n", b"", "")), (None, None));
        assert_eq!(oddity("\n").unwrap(), "prints nothing");
        assert_eq!(oddity("4\n\n7\n").unwrap(), "prints an empty line");
        assert_eq!(oddity("ab\0c\n").unwrap(), "prints a control character");
        let unsigned = UsualAnswers { is_negative_odd: true, ..UsualAnswers::default() };
        assert_eq!(unsigned.oddity("4 -37\n", b"5", "").unwrap(), "prints a negative number");
        assert_eq!((unsigned.oddity("-37\n", b"-5", ""), oddity("-37\n")), (None, None));
    }
}
