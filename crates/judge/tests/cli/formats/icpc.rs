//! ICPC packages: their layout, limits and programs.

#[cfg(unix)]
use std::os::unix::fs::symlink;

use super::{SUM_PY, assert_finds, findings, icpc, package, run_of, snapshot};
use crate::needs;
use crate::support::{SUM_C, assert_mentions, each_test};

#[cfg(unix)]
#[test]
fn a_package_is_run_in_lexicographic_order_and_left_as_it_was() {
    needs!("gcc", "python3");
    let folder = icpc(
        "name: {sv: Summa, en: Sum}\nlimits: {memory: 300}\n",
        &[
            ("data/secret/10.in", "5 5\n"),
            ("data/secret/10.ans", "10\n"),
            ("data/secret/2/a.in", "0 0\n"),
            ("data/secret/2/a.ans", "0\n"),
            ("data/secret/._1.in", "junk"),
            ("submissions/accepted/a.py", SUM_PY),
            ("submissions/accepted/b.c", SUM_C),
        ],
    );
    for extension in ["in", "ans"] {
        let link = folder.path(&format!("p/data/secret/3.{extension}"));
        symlink(format!("../sample/1.{extension}"), link).unwrap();
    }
    let before = snapshot(&folder.root);
    let report = folder.judge("run p --json").exits(0).json();
    let names = ["sample/1", "secret/1", "secret/10", "secret/2/a", "secret/3"];
    assert_eq!(each_test(&report, "name"), names);
    let run = run_of(&report, "submissions/accepted/b.c");
    assert_eq!(
        (&run["time_limit_ms"], &run["memory_limit_kib"]),
        (&5000.0.into(), &307_200.into())
    );
    assert_eq!(folder.json("list p")["problems"][0]["title"], "Sum");
    folder.judge("verify p").exits(0);
    assert_eq!(snapshot(&folder.root), before);
}

#[test]
fn windows_files_and_other_letter_case_give_the_same_result() {
    needs!("gcc");
    let folder = package(&[
        ("Problem.YAML", "\u{feff}Name: Sum\r\nvalidator_flags: float_tolerance 0.5\r\n"),
        (".timelimit", "\u{feff}2.5\r\n"),
        ("Data/Secret/1.IN", "\u{feff}1 2\r\n"),
        ("Data/Secret/1.ANS", "3.25\r\n"),
        ("Submissions/Accepted/a.c", SUM_C),
    ]);
    let report = folder.judge("verify p --json").exits(0).json();
    assert_eq!(run_of(&report, "a.c")["time_limit_ms"], 2500.0);
    assert_eq!(findings(&report, "warning") + &findings(&report, "skipped"), "");
}

#[test]
fn the_time_limit_is_problem_yamls_then_the_inis_then_the_dot_files() {
    let ini = ("domjudge-problem.ini", "name = 'Sum'\ntimelimit = '3.5' ; seconds\n");
    for (yaml, files, limit) in [
        ("limits: {time_limit: 1.5}", &[ini][..], 1500.0),
        ("name: Sum", &[ini], 3500.0),
        ("name: Sum", &[], 5000.0),
    ] {
        assert_eq!(icpc(yaml, files).json("list p")["problems"][0]["time_limit_ms"], limit);
    }
    let report = icpc("name: Sum", &[ini]).json("verify p");
    assert_finds(&report, "warning", "although .timelimit says 5 s");
}

/// It adds, and on the secret test first uses 0.3 s of CPU time.
const BUSY_C: &str = r#"#include <stdio.h>
#include <time.h>
int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    while (a == 20 && clock() < CLOCKS_PER_SEC * 3 / 10);
    printf("%d\n", a + b);
}"#;

#[cfg(unix)]
#[test]
fn a_time_limit_is_derived_from_all_tests_whichever_are_picked() {
    needs!("gcc");
    let files = [
        (".timelimit", ""),
        ("submissions/accepted/a.c", SUM_C),
        ("submissions/accepted/busy.c", BUSY_C),
    ];
    let folder = icpc("limits: {time_multiplier: 100}", &files);
    let report = folder.json("run p --test sample");
    assert_finds(&report, "note", "of submissions/accepted/busy.c on secret/1");
    let limit = report["runs"][0]["time_limit_ms"].as_f64().unwrap();
    assert!(limit >= 30_000.0 && limit % 1000.0 == 0.0, "{limit}");
    assert_eq!(folder.json("run p")["runs"][0]["time_limit_ms"], limit);
    folder.judge("run p --time-limit 7").says("7 s").omits("derived");
}

#[test]
fn wrong_submissions_bound_the_limit_in_2025_09_unless_they_opt_out() {
    needs!("gcc");
    let wrong = BUSY_C.replace("a + b", "0");
    let folder = icpc(
        "problem_format_version: 2025-09\nlimits: {time_resolution: 20}",
        &[
            (".timelimit", ""),
            ("submissions/accepted/a.c", SUM_C),
            ("submissions/wrong_answer/busy.c", &wrong),
        ],
    );
    let report = folder.json("run p");
    assert_finds(&report, "note", "it is 20 s: 2 times");
    assert_finds(&report, "note", "busy.c on secret/1");
    folder.write("p/submissions/submissions.yaml", "wrong_answer/*: {use_for_time_limit: false}");
    assert_finds(&folder.json("run p"), "note", "of submissions/accepted/a.c");
}

#[test]
fn with_nothing_to_derive_a_limit_from_there_is_a_warning() {
    needs!("gcc");
    let folder = icpc("name: Sum", &[(".timelimit", "")]);
    assert_finds(&folder.write("a.c", SUM_C).json("run p a.c"), "warning", "so it is 10 s");
}

#[test]
fn included_files_and_constants_reach_the_packages_solutions_and_yours() {
    needs!("gcc", "python3");
    let driver = r#"#include <stdio.h>
int add(int, int);
int main(void) { int a, b; if (scanf("%d %d", &a, &b) == {{count}}) printf("%d\n", add(a, b)); }"#;
    let folder = icpc(
        "problem_format_version: 2025-09\nconstants: {count: 2, op: {value: x, py: '+'}}",
        &[
            ("include/c/driver.c", driver),
            ("include/default/zero.txt", "0"),
            ("submissions/accepted/add.c", "int add(int a, int b) { return a + b; }"),
            (
                "submissions/accepted/a.py",
                "a, b = map(int, input().split())\nprint(a {{op.py}} b + int(open('zero.txt').read()))",
            ),
        ],
    );
    folder.judge("verify p").exits(0);
    folder.judge("run p p/submissions/accepted/a.py").exits(0);
    folder.write("mine.c", "int add(int a, int b) { return a * b; }");
    assert_mentions(&folder.expect("run p mine.c", "WA")["message"], "expected 3, got 2");
}

#[test]
fn a_test_has_its_own_arguments_and_files() {
    needs!("python3");
    let folder = icpc(
        "problem_format_version: 2025-09",
        &[
            ("data/sample/test_group.yaml", "args: ['3']"),
            ("data/secret/test_group.yaml", "args: [wrong]"),
            ("data/secret/1.yaml", "args: ['4', more.txt]"),
            ("data/secret/1.files/more.txt", "2"),
            ("submissions/accepted/two/start.py", "import sys, aid\nprint(aid.joined(sys.argv))"),
            (
                "submissions/accepted/two/aid.py",
                "def joined(a): return a[1] + ''.join(open(f).read() for f in a[2:])",
            ),
            ("submissions/submissions.yaml", "accepted/two: {entrypoint: start.py}"),
        ],
    );
    assert_eq!(each_test(&folder.json("run p"), "verdict"), ["AC", "AC"]);
}

#[test]
fn python_runs_on_pypy_or_else_says_that_it_does_not() {
    needs!("python3", "pypy3");
    let folder = icpc("name: Sum", &[("submissions/accepted/a.py", SUM_PY)]);
    assert_eq!(folder.write("b.py", SUM_PY).json("run p b.py")["runs"][0]["language"], "PyPy");
    folder.write("judge.toml", "[languages.pypy]\ncompile = 'no-pypy'\nrun = 'no-pypy {source}'");
    let report = folder.judge("run p --json").exits(0).json();
    assert_eq!(report["runs"][0]["language"], "Python");
    assert_finds(&report, "note", "times will differ");
}

#[test]
fn what_is_not_judged_is_named() {
    needs!("gcc");
    let folder = icpc(
        "limits: {memroy: 5, code: 64}",
        &[
            ("submissions/accepted/a.c", SUM_C),
            ("submissions/accepted/old.py", "#!/usr/bin/python2\nprint 3"),
            ("submissions/accepted/b.hs", "main = print 3"),
            ("submissions/accepted/notes.txt", "?"),
            ("submissions/maybe/c.c", SUM_C),
            ("input_validators/v.ctd", "INT(0,9)"),
            ("input_validator/v.py", "exit(42)"),
            ("static_validator/s.py", "exit(42)"),
            ("data/extra/1.in", "1 1\n"),
            ("data/secret/lost.ans", "1\n"),
        ],
    );
    let report = folder.judge("verify p --json").exits(0).json();
    for words in [
        "python2",
        "haskell",
        "notes.txt",
        "submissions/maybe",
        "checktestdata",
        "did you mean input_validators/",
        "static_validator/",
        "data/extra",
        "limits.code",
    ] {
        assert_finds(&report, "skipped", words);
    }
    assert_finds(&report, "warning", "did you mean `memory`?");
    assert_finds(&report, "warning", "data/secret/lost.ans");
    assert_eq!(run_of(&report, "b.hs")["verdict"], "SKIPPED");

    let folder = icpc("type: [pass-fail, submit-answer]", &[]);
    folder.judge("run p").exits(2).says("submit-answer");
    assert_finds(&folder.json("verify p"), "skipped", "submit-answer");
}

#[cfg(unix)]
#[test]
fn a_broken_package_gets_an_error_that_names_the_place() {
    let deep = format!("name: {}", "[".repeat(100_000));
    for (yaml, words) in [
        ("name: a: b", "problem.yaml: it is not YAML"),
        ("just words", "holds no keys"),
        ("limits: 5", "`limits` is `5`"),
        ("limits: {memory: lots}", "`limits.memory` is `lots`"),
        ("limits: {time_limit: -1}", "`limits.time_limit` is `-1`"),
        ("validation: costum", "`validation` is `costum`"),
        ("validator_flags: float_tolerance", "a number after float_tolerance"),
        ("validator_flags: float_tolerence 1", "only flags of the default validator"),
        (&deep, "nest more than 100 deep"),
    ] {
        icpc(yaml, &[]).judge("run p").exits(2).says(words).says("help:");
    }
    icpc("name: Sum", &[(".timelimit", "soon")]).judge("run p").exits(2).says(".timelimit");

    let folder = icpc("name: Sum", &[]);
    symlink("nowhere.in", folder.path("p/data/secret/2.in")).unwrap();
    folder.judge("run p").exits(2).says("1 link to nothing: data/secret/2.in");
    symlink(".", folder.path("p/data/secret/again")).unwrap();
    folder.judge("run p").exits(2).says("links to itself");
}

#[test]
fn a_package_whose_generators_were_not_run_never_passes() {
    needs!("python3");
    let listed = "data:\n  sample:\n    data:\n      - '': {in: 1 2}\n  secret:\n    data:\n      - one: gen.py 1\n      - big:\n          data:\n            - two: {generate: gen.py 2, count: 2}\n";
    let files = [("generators/generators.yaml", listed), ("submissions/accepted/a.py", SUM_PY)];
    let samples_only =
        [&files[..], &[("data/secret/1.in", ""), ("data/secret/1.ans", "")]].concat();
    for (folder, words) in [
        (icpc("name: Sum", &samples_only), "bt generate"),
        (icpc("name: Sum", &files), "lists 3 secret tests, but data/secret has only 1"),
    ] {
        for command in ["run p", "verify p", "ci p"] {
            folder.judge(command).exits(2).says(words);
        }
        folder.judge("run p --test sample").exits(0);
        for name in ["1", "2", "3"] {
            folder
                .write(&format!("p/data/secret/{name}.in"), "0 0")
                .write(&format!("p/data/secret/{name}.ans"), "0");
        }
        folder.judge("run p").exits(0);
    }
}
