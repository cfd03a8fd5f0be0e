//! A search that could have missed something says so.

use super::{ARRAY, PRINT_SUM, SPIN, input_of, program, summing};
use crate::needs;
use crate::support::{Folder, assert_mentions};

fn generator(seed: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\n\
         int main(int argc, char **argv) {{ srand({seed}); printf(\"3\\n%d 999999999 999999999\\n\", 500000000 + rand() % 500000000); }}"
    )
}

#[test]
fn a_generator_that_reads_the_clock_gets_its_time_and_a_warning() {
    needs!("gcc");
    let folder = summing("");
    folder.write("gen.c", generator("time(0)")).write("copy.c", program(PRINT_SUM));
    let report = folder.json("stress copy.c --against right.c --generator gen.c --time 4s");
    let stress = &report["stress"];
    assert!(
        stress["elapsed_ms"].as_f64() >= Some(4000.0) && stress["exhausted"] == false,
        "{stress:#}"
    );
    assert!(stress["inputs"].as_u64() >= Some(2), "{stress:#}");
    assert_mentions(&report["warnings"][0], "gen.c seems to ignore its seed");
}

#[test]
fn the_replay_line_works_whatever_seeds_the_generator() {
    needs!("gcc");
    let folder = summing("");
    for (seed, flag) in
        [("atoi(argv[1])", "--seed"), ("time(0)", "--input"), ("getpid()", "--input")]
    {
        folder.write("gen.c", generator(seed));
        let report = folder
            .json("stress narrow.c --against right.c --generator gen.c --no-shrink --no-save");
        let failure = &report["stress"]["failure"];
        assert_mentions(&failure["replay"], flag);
        let again = folder.json(failure["replay"].as_str().unwrap().trim_start_matches("judge "));
        assert_eq!(input_of(&again["stress"]["failure"]), input_of(failure));
        assert!(flag == "--input" || report["warnings"].is_null(), "{report:#}");
    }
}

#[test]
fn a_test_that_breaks_the_description_is_warned_of_first() {
    needs!("gcc");
    let folder = summing("");
    folder
        .write("tests/1.in", "1\r\n7\r\n")
        .judge("stress right.c --runs 3")
        .omits("breaks [input]");
    folder.write("tests/sample.in", "1\n0\n").write("tests/2.in", "1\n5 5\n");
    for command in ["stress right.c --runs 3", "stress right.c --slowest --runs 1", "scale right.c"]
    {
        let ran = folder.judge(command);
        ran.exits(0).says("A[1] = 0 breaks").says("1 other test");
        assert!(ran.stderr.starts_with("warning: test sample breaks [input]"), "{}", ran.stderr);
    }
}

#[test]
fn a_checker_that_needs_no_answer_runs_once_the_problem_says_so() {
    needs!("gcc");
    let checker = r#"#include <stdio.h>
        int main(int argc, char **argv) {
            FILE *input = fopen(argv[1], "r"), *output = fopen(argv[2], "r");
            long long n, value, rest;
            if (fscanf(input, "%lld", &n) != 1) return 3;
            if (fscanf(output, "%lld", &rest) != 1) return 1;
            while (fscanf(input, "%lld", &value) == 1) rest -= value;
            return rest != 0;
        }"#;
    let folder = summing("[check]\nchecker = 'check.c'");
    folder.write("check.c", checker);
    folder
        .judge("stress narrow.c --runs 20")
        .exits(0)
        .says("check.c is not run")
        .says("needs_answer = false");
    let keys = "solution = 'right.c'\n[check]\nchecker = 'check.c'\nneeds_answer = false";
    folder.write("problem.toml", format!("{keys}\n{ARRAY}"));
    assert_eq!(folder.json("stress --runs 20")["stress"]["compared"], 20);
    folder.judge("stress narrow.c --runs 200 --no-shrink").exits(1).says("with no answer");
    folder.expect("run narrow.c", "WA");
    folder.expect("run", "AC");
    folder.judge("verify").exits(0).omits("missing-answer");
    folder
        .write("problem.toml", "check.needs_answer = false")
        .judge("run right.c")
        .exits(2)
        .says("only a checker");
}

#[test]
fn the_headline_says_when_little_was_compared() {
    needs!("gcc");
    let folder = summing("time_limit = '100ms'");
    folder.write("slow.c", program(&format!("if (n > 1) {SPIN} {PRINT_SUM}")));
    folder.write("copy.c", program(PRINT_SUM));
    let none = "no failure in 5 inputs, but no output was compared";
    folder.judge("stress right.c --runs 5 --html page.html").exits(0).says(none);
    assert!(
        folder.read("page.html").contains("<h1>No failure in 5 inputs, but no output was compared")
    );
    folder.judge("stress right.c --against slow.c --runs 5 --size large").exits(0).says(none);
    folder
        .judge("stress right.c --against slow.c --runs 40 --seed 1")
        .says("no failure in 40 inputs, but only ");
    folder.judge("stress right.c --against copy.c --runs 40").says("no failure in 40 inputs · ");
}

fn with_files(body: &str) -> String {
    let open = r#"if (!freopen("in.txt", "r", stdin) || !freopen("out.txt", "w", stdout)) return 0; int n;"#;
    program(body).replacen("int n;", open, 1)
}

#[test]
fn an_oracle_may_use_files_or_streams_whatever_the_solution_does() {
    needs!("gcc");
    let folder = summing("brute = 'right.c'\n[files]\ninput = 'in.txt'\noutput = 'out.txt'");
    folder.write("files.c", with_files(PRINT_SUM)).write("wrong.c", with_files(r#"puts("0");"#));
    for arguments in ["files.c", "files.c --against right.c", "right.c --stdio --against files.c"] {
        let report = folder.judge(&format!("stress {arguments} --runs 20 --json")).exits(0).json();
        assert_eq!(report["stress"]["compared"], 20, "{arguments}");
    }
    folder.judge("stress wrong.c --no-save").exits(1).says("expected 1, got 0");
}

#[cfg(unix)]
#[test]
fn following_the_advice_about_files_ends_in_a_search() {
    needs!("gcc");
    let folder = Folder::with(&[("problem.toml", ARRAY), ("right.c", &program(PRINT_SUM))]);
    folder.write("files.c", with_files(PRINT_SUM));
    folder.judge("stress files.c --against right.c --no-save").says("[files]").omits("--stdio");
    folder
        .judge("stress right.c --against files.c --no-save")
        .exits(3)
        .says("the brute force files.c")
        .omits("--stdio");
    folder.write("problem.toml", format!("[files]\ninput = 'in.txt'\noutput = 'out.txt'\n{ARRAY}"));
    folder.judge("stress files.c --against right.c --runs 10").exits(0);
    folder.judge("stress right.c --against files.c --no-save").says("pass --stdio");
    folder.judge("stress right.c --against files.c --stdio --runs 10").exits(0);
}

#[test]
fn a_pass_names_the_saved_test_that_still_fails() {
    needs!("gcc");
    let folder = summing("");
    let narrow = "stress narrow.c --against right.c --seed 1";
    let harmless = format!("{narrow} --runs 1 --size small --no-save");
    folder.judge(&harmless).exits(0).omits("it fails");
    folder.judge(narrow).exits(1);
    folder.judge(&harmless).exits(0).says("but it fails stress/");
    folder.judge(&format!("{harmless} --where 'A <= 9'")).exits(0).omits("it fails");
    folder.judge("stress right.c --runs 20").exits(0).omits("it fails");
}

#[test]
fn an_input_that_is_both_timed_and_compared_counts_once() {
    needs!("gcc");
    let manifest = "[input]\nformat = 'a b'\nconstraints = ['1 <= a, b <= 4']";
    let folder = Folder::with(&[("problem.toml", manifest), ("a.c", crate::support::SUM_C)]);
    let stress = &folder.json("stress a.c --time 5m")["stress"];
    assert_eq!((&stress["inputs"], &stress["only_timed"]), (&16.into(), &0.into()), "{stress:#}");
}

#[test]
fn an_outline_is_passed_over_in_a_narrowed_search_and_a_small_answer_may_be_wrong() {
    needs!("gcc");
    let folder = summing("solution = 'main.c'");
    folder.write("main.c", "int main(void) { return 0; }");
    folder.write("tests/sample/1.in", "2\n1 2\n").write("tests/sample/1.ans", "3\n");
    folder.judge("stress right.c --where 'N == 1' --runs 5").exits(0).omits("prints nothing");
    folder.write("tests/2.in", "1\n5\n").write("tests/2.ans", "6\n");
    let ran = folder.judge("stress narrow.c --against right.c --runs 5");
    ran.says("check the stored answer").omits("--size small");
}
