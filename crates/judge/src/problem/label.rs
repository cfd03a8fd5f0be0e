//! The part of a file's name that says which problem it belongs to: `a` in `a.cpp`, `a_brute.py`,
//! `sample-a-1.in` and `a/1.in`.

use std::fmt;

/// Words that say what a file is, and so never which problem it is for.
const ROLES: &str = "\
    ac accepted added ans answer answers bf big bin brute bruteforce case cases check checker code \
    correct custom data debug dp edge ex example examples expected fast fixed gen generate generated \
    generator good greedy group hand hardened in inp input inputs interactor large main manual max \
    min mine mle my naive new ok old out output outputs prob problem rand random re ref reference \
    right sample samples secret slow small sol solution solutions solve src std stress subtask task \
    tc template test testcase testcases tests tle validator wa wrong";
/// From this many digits, a number names a problem and not a test.
const DIGITS_OF_A_PROBLEM: usize = 3;

/// Runs of letters and of digits, in lower case, from the first that is not a role.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(Vec<String>);

fn is_role(word: &str) -> bool {
    ROLES.split(' ').any(|role| role == word)
}

fn is_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z'])
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

impl Label {
    pub fn of(name: &str) -> Self {
        let letters: Vec<char> = name.to_lowercase().chars().collect();
        let kind = |c: &char| (c.is_alphanumeric(), c.is_ascii_digit());
        let runs =
            letters.chunk_by(|a, b| kind(a) == kind(b)).filter(|run| run[0].is_alphanumeric());
        let words = runs.map(|run| {
            let word: String = run.iter().collect();
            let rest = word.strip_prefix("problem").or(word.strip_prefix("task"));
            rest.filter(|rest| is_letter(rest) && *rest != "s").unwrap_or(&word).to_owned()
        });
        Self(words.skip_while(|word| is_role(word)).collect())
    }

    /// The label of a source file's stem, in which roles may also come last.
    pub fn of_source(stem: &str) -> Self {
        let Self(mut words) = Self::of(stem);
        let had_role = !stem.starts_with(|c: char| c.is_ascii_digit());
        if had_role && matches!(&words[..], [only] if is_short_number(only)) {
            // `sol2` is a second solution.
            words.clear();
        }
        words.truncate(words.iter().rposition(|word| !is_role(word)).map_or(0, |at| at + 1));
        Self(words)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }

    pub fn starts_with(&self, other: &Self) -> bool {
        !other.is_empty() && self.0.starts_with(&other.0)
    }

    /// The problem's letter, as in `b_square` and `abc300_b`.
    pub fn letter(&self) -> Option<Self> {
        let ends = [self.0.first(), self.0.last()];
        ends.into_iter().flatten().find(|word| is_letter(word)).map(|word| Self(vec![word.clone()]))
    }

    /// The letter that a test such as `b1` starts with, if a contest could have reached it.
    pub fn leading_letter(&self) -> Option<Self> {
        let [first, _, ..] = &self.0[..] else { return None };
        (is_letter(first) && first.as_str() <= "m").then(|| Self(vec![first.clone()]))
    }

    /// Whether it is how contests and archives name problems: by a letter or a long number.
    pub fn is_customary(&self) -> bool {
        self.letter().is_some() || self.0.iter().any(|w| is_number(w) && !is_short_number(w))
    }

    /// What comes before a last, short number: `c` of `c2`.
    pub fn series(&self) -> Option<&[String]> {
        let (last, before) = self.0.split_last()?;
        is_short_number(last).then_some(before)
    }

    /// Whether a name has its last two words with nothing between them, as `C1` has and `C_1` has not.
    pub fn is_joined_in(&self, name: &str) -> bool {
        let last_two = &self.0[self.0.len().saturating_sub(2)..];
        name.to_lowercase().contains(&last_two.concat())
    }

    pub fn ends_in_number(&self) -> bool {
        self.0.last().is_some_and(|word| is_number(word))
    }

    /// Whether it is the series of `member`, as `c` is of `c2`.
    pub fn is_series_of(&self, member: &Self) -> bool {
        member.series() == Some(&self.0[..])
    }

    /// Its first words, if they are those of a series and a number.
    pub fn within(&self, series: &[String]) -> Option<Self> {
        let start = Self(self.0.get(..=series.len())?.to_vec());
        (start.series() == Some(series)).then_some(start)
    }
}

fn is_short_number(word: &str) -> bool {
    is_number(word) && word.len() < DIGITS_OF_A_PROBLEM
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_for_a_role_do_not_name_a_problem() {
        for (stem, label) in [
            ("a_brute", "a"),
            ("ProblemB", "b"),
            ("sol2", ""),
            ("main", ""),
            ("abc300_c", "abc-300-c"),
        ] {
            assert_eq!(Label::of_source(stem).to_string(), label, "{stem}");
        }
    }

    #[test]
    fn a_test_starts_with_whole_words_of_its_problem() {
        assert!(Label::of("sample-sum-1").starts_with(&Label::of_source("sum")));
        assert!(!Label::of("summit1").starts_with(&Label::of_source("sum")));
    }
}
