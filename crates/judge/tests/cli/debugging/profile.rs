//! The lines that take the time. Each slow program loops until it is stopped.

use serde_json::Value;

use crate::needs;
use crate::support::{Folder, assert_mentions};

fn timed_out(name: &str, source: &str, input: &str) -> Value {
    let folder = Folder::with(&[(name, source), ("1.in", input), ("1.out", "1\n")]);
    folder.expect(&format!("run {name} --time-limit 400ms"), "TLE")
}

fn assert_blames(test: &Value, name: &str, line: u32) {
    let first = &test["profile"][0];
    assert_eq!((&first["file"], &first["line"]), (&name.into(), &line.into()), "{test}");
    assert!(first["share"].as_f64().unwrap() > 0.5, "{test}");
}

#[test]
fn time_in_a_library_belongs_to_the_line_that_called_it() {
    needs!("gcc", "g++", "python3", "javac");
    for (name, source, line) in [
        (
            "a.c",
            "#include <stdio.h>\nchar text[999];\nint main(void) { for (;;)\n snprintf(text, 999, \"%.500f\", 1e300);\n}",
            4,
        ),
        (
            "a.cpp",
            "#include <algorithm>\n#include <iostream>\nint a[99999];\nint main() { std::cout << std::endl;\n for (;;)\n  std::sort(a, a + 99999);\n}",
            6,
        ),
        (
            "a.rs",
            "fn main() { std::thread::spawn(|| loop {\n  std::hint::black_box(format!(\"{:.500}\", 1e300));\n}).join().unwrap() }",
            2,
        ),
        (
            "풀이.py",
            "a = list(range(99999))\nwhile True:\n    found = -1 in a\n    a.append(a.pop())\n",
            3,
        ),
        (
            "Slow.java",
            "public class Main { public static void main(String[] words) { int[] a = new int[99999];\n while (true) {\n  \
             java.util.Arrays.toString(a);\n } } }",
            3,
        ),
    ] {
        let test = timed_out(name, source, "1\n");
        assert_blames(&test, name, line);
        assert_eq!(test["hint"], Value::Null, "{name}");
    }
}

#[test]
fn a_habit_is_named_where_it_takes_the_time() {
    needs!("g++", "python3");
    let cpp = |body: &str| {
        format!(
            "#include <cstdio>\n#include <iostream>\nusing namespace std;\nint main() {{ {body} }}"
        )
    };
    let numbers = "123456789\n".repeat(5000);
    for (name, source, habit) in [
        ("a.cpp", cpp("for (;;) cout << 1 << endl;"), "`endl`"),
        ("a.rs", "fn main() { loop { println!(\"1\") } }".into(), "`println!`"),
        (
            "a.cpp",
            cpp("for (int x;; rewind(stdin)) for (int i = 0; i < 5000; i++) cin >> x;"),
            "sync_with_stdio",
        ),
        (
            "a.py",
            "import sys\nwhile True:\n    sys.stdin.seek(0)\n    for _ in range(5000): input()\n"
                .into(),
            "`input()`",
        ),
    ] {
        assert_mentions(&timed_out(name, &source, &numbers)["hint"], habit);
    }
}

#[test]
fn a_run_that_passes_is_profiled_only_when_that_is_asked_for() {
    needs!("python3");
    let source = "import time\nlimit = float(input())\nwhile time.process_time() < limit:\n    sum(range(99999))\nprint(1)\n";
    let folder = Folder::with(&[
        ("a.py", source),
        ("1.in", "0.4"),
        ("1.out", "1"),
        ("2.in", "0"),
        ("2.out", "1"),
    ]);
    assert_eq!(folder.expect("run a.py --time-limit 5s", "AC")["profile"], Value::Null);
    assert_blames(
        &folder.expect("run a.py --time-limit 5s --profile --html page.html", "AC"),
        "a.py",
        4,
    );
    assert!(folder.read("page.html").contains("a.py:4  sum(range(99999))"));
    folder.judge("run a.py --profile --test 2").exits(0).says("too fast to measure");
}

#[test]
fn pypy_and_cargo_programs_are_sampled_too() {
    needs!("pypy3", "cargo");
    let python = "a = list(range(99999))\ndef slow():\n    while True: a.reverse()\nslow()\n";
    let folder = Folder::with(&[
        ("a.py", python),
        ("Cargo.toml", "[package]\nname = 'slow'\nedition = '2021'\n[workspace]"),
        (
            "src/main.rs",
            "fn main() { loop {\n std::hint::black_box(format!(\"{:.500}\", 1e300));\n} }",
        ),
        ("1.in", "1"),
        ("1.out", "1"),
    ]);
    assert_blames(&folder.expect("run a.py --lang pypy --time-limit 400ms", "TLE"), "a.py", 3);
    assert_blames(&folder.expect("run cargo:slow --time-limit 400ms", "TLE"), "src/main.rs", 2);
}
