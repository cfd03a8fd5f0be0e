//! What ICPC packages expect of their submissions.

use super::{SPIN_C, SUM_PY, ZERO_PY, assert_finds, assert_labels, icpc};
use crate::needs;
use crate::support::SUM_C;

/// Wrong on the sample, and crashes on the secret test.
const WRONG_THEN_CRASH: &str = "assert input() == '1 2'\nprint(0)\n";
const CRASH_THEN_WRONG: &str = "assert input() != '1 2'\nprint(0)\n";

#[test]
fn each_folder_demands_its_verdict() {
    needs!("gcc");
    let (wrong, crash) = ("int main(void) {}", "int main(void) { return 1; }");
    let hog = "#include <stdlib.h>\nint main(void) { volatile char *p = malloc(1 << 27); for (int i = 0; i < 1 << 27; i += 4096) p[i] = 1; }";
    let folder = icpc(
        "limits: {memory: 64}",
        &[
            (".timelimit", "0.5"),
            ("submissions/accepted/a.c", SUM_C),
            ("submissions/accepted/wrong.c", wrong),
            ("submissions/wrong_answer/b.c", wrong),
            ("submissions/wrong_answer/right.c", SUM_C),
            ("submissions/wrong_answer/crash.c", crash),
            ("submissions/time_limit_exceeded/spin.c", SPIN_C),
            ("submissions/time_limit_exceeded/quick.c", wrong),
            ("submissions/run_time_error/exit.c", crash),
            ("submissions/run_time_error/hog.c", hog),
            ("submissions/rejected/any.c", crash),
            ("submissions/brute_force/liar.c", wrong),
        ],
    );
    assert_labels(
        &folder.judge("verify p --json").exits(1).json(),
        &["/a.c", "/b.c", "spin.c", "exit.c", "hog.c", "any.c"],
        &["wrong.c", "right.c", "crash.c", "quick.c", "liar.c"],
    );
}

#[test]
fn legacy_labels_go_by_the_first_failure_and_those_of_2025_09_by_every_test() {
    needs!("python3");
    let files = [
        ("submissions/accepted/a.py", SUM_PY),
        ("submissions/wrong_answer/first.py", WRONG_THEN_CRASH),
        ("submissions/wrong_answer/later.py", CRASH_THEN_WRONG),
        ("submissions/run_time_error/both.py", WRONG_THEN_CRASH),
    ];
    assert_labels(
        &icpc("name: Sum", &files).json("verify p"),
        &["first.py", "both.py"],
        &["later.py"],
    );
    let report = icpc("problem_format_version: 2025-09", &files).json("verify p");
    assert_labels(&report, &["a.py"], &["first.py", "both.py", "later.py"]);
}

#[test]
fn submissions_yaml_overrides_adds_and_narrows() {
    needs!("python3");
    let rules = "
wrong_answer: {permitted: [AC, WA, RTE]}
wrong_answer/strict.py: {permitted: [AC, WA]}
'mixed/{fits,misfits}.py':
  sample: {permitted: [WA], message: expected 3}
  secret/*: {required: [RTE]}
mixed/silent.py: {message: no such words}
mixed/gone.py: {required: [WA]}
accepted/*: {authors: Someone, permited: [AC]}
";
    let folder = icpc(
        "problem_format_version: 2025-09",
        &[
            ("submissions/submissions.yaml", rules),
            ("submissions/accepted/a.py", SUM_PY),
            ("submissions/wrong_answer/loose.py", WRONG_THEN_CRASH),
            ("submissions/wrong_answer/strict.py", WRONG_THEN_CRASH),
            ("submissions/mixed/fits.py", WRONG_THEN_CRASH),
            ("submissions/mixed/misfits.py", ZERO_PY),
            ("submissions/mixed/silent.py", ZERO_PY),
        ],
    );
    let report = folder.json("verify p");
    assert_labels(&report, &["loose.py", "/fits.py"], &["strict.py", "misfits.py", "silent.py"]);
    assert_finds(&report, "error", "got no RE in secret/*");
    assert_finds(&report, "warning", "`mixed/gone.py` matches no submission");
    assert_finds(&report, "warning", "permited");
}

#[test]
fn domjudges_comment_labels_a_submission_outside_the_standard_folders() {
    needs!("python3");
    let labelled = |results| format!("# @EXPECTED_RESULTS@: {results}\n{ZERO_PY}");
    let folder = icpc(
        "name: Sum",
        &[
            ("submissions/accepted/a.py", SUM_PY),
            ("submissions/mixed/either.py", &labelled("CORRECT, WRONG-ANSWER")),
            ("submissions/mixed/neither.py", &labelled("TIMELIMIT, RUN-ERROR")),
        ],
    );
    assert_labels(&folder.json("verify p"), &["/either.py"], &["neither.py"]);
}
