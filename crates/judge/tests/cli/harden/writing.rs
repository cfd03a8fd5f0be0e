//! Which tests `harden` chooses, and where they go.

use super::{AT_LEAST_PY, at_least, survivor};
use crate::needs;
use crate::support::{Folder, assert_mentions};

const HARDEN: &str = "harden --runs 20 --seed 1 --most 8";

fn strict() -> String {
    AT_LEAST_PY.replace(">=", ">")
}

#[test]
fn nothing_is_written_without_the_flag_and_nothing_is_replaced_with_it() {
    needs!("python3");
    let settings = "solution = 'a.py'\n[expect]\n'strict.py' = 'WA'";
    let folder = at_least(settings, &[("a.py", AT_LEAST_PY), ("strict.py", &strict())]);
    folder.judge("verify").exits(1);
    let ran = folder.judge(&format!("{HARDEN} --html page.html"));
    ran.exits(0).says("\na.py:4:10: >= to >").says("strict.py: should get WA").says("--write");
    assert!(folder.read("page.html").contains("&gt;= to &gt;"));
    assert!(!folder.path("tests/hardened").exists());

    folder.write("tests/hardened/2.ans", "mine");
    let report = folder.json(&format!("{HARDEN} --write"));
    assert_eq!(report["harden"]["added"][0], "hardened/3");
    assert!(report["harden"]["added"].as_array().unwrap().len() <= 8);
    assert_mentions(&survivor(&report, ">= to >")["input_path"], "tests/hardened/");
    assert_mentions(&report["harden"]["escaped"][0]["test"], "hardened/");
    assert_eq!(folder.read("tests/hardened/2.ans"), "mine");
    folder.judge("verify").exits(0);

    let again = &folder.json(HARDEN)["harden"];
    assert_eq!(again["killed"], report["harden"]["killed_after"]);
    assert_eq!(again["unexecuted"], serde_json::json!([]));
}

#[test]
fn an_answer_that_a_second_solution_disputes_is_not_written() {
    needs!("python3");
    let files = [("a.py", AT_LEAST_PY), ("brute.py", &strict())];
    let folder = at_least("solution = 'a.py'\nbrute = 'brute.py'", &files);
    let report = folder.json(&format!("{HARDEN} --write"));
    assert_eq!(report["exit_code"], 1, "{report:#}");
    assert_mentions(&report["findings"][0]["message"], "brute.py and a.py disagree");
    folder.judge("run brute.py").exits(0);
}

#[test]
fn a_reference_that_fails_is_reported() {
    needs!("python3");
    let crashes = format!("{AT_LEAST_PY}assert n > 1\n");
    let folder = at_least("solution = 'a.py'", &[("a.py", &crashes)]);
    folder.judge(HARDEN).exits(1).says("the reference solution a.py gets RE");
    folder.write("a.py", "print(0)");
    folder.judge(&format!("{HARDEN} --write")).exits(1).says("WA").says("fails them");
    assert!(!folder.path("tests/hardened").exists());
}

#[test]
fn each_subtask_gets_tests_that_fit_it() {
    needs!("python3");
    let folder = at_least("solution = 'a.py'", &[("a.py", AT_LEAST_PY)]);
    let subtasks = "[[subtask]]\nname = 'odd'\npoints = 1\nconstraints = ['N == 17', 'K == 4']\n[[subtask]]\npoints = 9";
    folder.write("problem.toml", folder.read("problem.toml") + subtasks);
    folder.judge("verify").exits(1).says("subtask odd has no tests");
    folder.judge("harden --runs 20 --seed 1 --write").exits(0);
    folder.judge("verify").exits(0);
}

#[test]
fn a_package_is_hardened_into_the_cache() {
    needs!("python3");
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nprint(2, random.randint(1, 3))\nprint(2, random.randint(1, 3))";
    let folder = Folder::with(&[
        ("p/problem.yaml", "name: p\nlimits: {time_limit: 5}"),
        ("p/data/secret/1.in", "3 5\n7 2 8\n"),
        ("p/data/secret/1.ans", "2\n"),
        ("p/submissions/accepted/a.py", AT_LEAST_PY),
        ("gen.py", generator),
    ]);
    let report = folder.json("harden p --generator gen.py --runs 4 --write");
    let written = folder.root.join(report["harden"]["folder"].as_str().unwrap());
    assert!(written.starts_with(&folder.cache) && written.join("1.ans").is_file(), "{report:#}");
    let files = walkdir::WalkDir::new(folder.path("p")).into_iter().flatten();
    assert_eq!(files.filter(|entry| entry.path().is_file()).count(), 4);
}

#[test]
fn a_checker_decides_what_is_wrong() {
    needs!("python3");
    let largest = "input()\nbest = (0, 0)\nfor i, a in enumerate(map(int, input().split())):\n    if a > best[0]:\n        best = (a, i)\nprint(best[1])";
    let checker = "import sys\na = list(map(int, open(sys.argv[1]).read().split()))[2:]\ngot = open(sys.argv[2]).read().strip()\nsys.exit(not (got.isdigit() and int(got) < len(a) and a[int(got)] == max(a)))";
    let files = [("a.py", largest), ("check.py", checker)];
    let folder = at_least("solution = 'a.py'\ncheck.checker = 'check.py'", &files);
    assert!(survivor(&folder.json(HARDEN), "> to >=")["input_path"].is_null());
}

#[test]
fn tests_from_a_guessed_description_stay_out_of_the_problem() {
    needs!("python3");
    let folder = at_least("solution = 'a.py'", &[("a.py", AT_LEAST_PY)]);
    folder.write("problem.toml", folder.read("problem.toml") + "guessed = ['1 <= A <= 9']");
    folder.judge(&format!("{HARDEN} --write")).exits(0).says("check this guess: 1 <= A <= 9");
    assert!(!folder.path("tests/hardened").exists());
}

#[test]
fn a_named_solution_may_use_stdio_and_must_be_right() {
    needs!("python3");
    let files = [("a.py", AT_LEAST_PY), ("wrong.py", "print(0)")];
    let folder = at_least("files = { input = 'in.txt', output = 'out.txt' }", &files);
    let report = folder.json(&format!("{HARDEN} a.py --stdio"));
    assert!(survivor(&report, ">= to >")["input_path"].is_string());
    folder.judge(&format!("{HARDEN} a.py wrong.py --stdio")).exits(1).says("wrong.py");
}

#[test]
fn an_interactive_problem_with_no_tests_gets_some() {
    needs!("python3");
    let manifest = "solution = 'a.py'\ncheck.interactor = 'i.py'\ninput = { format = 'X', constraints = ['1 <= X <= 9'] }";
    let interactor = "import sys\nx = int(open(sys.argv[1]).read())\nprint(x, flush=True)\nsys.exit(sys.stdin.readline().strip() != str(x > 6))";
    let files =
        [("problem.toml", manifest), ("i.py", interactor), ("a.py", "print(int(input()) > 6)")];
    let folder = Folder::with(&files);
    assert!(
        survivor(&folder.json("harden --runs 9 --seed 1 --write"), "> to >=")["test"].is_string()
    );
    folder.write("b.py", "print(int(input()) >= 6)").judge("run b.py").exits(1);
    folder.judge("verify").exits(0).omits("duplicate-test");
}

#[test]
fn a_time_too_short_for_the_small_tests_comes_with_a_warning() {
    needs!("python3");
    let folder = at_least("solution = 'a.py'", &[("a.py", AT_LEAST_PY)]);
    folder.write("tests/2.in", "3 5\n7 2 9\n").write("tests/2.ans", "2\n");
    folder.judge("harden --time 1ms").says("had met even the small tests");
    folder.judge(HARDEN).omits("had met even the small tests");
}
