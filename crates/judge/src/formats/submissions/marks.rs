//! The marks by which verification-helper and competitive-verifier know a library's test files.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use judge_base::files::has_extension;
use judge_syntax::{Dialect, pattern};
use regex_lite::Regex;

use crate::compile::text_of;

pub const HOW_TO_MARK: &str =
    "name its problem in a comment, like `competitive-verifier: PROBLEM URL`";
const LARGEST_SOURCE: u64 = 4 << 20;
const COMMENT: &str =
    r"(?i)^\W*(?:verify-helper|verification-helper|competitive-verifier):\s*(\w+)(?:\s(.*))?$";
const DEFINITION: &str = r"^\s*#\s*define\s+(PROBLEM|ERROR|IGNORE|STANDALONE)(?:\s(.*))?$";
/// A source with none of these is no test.
const KINDS_OF_TEST: [&str; 4] = ["PROBLEM", "STANDALONE", "LOCALCASE", "UNITTEST"];

static COMMENTS: LazyLock<Regex> = LazyLock::new(|| pattern(COMMENT));

#[derive(Debug)]
pub struct Marks(HashMap<String, String>);

impl Marks {
    pub fn of(source: &Path) -> Option<Self> {
        source.metadata().ok().filter(|file| file.is_file() && file.len() <= LARGEST_SOURCE)?;
        Self::in_text(&text_of(source), Dialect::of(source))
    }

    fn in_text(text: &str, dialect: Option<Dialect>) -> Option<Self> {
        if !text.contains("erif") && !KINDS_OF_TEST.iter().any(|kind| text.contains(kind)) {
            return None;
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let code = dialect.map(|dialect| dialect.without_comments(&text)).unwrap_or_default();
        // What is left of a line in the code is no comment, but perhaps a string.
        let lines = text.lines().zip(code.lines().chain(std::iter::repeat("")));
        let lines = lines.filter(|(line, code)| line.contains("erif") && !code.contains("erif"));
        let mut marks: HashMap<_, _> =
            lines.filter_map(|(line, _)| mark(&COMMENTS, line)).collect();
        if matches!(dialect, Some(Dialect::C | Dialect::Cpp)) {
            // Beside a comment that makes it a test, a macro is more likely the program's own.
            let is_test = KINDS_OF_TEST.iter().any(|kind| marks.contains_key(*kind));
            let is_tolerance =
                |value: &str| value.parse().is_ok_and(|error: f64| 0.0 < error && error < 1.0);
            for (key, value) in definitions(&code) {
                let is_mark = match &*key {
                    _ if is_test => key == "ERROR" && is_tolerance(&value),
                    "PROBLEM" => value.starts_with("http"),
                    _ => true,
                };
                if is_mark {
                    marks.entry(key).or_insert(value);
                }
            }
        }
        KINDS_OF_TEST.iter().any(|kind| marks.contains_key(*kind)).then_some(Self(marks))
    }

    /// Whether a file with no marks that can be read looks as if it was meant to have some.
    pub fn are_meant(file: &Path) -> bool {
        let names_test = |line: &str| {
            mark(&COMMENTS, line)
                .is_some_and(|(key, value)| key == "SAMEAS" || value.starts_with("http"))
        };
        let is_small = file.metadata().is_ok_and(|file| file.len() <= LARGEST_SOURCE);
        let is_text =
            ["md", "txt", "html", "json", "yml"].iter().any(|kind| has_extension(file, kind));
        has_extension(Path::new(file.file_stem().unwrap_or_default()), "test") && !is_text
            || is_small
                && Dialect::of(file).is_some()
                && text_of(file).lines().filter(|line| line.contains("erif")).any(names_test)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }
}

fn mark(pattern: &Regex, line: &str) -> Option<(String, String)> {
    let found = pattern.captures(line.trim_end())?;
    let value = found.get(2).map_or("", |value| value.as_str());
    let value = value.trim_end_matches("*/").trim().trim_matches(['"', '\'', '`']);
    let key = found[1].to_uppercase();
    let value = match &*key {
        // A number may have brackets, a suffix or a remark.
        "ERROR" | "TLE" | "MLE" => {
            let mut words = value.split([' ', '\t', '(', ')', '"']).filter(|word| !word.is_empty());
            words.next().unwrap_or_default().trim_end_matches(['L', 'l', 'f'])
        }
        _ => value,
    };
    Some((key, value.to_owned()))
}

/// Under an `#if`, such as one for another compiler, only the problem and its tolerance count.
fn definitions(code: &str) -> HashMap<String, String> {
    static DEFINITIONS: LazyLock<Regex> = LazyLock::new(|| pattern(DEFINITION));
    let mut depth = 0_usize;
    let mut marks = HashMap::new();
    for line in code.replace("\\\n", " ").lines() {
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
                "// verification-helper: PROBLEM https://a\n// verify-helper: ERROR 1e-6",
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
            (
                "// competitive-verifier: TLE 5\r#define PROBLEM \"https://a\"",
                "PROBLEM",
                Some("https://a"),
            ),
            (
                "// Verification-Helper: problem https://a\n#define ERROR (1e-3L)",
                "ERROR",
                Some("1e-3"),
            ),
            ("// competitive-verifier: STANDALONE\n#define ERROR -1", "ERROR", None),
            (
                "// verify-helper: STANDALONE\n// verify-helper: ERROR 1e-3 # why",
                "ERROR",
                Some("1e-3"),
            ),
        ] {
            assert_eq!(Marks::in_text(text, Some(Dialect::Cpp)).unwrap().get(key), value, "{text}");
        }
        for text in
            ["#define PROBLEM \"cows\"", "puts(\"competitive-verifier: PROBLEM https://a\");"]
        {
            assert!(Marks::in_text(text, Some(Dialect::Cpp)).is_none(), "{text}");
        }
        let template = "text = '''\n# verification-helper: PROBLEM https://a\n'''\n";
        assert!(Marks::in_text(template, Some(Dialect::Python)).is_none());
    }
}
