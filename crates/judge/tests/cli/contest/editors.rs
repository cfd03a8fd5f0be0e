//! Places that editors jump to.

use std::path::Path;

use super::assert_starts_line;
use crate::needs;
use crate::support::{Folder, JUDGE, Ran, workspace};

const BROKEN: [(&str, &str, &str); 6] = [
    ("a.cpp", "int main() {\n  x;\n}\n", "2:3"),
    ("a.rs", "fn main() {\n  x;\n}\n", "2:3"),
    ("a.java", "class A {\n  int y = x;\n}\n", "2:11"),
    ("a.py", "if True:\n  x = )\n", "2:7"),
    ("a.js", "\n  x = )\n", "2:7"),
    ("a.go", "package main\nfunc main() { x() }\n", "2:15"),
];

#[test]
fn a_compile_error_starts_a_line_with_its_place() {
    needs!("g++", "javac", "python3", "node", "go");
    let folder = Folder::sum(&[]);
    for (name, source, place) in BROKEN {
        let ran = folder.write(name, source).judge(&format!("run {name}"));
        assert_starts_line(&ran, &format!("{name}:{place}: "));
    }
}

#[test]
fn the_documented_lines_take_vim_to_an_error_and_to_a_crash() {
    needs!("vim", "g++", "python3");
    let manual = std::fs::read_to_string(workspace().join("docs/contest.md")).unwrap();
    let settings = manual.split("```vim\n").nth(1).unwrap().split("```").next().unwrap();
    let crash = "int main() {\n  int* p = 0;\n  return *(volatile int*)p;\n}\n";
    let folder = Folder::sum(&[("vimrc", settings)]);
    let path = format!(
        "{}:{}",
        Path::new(JUDGE).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    for (name, source, line) in
        [("a b.cpp", BROKEN[0].1, "2"), ("a.cpp", crash, "3"), ("a.py", "x = 1\n\nx / 0\n", "3")]
    {
        folder.write(name, source);
        let script =
            "-c 'silent make' -c 'call writefile([expand(\"%\"), line(\".\")], \"where\")' -c qa!";
        let mut vim = folder
            .command_of(Path::new("vim"), &format!("-N -u vimrc -i NONE -es {script} '{name}'"));
        Ran::of(vim.env("PATH", &path));
        assert_eq!(folder.read("where"), format!("{name}\n{line}\n"));
    }
}
