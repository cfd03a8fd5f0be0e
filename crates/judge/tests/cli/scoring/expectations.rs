//! `[expect]` with a score or with subtasks, and how the grids show them.

use crate::needs;
use crate::support::Folder;

/// It fails on the inputs in `wrong`, and crashes on those in `crash`.
fn failing(wrong: &str, crash: &str) -> String {
    format!("n = input()\nassert n not in '{crash}'\nprint(0 if n in '{wrong}' else n)")
}

/// The sample 9 is in no subtask. `large` holds `small`, and `other` depends on it.
fn problem() -> Folder {
    let folder = Folder::with(&[("right.py", "print(input())")]);
    for (name, number) in [("sample/1", 9), ("s/1", 1), ("l/1", 2), ("o/1", 3)] {
        for extension in ["in", "ans"] {
            folder.write(&format!("tests/{name}.{extension}"), format!("{number}\n"));
        }
    }
    folder
}

fn expect(folder: &Folder, expectation: &str, source: &str) {
    let manifest = format!(
        "time_limit = 10\nsolution = 'right.py'\n[expect]\n'a.py' = {expectation}
        [[subtask]]\nname = 'small'\npoints = 20\ntests = ['s']
        [[subtask]]\nname = 'large'\npoints = 50\ntests = ['s', 'l']
        [[subtask]]\nname = 'other'\npoints = 30\ntests = ['o']\ndepends = ['small']"
    );
    folder.write("problem.toml", manifest).write("a.py", source);
}

#[test]
fn a_score_or_a_subtasks_verdict_is_held_to() {
    needs!("python3");
    let folder = problem();
    let small_only = "{ subtasks = { small = 'AC', large = 'WA' } }";
    for (expectation, wrong, crash, complaint) in [
        ("{ score = 50 }", "2", "", ""),
        ("{ score = 50 }", "9", "", "should get score 50, but scored 100 instead of 50"),
        ("{ score = 50 }", "23", "", "scored 20 instead of 50"),
        ("{ score = [20, 50] }", "23", "", ""),
        ("{ score = 50, verdict = 'RE' }", "2", "", "got WA on l/1"),
        (small_only, "2", "", ""),
        (small_only, "9", "", "passed every test in subtask large"),
        (small_only, "12", "", "got WA on s/1 in subtask small"),
        (small_only, "", "2", "got RE on l/1 in subtask large"),
        ("{ subtasks = { small = 'WA', large = 'RE' } }", "1", "2", ""),
        ("{ subtasks = { large = 'RE' } }", "1", "2", "got WA on s/1"),
        ("{ subtasks = { other = 'WA' } }", "1", "", ""),
        ("{ subtasks = { other = 'AC' } }", "1", "", "got WA on s/1 in subtask other"),
    ] {
        expect(&folder, expectation, &failing(wrong, crash));
        folder.judge("verify").exits(if complaint.is_empty() { 0 } else { 1 }).says(complaint);
    }
}

#[test]
fn a_score_is_out_of_100_where_there_are_no_subtasks() {
    needs!("python3");
    let folder = problem();
    folder.write("a.py", failing("2", ""));
    for (score, exit) in [("66.6667", 0), ("75", 1)] {
        let manifest = format!("solution = 'right.py'\nexpect.'a.py' = {{ score = {score} }}");
        folder.write("problem.toml", manifest).judge("verify --time-limit 10s").exits(exit);
    }
}

#[test]
fn the_grids_label_each_subtask() {
    needs!("python3");
    let folder = problem();
    expect(&folder, "{ score = 50 }", &failing("2", ""));
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let verified = squeezed(&folder.judge("verify --html v.html").exits(0).stdout);
    assert!(verified.contains("sample small (20) large (50) other (30)"), "{verified}");
    assert!(verified.contains(". 20 . 0 W. 30 ."), "{verified}");
    assert!(folder.read("v.html").contains("<small class=\"WA\">large <b>0 / 50</b></small>"));
    let class = squeezed(&folder.judge("run a.py right.py").stdout);
    assert!(class.contains("small (20) large (50) other (30) a.py AC 20 WA 0 AC 30"), "{class}");
}
