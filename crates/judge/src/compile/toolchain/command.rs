//! Filling in the `{placeholders}` of a command.

use std::ffi::{OsStr, OsString};

#[derive(Clone, Debug, Default)]
pub struct Values(Vec<(&'static str, Vec<OsString>)>);

impl Values {
    pub fn with(self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.with_all(name, [value])
    }

    /// A word that is just this placeholder becomes one word per value.
    pub fn with_all(
        mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Self {
        self.0.push((name, values.into_iter().map(|value| value.as_ref().to_owned()).collect()));
        self
    }

    /// The values of the placeholder that starts `text`, and the text after it.
    fn at<'a>(&self, text: &'a str) -> Option<(&[OsString], &'a str)> {
        let (name, rest) = text.strip_prefix('{')?.split_once('}')?;
        self.0.iter().rfind(|(known, _)| *known == name).map(|(_, values)| (&values[..], rest))
    }

    /// Values are never searched for placeholders, and unknown placeholders stay as they are.
    pub fn fill(&self, mut text: &str) -> OsString {
        let mut filled = OsString::new();
        while let Some(open) = text.find('{') {
            filled.push(&text[..open]);
            text = match self.at(&text[open..]) {
                Some((values, rest)) => {
                    filled.push(values.join(OsStr::new(" ")));
                    rest
                }
                None => {
                    filled.push("{");
                    &text[open + 1..]
                }
            };
        }
        filled.push(text);
        filled
    }

    pub fn expand(&self, words: &[String]) -> Vec<OsString> {
        let expand = |word: &String| match self.at(word) {
            Some((values, "")) => values.to_vec(),
            _ => vec![self.fill(word)],
        };
        words.iter().flat_map(expand).collect()
    }
}

pub fn mentions(words: &[String], placeholder: &str) -> bool {
    words.iter().any(|word| word.contains(placeholder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_split_or_filled_in_again() {
        let values = Values::default()
            .with("exe", "my {dir}")
            .with("dir", "d")
            .with_all("sources", ["a b.c", "c.c"]);
        let words = ["-o{exe}", "{sources}", "{unknown}", "{dir}/x"].map(String::from);
        assert_eq!(values.expand(&words), ["-omy {dir}", "a b.c", "c.c", "{unknown}", "d/x"]);
    }
}
