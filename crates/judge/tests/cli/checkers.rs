//! Checkers in both protocols, and checkers that break.

use crate::needs;
use crate::support::{Folder, SUM_RS, assert_mentions};

/// Accepts any output of the answer's parity. The arguments say where each file is, and the codes.
fn parity_checker(output: &str, answer: usize, report: &str, codes: (u8, u8)) -> String {
    format!(
        r#"fn main() {{
            let args: Vec<_> = std::env::args().collect();
            let text = |path: &str| if path == "-" {{ std::io::read_to_string(std::io::stdin()) }} else {{ std::fs::read_to_string(path) }};
            let number = |path: &str| text(path).unwrap().trim().parse::<i64>().unwrap();
            assert_eq!(std::fs::read_to_string(&args[1]).unwrap(), "1 2\n");
            let same = number({output}) % 2 == number(&args[{answer}]) % 2;
            let message = if same {{ "same parity" }} else {{ "other parity" }};
            {report};
            std::process::exit(if same {{ {} }} else {{ {} }});
        }}"#,
        codes.0, codes.1
    )
}

#[test]
fn both_protocols_judge_and_show_their_message() {
    let testlib = parity_checker("&args[2]", 3, "eprintln!(\"{message}\")", (0, 1));
    let icpc = parity_checker(
        if cfg!(unix) { "\"/dev/stdin\"" } else { "\"-\"" },
        2,
        "std::fs::write(args[3].clone() + \"judgemessage.txt\", message).unwrap()",
        (42, 43),
    );
    for (protocol, checker) in [("testlib", testlib), ("icpc", icpc)] {
        let folder = Folder::sum(&[("a.rs", SUM_RS), ("check.rs", &checker), ("1.in", "1 2\r\n")]);
        folder.write(
            "problem.toml",
            format!("[check]\nchecker = 'check.rs'\nprotocol = '{protocol}'"),
        );
        assert_eq!(folder.write("1.ans", "5").expect("run a.rs", "AC")["message"], "same parity");
        folder.write("1.ans", "4").judge("run a.rs").exits(1).says("WA on 1: other parity");
        let other = if protocol == "icpc" { "testlib" } else { "icpc" };
        folder.write(
            "check.rs",
            format!("fn main() {{ std::process::exit({}) }}", if other == "icpc" { 42 } else { 0 }),
        );
        folder.judge("run a.rs").exits(3).says("JE").says("protocol");
    }
}

#[track_caller]
fn breaks(file: &str, source: &str, words: &str) {
    let folder = Folder::sum(&[
        ("a.rs", SUM_RS),
        (file, source),
        ("problem.toml", &format!("check.checker = '{file}'")),
    ]);
    let ran = folder.judge("run a.rs --json");
    let test = crate::support::first_test(&ran.exits(3).json());
    assert_eq!(test["verdict"], "JE");
    assert_mentions(&test["message"], words);
}

#[test]
fn a_checker_that_crashes_or_fails_is_je() {
    breaks(
        "c.rs",
        "fn main() { std::process::abort() }",
        if cfg!(unix) { "SIGABRT" } else { "aborted" },
    );
    breaks("c.rs", "fn main() { panic!(\"oops\") }", "oops");
    breaks(
        "c.rs",
        "fn main() { eprintln!(\"FAIL bad answer\"); std::process::exit(3) }",
        "FAIL bad answer",
    );
}

#[test]
fn a_checker_that_hangs_is_je() {
    breaks("c.rs", "fn main() { std::thread::sleep(std::time::Duration::from_secs(300)) }", "hung");
}

#[test]
fn an_uncaught_error_is_je_although_its_exit_code_means_wa() {
    needs!("python3", "node", "javac");
    breaks("c.py", "int('x')", "ValueError");
    breaks("c.js", "null.x", "TypeError");
    breaks(
        "C.java",
        "class C { public static void main(String[] a) { a[9].length(); } }",
        "ArrayIndexOutOfBounds",
    );
}

#[test]
fn a_checker_that_does_not_compile_or_exist_is_named() {
    let folder = Folder::sum(&[("a.rs", SUM_RS), ("problem.toml", "check.checker = 'c.rs'")]);
    folder.judge("run a.rs").exits(2).says("there is no program c.rs");
    folder.write("c.rs", "fn").judge("run a.rs").exits(3).says("the checker c.rs does not compile");
}

#[test]
fn a_users_own_testlib_header_is_found_beside_the_checker() {
    needs!("g++");
    let folder = Folder::sum(&[
        ("a.rs", SUM_RS),
        ("files/testlib.h", "enum { ok, wa };"),
        ("problem.toml", "check.checker = 'files/c.cpp'"),
    ]);
    folder
        .write("files/c.cpp", "#include \"testlib.h\"\nint main() { return ok; }")
        .expect("run a.rs", "AC");
    folder
        .write("files/c.cpp", "#include <testlib.h>\nint main() { return wa; }")
        .expect("run a.rs", "WA");
}

/// A checker, or an interactor, that prints these Python expressions and exits with a code.
fn saying(role: &str, stdout: &str, stderr: &str, code: u8) -> Folder {
    let source = format!(
        "import sys\nsys.stdout.write({stdout})\nsys.stderr.write({stderr})\nsys.exit({code})"
    );
    let manifest = format!("time_limit = 10\ncheck.{role} = 'c.py'");
    Folder::sum(&[("a.py", "print(3)"), ("c.py", &source), ("problem.toml", &manifest)])
}

#[test]
fn a_score_on_stdout_is_je_that_names_cms() {
    needs!("python3");
    for share in ["0.0", "1.0", "0.5", "0", "1e-1"] {
        let folder = saying("checker", &format!("'{share}\\n'"), "'translate:wrong'", 0);
        assert_mentions(&folder.expect("run a.py", "JE")["message"], "CMS");
    }
    let folder = saying("checker", "'0.0'", "''", 0);
    folder.write("problem.toml", "[check]\nchecker = 'c.py'\nprotocol = 'icpc'");
    assert_mentions(&folder.expect("run a.py", "JE")["message"], "CMS");
}

#[test]
fn exit_0_is_doubted_only_where_the_checker_says_otherwise() {
    needs!("python3");
    for (stdout, stderr, verdict) in [
        ("'Wrong answer\\n'", "''", "JE"),
        ("'WRONG\\nline 1\\n0'", "''", "JE"),
        ("''", "'debug\\nWA: 3 is odd'", "JE"),
        ("''", "'Traceback (most recent call last):\\nValueError'", "JE"),
        ("''", "'Exception in thread Thread-1:'", "JE"),
        ("'0\\n'", "'wrong turns are allowed\\nok 1 number\\n'", "AC"),
        ("'3\\n'", "'warning: slow'", "AC"),
        ("''", "'wrong: 0'", "AC"),
        ("''", "'ok \"partially correct (0)\"'", "AC"),
    ] {
        saying("checker", stdout, stderr, 0).expect("run a.py", verdict);
    }
}

#[test]
fn partially_correct_is_never_accepted_whatever_comes_before() {
    needs!("python3");
    for (stderr, code) in [
        ("'debug\\npartially correct (0) half\\n'", 0),
        ("'no line break: partially correct (0) half\\n'", 0),
        ("'debug\\n' * 99999 + 'partially correct (0) half' + '.' * 31990 + '\\n'", 0),
        ("'debug\\npartially correct (0) half\\n' + 'more\\n' * 20", 0),
        ("'debug\\npartially correct (256) half\\n'", 0),
        ("'debug\\npartially correct (3) half\\n'", 3),
        ("'points 9\\npartially correct (7) half\\n'", 7),
        ("'debug\\npartially correct (42) half\\n'", 42),
        ("'debug\\npartially correct (0) half\\n'", 50),
        ("'debug\\npartially correct (100) half\\n'", 150),
    ] {
        for role in ["checker", "interactor"] {
            let test = saying(role, "''", stderr, code).expect("run a.py", "WA");
            assert_mentions(&test["message"], ") half");
        }
    }
}

#[test]
fn points_are_read_from_quitp_and_quitpi() {
    needs!("python3");
    let xml = r#"<problem><judging><testset name="tests"><time-limit>9000</time-limit>
        <memory-limit>268435456</memory-limit><test-count>1</test-count>
        <input-path-pattern>%d.in</input-path-pattern><answer-path-pattern>%d.ans</answer-path-pattern>
        <tests><test method="manual" points="10"/></tests></testset></judging>
        <assets><checker type="testlib"><source path="c.py" type="python.3"/></checker></assets></problem>"#;
    for (stderr, verdict, score) in [
        ("'points 9 in all\\npoints 4 of 10 points 1'", "AC", 4.0),
        ("'points points_info=4 fine'", "AC", 4.0),
        ("'points points_info=0'", "WA", 0.0),
        ("'points points_info=a:1,b:2 fine'", "AC", 10.0),
    ] {
        let folder = saying("checker", "''", stderr, 7);
        std::fs::remove_file(folder.path("problem.toml")).unwrap();
        let run = &folder.write("problem.xml", xml).json("run a.py")["runs"][0];
        assert_eq!((&run["verdict"], &run["score"]), (&verdict.into(), &score.into()), "{run:#}");
    }
}

#[test]
fn a_programs_own_files_are_in_its_working_folder_and_are_not_output() {
    needs!("python3");
    let validates = "import sys\nsys.exit(42 if open('input').read() == 'own' else 43)";
    let checks =
        "import sys\nsys.exit(42 if open('input').read() == 'own' and input() == '3' else 43)";
    let folder = Folder::with(&[
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 5, output: 1}",
        ),
        ("p/data/secret/1.in", "1 2\n"),
        ("p/data/secret/1.ans", "3\n"),
        ("p/input_validators/v/main.py", validates),
        ("p/input_validators/v/input", "own"),
        ("p/output_validator/main.py", checks),
        ("p/output_validator/input", "own"),
        ("p/submissions/accepted/a/main.py", "print(open('deep/table.txt').read().strip())"),
        ("p/submissions/accepted/a/deep/table.txt", &format!("3{}", " ".repeat(2 << 20))),
    ]);
    folder.expect("run p", "AC");
    folder.judge("verify p").omits("rejects it");
    folder.write("p/input_validators/v/input", "other").judge("verify p").says("rejects it");
}
