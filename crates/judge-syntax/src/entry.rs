//! Whether a source starts a program, or only defines things.

use crate::dialect::{Dialect, pattern};

/// The next step for a solution that is only a class or a function.
pub const MAIN_IS_MISSING: &str = "if it is a class or a function, as on TopCoder or LeetCode, paste \
    its page into `judge new NAME --statement -`, or add [function] to problem.toml; the judge then \
    writes the main";

/// `code` is from [`Dialect::code`]. A script has a main if it says so, or reads its input.
pub fn has_main(dialect: Dialect, code: &str) -> bool {
    let sign = match dialect {
        Dialect::C | Dialect::Cpp => r"(?m)(?:^|[\s;}])main\s*\(",
        Dialect::Rust => r"\bfn\s+main\b",
        Dialect::Java => r"\bvoid\s+main\s*\(",
        Dialect::Kotlin => r"\bfun\s+main\b",
        Dialect::Go => r"\bfunc\s+main\b",
        Dialect::Python => {
            r"(?:^|[^.\w])(?:input|open|os\.read)\s*\(|\b(?:stdin|fileinput)\b|\b__name__\s*=="
        }
        Dialect::JavaScript => r"\b(?:stdin|readFileSync|readSync|readline)\b|\brequire\.main\b",
    };
    pattern(sign).is_match(code)
}

/// The same where a driver may call it: a test of `__name__` may guard only a self-test, and a script's
/// own `open` reads nothing.
pub fn starts_by_itself(dialect: Dialect, code: &str) -> bool {
    let mut code = pattern(r"\b__name__\b|\brequire\.main\b").replace_all(code, "").into_owned();
    for name in ["open", "input"] {
        if pattern(&format!(r"\bdef\s+{name}\b|\b{name}\s*=\s*lambda\b")).is_match(&code) {
            code = pattern(&format!(r"\b{name}\b")).replace_all(&code, "").into_owned();
        }
    }
    has_main(dialect, &code)
}

/// Whether a script prints, and does more than define things when it is started.
pub fn runs_by_itself(dialect: Dialect, code: &str) -> bool {
    let statement = pattern(r"^(?:(?:if|for|while|with|try)\b|[\w.]*\()");
    let acts = |line: &str| statement.is_match(line) && !line.starts_with("sys.setrecursionlimit");
    dialect.is_script() && prints(code) && code.lines().any(acts)
}

/// Whether a script defines a class or a function, and has no way to read or print anything.
pub fn is_only_definitions(dialect: Dialect, code: &str) -> bool {
    dialect.is_script()
        && !has_main(dialect, code)
        && pattern(r"\b(?:class|def|function)\b|=>").is_match(code)
        && !prints(code)
}

/// Whether a script's code has a way to print.
pub fn prints(code: &str) -> bool {
    pattern(r"\b(?:print|write\w*|console|stdout)\b").is_match(code)
}
