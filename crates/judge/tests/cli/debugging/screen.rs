//! What a run looks like in a terminal.

use super::terminal::Terminal;
use crate::needs;
use crate::support::Folder;

#[test]
fn no_line_is_wider_than_the_terminal_and_one_wrong_number_has_no_diff() {
    needs!("python3", "script");
    let name = "a-test-with-a-rather-long-name";
    let folder = Folder::with(&[
        ("a.py", "print(123456)"),
        (&format!("{name}.in"), "1"),
        (&format!("{name}.out"), "2"),
    ]);
    let mut terminal = Terminal::open(&folder, "run a.py 2>/dev/null");
    terminal.exits(1);
    let text = terminal.text();
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert!(text.contains("expected 2, got 123456") && !text.contains("diff"), "{text}");
    assert!(text.lines().last().unwrap().starts_with("    "), "{text}");
}

#[test]
fn watching_clears_the_old_result_and_ends_at_q() {
    needs!("python3", "script");
    let folder = Folder::with(&[("a.py", "print(1)"), ("1.in", "1"), ("1.out", "2")]);
    let mut terminal = Terminal::open(&folder, "run a.py --watch");
    terminal.shows("wrong answer").shows("q or Ctrl-C stops");
    folder.write("a.py", "print(2)");
    terminal.shows("\x1b[2J").shows("accepted").shows("stops").gets("q").exits(0);
}

#[test]
fn a_test_goes_by_the_start_of_its_name_and_verbose_shows_all_of_stderr() {
    needs!("python3");
    let folder = Folder::with(&[(
        "a.py",
        "import sys\nfor i in range(40): print('note', i, file=sys.stderr)\n",
    )]);
    for name in ["stress/c97fb75186b6", "stress/0c97", "30"] {
        folder.write(&format!("tests/{name}.in"), "1").write(&format!("tests/{name}.out"), "2");
    }
    folder.judge("run a.py --test c97").exits(1).says("0/1 passed").says("c97fb").omits("note 0\n");
    folder.judge("run a.py --test c97 -v").says("note 0\n").says("note 39\n");
    folder.judge("run a.py --test 3").exits(2).says("matches no test");
}
