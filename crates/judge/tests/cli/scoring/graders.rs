//! `[grader]`: the problem's own main.

use crate::needs;
use crate::support::{Folder, assert_mentions};

pub const GRADER_CPP: &str = "#include <cstdio>\n#include \"task.h\"\nint main() { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", add(a, b)); }";
pub const TASK_H: &str = "int add(int a, int b);\n";
pub const ADD_CPP: &str = "#include \"task.h\"\nint add(int a, int b) { return a + b; }\n";

fn with_cpp_grader() -> Folder {
    Folder::sum(&[
        (
            "problem.toml",
            "solution = 'elsewhere/a.cpp'\n[grader]\n'C++' = ['g/grader.cpp', 'g/task.h']",
        ),
        ("g/grader.cpp", GRADER_CPP),
        ("g/task.h", TASK_H),
        ("elsewhere/a.cpp", ADD_CPP),
    ])
}

#[test]
fn the_graders_files_beat_the_solutions_own_and_a_change_is_seen() {
    needs!("g++");
    let folder = with_cpp_grader();
    folder
        .write("elsewhere/task.h", "#error an edited copy")
        .write("elsewhere/own.h", "#define OWN 1");
    folder.write(
        "elsewhere/a.cpp",
        format!("#include \"own.h\"\n{}", ADD_CPP.replace("+ b", "+ b * OWN")),
    );
    folder.expect("run", "AC");
    folder.write("elsewhere/own.h", "#define OWN 2").expect("run", "WA");
    folder
        .write("g/grader.cpp", GRADER_CPP.replace("add(a, b)", "add(a, b) - b"))
        .expect("run", "AC");
}

#[test]
fn errors_name_the_users_files_and_what_the_grader_needs() {
    needs!("g++");
    let folder = with_cpp_grader();
    for (source, words) in [
        ("\nint add(int a, int b) { return c; }", "\nb.cpp:2:"),
        (
            "int add(int, int) { return 3; } int main() {}",
            "b.cpp:1:1: error: grader.cpp has the main",
        ),
        ("int sum(int, int) { return 3; }", "define each function that grader.cpp calls"),
    ] {
        folder.write("b.cpp", source).judge("run b.cpp").exits(1).says(words).omits("packages/");
    }
    folder.write(
        "b.cpp",
        "int add(int a, int b) {\n  volatile int zero = 0;\n  return (a + b) % zero;\n}",
    );
    let cause = &folder.expect("run b.cpp", "RE")["cause"];
    #[cfg(unix)]
    assert_eq!((&cause["file"], &cause["line"]), (&"b.cpp".into(), &3.into()), "{cause}");
}

#[test]
fn a_language_with_no_grader_needs_a_main_of_its_own() {
    needs!("g++", "python3");
    let folder = with_cpp_grader();
    folder.write("f.py", "def add(a, b):\n    return a + b\n");
    folder.judge("run f.py").exits(1).says("has a grader for C++, but none for Python");
    folder.write("class/x/work.py", "print(sum(map(int, input().split())))");
    folder.judge("run . class/x/work.py").exits(0).says("judged as a whole program");
    let mark = &folder.json("grade class")["grade"]["students"][0]["problems"]["work"];
    assert_eq!(mark["verdict"], "CE");
}

#[test]
fn stress_bundle_and_harden_build_with_it() {
    needs!("g++");
    let folder = with_cpp_grader();
    let input = "\n[input]\nformat = 'a b'\nconstraints = ['0 <= a, b <= 9']";
    folder.write("problem.toml", folder.read("problem.toml") + input);
    folder.write("b.cpp", ADD_CPP.replace("a + b", "a | b"));
    folder.judge("stress b.cpp --seed 1 --no-save").exits(1).says("expected 2, got 1");
    folder.judge("bundle b.cpp").exits(0).says("a | b").omits("scanf");
    assert!(folder.json("harden --runs 1")["harden"]["killed"].as_u64() > Some(0));
}

#[test]
fn a_scripts_crash_is_placed_in_its_own_file() {
    needs!("python3");
    let folder = Folder::sum(&[
        ("problem.toml", "grader.python = 'grader.py'"),
        ("grader.py", "import solution\nprint(solution.add(1, 2))"),
        ("a.py", "def add(a, b):\n    return a // 0"),
    ]);
    folder.judge("run a.py").exits(1).says("\na.py:2:").omits("hint");
    folder
        .write("grader.py", "import adder")
        .judge("run a.py")
        .exits(2)
        .says("does not import the solution");
}

/// The solution is right, is wrong once its `+` is a `-`, and does not compile without it.
#[track_caller]
fn works(language: &str, grader: (&str, &str), solution: (&str, &str)) {
    let manifest = format!("time_limit = 10\ngrader.{language} = '{}'", grader.0);
    let folder = Folder::sum(&[("problem.toml", &manifest), grader, solution]);
    let command = format!("run {}", solution.0);
    folder.expect(&command, "AC");
    folder.write(solution.0, solution.1.replace('+', "-")).expect(&command, "WA");
    let run = &folder.write(solution.0, solution.1.replace('+', ")")).json(&command)["runs"][0];
    assert_eq!(run["verdict"], "CE");
    assert_mentions(&run["message"], solution.0);
}

#[test]
fn in_c_and_rust() {
    needs!("gcc");
    works(
        "c",
        (
            "main.c",
            "#include <stdio.h>\nint add(int, int);\nint main() { printf(\"%d\", add(1, 2)); }",
        ),
        ("x/main.c", "int add(int a, int b) { return a + b; }"),
    );
    works(
        "rust",
        ("grader.rs", "mod adder;\nfn main() { print!(\"{}\", adder::add(1, 2)); }"),
        ("x/a.rs", "pub fn add(a: i32, b: i32) -> i32 { a + b }"),
    );
}

#[test]
fn in_python_and_javascript() {
    needs!("python3", "node");
    for module in ["solution", "work"] {
        let grader = format!("import sys\nfrom {module} import add\nprint(add(1, 2))");
        works("python", ("grader.py", &grader), ("x/a.py", "def add(a, b):\n    return a + b\n"));
    }
    works(
        "javascript",
        ("grader.js", "console.log(require('./adder').add(1, 2))"),
        ("x/a.js", "exports.add = (a, b) => a + b;"),
    );
}

#[test]
fn in_java() {
    needs!("javac");
    let grader = "public class grader { public static void main(String[] a) { System.out.println(Adder.add(1, 2)); } }";
    let class = "class Adder { static int add(int a, int b) { return a + b; } public static void main(String[] a) {} }";
    works("java", ("grader.java", grader), ("x/a.java", &format!("public {class}")));
    works("java", ("grader.java", grader), ("x/Main.java", class));
}

#[test]
fn in_go() {
    needs!("go");
    works(
        "go",
        ("g/grader.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(add(1, 2)) }"),
        ("x/a.go", "package main\nfunc add(a, b int) int { return a + b }"),
    );
}
