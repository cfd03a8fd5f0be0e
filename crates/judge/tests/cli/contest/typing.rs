//! `run --input` and `add`.

use std::path::Path;

use super::{SUM_PY, piping};
use crate::needs;
use crate::support::{Folder, JUDGE, Ran, each_test};

const TALKER: &str = "import sys\nprint('seen', file=sys.stderr)\nn = int(input())\nfor i in range(n): print(i * i)\n";

#[test]
fn an_input_needs_no_problem_and_shows_all_that_was_printed() {
    needs!("python3");
    let folder = Folder::with(&[("a.py", TALKER), ("big.txt", "\u{feff}300\r\n")]);
    piping(&folder, "run a.py --input -", "3")
        .exits(0)
        .says("\n0\n1\n4\n")
        .says("seen")
        .says("MiB");
    let report = folder.json("run a.py --input big.txt");
    let test = &report["runs"][0]["tests"][0];
    assert_eq!(test["output"].as_str().unwrap().lines().last(), Some("89401"));
    assert_eq!((&report["ok"], &test["stderr"]), (&true.into(), &"seen\n".into()));
    piping(&folder, "run a.py --input -", "x")
        .exits(1)
        .says("RE")
        .says("a.py:3:1: error: ValueError");
    folder.judge("run a.py --input absent.txt").exits(2).says("absent.txt");
    assert_eq!(std::fs::read_dir(&folder.root).unwrap().count(), 2);
}

#[test]
fn an_input_runs_under_the_problems_files_and_limits() {
    needs!("python3");
    let copy = "open('o', 'w').write(open('i').read() + '\\x1b[2J')";
    let manifest = "time_limit = '3s'\n[files]\ninput = 'i'\noutput = 'o'\n";
    let folder = Folder::with(&[("p/a.py", copy), ("p/problem.toml", manifest)]);
    piping(&folder, "run p/a.py --input -", "abc\n").exits(0).says("abc\n\\x1b[2J").says("of 3 s");
}

#[test]
fn a_test_with_no_answer_shows_its_output_and_verbose_shows_stderr() {
    needs!("python3");
    let folder = Folder::with(&[("a.py", TALKER), ("1.in", "1\n"), ("1.ans", "0\n")]);
    folder.judge("run a.py").exits(0).omits("seen");
    folder.judge("run a.py -v").exits(0).says("seen");
    folder.write("2.in", "8\n").judge("run a.py").says("UNCHECKED on 2").says("│ 49");
}

#[test]
fn added_tests_take_their_answer_from_a_file_the_brute_force_or_nowhere() {
    needs!("python3");
    let folder = Folder::sum(&[("a.py", SUM_PY), ("answer.txt", "9")]);
    piping(&folder, "add --answer answer.txt", "4\u{a0}5").exits(0).says("added/1.in");
    assert_eq!([folder.read("added/1.in"), folder.read("added/1.ans")], ["4 5\n", "9\n"]);
    piping(&folder, "add", "6 6\n").exits(0).says("no answer");
    piping(&folder, "add --against a.py", "6 6\r\n").exits(0).says("the answer to added/2.in");
    piping(&folder, "add", "1 2").exits(2).says("the test 1 has this input");
    piping(&folder, "add", "\n").exits(2).says("empty");
    piping(&folder, "add --answer -", "7 7").exits(2).says("both");
    folder.write(
        "problem.toml",
        "brute = 'a.py'\n[input]\nformat = 'a b'\nconstraints = ['0 <= a, b <= 9']\n",
    );
    piping(&folder, "add", "10 1").exits(0).says("not a valid input");
    assert_eq!(folder.read("added/3.ans"), "11\n");
    assert_eq!(each_test(&folder.json("run a.py"), "verdict"), ["AC"; 4]);
}

#[test]
fn what_was_typed_is_kept_when_the_brute_force_fails() {
    needs!("python3");
    let folder = Folder::sum(&[("bad.py", "exit(3)")]);
    piping(&folder, "add --against bad.py", "8 8").exits(3).says("bad.py fails 1: RE");
    assert_eq!(folder.read("added/1.in"), "8 8\n");
    assert!(!folder.path("added/1.ans").exists());
}

#[test]
fn a_terminal_is_asked_for_the_input_and_then_the_answer() {
    needs!("script");
    let folder = Folder::sum(&[]);
    let keys = folder.root.with_file_name("keys");
    std::fs::write(&keys, "2 2\n\x044\n\x04").unwrap();
    let mut command =
        folder.command_of(Path::new("script"), &format!("-qec '{JUDGE} add' /dev/null"));
    Ran::of(command.stdin(std::fs::File::open(keys).unwrap())).exits(0).says("paste the answer");
    assert_eq!([folder.read("added/1.in"), folder.read("added/1.ans")], ["2 2\n", "4\n"]);
}
