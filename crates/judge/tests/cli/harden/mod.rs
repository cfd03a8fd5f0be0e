//! Weak tests: what `verify` names, what `harden` finds and writes, and what `gen` adds.

mod generating;
mod languages;
mod weaknesses;
mod writing;

use serde_json::Value;

use crate::support::Folder;

/// Counts the values that are at least K.
const AT_LEAST_PY: &str = "n, k = map(int, input().split())
count = 0
for a in map(int, input().split()):
    if a >= k:
        count += 1
if count == n:
    print('all')
else:
    print(count)
";
const INPUT: &str = "[input]
format = \"N K\\nA[N]\"
constraints = ['1 <= N <= 20', '1 <= K <= 9', '1 <= A <= 9']
";

/// Its one test has no value that equals K, and some that are below it.
fn at_least(settings: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write("problem.toml", format!("{settings}\n{INPUT}"));
    folder.write("tests/sample/1.in", "3 5\n7 2 8\n").write("tests/sample/1.ans", "2\n");
    folder
}

#[track_caller]
fn survivor<'a>(report: &'a Value, change: &str) -> &'a Value {
    let mut survivors = report["harden"]["survivors"].as_array().unwrap().iter();
    survivors
        .find(|survivor| survivor["change"] == change)
        .unwrap_or_else(|| panic!("{change}: {report:#}"))
}
