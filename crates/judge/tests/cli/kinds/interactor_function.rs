//! An interactor that is one Python function, and a person in its place.

use std::fs::File;

use crate::needs;
use crate::support::{Folder, Ran, assert_mentions};

const INTERACT: &str = "def interact(case, talk):
    talk.say(case.n)
    for _ in range(8):
        if talk.word() == '!':
            assert talk.int() == case.x, 'the wrong number'
            return
        talk.say('>' if case.x > talk.int(1, case.n) else '<=')
    assert False, 'too many questions'
";
const MANIFEST: &str = "solution = 'right.py'
[check]
interactor = 'i.py'
[input]
format = 't; repeat t { n x }'
constraints = ['1 <= t <= 5', '1 <= x <= n <= 100']
";

fn search(high: &str, middle: &str) -> String {
    format!(
        "for _ in range(int(input())):\n    n = int(input())\n    low, high = 1, {high}\n    while low < high:\n        middle = {middle}\n        print('?', middle, flush=True)\n        if input() == '>':\n            low = middle + 1\n        else:\n            high = middle\n    print('!', low, flush=True)\n"
    )
}

fn guessing() -> Folder {
    Folder::with(&[
        ("problem.toml", MANIFEST),
        ("tests/1.in", "2\n4 3\n50 20\n"),
        ("i.py", INTERACT),
        ("right.py", &search("n", "(low + high) // 2")),
    ])
}

#[test]
fn it_is_called_for_each_case_and_its_asserts_are_verdicts() {
    needs!("python3");
    let folder = guessing();
    folder.expect("run right.py", "AC");
    folder.write("slow.py", search("n", "low")).write("mute.py", "input()");
    let slow = folder.expect("run slow.py", "WA");
    assert_mentions(&slow["message"], "case 2 of 2: too many questions (i.py:8)");
    assert_mentions(&folder.expect("run mute.py", "WA")["message"], "the output ends");
    folder.write("i.py", INTERACT.replace("case.x >", "case.y >")).expect("run right.py", "JE");
}

#[test]
fn the_solutions_input_ends_with_the_last_case() {
    needs!("python3");
    let source = search("n", "(low + high) // 2") + "assert open(0).read() == ''\n";
    guessing().write("a.py", source).expect("run a.py", "AC");
}

#[test]
fn stress_shrinks_a_lost_conversation() {
    needs!("python3");
    let folder = guessing();
    folder.write("a.py", search("max(n - 1, 1)", "(low + high) // 2"));
    let ran = folder.judge("stress a.py --runs 200 --seed 1");
    ran.exits(1).says("the wrong number").says("│ 1\n    │ 2 2\n");
}

#[test]
fn a_passing_conversation_is_shown_on_request() {
    needs!("python3");
    let folder = guessing();
    folder.judge("run right.py").exits(0).omits("? 25");
    for flags in ["-v", "--input tests/1.in"] {
        folder.judge(&format!("run right.py {flags}")).exits(0).says("? 2\n").says("! 20");
    }
}

#[test]
fn a_person_can_play_the_interactor() {
    needs!("python3");
    let folder = guessing();
    folder.write("typed", "1\n2\n>\n");
    let typed = File::open(folder.path("typed")).unwrap();
    let ran = Ran::of(folder.command("run right.py --play").stdin(typed));
    ran.exits(0).says("solution > ? 1").says("solution > ! 2").says("nothing was judged");
}

#[cfg(unix)]
#[test]
fn an_exported_package_holds_the_conversation() {
    needs!("python3");
    let folder = guessing();
    folder.write("statement.md", "# Guess\n").write("slow.py", search("n", "low"));
    folder.judge("export . --format icpc ../package").exits(0);
    folder.expect("run ../package right.py", "AC");
    folder.expect("run ../package slow.py", "WA");
}
