//! `judge debug`, and the record of failed tests that it shares with `--last-failed`.

use super::terminal::Terminal;
use crate::needs;
use crate::support::{Folder, each_test};

const C: &str = "#include <stdio.h>\nint down(int n) { char room[1000] = {1}; return n ? down(n - 1) + room[0] : 0; }\n\
    int main(void) {\n  int a, b;\n  if (scanf(\"%d %d\", &a, &b) != 2) return 1;\n  int deep = down(50000);\n  \
    printf(\"%d\\n\", a + deep - 50000);\n}\n";
const PYTHON: &str = "a, b = map(int, input().split())\nprint(a)\n";

/// Only the test `two` tells `a` from `a + b`.
fn folder(name: &str, source: &str) -> Folder {
    Folder::with(&[
        (name, source),
        ("one.in", "5 0\n"),
        ("one.out", "5\n"),
        ("two.in", "4000 321\n"),
        ("two.out", "4321\n"),
    ])
}

#[test]
fn gdb_opens_on_the_failing_test_with_the_stack_of_a_judged_run() {
    needs!("gcc", "gdb", "script");
    let folder = folder("a b.c", C);
    let mut terminal = Terminal::open(&folder, "debug 'a b.c' -- -nx -ex 'break 7'");
    terminal.shows("debugging on test two").shows("(gdb) ").gets("continue\n").shows("(gdb) ");
    terminal.gets("print a + b + deep\n").shows("54321").gets("kill\ny\nquit\n").exits(0);
}

#[test]
fn pdb_reads_the_terminal_while_the_program_reads_the_test() {
    needs!("python3", "script");
    let folder = folder("a.py", PYTHON);
    let mut terminal = Terminal::open(&folder, "debug a.py");
    terminal.shows("a.py(1)").shows("(Pdb) ").gets("next\n").shows("(Pdb) ");
    terminal.gets("p a + b\n").shows("4321").gets("quit\n").exits(0);
}

#[test]
fn jdb_stops_in_main() {
    needs!("javac", "jdb", "script");
    let source = "public class Main {\n public static void main(String[] words) {\n  \
        int a = new java.util.Scanner(System.in).nextInt();\n  System.out.println(a);\n }\n}\n";
    let folder = folder("Main.java", source);
    let mut terminal = Terminal::open(&folder, "debug Main.java --test two");
    terminal.shows("line=3").shows("main[1] ").gets("next\n").shows("line=4").shows("main[1] ");
    terminal.gets("print a\n").shows("a = 4000").gets("exit\n").exits(0);
}

#[test]
fn json_tells_an_editor_how_to_start_it() {
    needs!("python3");
    let folder = folder("a.py", PYTHON);
    folder.write("problem.toml", "[files]\ninput = 'SUM.IN'\n");
    let debug = &folder.json("debug a.py --test one")["debug"];
    assert_eq!((&debug["test"], &debug["reads_stdin"]), (&"one".into(), &false.into()));
    assert!(
        std::path::Path::new(debug["args"][0].as_str().unwrap()).ends_with(folder.path("a.py"))
    );
    let input = std::path::Path::new(debug["cwd"].as_str().unwrap()).join("SUM.IN");
    assert_eq!(std::fs::read_to_string(input).unwrap(), "5 0\n");
}

#[test]
fn a_test_stays_among_the_last_failed_until_it_passes() {
    needs!("python3");
    let folder = folder("a.py", PYTHON);
    folder.judge("run a.py").exits(1);
    folder.judge("run a.py --test one").exits(0);
    assert_eq!(each_test(&folder.json("run a.py --last-failed"), "name"), ["two"]);
    folder.write("a.py", PYTHON.replace("print(a)", "print(a + b)"));
    folder
        .judge("run a.py --last-failed")
        .exits(0)
        .says("1/1 passed")
        .says("1 other test was not run");
    folder
        .judge("run a.py --last-failed")
        .exits(0)
        .says("no test failed last time")
        .says("2/2 passed");
    folder.judge("debug a.py").exits(2).says("a.py passes all tests");
}
