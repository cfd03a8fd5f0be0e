//! With several right answers and no checker, an output must still have the form of an answer.

use super::{SPLIT, pasted, splitter};
use crate::needs;
use crate::support::{Folder, assert_mentions};

const WORDS: &str = "Otherwise print YES, and then print two integers a and b (1 ≤ a < b ≤ n).";

fn splitting() -> Folder {
    let statement =
        SPLIT.replace("Otherwise print YES, and the two integers on the next line.", WORDS);
    pasted(&statement, "")
}

fn listing(keys: &str) -> Folder {
    let manifest = format!("[input]\nformat = 'n'\n\n[check]\nseveral_answers = true\n{keys}\n");
    Folder::with(&[("problem.toml", &manifest), ("1.in", "4\n"), ("1.ans", "2\n1 3\n")])
}

#[test]
fn a_pasted_statement_gives_the_form_that_run_and_stress_hold_an_output_to() {
    needs!("python3");
    let folder = splitting();
    assert!(folder.read("p/problem.toml").contains("\"1 <= a < b <= n\""));
    folder.write("right.py", splitter(3, "1, n - 1")).write("turned.py", splitter(3, "n - 1, 1"));
    folder.expect("run p right.py", "UNCHECKED");
    let said = "case 2 of 3: the output has the wrong form: a = 4 and b = 1 break";
    assert_mentions(&folder.expect("run p turned.py", "WA")["message"], said);
    folder.write("halves.py", splitter(3, "n // 2 - (n == 8), (n + 1) // 2 + (n == 8)"));
    let found = folder.judge("stress p halves.py --against right.py --runs 200 --seed 1");
    found.exits(1).says("a = 2 and b = 2 break").says("│ 1\n    │ 4\n");
}

#[test]
fn only_a_sure_departure_from_the_form_is_wrong() {
    needs!("python3");
    let folder = listing("output = 'k; p[k]'\noutput_constraints = ['1 <= p <= n', 'distinct(p)']");
    for (printed, fault) in [
        ("3 4\\n\\n2  1 ", None),
        ("2\\n01 +3", None),
        ("2\\n1.0 3", None),
        ("2\\n01 5", Some("p[2] = 5")),
        ("-1", Some("expected an answer such as 2, got -1")),
        ("2\\n1", Some("it ends before a value of p (k = 2)")),
        ("49999999\\n1", Some("it ends before a value of p")),
        ("1\\n1 2", Some("it should have ended, but goes on with 2")),
        ("2\\n1 5", Some("p[2] = 5 and n = 4 break")),
        ("2\\n2 2", Some("distinct(p)")),
        ("2\\n1 x", Some("p = \"x\"")),
        ("-3", Some("k = -3 gives a negative count")),
    ] {
        folder.write("a.py", format!("print('{printed}')"));
        let result = folder.expect("run a.py", if fault.is_some() { "WA" } else { "UNCHECKED" });
        assert_mentions(&result["message"], fault.unwrap_or("may be right too"));
    }
}

#[test]
fn a_form_that_the_answer_lacks_blames_nobody() {
    needs!("python3");
    let folder = listing("output = 'k; p[k]'\noutput_constraints = ['p <= 2']");
    let result = folder.write("a.py", "print(1, 4)").expect("run a.py", "UNCHECKED");
    assert_mentions(&result["message"], "since the answer breaks it: p[2] = 3 breaks `p <= 2`");
}

#[test]
fn with_a_form_the_line_ends_decide_nothing() {
    needs!("python3");
    let input = "[input]\nformat = 't; repeat t { n }'\n";
    let manifest = format!("{input}[check]\nseveral_answers = true\noutput = 'a[n]'\n");
    let folder = Folder::with(&[
        ("problem.toml", &manifest),
        ("1.in", "3\n2\n1\n2\n"),
        ("1.ans", "5 -5\n-1\n1 2\n"),
    ]);
    for (printed, verdict) in [
        ("3 4 -1 2 1", "UNCHECKED"),
        ("-1\\n1\\n-1\\n-1\\n3", "UNCHECKED"),
        ("3 4 7 2 1", "WA"),
        ("3 4 5\\n-1\\n2 1", "WA"),
    ] {
        folder.write("a.py", format!("print('{printed}')")).expect("run a.py", verdict);
    }
}

#[test]
fn a_string_of_length_0_needs_no_token() {
    needs!("python3");
    let folder = listing("output = 'k; s'\noutput_constraints = ['s in [LR]', 'len(s) == k']");
    folder.write("1.ans", "2\nLR\n").write("a.py", "print(0)").expect("run a.py", "UNCHECKED");
    folder.write("a.py", "print(1)").expect("run a.py", "WA");
}

#[test]
fn a_mistake_in_the_form_is_shown_at_its_place() {
    for (keys, said) in [
        ("output = 'k; p[k]'\noutput_constraints = ['p <= m']", "problem.toml:7"),
        ("output = 'p[]'", "token by token"),
        ("output_constraints = ['p <= n']", "but no output"),
    ] {
        listing(keys).write("a.py", "").judge("run a.py").exits(2).says(said);
    }
}
