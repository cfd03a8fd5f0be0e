//! The plain weaknesses that `verify` names.

use super::{AT_LEAST_PY, at_least};
use crate::needs;
use crate::support::Folder;

fn messages(folder: &Folder, code: &str) -> Vec<String> {
    let report = folder.json("verify");
    let found = report["findings"].as_array().unwrap().iter().filter(|value| value["code"] == code);
    found.map(|value| value["message"].as_str().unwrap().to_owned()).collect()
}

/// Each test has one value, which is below K.
fn with_zeros(settings: &str, subtasks: &str, count: usize) -> Folder {
    let folder = at_least(&format!("solution = 'a.py'\n{settings}"), &[("a.py", AT_LEAST_PY)]);
    folder.write("problem.toml", folder.read("problem.toml") + subtasks);
    for value in 1..=count {
        folder.write(&format!("tests/{value}.in"), format!("1 9\n{value}\n"));
        folder.write(&format!("tests/{value}.ans"), ["0\n", "0\r\n", "0"][value % 3]);
    }
    folder
}

#[test]
fn one_answer_to_nearly_every_test_is_named() {
    needs!("python3");
    let folder = with_zeros("", "", 4);
    folder.write("tests/x.in", "1 1\n1\n").write("tests/x.ans", "all\n");
    let found = messages(&folder, "same-answer");
    assert!(found[0].starts_with("4 of the 5 secret tests have the answer `0`"), "{found:?}");
    folder.judge("verify").exits(0);
    folder.write("tests/y.in", "1 1\n2\n").write("tests/y.ans", "all\n");
    assert_eq!(messages(&folder, "same-answer"), [""; 0]);
}

#[test]
fn a_subtask_is_held_to_its_own_answers_and_bounds() {
    needs!("python3");
    let folder =
        with_zeros("", "[[subtask]]\nname = 'few'\npoints = 1\nconstraints = ['N <= 2']", 3);
    folder.write("tests/x.in", "3 1\n1 1 1\n").write("tests/x.ans", "all\n");
    let same = messages(&folder, "same-answer");
    assert!(same.len() == 1 && same[0].starts_with("3 of the 3 tests of subtask few"), "{same:?}");
    let mut bounds = messages(&folder, "unreached-bound");
    bounds.retain(|text| text.contains("subtask"));
    assert_eq!(bounds, ["in subtask few, N never reaches its upper bound 2 (the largest is 1)"]);
}

#[test]
fn a_validator_that_knows_groups_is_told_the_subtask() {
    needs!("python3");
    let subtasks = "validator = 'v.py'\n[[subtask]]\nname = 'low'\npoints = 1\ntests = ['1', '2']";
    let folder = with_zeros("", subtasks, 3);
    let validator = "import sys\ninput()\nif sys.argv[1:] == ['--group', 'low'] and input() != '1': sys.exit('too high')";
    folder.write("v.py", validator).judge("verify").exits(1);
    let found = messages(&folder, "invalid-for-subtask");
    assert_eq!(found, ["test 2 does not fit subtask low: v.py rejects it: too high"]);
    folder.write("v.py", "import fileinput\nlist(fileinput.input())").judge("verify").exits(0);
}
