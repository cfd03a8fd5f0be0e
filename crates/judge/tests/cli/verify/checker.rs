//! Findings about the checker and the interactor.

use super::{finds, message, problem};
use crate::needs;
use crate::support::{Folder, assert_mentions};

/// A testlib checker that accepts where `condition` holds of the tokens `got` and `want`.
fn checking(condition: &str) -> Folder {
    let checker = format!(
        "import sys\ngot, want = (open(path).read().split() for path in sys.argv[2:4])\n\
         print('looked at', got, file=sys.stderr)\nsys.exit(0 if {condition} else 1)\n"
    );
    problem("[check]\nchecker = \"check.py\"\n", &[("check.py", &checker)])
}

#[test]
fn a_strict_checker_gives_no_finding() {
    needs!("python3");
    finds(&checking("got == want"), "verify", 0, &[]);
}

#[test]
fn a_checker_must_accept_the_answer_itself() {
    needs!("python3");
    let folder = checking("got in (['0'], ['18'])");
    folder.write("tests/top.ans", "eighteen\n");
    let report = finds(&folder, "verify", 1, &["error checker-rejects-answer"]);
    assert_mentions(message(&report), "on top\nlooked at ['eighteen']");
    assert_eq!(report["findings"][0]["file"], "check.py");
}

#[test]
fn a_checker_should_reject_an_empty_output() {
    needs!("python3");
    let folder = checking("all(a == b for a, b in zip(got, want))");
    finds(&folder, "verify", 0, &["warning checker-accepts-empty"]);
}

#[test]
fn an_empty_output_may_pass_where_the_answer_is_empty() {
    needs!("python3");
    let folder = checking("got == want");
    folder.write("sum.py", "").write("tests/low.ans", "\n").write("tests/top.ans", "");
    finds(&folder, "verify", 0, &[]);
}

#[test]
fn a_checker_should_reject_garbage() {
    needs!("python3");
    finds(&checking("got"), "verify", 0, &["warning checker-accepts-garbage"]);
}

#[test]
fn a_checker_should_not_crash_on_garbage() {
    needs!("python3");
    let folder = checking("got and int(got[0]) == int(want[0])");
    let report = finds(&folder, "verify", 0, &["warning checker-crashes"]);
    assert_mentions(message(&report), "ValueError");
}

#[test]
fn a_checker_that_always_crashes_is_not_the_fault_of_the_reference() {
    needs!("python3");
    let report = finds(&checking("1 / 0"), "verify", 3, &["error judge-error"]);
    assert_mentions(message(&report), "ZeroDivisionError");
}

#[test]
fn an_interactive_problem_needs_no_answers() {
    needs!("python3");
    let interactor = "import sys\nline = open(sys.argv[1]).read()\nprint(line.strip(), flush=True)\n\
                      sys.exit(0 if int(input()) == sum(map(int, line.split())) else 1)\n";
    let folder = problem("[check]\ninteractor = \"talk.py\"\n", &[("talk.py", interactor)]);
    for answer in ["tests/low.ans", "tests/top.ans"] {
        std::fs::remove_file(folder.path(answer)).unwrap();
    }
    finds(&folder, "ci", 0, &[]);
    folder.write("sum.py", super::FIRST);
    finds(&folder, "ci", 1, &["error failing-reference"]);
}
