//! Oracles, validators, checkers and interactors in a search.

use super::{PRINT_SUM, SPIN, input_of, program, summing};
use crate::needs;
use crate::support::Folder;

#[test]
fn the_program_under_test_is_never_its_own_oracle() {
    needs!("gcc");
    let folder = summing("solution = 'narrow.c'");
    folder.judge("stress --runs 30").exits(0).says("only crashes and limits were checked");
    folder.judge("stress narrow.c --against ./narrow.c").exits(2).says("the program under test");
}

#[test]
fn a_slow_oracle_leaves_inputs_uncompared_unless_the_solution_steps_in() {
    needs!("gcc");
    let folder = summing("time_limit = '200ms'\nbrute = 'brute.c'\nsolution = 'right.c'");
    folder
        .write("brute.c", program(&format!("if (n > 6) {SPIN} {PRINT_SUM}")))
        .write("copy.c", program(PRINT_SUM));
    let stress = &folder.judge("stress --runs 150 --seed 1 --json").exits(0).json()["stress"];
    assert!(
        stress["compared"].as_u64() > Some(30) && stress["uncompared"].as_u64() > Some(10),
        "{stress:#}"
    );
    assert_eq!(folder.json("stress copy.c --runs 150 --seed 1")["stress"]["compared"], 150);
}

#[test]
fn an_oracle_that_crashes_is_the_judges_fault() {
    needs!("gcc");
    let folder = summing("");
    folder.write("crash.c", program("abort();"));
    folder
        .judge("stress right.c --against crash.c")
        .exits(3)
        .says("the brute force crash.c")
        .says("the input is");
    folder.write("small.c", program(&format!("if (n > 1000) abort(); {PRINT_SUM}")));
    folder
        .judge("stress right.c --against small.c --runs 30 -j 1")
        .exits(0)
        .says("fails on large inputs");
}

#[test]
fn a_validator_filters_generated_and_shrunk_inputs() {
    needs!("gcc");
    let folder = summing("");
    folder.write("problem.toml", folder.read("problem.toml") + "validator = 'even.c'");
    folder.write("even.c", program("return n % 2;")).write("a.c", program("return n >= 3;"));
    assert_eq!(
        input_of(&folder.json("stress a.c --runs 100")["stress"]["failure"]),
        "4\n1 1 1 1\n"
    );
    folder
        .write("even.c", program("return 1;"))
        .judge("stress a.c --runs 5")
        .exits(2)
        .says("rejected every input");
}

#[test]
fn a_checker_accepts_any_right_answer() {
    needs!("gcc");
    let folder = summing("solution = 'first.c'\n[check]\nchecker = 'check.c'");
    let position_of_max = |better: &str| {
        program(&format!(
            r#"int at = 0; for (int i = 0; i < n; i++) if ({better}) at = i; printf("%d\n", at);"#
        ))
    };
    let checker = r#"#include <stdio.h>
        long long a[3000];
        int main(int argc, char **argv) {
            FILE *input = fopen(argv[1], "r"), *output = fopen(argv[2], "r"), *answer = fopen(argv[3], "r");
            int n, got, best;
            if (fscanf(input, "%d", &n) + fscanf(output, "%d", &got) + fscanf(answer, "%d", &best) != 3) return 3;
            for (int i = 0; i < n; i++) if (fscanf(input, "%lld", a + i) != 1) return 3;
            if (a[got] == a[best]) return 0;
            fputs("not the largest", stderr);
            return 1;
        }"#;
    folder.write("check.c", checker).write("first.c", position_of_max("a[i] > a[at]"));
    folder
        .write("last.c", position_of_max("a[i] >= a[at]"))
        .write("wrong.c", position_of_max("i < 2 && a[i] > a[at]"));
    assert_eq!(folder.json("stress last.c --runs 60")["stress"]["compared"], 60);
    folder.judge("stress wrong.c --runs 200").exits(1).says("not the largest").says("1 1 2");
    folder.write("check.c", "int main(void) { return 3; }");
    assert_eq!(
        folder.judge("stress last.c --json").exits(3).json()["stress"]["failure"]["verdict"],
        "JE"
    );
}

#[test]
fn an_interactor_judges_without_an_oracle() {
    needs!("gcc");
    let interactor = r#"#include <stdio.h>
        int main(int argc, char **argv) {
            int secret, guess;
            if (fscanf(fopen(argv[1], "r"), "%d", &secret) != 1) return 3;
            for (int turn = 0; turn < 10 && scanf("%d", &guess) == 1; turn++) {
                puts(guess < secret ? "<" : guess > secret ? ">" : "=");
                fflush(stdout);
                if (guess == secret) return 0;
            }
            return 1;
        }"#;
    let guesser = |high: u32| {
        format!(
            r#"#include <stdio.h>
            int main(void) {{
                char reply = 0;
                for (int low = 1, high = {high}; reply != '=';) {{
                    int middle = (low + high) / 2;
                    printf("%d\n", middle), fflush(stdout);
                    if (scanf(" %c", &reply) != 1) return 0;
                    if (reply == '<') low = middle + 1; else high = middle - 1;
                }}
            }}"#
        )
    };
    let manifest = "[check]\ninteractor = 'interactor.c'\n[input]\nformat = 'X'\nconstraints = ['1 <= X <= 1000']";
    let folder = Folder::with(&[
        ("problem.toml", manifest),
        ("interactor.c", interactor),
        ("right.c", &guesser(1000)),
        ("short.c", &guesser(900)),
    ]);
    assert_eq!(folder.json("stress right.c --runs 40")["stress"]["compared"], 40);
    let failure = &folder.json("stress short.c --runs 40")["stress"]["failure"];
    assert_eq!((&failure["verdict"], input_of(failure).as_str()), (&"WA".into(), "901\n"));
}
