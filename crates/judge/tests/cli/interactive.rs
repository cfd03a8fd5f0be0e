//! Interactive problems, and programs that misbehave in them.

use crate::needs;
use crate::support::{Folder, assert_mentions, each_test, is_ci};

/// Answers guesses at the number in the input with `<`, `>` or `=`. It exits with OK or NO.
const INTERACTOR: &str = r#"fn main() {
    let args: Vec<_> = std::env::args().collect();
    let secret: i64 = std::fs::read_to_string(&args[1]).unwrap().trim().parse().unwrap();
    let reject = |why: &str| -> ! { eprintln!("{why}"); std::process::exit(NO) };
    let mut lines = std::io::stdin().lines();
    for _ in 0..10 {
        let Some(Ok(line)) = lines.next() else { reject("unexpected end") };
        let Ok(guess) = line.parse::<i64>() else { reject("not a number") };
        println!("{}", if guess < secret { "<" } else if guess > secret { ">" } else { "=" });
        if guess == secret { _ = std::fs::write(&args[2], "found"); std::process::exit(OK) }
    }
    reject("too many guesses")
}"#;

/// Plays well, or misbehaves as MANNER says.
const PLAYER: &str = r#"use std::io::Write;
fn main() {
    let manner = "MANNER";
    let hear = || std::io::stdin().lines().next().expect("the interactor has gone").unwrap();
    match manner {
        "quits" => return,
        "crashes" => std::process::abort(),
        "errs-then-crashes" => { println!("banana"); std::process::abort() }
        "errs-then-waits" => { println!("banana"); hear(); }
        "errs-then-spins" => { println!("banana"); loop { std::hint::spin_loop() } }
        "guesses-then-crashes" => { println!("1"); std::process::abort() }
        "forgets-to-flush" => { let mut out = std::io::BufWriter::new(std::io::stdout()); writeln!(out, "500").unwrap(); hear(); }
        "spins" => loop { std::hint::spin_loop() },
        "floods" => loop { println!("1") },
        _ => {}
    }
    let (mut low, mut high) = (1, 1000);
    loop {
        let guess = (low + high) / 2;
        println!("{guess}");
        match hear().as_str() { "<" => low = guess + 1, ">" => high = guess - 1, _ => break }
    }
    if manner == "wins-then-crashes" { std::process::abort() }
}"#;

fn game(protocol: &str, tests: usize) -> Folder {
    let (ok, no) = if protocol == "icpc" { ("42", "43") } else { ("0", "1") };
    let manifest =
        format!("time_limit = '50ms'\n[check]\ninteractor = 'i.rs'\nprotocol = '{protocol}'");
    let folder = Folder::with(&[
        ("problem.toml", &manifest),
        ("i.rs", &INTERACTOR.replace("OK", ok).replace("NO", no)),
    ]);
    for i in 1..=tests {
        folder.write(&format!("{i}.in"), (i * 7 + 2).to_string());
    }
    folder
}

fn play<'a>(folder: &'a Folder, manner: &str) -> &'a Folder {
    folder.write("a.rs", PLAYER.replace("MANNER", manner))
}

/// A race may show once in a hundred times, and CI has the time for that.
fn same_verdict_every_time(protocol: &str, manners: &[(&str, &str)], jobs: usize) {
    let times = if is_ci() { 100 } else { 4 };
    let folder = game(protocol, times as _);
    for (manner, verdict) in manners {
        let report = play(&folder, manner).json(&format!("run a.rs --no-explain -j {jobs}"));
        assert_eq!(each_test(&report, "verdict"), vec![*verdict; times], "{manner}");
    }
}

const QUICK: [(&str, &str); 9] = [
    ("fair", "AC"),
    ("quits", "WA"),
    ("crashes", "RE"),
    ("errs-then-crashes", "WA"),
    ("errs-then-waits", "WA"),
    ("errs-then-spins", "WA"),
    ("guesses-then-crashes", "RE"),
    ("floods", "WA"),
    ("wins-then-crashes", "RE"),
];

#[test]
fn testlib_verdicts_do_not_depend_on_a_race() {
    same_verdict_every_time("testlib", &QUICK, 4);
}

#[test]
fn icpc_verdicts_do_not_depend_on_a_race() {
    same_verdict_every_time("icpc", &QUICK, 4);
}

#[test]
fn timeouts_do_not_depend_on_a_race() {
    same_verdict_every_time("testlib", &[("forgets-to-flush", "TLE")], 25);
    same_verdict_every_time("testlib", &[("spins", "TLE")], 2);
}

#[test]
fn a_failure_shows_the_end_of_the_conversation_or_a_hint() {
    let folder = game("testlib", 1);
    play(&folder, "guesses-then-crashes")
        .judge("run a.rs --no-explain")
        .says("solution > 1\n")
        .says("interactor > <\n");
    play(&folder, "errs-then-waits")
        .judge("run a.rs")
        .says("WA on 1: not a number")
        .says("solution > banana");
    assert_mentions(&play(&folder, "forgets-to-flush").expect("run a.rs", "TLE")["hint"], "flush");
}

#[test]
fn a_checker_judges_what_a_testlib_interactor_wrote() {
    let checker = "fn main() { let file = |i| std::fs::read(std::env::args().nth(i).unwrap()).unwrap(); std::process::exit((file(2) != file(3)).into()) }";
    let folder = game("testlib", 1);
    folder
        .write("c.rs", checker)
        .write("problem.toml", folder.read("problem.toml") + "\nchecker = 'c.rs'");
    play(&folder, "fair").write("1.ans", "found").expect("run a.rs", "AC");
    folder.write("1.ans", "lost").expect("run a.rs", "WA");
}

#[test]
fn a_broken_interactor_is_je_but_a_slow_one_is_not_held_against_the_solution() {
    let folder = game("testlib", 1);
    let slow = "fn main() { let t = std::time::Instant::now(); while t.elapsed().as_secs() < 2 {}";
    play(&folder, "fair")
        .write("i.rs", folder.read("i.rs").replace("fn main() {", slow))
        .expect("run a.rs", "AC");
    for (body, words) in [
        ("std::process::abort()", "crashed"),
        ("std::thread::sleep(std::time::Duration::from_secs(300))", "hung"),
    ] {
        assert_mentions(
            &folder.write("i.rs", format!("fn main() {{ {body} }}")).expect("run a.rs", "JE")["message"],
            words,
        );
    }
}

#[test]
fn an_interactor_that_trips_over_a_silent_solution_is_not_blamed() {
    needs!("python3");
    let folder = game("testlib", 1);
    folder
        .write("problem.toml", "time_limit = '50ms'\ncheck.interactor = 'i.py'")
        .write("i.py", "int(input())\nint('x')");
    for (manner, verdict) in
        [("quits", "WA"), ("crashes", "RE"), ("forgets-to-flush", "TLE"), ("fair", "JE")]
    {
        play(&folder, manner).expect("run a.rs --no-explain", verdict);
    }
}

#[test]
fn endless_queries_to_a_slow_interactor_are_tle() {
    needs!("gcc");
    let program = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ char line[99]; {body} }}"
        )
    };
    let answers =
        "while (fgets(line, 99, stdin)) { usleep(1000); puts(\"<\"); fflush(stdout); } return 1;";
    let listens = "while (fgets(line, 99, stdin)) usleep(1000); return 1;";
    let floods = "for (;;) { puts(\"? 1\"); fflush(stdout); }";
    let asks = "do { puts(\"? 1\"); fflush(stdout); } while (fgets(line, 99, stdin));";
    let trickles = "for (;;) { puts(\"? 1\"); fflush(stdout); usleep(300); }";
    let dawdles = &listens.replace("1000", "20000");
    for (interactor, solution) in
        [(answers, floods), (answers, asks), (listens, floods), (dawdles, trickles)]
    {
        let folder = Folder::sum(&[
            ("problem.toml", "time_limit = '200ms'\ncheck.interactor = 'i.c'"),
            ("i.c", &program(interactor)),
            ("a.c", &program(solution)),
        ]);
        let test = folder.expect("run a.c", "TLE");
        assert!(test["hint"].is_null(), "{test:#}");
    }
}
