//! Finding, shrinking and saving failures.

use super::{PRINT_SUM, SPIN, input_of, program, summing};
use crate::needs;
use crate::support::{Folder, assert_mentions};

#[test]
fn a_wrong_answer_is_shrunk_saved_and_replayed() {
    needs!("gcc");
    let folder = summing("solution = 'right.c'");
    let report = folder.judge("stress narrow.c --seed 1 --runs 500 --json").exits(1).json();
    let failure = &report["stress"]["failure"];
    assert_eq!((&failure["verdict"], &failure["tokens"]), (&"WA".into(), &4.into()), "{report:#}");
    let sum: i64 = input_of(failure)
        .split_whitespace()
        .skip(1)
        .map(|token| token.parse::<i64>().unwrap())
        .sum();
    assert_eq!(
        (sum, &failure["expected"], &failure["got"]),
        (1 << 31, &"2147483648".into(), &"-2147483648".into())
    );

    let saved = folder.expect("run narrow.c", "WA");
    assert_eq!(saved["name"], failure["saved_as"]);
    folder.judge("run").exits(0);
    let replay = failure["replay"].as_str().unwrap().strip_prefix("judge ").unwrap();
    folder
        .judge(replay)
        .exits(1)
        .says("the answer is from right.c")
        .says("2147483648")
        .says("with its answer");
}

#[test]
fn a_right_solution_passes_and_its_slowest_input_is_kept() {
    needs!("gcc");
    let folder = summing("brute = 'brute.c'");
    folder.write("brute.c", program(PRINT_SUM));
    let report = folder.judge("stress right.c --runs 60 --json").exits(0).json();
    let stress = &report["stress"];
    assert!(stress["failure"].is_null() && stress["inputs"] == 60, "{stress:#}");
    assert_eq!(stress["compared"].as_u64().unwrap() + stress["uncompared"].as_u64().unwrap(), 60);
    assert_eq!(input_of(&stress["slowest"]).lines().count(), 2);
    assert!(!folder.path("tests").exists() && !folder.path("stress").exists());
}

#[test]
fn no_save_and_no_shrink_leave_things_as_they_are() {
    needs!("gcc");
    let folder = summing("");
    let report = folder
        .json("stress narrow.c --against right.c --size large --runs 1 --no-save --no-shrink");
    let failure = &report["stress"]["failure"];
    assert!(input_of(failure).starts_with("3000\n"));
    assert!(failure["input_path"].as_str().unwrap().starts_with(folder.cache.to_str().unwrap()));
    assert!(!folder.path("tests").exists() && !folder.path("stress").exists());
}

#[test]
fn shrinking_keeps_the_verdict_and_a_crash_needs_no_oracle() {
    needs!("gcc");
    let folder = summing("");
    folder.write("crash.c", program("if (n >= 70) return 3;"));
    let failure = &folder.json("stress crash.c --runs 100")["stress"]["failure"];
    assert_eq!(
        (&failure["verdict"], input_of(failure)),
        (&"RE".into(), format!("70\n{}1\n", "1 ".repeat(69)))
    );
    assert!(
        !std::path::Path::new(failure["input_path"].as_str().unwrap())
            .with_extension("ans")
            .exists()
    );

    folder.write("both.c", program(r#"if (n >= 70) return 3; puts("0");"#));
    let report = folder.json("stress both.c --against right.c --size large --runs 1");
    assert!(input_of(&report["stress"]["failure"]).starts_with("70\n"));
}

#[test]
fn an_extreme_shape_that_is_too_slow_is_found_early() {
    needs!("gcc");
    let folder = summing("time_limit = '200ms'");
    folder.write("slow.c", program(&format!("int falls = n == 3000; for (int i = 1; i < n; i++) falls &= a[i] < a[i - 1]; if (falls) {SPIN}")));
    let report = folder.judge("stress slow.c --runs 60 --json").exits(1).json();
    assert_eq!(report["stress"]["failure"]["verdict"], "TLE");
}

#[test]
fn a_hang_shrinks_to_its_cause() {
    needs!("gcc");
    let folder = summing("time_limit = '200ms'");
    folder
        .write("big.in", "5\n4 9 1000 3 2\n")
        .write("hang.c", program(&format!("for (int i = 0; i < n; i++) if (a[i] == 1000) {SPIN}")));
    let failure = &folder.json("stress hang.c --input big.in")["stress"]["failure"];
    assert_eq!((&failure["verdict"], input_of(failure).as_str()), (&"TLE".into(), "1\n1000\n"));
    folder
        .write("bad.in", "1\n0\n")
        .judge("stress hang.c --input bad.in")
        .exits(2)
        .says("A[1] = 0 breaks");
}

#[test]
fn the_search_for_the_slowest_input_saves_its_winner() {
    needs!("gcc");
    let folder = summing("solution = 'right.c'\ntime_limit = 5");
    let inversions = "volatile long long work = 0; for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) \
                      if (a[j] > a[i]) for (int k = 0; k < 8; k++) work++;";
    folder.write("sort.c", program(&format!("{inversions} {PRINT_SUM}")));
    let report = folder.judge("stress sort.c --slowest --runs 30 --json").exits(0).json();
    let slowest = &report["stress"]["slowest"];
    assert!(input_of(slowest).split_whitespace().count() > 1500);
    assert_eq!(folder.expect("run sort.c", "AC")["name"], slowest["saved_as"]);
}

#[test]
fn what_is_missing_is_named() {
    needs!("gcc");
    let folder = Folder::sum(&[("a.c", &program("")), ("broken.c", "int main( {")]);
    let bare = Folder::with(&[("problem.toml", ""), ("a.c", &program(""))]);
    bare.judge("stress a.c").exits(2).says("no [input]").says("--generator");
    folder.judge("stress broken.c").exits(1).says("does not compile");
    folder.judge("stress a.c a.c").exits(2).says("--against");
    folder.write("problem.toml", "[input]\nformat = 'N'\nconstraints = ['1 <= N']");
    assert_mentions(&folder.json("stress a.c")["error"]["message"], "`N` has no upper bound");
}

#[cfg(unix)]
#[test]
fn the_exponential_method_for_luck_is_too_slow() {
    let (folder, luck) = (Folder::new(), crate::support::workspace().join("problems/luck"));
    let (problem, recursion) = (luck.display(), luck.join("submissions/recursion.rs"));
    let args = format!(
        "stress '{problem}' '{}' --against '{problem}/submissions/squaring.rs'",
        recursion.display()
    );
    needs!("python3");
    let report = folder
        .json(&format!("{args} --seed 1 --runs 100 --no-save --no-shrink -j 1 --time-limit 300ms"));
    assert_eq!(report["stress"]["failure"]["verdict"], "TLE", "{report:#}");
}

#[test]
fn an_mle_is_not_shrunk_to_the_very_limit() {
    needs!("gcc");
    let greedy = "#include <stdio.h>\nvolatile char m[1 << 26];\n\
        int main(void) { int n; if (scanf(\"%d\", &n) != 1) return 9; for (int i = 0; i < n << 20; i += 999) m[i] = 1; }";
    let problem =
        "memory_limit = \"32MiB\"\n[input]\nformat = \"N\"\nconstraints = ['1 <= N <= 64']";
    let folder = Folder::with(&[("problem.toml", problem), ("a.c", greedy), ("64.txt", "64\n")]);
    let failure = &folder.json("stress a.c --input 64.txt")["stress"]["failure"];
    let mebibytes: u32 = input_of(failure).trim().parse().unwrap();
    assert!(failure["verdict"] == "MLE" && (37..=41).contains(&mebibytes), "{failure:#}");
}
