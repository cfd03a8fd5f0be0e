//! `judge export`. Each package is judged again after it is written.

use super::polygon::{CHECKER, INTERACTOR, polygon};
use super::{SUM_PY, ZERO_PY, assert_finds, assert_labels, icpc, package, run_of, snapshot};
use crate::needs;
use crate::support::{Folder, SUM_C, each_test};

fn native(manifest: &str, files: &[(&str, &str)]) -> Folder {
    let manifest =
        format!("name = 'Sum: A & B'\ntime_limit = '2500ms'\nsolution = 'sum.py'\n{manifest}");
    let standard = [
        ("problem.toml", manifest.as_str()),
        ("sum.py", SUM_PY),
        ("tests/sample/1.in", "1 2\r\n"),
        ("tests/sample/1.ans", "3\n"),
        ("tests/big 9.in", "4 5\n"),
        ("tests/big 9.ans", "9\n"),
        ("tests/big 10.in", "20 22\n"),
        ("tests/big 10.ans", "42\n"),
    ];
    package(&[&standard[..], files].concat())
}

#[test]
fn a_problem_keeps_its_tests_limits_and_labels() {
    needs!("gcc", "python3");
    let folder = native(
        "memory_limit = 100
[input]
format = 'a b'
constraints = ['0 <= a, b <= 50']
[[generate]]
name = 'any'
where = ['a == 50']
[expect]
'sum.c' = 'AC'
'parts.py' = 'AC'
'zero.py' = 'WA'
'crash.py' = ['WA', 'RE']
'broken.c' = 'CE'",
        &[
            ("sum.c", SUM_C),
            ("parts.py", "import sum"),
            ("zero.py", ZERO_PY),
            ("crash.py", "1 / 0"),
            ("broken.c", "?"),
            (
                "statement.md",
                "# Sum\n\n## Input\n\n- `a_1` ≤ 10⁹, 5% of $n^2$\n\n```\na ≤ b\n```\n",
            ),
        ],
    );
    let report = folder.judge("export p out/sum --json").exits(0).json();
    for words in ["[input]", "generators", "broken.c: it does not compile"] {
        assert_finds(&report, "skipped", words);
    }
    assert_eq!(folder.read("out/sum/data/sample/1.in"), "1 2\n");
    assert_eq!(
        folder.read("out/sum/problem_statement/problem.en.tex"),
        "\\problemname{Sum: A \\& B}\n\n\\section*{Input}\n\n\\begin{itemize}\n\
         \\item{} \\texttt{a\\_1} $\\le$ 10$^9$, 5\\% of $n^2$\n\\end{itemize}\n\n\
         \\begin{verbatim}\na <= b\n\\end{verbatim}\n"
    );

    let report = folder.judge("verify out/sum --json").exits(0).json();
    let names = ["sample/1", "secret/1-big-9", "secret/2-big-10", "secret/3-generated-any-1"];
    assert_eq!(each_test(&report, "name"), names);
    let labelled =
        ["accepted/sum.py", "accepted/parts", "wrong_answer/zero.py", "run_time_error/crash.py"];
    assert_labels(&report, &labelled, &[]);
    let run = run_of(&report, "sum.c");
    assert_eq!(
        (&run["time_limit_ms"], &run["memory_limit_kib"]),
        (&2500.0.into(), &102_400.into())
    );
    folder
        .write("out/sum/data/sample/1.in", "2 1\n")
        .judge("verify out/sum")
        .exits(1)
        .says("sample/1 is invalid");
}

#[test]
fn the_comparison_is_carried_over_and_its_differences_are_named() {
    needs!("python3");
    let words = [("tests/sample/1.ans", "Yes 3\n")];
    let folder = native("[check]\ntolerance = 0.01\n[files]\ninput = 'in.txt'", &words);
    let report = folder.json("export p out");
    assert_finds(&report, "skipped", "integers");
    assert_finds(&report, "skipped", "in.txt");
    for (output, verdict) in [("Yes 3.02", "AC"), ("yes 3", "WA"), ("Yes 3.1", "WA")] {
        folder.write("a.py", format!("print('{output}')")).expect("run out a.py", verdict);
    }
}

#[test]
fn testlib_programs_are_wrapped() {
    needs!("gcc", "python3");
    let validator = "#include <stdio.h>\n#include \"../lib/most.h\"\nint main(void) { int a; return scanf(\"%d\", &a) != 1 || a > MOST; }";
    let folder = native(
        "[check]\nchecker = \"it's.py\"\n[input]\nvalidator = 'tools/v.c'\n[expect]\n'zero.py' = 'WA'",
        &[
            ("it's.py", CHECKER),
            ("tools/v.c", validator),
            ("lib/most.h", "#define MOST 20"),
            ("zero.py", ZERO_PY),
        ],
    );
    folder.judge("export p out").exits(0);
    let report = folder.judge("verify out --json").exits(0).json();
    assert_eq!(run_of(&report, "zero.py")["tests"][0]["message"], "wrong answer: not 3");
    folder
        .write("out/data/secret/1-big-9.in", "21 -12\n")
        .judge("verify out")
        .exits(1)
        .says("is invalid");
}

#[test]
fn an_interactive_polygon_package_becomes_an_icpc_one() {
    needs!("python3");
    let interactor = r#"<assets><interactor><source path="files/talk.py"/></interactor>"#;
    let folder = polygon(&[("<assets>", interactor)], &[("files/talk.py", INTERACTOR)]);
    folder.judge("export p out").exits(0).says("3 tests");
    folder.judge("verify out").exits(0);
    folder.write("a.py", ZERO_PY).judge("run out a.py").exits(1).says("not 3");
}

#[test]
fn subtasks_become_groups() {
    needs!("python3");
    let folder = native(
        "[expect]\n'nine.py' = 'WA'\n'zero.py' = 'WA'
[[subtask]]\nname = 'small one'\npoints = 30\ntests = ['big 9']
[[subtask]]\nname = 'all'\npoints = 70\ntests = ['big*']",
        &[("nine.py", "print(9)"), ("zero.py", ZERO_PY)],
    );
    folder.judge("export p out").exits(0);
    let report = folder.judge("verify out --json").exits(0).json();
    for (solution, score) in [
        ("accepted/sum.py", 100.0),
        ("partially_accepted/nine.py", 30.0),
        ("wrong_answer/zero.py", 0.0),
    ] {
        assert_eq!(run_of(&report, solution)["score"], score);
    }
}

#[test]
fn nothing_is_overwritten_and_a_failure_leaves_nothing_behind() {
    needs!("python3");
    let folder = native("[input]\nformat = 'a b'\nconstraints = ['0 <= a, b <= 9']", &[]);
    let before = snapshot(&folder.write("taken/mine.txt", "mine").root);
    folder.judge("export p taken").exits(2).says("not an empty folder");
    folder.judge("export p taken/mine.txt").exits(2).says("not an empty folder");
    folder.judge("export p new/out").exits(2).says("big 10 is invalid");
    assert_eq!(snapshot(&folder.root), before);
    icpc("name: Sum", &[]).judge("export p out").exits(2).says("already");

    let folder = native("", &[]);
    std::fs::create_dir(folder.path("empty")).unwrap();
    folder.judge("export p empty").exits(0);
    assert!(folder.path("empty/problem.yaml").is_file());
}
