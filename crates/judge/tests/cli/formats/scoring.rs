//! The groups and scores of ICPC packages.

use super::{SUM_PY, ZERO_PY, assert_finds, assert_labels, icpc, run_of};
use crate::needs;
use crate::support::{Folder, assert_mentions};

/// Groups `a` (1 + 0, 2 + 0) and `b` (3 + 0, 4 + 0, 5 + 0) beside the sample.
fn grouped(yaml: &str, files: &[(&str, &str)]) -> Folder {
    let folder =
        icpc(yaml, &[files, &[("data/secret/1.in", ""), ("data/secret/1.ans", "")]].concat());
    for (group, n) in [("a", 1), ("a", 2), ("b", 3), ("b", 4), ("b", 5)] {
        folder.write(&format!("p/data/secret/{group}/{n}.in"), format!("{n} 0\n"));
        folder.write(&format!("p/data/secret/{group}/{n}.ans"), format!("{n}\n"));
    }
    folder
}

/// A solution that is wrong on the secret test with this number only.
fn failing(n: u32) -> String {
    format!("a, b = map(int, input().split())\nprint(a + b + ((a, b) == ({n}, 0)))\n")
}

fn score(folder: &Folder, source: &str) -> (f64, Option<f64>) {
    let run = &folder.write("s.py", source).json("run p s.py")["runs"][0];
    (run["score"].as_f64().unwrap_or_else(|| panic!("{run:#}")), run["max_score"].as_f64())
}

#[test]
fn legacy_groups_follow_their_grader_flags() {
    needs!("python3");
    let folder = grouped(
        "type: scoring",
        &[
            ("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"),
            ("data/secret/a/testdata.yaml", "accept_score: 40\ngrader_flags: min"),
        ],
    );
    for (rules, earned, most) in [
        ("accept_score: 10", 60.0, 70.0),
        ("accept_score: 10\non_reject: break", 50.0, 70.0),
        ("accept_score: 10\nreject_score: 1\ngrader_flags: avg", 47.0, 50.0),
        ("accept_score: 10\ngrader_flags: min max", 50.0, 50.0),
    ] {
        folder.write("p/data/secret/b/testdata.yaml", rules);
        assert_eq!(score(&folder, &failing(4)), (earned, Some(most)), "{rules}");
    }
    assert_eq!(score(&folder, &failing(2)).0, 10.0);
}

#[test]
fn partially_accepted_means_some_of_the_score_but_not_all() {
    needs!("python3");
    let folder = grouped(
        "type: scoring",
        &[
            ("data/testdata.yaml", "grader_flags: ignore_sample"),
            ("submissions/accepted/a.py", SUM_PY),
            ("submissions/partially_accepted/some.py", &failing(4)),
            ("submissions/partially_accepted/all.py", SUM_PY),
            ("submissions/partially_accepted/none.py", ZERO_PY),
        ],
    );
    assert_labels(&folder.json("verify p"), &["some.py"], &["all.py", "none.py"]);
}

const CURRENT: &str = "problem_format_version: 2025-09\ntype: scoring";

#[test]
fn groups_of_2025_09_aggregate_and_depend_on_each_other() {
    needs!("python3");
    let folder = grouped(CURRENT, &[("data/secret/a/test_group.yaml", "max_score: 40")]);
    for (rules, wrong, earned) in [
        ("", 4, 40.0),
        ("", 1, 60.0),
        ("score_aggregation: sum", 4, 80.0),
        ("score_aggregation: min", 4, 40.0),
        ("require_pass: secret/a", 1, 0.0),
        ("require_pass: [sample, secret/a]", 9, 100.0),
    ] {
        folder.write("p/data/secret/b/test_group.yaml", format!("max_score: 60\n{rules}"));
        assert_eq!(score(&folder, &failing(wrong)), (earned, Some(100.0)), "{rules}");
    }
}

#[test]
fn submissions_yaml_may_demand_a_score() {
    needs!("python3");
    let rules = "other/exact.py: {score: 80}\nother/range.py: {score: [0, 50]}\nother/part.py: {secret: {score: 79}}";
    let folder = grouped(
        CURRENT,
        &[
            ("submissions/submissions.yaml", rules),
            ("submissions/accepted/a.py", SUM_PY),
            ("submissions/other/exact.py", &failing(4)),
            ("submissions/other/range.py", &failing(4)),
            ("submissions/other/part.py", &failing(4)),
        ],
    );
    let report = folder.json("verify p");
    assert_labels(&report, &["exact.py"], &["range.py", "part.py"]);
    assert_finds(&report, "error", "scored 80 instead of 0 to 50");
    assert_eq!(run_of(&report, "/a.py")["score"], 100.0);
}

/// The solution prints the file to write, what to write, and the exit code.
const OBEDIENT: &str = "import sys
name, value, code = input().split()
open(sys.argv[3] + name, 'w').write(value)
sys.exit(int(code))";

#[test]
fn a_validators_score_must_fit_the_group() {
    needs!("python3");
    let folder = icpc(CURRENT, &[("output_validator/v.py", OBEDIENT)]);
    let says = |words: &str| format!("print('{words}')");
    assert_eq!(score(&folder, &says("score.txt 12.5 42")), (12.5, Some(100.0)));
    assert_eq!(score(&folder, &says("score_multiplier.txt 0.25 42")), (25.0, Some(100.0)));
    for (rules, words, fault) in [
        ("", "score.txt 101 42", "worth 100"),
        ("", "score_multiplier.txt 1.5 42", "0 to 1"),
        ("", "score.txt 5 43", "rejected"),
        ("score_aggregation: pass-fail", "score.txt 5 42", "all or nothing"),
        ("max_score: unbounded", "other.txt 5 42", "no score.txt"),
    ] {
        folder.write("p/data/secret/test_group.yaml", rules).write("s.py", says(words));
        let report = folder.judge("run p s.py --json").exits(3).json();
        assert_mentions(&report["runs"][0]["tests"][1]["message"], fault);
    }
    assert_eq!(score(&folder, &says("score.txt 500 42")), (500.0, None));

    let legacy =
        icpc("type: scoring\nvalidation: custom score", &[("output_validators/v.py", OBEDIENT)]);
    assert_eq!(score(&legacy, &says("score.txt 7 42")), (14.0, None));
}

#[test]
fn a_custom_grader_is_named_and_no_score_is_made_up() {
    needs!("python3");
    let folder = icpc("type: scoring", &[("data/secret/testdata.yaml", "grading: custom")]);
    let report = folder.write("a.py", SUM_PY).json("run p a.py");
    assert_finds(&report, "skipped", "custom grader");
    assert!(report["runs"][0]["score"].is_null());
}
