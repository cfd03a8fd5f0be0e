//! A counterexample is legal, also where the statement was not understood.

use serde_json::Value;

use super::{SPIN, input_of, program};
use crate::needs;
use crate::support::Folder;

const ARRAY: &str = "format = \"N\\nA[N]\"\nconstraints = ['1 <= N <= 40', '1 <= A <= 50']";
const UNREAD: &str = "unread = ['No two of the lamps are the same.']";
const RUNS: &str = "--against right.c --seed 1 --runs 400";
/// These count the values, and the different ones.
const ALL: &str = "int c = n;";
const DIFFERENT: &str = "int c = 0, s[99] = {0}; for (int i = 0; i < n; i++) c += !s[a[i]]++;";

fn counting(keys: &str, right: &str, wrong: &str) -> Folder {
    let source = |body: &str| program(&format!("{body} printf(\"%d\\n\", c);"));
    Folder::with(&[
        ("problem.toml", &format!("[input]\n{ARRAY}\n{keys}")),
        ("tests/sample/1.in", "5\n9 30 2 41 8\n"),
        ("tests/sample/1.ans", "5\n"),
        ("right.c", &source(right)),
        ("a.c", &source(wrong)),
    ])
}

fn failure(folder: &Folder, flags: &str) -> Value {
    folder.json(&format!("stress a.c {flags}"))["stress"]["failure"].clone()
}

#[test]
fn a_failure_inside_the_samples_properties_comes_before_one_outside() {
    needs!("gcc");
    let wrong = format!("{DIFFERENT} if (n >= 7) c++;");
    let found = failure(&counting(UNREAD, ALL, &wrong), RUNS);
    let input = input_of(&found);
    let values: std::collections::BTreeSet<_> = input.split_whitespace().skip(1).collect();
    assert_eq!((values.len(), &found["doubts"]), (7, &Value::Null), "{found:#}");
    let command = format!("stress a.c {RUNS}");
    counting(UNREAD, ALL, &wrong).judge(&command).exits(1).says("if that input is legal");
    counting("", ALL, &wrong).judge(&command).exits(1).omits("if that input is legal");
}

#[test]
fn a_failure_that_needs_a_repeat_is_a_question_that_where_answers() {
    needs!("gcc");
    let folder = counting(UNREAD, ALL, DIFFERENT);
    let ran = folder.judge(&format!("stress a.c {RUNS}"));
    ran.exits(1).says("only on an input that may be illegal · 400 tried").says("│ 1 1");
    let flag = if cfg!(windows) { "--where \"distinct(A)\"" } else { "--where 'distinct(A)'" };
    ran.says("The samples never repeat a value of A.").says(flag);
    assert!(!folder.path("tests/stress").exists());
    let found = failure(&folder, RUNS);
    let replay = found["replay"].as_str().unwrap().trim_start_matches("judge ");
    assert_eq!(folder.json(replay)["stress"]["failure"]["doubts"], found["doubts"]);
    folder.judge(&format!("stress a.c {RUNS} --where 'distinct(A)'")).exits(0);
}

#[test]
fn where_confirms_a_guess_that_it_repeats() {
    needs!("gcc");
    let folder = counting("guessed = ['distinct(A)']", ALL, DIFFERENT);
    folder
        .write("problem.toml", folder.read("problem.toml").replace("50']", "50', 'distinct(A)']"));
    folder.judge(&format!("stress a.c {RUNS}")).exits(1).says("may be illegal");
    folder.judge(&format!("stress a.c {RUNS} --where 'distinct(A)'")).exits(0);
}

#[test]
fn what_the_samples_keep_by_chance_casts_no_doubt_on_a_timeout() {
    needs!("gcc");
    let slow = format!("{DIFFERENT} if (c < n) {{ {SPIN} }}");
    let flags = "--seed 1 --runs 400 --no-shrink --time-limit 200ms";
    let found = failure(&counting("unread = ['The lamps are old.']", ALL, &slow), flags);
    assert!(found["verdict"] == "TLE" && found["doubts"].is_null(), "{found:#}");
}

#[test]
fn a_doubted_input_is_not_the_one_with_the_most_memory() {
    needs!("gcc");
    let greedy = "if (c < n) { static volatile char m[1 << 26]; for (int i = 0; i < 1 << 26; i += 999) m[i] = 1; }";
    let folder = counting(UNREAD, ALL, &format!("{DIFFERENT} {greedy}"));
    let stress =
        &folder.json("stress a.c --against right.c --seed 1 --runs 60 --no-shrink")["stress"];
    assert_eq!(stress["failure"]["may_be_illegal"], true, "{stress:#}");
    assert!(stress["most_memory"]["memory_kib"].as_u64().unwrap() < 1 << 15, "{stress:#}");
}

#[test]
fn nothing_is_held_back_where_the_description_is_complete() {
    needs!("gcc");
    let found = failure(&counting("", ALL, DIFFERENT), RUNS);
    assert!(found["doubts"].is_null() && found["saved_as"].is_string(), "{found:#}");
}

#[test]
fn a_pass_that_gave_up_no_property_says_so() {
    needs!("gcc");
    let folder = counting(UNREAD, ALL, ALL);
    folder
        .judge("stress a.c --against right.c --seed 1 --runs 4")
        .exits(0)
        .says("nearly all kept `distinct(A)`");
    folder.judge(&format!("stress a.c {RUNS}")).exits(0).omits("nearly all");
}

#[cfg(unix)]
#[test]
fn an_oracle_that_misbehaves_casts_doubt_on_the_input() {
    needs!("gcc");
    for (fault, sign) in [
        ("if (n == 2) c = -1;", "right.c answers -1, as no sample does"),
        ("if (n == 2) c = 7 + scanf(\"%d\", &n);", "right.c reads past the end of this input"),
        (
            "if (n == 2) { c = 7;\n#ifdef __SANITIZE_ADDRESS__\nc = 8;\n#endif\n}",
            "right.c answers otherwise in its debug build",
        ),
        (
            "int t[3] = {0}; if (n == 2) { volatile int v = t[n + 1]; c = 7; }",
            "right.c has undefined behaviour on line 7",
        ),
    ] {
        let folder = counting(UNREAD, &format!("{ALL} {fault}"), ALL);
        // The user's own constraint keeps the programs' texts from settling the layout.
        folder.write("problem.toml", folder.read("problem.toml").replace("<= 40", "<= 30"));
        folder.judge(&format!("stress a.c {RUNS}")).exits(1).says("may be illegal").says(sign);
    }
}

#[cfg(unix)]
#[test]
fn a_failure_that_the_oracle_shares_is_only_a_warning() {
    needs!("gcc");
    let overflow = "int t[3] = {0}; if (n == 2) { volatile int v = t[n + 1]; }";
    let crash = "if (n == 2) abort();";
    for (fault, sign) in
        [(crash, "right.c crashes on this input too"), (overflow, "undefined behaviour")]
    {
        let folder = counting(UNREAD, &format!("{ALL} {fault}"), &format!("{ALL} {crash}"));
        let ran = folder.judge(&format!("stress a.c {RUNS}"));
        ran.exits(0).says("but it fails on an input that may be illegal");
        ran.says("the solution gets RE on an input that is probably illegal").says(sign);
    }
}

#[test]
fn the_oracles_reads_correct_a_layout_that_one_sample_lets_through() {
    needs!("python3");
    let statement = "# Sums\n\n## Input\n\nВсё как обычно: t (1 ≤ t ≤ 5), n (1 ≤ n ≤ 30), a_i (0 ≤ a_i ≤ 99).\n\n\
                     ## Output\n\nPrint the sums.\n\n```input1\n1\n3\n4 4 6\n```\n\n```output1\n14\n```\n";
    let source = |sum: &str| {
        format!(
            "t = int(input())\nfor _ in range(t):\n input()\n a = list(map(int, input().split()))\n print({sum})\n"
        )
    };
    let folder = Folder::with(&[
        ("s.md", statement),
        ("right.py", &source("sum(a)")),
        ("a.py", &source("sum(a) + _")),
    ]);
    folder.judge("new p --statement s.md").exits(0);
    let before = folder.read("p/problem.toml");
    let ran = folder.judge("stress p a.py --against right.py --seed 1 --runs 200");
    ran.exits(1).says("repeat t {").says("1 <= n <= 30").says("so it is used");
    ran.omits("only on an input");
    assert_eq!(folder.read("p/problem.toml"), before);
    folder.write("p/problem.toml", before.replace("<= 30", "<= 20"));
    folder
        .judge("stress p a.py --against right.py --seed 1 --runs 20")
        .says("the edited [input] is used");
}

#[test]
fn an_oracle_that_prints_nothing_does_not_end_the_search() {
    needs!("gcc");
    let right = format!("{ALL} if (n < 3) return 0;");
    let found = failure(&counting(UNREAD, &right, "int c = n + (n > 8);"), RUNS);
    assert!(input_of(&found).starts_with("9\n") && found["doubts"].is_null(), "{found:#}");
    let found = failure(&counting(UNREAD, &right, ALL), RUNS);
    assert!(found["doubts"][0].as_str().unwrap().contains("right.c prints nothing"), "{found:#}");
}

#[test]
fn where_takes_the_place_of_a_guessed_limit() {
    needs!("gcc");
    let folder = counting("guessed = ['1 <= N <= 40']", ALL, "int c = n + (n > 60);");
    folder.judge(&format!("stress a.c {RUNS}")).exits(0);
    let found = failure(&folder, &format!("{RUNS} --where 'N <= 900'"));
    assert!(input_of(&found).starts_with("61\n"), "{found:#}");
    folder.judge(&format!("stress a.c {RUNS} --where '99 <= N <= 900'")).omits("breaks [input]");
    folder
        .judge(&format!("stress a.c {RUNS} --where 'N >= 99'"))
        .exits(2)
        .says("`1 <= N <= 40` is a guess");
}

#[test]
fn an_interactive_problem_is_described_by_its_hacks_and_needs_an_interactor() {
    needs!("gcc");
    let statement = "This is an interactive problem.\n\n## Input\n\nThe first line contains $k$ ($1 \\le k \\le 9$).\n\n\
        **Hacks**\n\nTo hack, use the following format.\n\n\
        The first line should contain an integer $n$ ($2 \\le n \\le 500$).\n\n\
        The second line should contain $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le n$).\n";
    let folder = Folder::with(&[("s.md", statement), ("a.c", &program(""))]);
    folder.judge("new p --statement s.md").exits(0);
    let manifest = folder.read("p/problem.toml");
    assert!(manifest.contains("n\na[n]\n") && manifest.contains("\"1 <= a <= n\""), "{manifest}");
    folder.judge("stress p a.c").exits(2).says("there is no interactor");
}

#[test]
fn a_crash_that_small_inputs_share_with_the_oracle_is_not_proven_by_one_that_it_cannot_finish() {
    needs!("gcc");
    let crash = "int c = n; if (n != 5 && a[0] > 25) return 1;";
    let folder = counting(UNREAD, &format!("if (n > 20) {{ {SPIN} }} {crash}"), crash);
    let command = "stress a.c --against right.c --seed 1 --runs 60 --time-limit 100ms";
    folder.judge(command).exits(0).says("probably illegal");
}

#[test]
fn of_two_failures_the_one_more_like_the_samples_is_shown() {
    needs!("gcc");
    // Three values are too few to show that the sample's are distinct on purpose.
    let wrong = format!("{DIFFERENT} if (n >= 5) c++;");
    let folder = counting("unread = ['The lamps are old.']", ALL, &wrong);
    folder.write("tests/sample/1.in", "3\n9 30 2\n");
    folder.write("tests/sample/1.ans", "3\n");
    let found = failure(&folder, RUNS);
    let input = input_of(&found);
    let values: std::collections::BTreeSet<_> = input.split_whitespace().skip(1).collect();
    assert_eq!((values.len(), &found["doubts"]), (5, &Value::Null), "{found:#}");
    // Where only a repeat fails, it is shown, and with no doubt.
    folder.write("a.c", program(&format!("{DIFFERENT} printf(\"%d\\n\", c);")));
    let found = failure(&folder, RUNS);
    assert!(found["verdict"] == "WA" && found["doubts"].is_null(), "{found:#}");
    // With only a limit guessed, nothing speaks of a promise, and the shortest input is shown.
    let folder = counting("guessed = ['1 <= A <= 50']", ALL, DIFFERENT);
    folder.write("tests/sample/1.in", "3\n9 30 2\n");
    folder.write("tests/sample/1.ans", "3\n");
    assert_eq!(failure(&folder, RUNS)["tokens"], 3);
}

#[test]
fn a_broken_promise_that_the_oracle_has_no_answer_for_is_no_failure() {
    needs!("gcc");
    let folder = counting(UNREAD, &format!("{DIFFERENT} if (c < n) c = -1;"), ALL);
    let ran = folder.judge(&format!("stress a.c {RUNS}"));
    ran.exits(0).says("probably illegal, so that does not count").says("answers -1");
    ran.omits("too slow");
}
