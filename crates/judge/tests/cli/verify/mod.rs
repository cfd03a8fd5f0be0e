//! `judge verify`, `judge ci`, `judge report`, and the reports for CI servers.

mod archives;
mod baseline;
mod bundled;
mod changed;
mod checker;
mod counted;
mod gates;
mod github;
mod inputs;
mod junit;
mod left_out;
mod libraries;
mod merging;
mod solutions;
mod statement;

use serde_json::Value;

use crate::support::Folder;

const SUM: &str = "print(sum(map(int, input().split())))\n";
const OTHER_SUM: &str = "a, b = input().split()\nprint(int(a) + int(b))\n";
/// Right only where the second number is 0.
const FIRST: &str = "print(input().split()[0])\n";
const CRASH: &str = "raise ValueError('out of luck')\n";
const SPEC: &str = "[input]\nformat = \"a b\"\nconstraints = [\"0 <= a <= 9\", \"0 <= b <= 9\"]\n";

/// A right solution that stops when its CPU clock reads `ms`, however loaded the machine is.
fn spinning(ms: u32) -> String {
    format!("import time\nwhile time.process_time() < {ms} / 1000: sum(range(999))\n{SUM}")
}

/// Writes a sound problem under `prefix`, with `more` added to its problem.toml.
fn write_problem(folder: &Folder, prefix: &str, more: &str) {
    for (name, content) in [
        ("problem.toml", format!("solution = \"sum.py\"\n{more}").as_str()),
        ("sum.py", SUM),
        ("tests/low.in", "0 0\n"),
        ("tests/low.ans", "0\n"),
        ("tests/top.in", "9 9\n"),
        ("tests/top.ans", "18\n"),
    ] {
        folder.write(&format!("{prefix}{name}"), content);
    }
}

/// A sound problem in the current folder, and these files.
fn problem(more: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    write_problem(&folder, "", more);
    files.iter().for_each(|(name, content)| _ = folder.write(name, content));
    folder
}

/// Sound problems under problems/.
fn archive(names: &[&str]) -> Folder {
    let folder = Folder::new();
    names.iter().for_each(|name| write_problem(&folder, &format!("problems/{name}/"), ""));
    folder
}

/// Asserts the exit status and every finding, each written as "level code".
#[track_caller]
fn finds(folder: &Folder, args: &str, exit: i32, expected: &[&str]) -> Value {
    let report = folder.judge(&format!("{args} --json")).exits(exit).json();
    let word = |value: &Value| value.as_str().unwrap().to_owned();
    let findings = report["findings"].as_array().unwrap().iter();
    let found: Vec<_> =
        findings.map(|finding| word(&finding["level"]) + " " + &word(&finding["code"])).collect();
    assert_eq!(found, expected, "{:#}", report["findings"]);
    report
}

/// The message of the first finding.
fn message(report: &Value) -> &Value {
    &report["findings"][0]["message"]
}

fn problem_names(report: &Value) -> Vec<&str> {
    let problems = report["verify"]["problems"].as_array().unwrap();
    problems.iter().map(|problem| problem["name"].as_str().unwrap()).collect()
}
