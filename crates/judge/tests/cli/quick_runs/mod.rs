//! Runs that do not start a program afresh must judge as plain launches do.
#![cfg(target_os = "linux")]

mod guards;
mod jvm;
mod native;
mod node;
mod python;

use serde_json::Value;

use crate::support::{Folder, Ran, SUM_C};

const PROBLEM: &str = "time_limit = 20\n[input]\nformat = \"a b\"\nconstraints = [\"1 <= a <= 1000\", \"1 <= b <= 1000\"]\n";
const RUNS: u64 = 12;

/// The answer is `a + b`, and `sum.c` gives it.
fn problem(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("problem.toml", PROBLEM), ("sum.c", SUM_C)], files].concat())
}

/// Every run that can be is a quick one, and no audit comes to its aid.
fn forked(folder: &Folder, args: &str) -> Value {
    let mut command = folder.command(&format!("stress {args} --seed 1 -j 1 --no-save --json"));
    let report = Ran::of(command.env("JUDGE_QUICK_RUNS", "always")).json();
    assert!(report["stress"].is_object(), "{args}: {report}");
    report["stress"].clone()
}

/// A program that went wrong in a quick run would lose those, so all are counted.
fn passes_quickly(folder: &Folder, name: &str, source: &str) {
    folder.write(name, source);
    let stress = forked(folder, &format!("{name} --against sum.c --runs {RUNS}"));
    assert!(stress["failure"].is_null(), "{source}\n{stress}");
    assert_eq!(stress["compared"], RUNS, "{source}");
    assert_eq!(stress["quick_runs"], 2 * RUNS, "{source}");
}

/// Whichever way it is run.
fn passes(folder: &Folder, name: &str, source: &str) {
    folder.write(name, source);
    let stress = forked(folder, &format!("{name} --against sum.c --runs {RUNS}"));
    assert!(stress["failure"].is_null(), "{source}\n{stress}");
    assert_eq!(stress["compared"], RUNS, "{source}");
}

/// For a program that fails just when `a > 500`.
fn fails(folder: &Folder, name: &str, source: &str, verdict: &str) -> Value {
    folder.write(name, source);
    let stress = forked(folder, &format!("{name} --against sum.c --runs 300"));
    let failure = &stress["failure"];
    assert_eq!(failure["verdict"], verdict, "{source}\n{stress}");
    assert_eq!(failure["test"]["input"].as_str().map(str::trim), Some("501 1"), "{source}");
    failure.clone()
}

fn with_files(folder: &Folder) {
    let files = "[files]\ninput = \"sum.in\"\noutput = \"sum.out\"\n";
    folder.write("problem.toml", format!("{PROBLEM}{files}"));
    let reopen =
        "freopen(\"sum.in\", \"r\", stdin); freopen(\"sum.out\", \"w\", stdout); long long";
    folder.write("sum.c", SUM_C.replace("long long", reopen));
}
