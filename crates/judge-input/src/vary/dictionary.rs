//! The numbers and words that programs, statements and samples mention.

use regex_lite::Regex;

/// `998244353`, `1e9 + 7`, `10**5`, `10^{18}` and `1LL << 40`.
const NUMBER: &str = r"\b(\d+)(?:[uUlL]*\s*(\*\*|\^|<<|[eE])\s*\{?(\d+)\}?\)?(?:\s*([+-])\s*(\d+))?|(?:[uUlL]*|_?[iu]\w+)\b)";
const LITERAL: &str = r#""((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'"#;
const QUOTED: &str = r#"`([^`\n]+)`|<code>([^<]+)</code>|font-style-tt">([^<]+)<|\\(?:texttt|t|mathtt)\{([^}]+)\}|(?:^|\s)["“«']([^"”»'<>\n]+)["”»']"#;
const LONGEST_WORD: usize = 64;
/// One text adds at most this many numbers, and as many words.
const MOST_FROM_ONE: usize = 200;

/// An entry is listed once for each text that has it, and so is tried that much more often.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    pub(super) numbers: Vec<i128>,
    pub(super) words: Vec<Vec<u8>>,
}

impl Dictionary {
    pub fn add_source(&mut self, source: &str) {
        self.add(numbers_in(source), captured(LITERAL, source));
    }

    pub fn add_statement(&mut self, statement: &str) {
        let prose: String = statement.split("```").step_by(2).collect();
        self.add(numbers_in(&prose), captured(QUOTED, &prose));
    }

    /// An input or an answer.
    pub fn add_sample(&mut self, sample: &[u8]) {
        let text = String::from_utf8_lossy(sample);
        let tokens = text.split_whitespace().take(8);
        let numbers = tokens.clone().filter_map(|token| token.parse::<i64>().ok());
        self.add(numbers.map(i128::from).collect(), tokens.collect());
    }

    fn add(&mut self, mut numbers: Vec<i128>, phrases: Vec<&str>) {
        // The generator tries these all the time.
        numbers.retain(|number| number.abs() > 2);
        numbers.sort_unstable();
        numbers.dedup();
        self.numbers.extend(numbers.iter().step_by(numbers.len() / MOST_FROM_ONE + 1));
        let parts = phrases.iter().flat_map(|phrase| phrase.split([' ', ',']));
        let mut words: Vec<_> = parts.chain(phrases.iter().copied()).collect();
        words.retain(|word| (1..=LONGEST_WORD).contains(&word.len()));
        words.sort_unstable();
        words.dedup();
        let kept = words.iter().step_by(words.len() / MOST_FROM_ONE + 1);
        self.words.extend(kept.map(|word| word.as_bytes().to_vec()));
    }
}

/// Whichever group took part in each match.
fn captured<'a>(pattern: &str, text: &'a str) -> Vec<&'a str> {
    let Ok(pattern) = Regex::new(pattern) else { return Vec::new() };
    let matches = pattern.captures_iter(text);
    matches.filter_map(|groups| Some(groups.iter().skip(1).flatten().next()?.as_str())).collect()
}

fn numbers_in(text: &str) -> Vec<i128> {
    let Ok(pattern) = Regex::new(NUMBER) else { return Vec::new() };
    let values = pattern.captures_iter(text).filter_map(|groups| value_of(&groups));
    values.filter(|value| value.unsigned_abs() <= u64::MAX.into()).collect()
}

fn value_of(groups: &regex_lite::Captures) -> Option<i128> {
    let text = |group| groups.get(group).map(|found| found.as_str());
    let number = |group| text(group)?.parse::<i128>().ok();
    let base = number(1)?;
    let Some(operator) = text(2) else { return Some(base) };
    let exponent = u32::try_from(number(3)?).ok()?;
    let power = match operator {
        "<<" => base.checked_mul(2_i128.checked_pow(exponent)?)?,
        "e" | "E" => base.checked_mul(10_i128.checked_pow(exponent)?)?,
        _ => base.checked_pow(exponent)?,
    };
    let offset = number(5).unwrap_or(0);
    power.checked_add(if text(4) == Some("-") { -offset } else { offset })
}

#[cfg(test)]
mod tests {
    use super::Dictionary;

    #[test]
    fn literals_are_read_as_their_languages_write_them() {
        let mut dictionary = Dictionary::default();
        dictionary.add_source(r#"M = 10**9 + 7; x2 = 1LL << 40; y = 3e5; z = 77u64 + 1; if s == "No way" or c == '#'"#);
        assert_eq!(dictionary.numbers, [77, 300_000, 1_000_000_007, 1 << 40]);
        assert_eq!(dictionary.words, [&b"#"[..], b"No", b"No way", b"way"]);

        let mut dictionary = Dictionary::default();
        dictionary
            .add_statement("Is it `abc`, or <code>xy</code>? It's below $10^{12}$.\n```\n55\n```");
        assert_eq!(dictionary.numbers, [10_i128.pow(12)]);
        assert_eq!(dictionary.words, [&b"abc"[..], b"xy"]);
    }
}
