//! Scores, checkers and graders, exported to CMS and to ICPC and then judged there.

use super::{SUM_PY, assert_finds, package};
use crate::needs;
use crate::support::Folder;

/// Off by one on the tests whose first number is in this text.
fn off_on(numbers: &str) -> String {
    format!("a, b = input().split()\nprint(int(a) + int(b) + (a in '{numbers}'))")
}

/// A problem `p` with the tests 1 to 4, and these files.
fn problem(manifest: &str, files: &[(&str, &str)]) -> Folder {
    let manifest = format!("time_limit = 9\nsolution = 'a.py'\n{manifest}");
    let folder = package(&[&[("problem.toml", &*manifest), ("a.py", SUM_PY)], files].concat());
    for n in 1..=4 {
        folder
            .write(&format!("p/tests/{n}.in"), format!("{n} 0\n"))
            .write(&format!("p/tests/{n}.ans"), format!("{n}\n"));
    }
    folder
}

fn score(folder: &Folder, problem: &str, source: &str) -> Option<f64> {
    folder.write("mine.py", source).json(&format!("run {problem} mine.py"))["runs"][0]["score"]
        .as_f64()
}

#[test]
fn subtasks_score_the_same_in_both_formats() {
    needs!("python3");
    let apart =
        "[[subtask]]\npoints = 30\ntests = ['3']\n[[subtask]]\npoints = 70\ntests = ['1', '2']";
    let entangled = "[[subtask]]\nname = 'a'\npoints = 12.5\ntests = ['1']
        [[subtask]]\npoints = 30\ntests = ['2']\ndepends = ['a']
        [[subtask]]\npoints = 60\ntests = ['2', '3', '4']\nscoring = 'sum'";
    for (subtasks, has_gen) in [(apart, true), (entangled, false)] {
        let folder = problem(subtasks, &[]);
        folder
            .judge("export p cms --format CMS")
            .exits(0)
            .says("as a CMS task, with 4 tests and 1 solution");
        folder.judge("export p icpc").exits(0);
        assert_eq!(folder.path("cms/gen/GEN").exists(), has_gen);
        folder.judge("verify cms").exits(0).says(" 0 warnings");
        for source in ["", "1", "2", "3", "4"].map(off_on) {
            let own = score(&folder, "p", &source);
            assert_eq!(
                [score(&folder, "cms", &source), score(&folder, "icpc", &source)],
                [own; 2],
                "{source}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn a_checker_in_any_protocol_keeps_its_shares_in_cms_and_rejects_them_in_icpc() {
    needs!("python3", "gcc");
    let python = |output, answer, ruling: &str| {
        format!(
            "import sys\noff = min(2, abs(int(open(sys.argv[{output}]).read()) - int(open(sys.argv[{answer}]).read())))\n{ruling}"
        )
    };
    let c = |ruling: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) {{ int a, b; fscanf(fopen(v[2], \"r\"), \"%d\", &a); fscanf(fopen(v[3], \"r\"), \"%d\", &b); int off = abs(a - b); {ruling} }}"
        )
    };
    for (file, keys, source) in [
        (
            "c.py",
            "",
            python(2, 3, "print('points', [1, 0.5, 0][off], file=sys.stderr)\nsys.exit(7)"),
        ),
        ("c.py", "protocol = 'cms'\nfull_score = 10", python(3, 2, "print([10, 5, 0][off])")),
        ("c.c", "protocol = 'cms'", c("puts(!off ? \"1\" : off == 1 ? \"0.5\" : \"0\");")),
        (
            "c.c",
            "",
            c(
                "n = !off ? 100 : off == 1 ? 50 : 0; fprintf(stderr, \"partially correct (%d) x\", n); return n;",
            ),
        ),
    ] {
        let folder = problem(
            &format!("[check]\nchecker = '{file}'\n{keys}\n[[subtask]]\npoints = 100"),
            &[(file, &source)],
        );
        folder.judge("export p cms.zip --format cms").exits(0);
        assert_finds(&folder.json("export p icpc"), "skipped", "partial scores");
        for (source, in_cms, in_icpc) in
            [(off_on(""), 100.0, 100.0), (off_on("2"), 50.0, 0.0), ("print(99)".into(), 0.0, 0.0)]
        {
            let scores = ["p", "cms.zip", "icpc"].map(|problem| score(&folder, problem, &source));
            assert_eq!(scores, [in_cms, in_cms, in_icpc].map(Some), "{file} {keys} {source}");
        }
        folder.judge("run icpc mine.py").exits(1);
    }
}

#[cfg(unix)]
#[test]
fn a_tolerance_and_letter_case_get_a_checker_in_cms() {
    needs!("python3");
    let folder = problem("[check]\ntolerance = 1e-3\nignore_case = true", &[]);
    folder.write("p/tests/1.ans", "Yes 1.5 1000000\n").judge("export p cms --format cms").exits(0);
    for (printed, verdict) in [
        ("YES 1.501 1000000", "AC"),
        ("yes 1.502 1000000", "WA"),
        ("yes 1.5 1000001", "WA"),
        ("yes 1.5", "WA"),
    ] {
        folder.write("mine.py", format!("print('{printed}')"));
        folder.expect("run p mine.py", verdict);
        folder.expect("run cms mine.py", verdict);
    }
}

#[test]
fn a_grader_goes_into_both_formats() {
    needs!("g++");
    let solution = "#include \"task.h\"\nint add(int a, int b) { return a + b; }";
    let folder = problem(
        "",
        &[
            ("problem.toml", "solution = 's/a.cpp'\ngrader.cpp = ['g/main.cpp', 'g/task.h']"),
            (
                "g/main.cpp",
                "#include <iostream>\n#include \"task.h\"\nint main() { int a, b; std::cin >> a >> b; std::cout << add(a, b); }",
            ),
            ("g/task.h", "int add(int, int);"),
            ("s/a.cpp", solution),
        ],
    );
    folder.write("mine.cpp", solution);
    for format in ["cms", "icpc"] {
        folder.judge(&format!("export p {format} --format {format}")).exits(0);
        folder.judge(&format!("run {format}")).exits(0);
        folder.judge(&format!("run {format} mine.cpp")).exits(0);
    }
}

#[test]
fn what_cms_cannot_express_is_refused_and_nothing_is_written() {
    needs!("python3");
    for (check, words) in [
        ("interactor = 'a.py'", "is interactive"),
        ("checker = 'a.py'\nobjective = 'max'", "raw scores"),
    ] {
        let folder = problem(&format!("[check]\n{check}"), &[]);
        folder.judge("export p cms --format cms").exits(2).says(words);
        assert_eq!(std::fs::read_dir(&folder.root).unwrap().count(), 1);
    }
}
