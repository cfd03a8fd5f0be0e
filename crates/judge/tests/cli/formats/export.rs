//! `judge export`. Each package is judged again after it is written.

use std::fs;
use std::process::Command;

use sha2::{Digest, Sha256};

use super::polygon::{CHECKER, INTERACTOR, polygon};
use super::{SUM_PY, ZERO_PY, assert_finds, assert_labels, icpc, package, run_of, snapshot};
use crate::authoring::with_files_up_to;
use crate::needs;
use crate::support::{Folder, Ran, SUM_C, each_test};

pub fn native(manifest: &str, files: &[(&str, &str)]) -> Folder {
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

#[cfg(unix)]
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

#[cfg(unix)]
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
    fs::create_dir(folder.path("empty")).unwrap();
    folder.judge("export p empty").exits(0);
    assert!(folder.path("empty/problem.yaml").is_file());
}

#[cfg(unix)]
#[test]
fn a_zip_is_written_for_a_name_like_one_and_is_read_back() {
    needs!("python3");
    let folder = native("[check]\nchecker = 'c.py'", &[("c.py", CHECKER)]);
    folder.write("zero.py", ZERO_PY);
    for name in ["sum.zip", "new/sum.ZIP", "sum.kpp"] {
        folder.judge(&format!("export p {name}")).exits(0).omits("refuse the name");
        let mut zip = zip::ZipArchive::new(fs::File::open(folder.path(name)).unwrap()).unwrap();
        let mut mode = |name: &str| zip.by_name(name).unwrap().unix_mode().unwrap() & 0o777;
        assert_eq!(mode("problem.yaml"), 0o644);
        assert_eq!(mode(".timelimit"), 0o644);
        assert_eq!(mode("output_validators/validator/run"), 0o755);
    }
    folder.judge("verify sum.zip").exits(0);
    folder.expect("run sum.kpp zero.py", "WA");

    std::os::unix::fs::symlink("nowhere", folder.path("link.zip")).unwrap();
    let before = snapshot(&folder.write("empty.zip", "").root);
    for name in ["sum.zip", "empty.zip", "link.zip"] {
        folder.judge(&format!("export p {name}")).exits(2).says(&format!("{name} exists"));
    }
    assert_eq!(snapshot(&folder.root), before);
    assert!(before.iter().all(|(path, _)| !path.to_string_lossy().contains(".export-")));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_part_of_a_package() {
    needs!("python3");
    let folder = native("", &[]);
    // Each test is below the limit, and their zip is above it.
    for number in 0..8 {
        let noise = (0..1000).map(|n| hex::encode(Sha256::digest(format!("{number} {n}"))));
        folder
            .write(&format!("p/tests/{number}.in"), format!("1 2\n{}", noise.collect::<String>()));
        folder.write(&format!("p/tests/{number}.ans"), "3\n");
    }
    folder.judge("export p warm").exits(0);
    fs::create_dir(folder.path("empty")).unwrap();
    let before = snapshot(&folder.root);
    for (target, kib) in [("out.zip", 128), ("out", 32), ("empty", 32)] {
        let ran = Ran::of(&mut with_files_up_to(kib, &folder, &format!("export p {target}")));
        ran.exits(2).says("cannot write").says("ulimit -f").omits("ZipWriter");
        assert_eq!(snapshot(&folder.root), before);
    }
    folder.judge("export p out.zip").exits(0);
}

#[cfg(unix)]
#[test]
fn an_interactive_sample_shows_a_conversation_and_never_its_input() {
    needs!("python3");
    let talk = "import sys
secret = int(open(sys.argv[1]).read().split()[0])
print('x' * 200, flush=True)
while int(input()) != secret: print('no', flush=True)
print('yes', flush=True)";
    let guess =
        "input()\nfor n in range(99):\n    print(n, flush=True)\n    if input() == 'yes': break";
    let files = [
        ("t.py", talk),
        ("sum.py", guess),
        ("tests/sample/1.in", "9 secret\n"),
        ("tests/sample/2.in", "0 secret\n"),
        ("tests/sample/2.interaction", "<mine\r\n"),
    ];
    let folder = native("[check]\ninteractor = 't.py'", &files);
    folder.judge("export p out").exits(0);
    let wrong: String = (0..9).map(|n| format!(">{n}\n<no\n")).collect();
    let conversation = format!("<{}\n{wrong}>9\n<yes\n", "x".repeat(200));
    assert_eq!(folder.read("out/data/sample/1.interaction"), conversation);
    assert_eq!(folder.read("out/data/sample/2.interaction"), "<mine\n");
    assert_eq!(fs::read_dir(folder.path("out/data/sample")).unwrap().count(), 2);
    assert_eq!(folder.read("out/data/secret/1-sample-1.in"), "9 secret\n");
    folder.judge("verify out").exits(0);

    let report = folder.write("p/sum.py", "1 / 0").json("export p other");
    assert_finds(&report, "skipped", "the conversation of sample/1");
    assert!(!folder.path("other/data/sample/1.interaction").exists());
}

/// problemtools compiles every file, and starts the class named like Main.java or the first file.
#[test]
fn a_java_submission_starts_by_the_name_of_its_file() {
    needs!("javac", "python3");
    let main = "public static void main(String[] a) { java.util.Scanner in = new java.util.Scanner(System.in); \
        System.out.println(in.nextInt() + in.nextInt()); }";
    let sources = [
        ("sol.java", format!("\u{feff}class Main {{ {main} }}")),
        ("other.java", format!("class Solver {{ {main} }}")),
        ("helped.java", format!("public class Aid {{}} class Main {{ {main} }}")),
        ("packed.java", format!("package a.b; class Main {{ {main} }}")),
        ("two/Sum.java", format!("public class Sum extends Base {{ {main} }}")),
    ];
    let expected: String = sources.iter().map(|(name, _)| format!("'{name}' = 'AC'\n")).collect();
    let folder = native(&format!("[expect]\n{expected}"), &[("two/Base.java", "class Base {}")]);
    for (name, source) in &sources {
        folder.write(&format!("p/{name}"), source);
    }
    folder.judge("export p out").exits(0).says("6 submissions");
    for name in ["sol", "other", "helped", "packed", "Sum"] {
        let home = folder.path("out/submissions/accepted").join(name);
        let all = snapshot(&home).into_iter().map(|(path, _)| path);
        let files: Vec<_> = all.filter(|path| path.is_file()).collect();
        let first = files.iter().find(|file| file.ends_with("Main.java")).unwrap_or(&files[0]);
        let classes = folder.path(name);
        Ran::of(Command::new("javac").arg("-d").arg(&classes).args(&files)).exits(0);
        let mut java = Command::new("java");
        java.arg("-cp").arg(&classes).arg(first.file_stem().unwrap());
        java.stdin(fs::File::open(folder.path("out/data/sample/1.in")).unwrap());
        assert_eq!(
            Ran::of(&mut java).exits(0).stdout,
            if cfg!(windows) { "3\r\n" } else { "3\n" },
            "{name}"
        );
    }
    folder.judge("run out out/submissions/accepted/packed --time-limit 20s").exits(0);
}

#[test]
fn a_pasted_statement_stays_plain_text() {
    let folder = package(&[("problem.toml", "name = 'Sum'"), ("1.in", "1 2"), ("1.ans", "3")]);
    folder.write("p/statement.txt", "Input\r\nPrint 2*a + 3*b, 5% of it.\r\n");
    folder.judge("export p out").omits("only the title");
    let latex = "\\problemname{Sum}\n\nInput\n\nPrint 2*a + 3*b, 5\\% of it.\n";
    assert_eq!(folder.read("out/problem_statement/problem.en.tex"), latex);
}

#[test]
fn the_statement_is_read_as_markdown() {
    let markdown = "Sum\n===\n\nPay $5 or $6, *not* **`a`_b_** ~~x~~ [here](http://a.example/#b).\n\
        $a ≤ 10¹⁸$ <!-- note -->![a cow](cow.png)\n\n### Steps\n\n3. one\n   - [inner]\n4. two\n\n\
        $$x_1$$\n\n| a | b |\n|---|--:|\n| 1 | 2 & 3 |\n\n~~~\n# no heading\n~~~\n";
    let folder = package(&[("problem.toml", "name = 'Sum'"), ("1.in", "1 2"), ("1.ans", "3")]);
    let report =
        folder.write("p/statement.md", markdown.replace('\n', "\r\n")).json("export p out");
    assert_finds(&report, "skipped", "cow.png");
    let latex = r"\problemname{Sum}

Pay \$5 or \$6, \emph{not} \textbf{\texttt{a}\emph{b}} \sout{x} \href{http://a.example/\#b}{here}.
$a \le  10^{18}$ a cow

\subsection*{Steps}

\begin{enumerate}\setcounter{enumi}{2}
\item{} one

\begin{itemize}
\item{} [inner]
\end{itemize}
\item{} two
\end{enumerate}

\[x_1\]

\begin{tabular}{|l|r|}
\hline
a & b \\ \hline
1 & 2 \& 3 \\ \hline
\end{tabular}

\begin{verbatim}
# no heading
\end{verbatim}
";
    assert_eq!(folder.read("out/problem_statement/problem.en.tex"), latex);
}

#[test]
fn a_test_outside_its_subtask_and_a_target_among_the_tests_are_refused() {
    needs!("python3");
    let input = "[input]\nformat = 'a b'\nconstraints = ['0 <= a, b <= 50']";
    let subtask = "[[subtask]]\npoints = 100\ntests = ['big*']\nconstraints = ['a <= 9']";
    let folder = native(&format!("{input}\n{subtask}"), &[]);
    folder.judge("export p out").exits(2).says("big 10 does not fit subtask 1");
    assert!(!folder.path("out").exists());
    native(input, &[]).judge("export p p/tests/all.zip").exits(2).says("is among the tests");
}

#[test]
fn a_subtask_with_no_points_and_a_huge_tolerance_are_suspect() {
    needs!("python3");
    let subtasks = "[[subtask]]\npoints = 50\n[[subtask]]\ntests = ['big*']";
    let folder = native(&format!("[check]\ntolerance = 1e6\n{subtasks}"), &[]);
    folder.judge("verify p").says("has no `points`").says("nearly any number");
    let folder = native(&format!("[check]\ntolerance = 1e-6\n{subtasks}\npoints = 0"), &[]);
    folder.judge("verify p").omits("suspect-setting");
    let folder = native("[check]\nmode = 'exact'\ntolerance = 1e-6", &[]);
    folder.judge("verify p").says("no longer compares numbers exactly");
}

#[test]
fn an_answer_that_the_reference_disputes_is_reported() {
    needs!("python3");
    for format in ["icpc", "cms"] {
        let command = format!("export p out --format {format}");
        let folder = native("", &[("tests/big 9.ans", "8\n")]);
        folder.judge(&command).exits(0).says("sum.py gets WA on test big 9");
        native("", &[]).judge(&command).exits(0).omits("failing-reference");
    }
}

#[test]
fn copies_of_a_test_in_several_groups_are_no_duplicates() {
    needs!("python3");
    let subtasks = "[[subtask]]\npoints = 50\ntests = ['big 9']\n[[subtask]]\npoints = 50";
    let folder = native(subtasks, &[]);
    folder.judge("export p out").exits(0);
    folder.judge("verify out").exits(0).omits("duplicate-test");
    folder.write("p/tests/big 11.in", "20 22\n").judge("verify p").says("duplicate-test");
}
