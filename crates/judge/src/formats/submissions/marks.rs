//! The marks by which verification-helper and competitive-verifier know a library's test files.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use judge_syntax::{Dialect, pattern};
use regex_lite::Regex;

use crate::compile::text_of;

const LARGEST_SOURCE: u64 = 4 << 20;
const COMMENT: &str =
    r"^\W*(?:verify-helper|verification-helper|competitive-verifier):\s*(\w+)(?:\s(.*))?$";
const DEFINITION: &str = r"^\s*#\s*define\s+(PROBLEM|ERROR|IGNORE|STANDALONE)(?:\s(.*))?$";
/// A source with none of these is no test.
const KINDS_OF_TEST: [&str; 4] = ["PROBLEM", "STANDALONE", "LOCALCASE", "UNITTEST"];

#[derive(Debug)]
pub struct Marks(HashMap<String, String>);

impl Marks {
    pub fn of(source: &Path) -> Option<Self> {
        source.metadata().ok().filter(|file| file.is_file() && file.len() <= LARGEST_SOURCE)?;
        Self::in_text(&text_of(source), Dialect::of(source))
    }

    fn in_text(text: &str, dialect: Option<Dialect>) -> Option<Self> {
        KINDS_OF_TEST.iter().find(|kind| text.contains(*kind))?;
        static COMMENTS: LazyLock<Regex> = LazyLock::new(|| pattern(COMMENT));
        let lines = text.split(['\n', '\r']).filter(|line| line.contains("verif"));
        let mut marks: HashMap<_, _> = lines.filter_map(|line| mark(&COMMENTS, line)).collect();
        // Both tools read macros only in a file that has no such comment.
        if let Some(dialect @ (Dialect::C | Dialect::Cpp)) = dialect.filter(|_| marks.is_empty()) {
            marks = definitions(&dialect.without_comments(text));
            marks.retain(|key, value| key != "PROBLEM" || value.starts_with("http"));
        }
        KINDS_OF_TEST.iter().any(|kind| marks.contains_key(*kind)).then_some(Self(marks))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }
}

fn mark(pattern: &Regex, line: &str) -> Option<(String, String)> {
    let found = pattern.captures(line.trim_end())?;
    let value = found.get(2).map_or("", |value| value.as_str());
    let value = value.trim_end_matches("*/").trim().trim_matches(['"', '\'', '`']);
    Some((found[1].to_owned(), value.to_owned()))
}

/// Under an `#if`, such as one for another compiler, only the problem and its tolerance count.
fn definitions(code: &str) -> HashMap<String, String> {
    static DEFINITIONS: LazyLock<Regex> = LazyLock::new(|| pattern(DEFINITION));
    let mut depth = 0_usize;
    let mut marks = HashMap::new();
    for line in code.replace("\r\n", "\n").replace("\\\n", " ").lines() {
        let Some(directive) = line.trim_start().strip_prefix('#').map(str::trim_start) else {
            continue;
        };
        depth = (depth + usize::from(directive.starts_with("if")))
            .saturating_sub(directive.starts_with("endif").into());
        let counts = |(key, _): &(String, String)| depth == 0 || key == "PROBLEM" || key == "ERROR";
        marks.extend(mark(&DEFINITIONS, line).filter(counts));
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_read_as_the_tools_read_them() {
        for (text, key, value) in [
            ("// competitive-verifier: PROBLEM https://a/b\r\n", "PROBLEM", Some("https://a/b")),
            (
                "# verification-helper: PROBLEM https://a\n# verify-helper: ERROR 1e-6",
                "ERROR",
                Some("1e-6"),
            ),
            ("/* competitive-verifier: STANDALONE */", "STANDALONE", Some("")),
            ("#define PROBLEM \\\r\n  \"https://a/b\" // why\n", "PROBLEM", Some("https://a/b")),
            ("#define PROBLEM \"https://a\"\n#define ERROR \"1e-4\"", "ERROR", Some("1e-4")),
            ("#define PROBLEM \"https://a\"\n#define IGNORE", "IGNORE", Some("")),
            ("#define PROBLEM \"https://a\"\n// #define IGNORE", "IGNORE", None),
            (
                "#define PROBLEM \"https://a\"\n#ifdef __clang__\n#define IGNORE\n#endif",
                "IGNORE",
                None,
            ),
            ("// competitive-verifier: STANDALONE\n#define IGNORE", "IGNORE", None),
        ] {
            assert_eq!(Marks::in_text(text, Some(Dialect::Cpp)).unwrap().get(key), value, "{text}");
        }
        for text in
            ["#define PROBLEM \"cows\"", "puts(\"competitive-verifier: PROBLEM https://a\");"]
        {
            assert!(Marks::in_text(text, Some(Dialect::Cpp)).is_none(), "{text}");
        }
    }
}
