//! Findings about inputs and answers.

use super::{CRASH, OTHER_SUM, SPEC, finds, message, problem};
use crate::needs;
use crate::support::{Folder, assert_mentions};

const GENERATED: &str = "[[generate]]\nname = \"mid\"\nrun = \"gen.py {seed}\"\n";
const CONFIRMED: &str = "brute = \"other.py\"\n";

fn generating(before: &str, generator: &str) -> Folder {
    problem(&format!("{before}{GENERATED}"), &[("gen.py", generator), ("other.py", OTHER_SUM)])
}

#[test]
fn a_sound_problem_needs_no_statement_and_no_validator() {
    needs!("python3");
    finds(&problem("", &[]), "verify", 0, &[]);
    finds(&problem(SPEC, &[]), "verify", 0, &[]);
}

#[test]
fn an_input_outside_the_constraints_is_invalid() {
    needs!("python3");
    let folder = problem(SPEC, &[("tests/big.in", "10 1\n"), ("tests/big.ans", "11\n")]);
    let report = finds(&folder, "verify", 1, &["error invalid-input"]);
    assert_mentions(message(&report), "big is invalid: line 1");
    assert_eq!(report["findings"][0]["file"], "tests/big.in");
}

#[test]
fn a_validator_rejects_an_input() {
    needs!("python3");
    let validator = "assert input() != '9 9', 'no nines'\n";
    let folder = problem("[input]\nvalidator = \"v.py\"\n", &[("v.py", validator)]);
    assert_mentions(message(&finds(&folder, "verify", 1, &["error invalid-input"])), "no nines");
}

#[test]
fn many_invalid_inputs_are_counted_instead_of_listed() {
    needs!("python3");
    let folder = problem(SPEC, &[]);
    for n in 10..25 {
        folder.write(&format!("tests/{n}.in"), format!("{n} 0\n"));
        folder.write(&format!("tests/{n}.ans"), format!("{n}\n"));
    }
    folder.judge("verify").exits(1).says("19 is invalid").omits("20 is").says("and 5 more");
}

#[test]
fn an_invalid_generated_input_is_found_although_the_reference_crashes_on_it() {
    needs!("python3");
    let folder = generating(SPEC, "print('one two')\n");
    finds(&folder, "verify", 1, &["error invalid-input", "error failing-reference"]);
}

#[test]
fn a_test_needs_an_answer() {
    needs!("python3");
    let folder = problem("", &[("tests/lone.in", "1 1\n")]);
    assert_mentions(message(&finds(&folder, "verify", 1, &["error missing-answer"])), "lone");
}

#[test]
fn a_stored_generated_test_must_reproduce() {
    needs!("python3");
    let folder = generating(CONFIRMED, "print(4, 5)\n");
    folder.judge("gen").exits(0);
    finds(&folder, "verify", 0, &[]);
    folder.write("tests/generated/mid-1.in", "4 5\r\n");
    finds(&folder, "verify", 0, &[]);
    folder.write("gen.py", "print(5, 4)\n");
    let report = finds(&folder, "verify", 1, &["error not-reproducible"]);
    assert_mentions(message(&report), "generated/mid-1");
}

#[test]
fn a_generator_that_ignores_its_seed_fails_only_once_its_test_is_stored() {
    needs!("python3");
    let folder = generating(CONFIRMED, "import time\nprint(time.time_ns(), 1)\n");
    finds(&folder, "verify", 0, &[]);
    assert!(!folder.path("tests/generated").exists());
    folder.judge("gen").exits(0);
    finds(&folder, "verify", 1, &["error not-reproducible"]);
}

#[test]
fn a_crashing_generator_is_the_judging_side_breaking() {
    needs!("python3");
    let report = finds(&generating("", CRASH), "verify", 3, &["error judge-error"]);
    assert_mentions(message(&report), "out of luck");
}

#[test]
fn a_generated_test_without_a_generator_is_a_stray() {
    needs!("python3");
    let folder = generating(CONFIRMED, "print(4, 5)\n");
    folder.write("tests/generated/old-1.in", "1 1\n").write("tests/generated/old-1.ans", "2\n");
    finds(&folder, "verify", 0, &["warning stray-generated-test"]);
}

#[test]
fn generated_answers_need_a_different_program_that_finishes() {
    needs!("python3");
    let unconfirmed = ["warning unconfirmed-answer"];
    let report = finds(&generating("", "print(4, 5)\n"), "verify", 0, &unconfirmed);
    assert_mentions(message(&report), "generated/mid-1");

    let folder = generating("[expect]\n\"other.py\" = \"AC\"\n", "print(4, 5)\n");
    finds(&folder, "verify", 0, &[]);
    folder.write("other.py", folder.read("sum.py"));
    finds(&folder, "verify", 0, &unconfirmed);

    let folder = generating(CONFIRMED, "print(4, 5)\n");
    folder.write("other.py", "a, b = map(int, input().split())\nassert a == b\nprint(2 * a)\n");
    finds(&folder, "verify", 0, &unconfirmed);
}

#[cfg(unix)]
#[test]
fn equal_inputs_are_duplicates_unless_one_is_a_link() {
    needs!("python3");
    let folder = problem("", &[("tests/twin.in", "9 9\r\n"), ("tests/twin.ans", "18\n")]);
    let report = finds(&folder, "verify", 0, &["warning duplicate-test"]);
    assert_eq!(message(&report), "test twin has the same input as test top");
    std::fs::remove_file(folder.path("tests/twin.in")).unwrap();
    std::os::unix::fs::symlink("top.in", folder.path("tests/twin.in")).unwrap();
    finds(&folder, "verify", 0, &[]);
}

#[test]
fn a_bound_that_no_test_reaches_is_named() {
    needs!("python3");
    let folder = problem(&SPEC.replace("b <= 9", "b <= 77"), &[]);
    let report = finds(&folder, "verify", 0, &["warning unreached-bound"]);
    assert_mentions(message(&report), "b never reaches its upper bound 77");
}

#[test]
fn subtasks_are_held_to_their_constraints() {
    needs!("python3");
    let with = |subtask: &str| problem(&format!("{SPEC}[[subtask]]\npoints = 9\n{subtask}"), &[]);
    finds(&with("tests = [\"*\"]\nconstraints = [\"a == b\"]"), "verify", 0, &[]);
    let folder = with("name = \"small\"\ntests = [\"*\"]\nconstraints = [\"a <= 3\"]");
    let report =
        finds(&folder, "verify", 1, &["error invalid-for-subtask", "warning unreached-bound"]);
    assert_mentions(message(&report), "top does not fit subtask small");
    finds(
        &with("constraints = [\"a <= 3\"]"),
        "verify",
        0,
        &["warning unreached-bound", "warning test-in-no-subtask"],
    );
    let empty = ["error empty-subtask", "warning test-in-no-subtask"];
    finds(&with("constraints = [\"a == 3\"]"), "verify", 1, &empty);
}

#[test]
fn what_the_reader_noticed_is_shown() {
    needs!("python3");
    finds(&problem("", &[("tests/lost.ans", "1\n")]), "verify", 0, &["warning unpaired-file"]);
}

#[test]
fn a_problem_without_tests_cannot_be_verified() {
    finds(&Folder::with(&[("problem.toml", "")]), "verify", 2, &["error no-tests"]);
}
