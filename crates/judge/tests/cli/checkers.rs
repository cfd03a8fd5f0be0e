//! Checkers in both protocols, and checkers that break.

use crate::needs;
use crate::support::{Folder, SUM_RS, assert_mentions};

/// Accepts any output of the answer's parity. The arguments say where each file is, and the codes.
fn parity_checker(output: &str, answer: usize, report: &str, codes: (u8, u8)) -> String {
    format!(
        r#"fn main() {{
            let args: Vec<_> = std::env::args().collect();
            let number = |path: &str| std::fs::read_to_string(path).unwrap().trim().parse::<i64>().unwrap();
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
        "\"/dev/stdin\"",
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
    breaks("c.rs", "fn main() { std::process::abort() }", "SIGABRT");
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
