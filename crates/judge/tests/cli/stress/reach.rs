//! Every size is taken to its limit, and a pass says how far each got.

use serde_json::{Value, json};

use super::{PRINT_SUM, SPIN, program, summing};
use crate::needs;
use crate::support::{Folder, Ran, workspace};

fn reached(report: &Value, name: &str) -> Value {
    let sizes = report["stress"]["reached"].as_array().unwrap();
    sizes.iter().find(|size| size["name"] == name).unwrap_or_else(|| panic!("{report:#}")).clone()
}

#[test]
fn one_huge_case_is_tried_where_the_sum_over_cases_has_no_bound() {
    needs!("gcc");
    // Each program fails if the first case is nearly as large as it can be.
    let number = |most: u32| format!(r#"int n; scanf("%d", &n); return n > {most};"#);
    let word = r#"static char s[1000001]; scanf("%s", s); return strlen(s) > 900000;"#;
    for (case, constraints, body) in [
        ("F; A[F]", "'1 <= F <= 10^5', '1 <= A <= 9'", number(90_000)),
        ("N; repeat N - 1 { u v }", "'2 <= N <= 10^5', 'tree(u, v, N)'", number(90_000)),
        ("H W; repeat H { S }", "'1 <= H, W <= 1000', 'S in [.#]', '|S| = W'", number(900)),
        ("S", "'S in [a-z]', '1 <= |S| <= 10^6'", word.into()),
    ] {
        let manifest = format!(
            "input.format = 'T; repeat T {{ {case} }}'\ninput.constraints = ['1 <= T <= 100', {constraints}]"
        );
        let source = format!(
            "#include <stdio.h>\n#include <string.h>\nint main(void) {{ int t; scanf(\"%d\", &t); {body} }}"
        );
        let folder = Folder::with(&[("problem.toml", &manifest), ("a.c", &source)]);
        folder.judge("stress a.c --runs 40 --seed 1 --no-shrink --no-save").exits(1).says("RE");
    }
}

#[test]
fn a_pass_gives_the_sizes_that_were_run_and_those_that_were_compared() {
    needs!("gcc");
    let folder = summing("time_limit = '100ms'");
    folder.write("brute.c", program(&format!("if (n > 30) {SPIN} {PRINT_SUM}")));
    let args = "stress right.c --against brute.c --runs 40 --seed 1";
    let size = reached(&folder.json(&format!("{args} --junit a.xml --html a.html")), "N");
    assert_eq!((&size["largest"], &size["limit"]), (&json!(3000), &json!(3000)));
    assert!((2..=30).contains(&size["compared"].as_i64().unwrap()), "{size}");
    folder.judge(args).says("N = 3000, at its limit").says("with brute.c, up to N = ");
    assert!(["a.xml", "a.html"].iter().all(|report| folder.read(report).contains("N = 3000")));
}

#[test]
fn the_headline_names_a_size_that_stayed_below_its_limit() {
    needs!("gcc");
    let folder = summing("solution = 'copy.c'");
    folder.write("copy.c", program(PRINT_SUM));
    for narrowing in ["--runs 5", "--runs 40 --size small", "--runs 40 --where 'N <= 8'"] {
        let ran = folder.judge(&format!("stress right.c {narrowing}"));
        ran.exits(0).says("inputs, but N stayed below its limit").says(" of 3000");
    }
    folder.judge("stress right.c --runs 40 --where 'A <= 9'").says("but only some kinds of input");
}

#[test]
fn a_guessed_bound_is_not_called_the_limit() {
    needs!("gcc");
    let manifest = "solution = 'copy.c'\n[input]\nformat = 'N; A[N]'\n\
                    constraints = ['1 <= N <= 10', '1 <= A <= 9']\nguessed = ['1 <= N <= 10']";
    let folder = summing("");
    folder.write("problem.toml", manifest).write("copy.c", program(PRINT_SUM));
    let guess = "`1 <= N <= 10` is a guess";
    folder.judge("stress right.c --runs 40").says(&format!("in 40 inputs, but {guess}"));
    folder.judge("scale right.c --html a.html").exits(0).says(guess).omits("at the limit");
    assert!(folder.read("a.html").contains("at the largest guessed N"));
}

#[test]
fn scale_keeps_the_limit_that_it_could_not_reach_and_names_sizes_that_stayed_low() {
    needs!("gcc");
    let folder = summing("");
    folder.write("problem.toml", folder.read("problem.toml") + "validator = 'few.c'");
    folder.write("few.c", program("return n > 200;"));
    folder.judge("scale right.c").exits(0).omits("measured at the limit").says(" of 3000");
    let manifest = "input.format = 'T; repeat T { N; A[N] }'\n\
                    input.constraints = ['1 <= T, N <= 900', 'sum(N) <= 900', '1 <= A <= 9']";
    folder.write("problem.toml", manifest).write("idle.c", "int main(void) {}");
    folder.judge("scale idle.c").says("at the limit, N = 900").says("T = 1 of 900");
}

#[test]
fn the_bundled_luck_is_searched_at_its_limits() {
    let folder = Folder::new();
    let mut command = folder.command("stress luck --runs 30 --seed 1 --time-limit 3s");
    let ran = Ran::of(command.current_dir(workspace()));
    ran.exits(0).says("N = 100000, K = 1000, T = 20000, each at its limit");
}

#[test]
fn the_shared_length_of_two_strings_is_a_size() {
    needs!("python3");
    let input = "[input]\nformat = 's; t'\nconstraints = ['s, t in [a-z]', '1 <= len(s) <= 900', 'len(t) == len(s)']";
    let folder = Folder::with(&[("problem.toml", input), ("a.py", "print(1)")]);
    folder.judge("stress a.py --runs 40 --seed 1").exits(0).says("len(s) = 900, at its limit");
}
