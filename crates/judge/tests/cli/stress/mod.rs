//! `judge stress`.

mod alone;
mod control;
mod cookbook;
mod finding;
#[cfg(unix)]
mod guided;
mod hash_order;
mod honesty;
mod legality;
mod proof;
mod reach;
mod roles;
mod seeds;
#[cfg(unix)]
mod slow;

use serde_json::Value;

use crate::support::Folder;

const ARRAY: &str = r#"[input]
format = "N\nA[N]"
constraints = ["1 <= N <= 3000", "1 <= A <= 10^9"]
"#;

/// A C program that reads an array into `n` and `a`, adds it up in `sum`, and then runs `body`.
pub fn program(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nlong long a[100000], sum;\nint main(void) {{\n\
         int n; if (scanf(\"%d\", &n) != 1) return 9;\n\
         for (int i = 0; i < n; i++) {{ if (scanf(\"%lld\", a + i) != 1) return 9; sum += a[i]; }}\n{body}\n}}\n"
    )
}

const PRINT_SUM: &str = r#"printf("%lld\n", sum);"#;
/// Uses CPU time until it is stopped, or for a few seconds.
const SPIN: &str = "for (volatile long long i = 0; i < 20000000000; i++);";

/// The sum of an array, with `right.c`, `narrow.c` that overflows, and these keys in problem.toml.
fn summing(keys: &str) -> Folder {
    Folder::with(&[
        ("problem.toml", &format!("{keys}\n{ARRAY}")),
        ("right.c", &program(PRINT_SUM)),
        ("narrow.c", &program(r#"printf("%d\n", (int)sum);"#)),
    ])
}

/// The content of the file that a part of the report points at.
fn input_of(part: &Value) -> String {
    std::fs::read_to_string(part["input_path"].as_str().unwrap_or_else(|| panic!("{part:#}")))
        .unwrap()
}
