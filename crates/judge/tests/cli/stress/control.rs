//! The flags that narrow a search or change how it judges.

use serde_json::Value;

use super::{ARRAY, PRINT_SUM, input_of, program, summing};
use crate::needs;
use crate::support::{Folder, assert_mentions};

/// The failure that these arguments find, once its replay line has found it again.
fn replayed(folder: &Folder, args: &str) -> Value {
    let report = folder.judge(&format!("stress {args} --no-save --json")).exits(1).json();
    let failure = &report["stress"]["failure"];
    let again = folder.json(failure["replay"].as_str().unwrap().trim_start_matches("judge "));
    assert_eq!(input_of(&again["stress"]["failure"]), input_of(failure), "{failure:#}");
    failure.clone()
}

#[test]
fn where_narrows_the_search_and_the_shrinking() {
    needs!("gcc");
    let folder = summing("solution = 'right.c'");
    folder.judge("stress narrow.c --where 'N <= 20' --where '-5 <= A <= 10^8' --runs 200").exits(0);
    folder.write("zero.c", program(r#"puts("0");"#));
    let failure = replayed(&folder, "zero.c --where 'N == 3' --where 'A >= 7' --runs 5");
    assert_eq!(input_of(&failure), "3\n7 7 7\n");
    folder.judge("stress right.c --where 'M < 5'").exits(2).says("--where 'M < 5': ");
    folder.judge("stress right.c --where 'N > 5000'").exits(2).says("N > 5000");
    folder.write("one.in", "1\n5\n");
    folder.judge("stress zero.c --input one.in --where 'N > 1'").exits(2).says("not among");
}

#[test]
fn a_subtask_narrows_by_its_constraints() {
    needs!("gcc");
    let subtasks = "[[subtask]]\nname = 'short'\npoints = 1\nconstraints = ['N <= 2']\n\
                    [[subtask]]\nname = 'long'\npoints = 1\nconstraints = ['N >= 5', 'A >= 9*10^8']\n\
                    [[subtask]]\nname = 'listed'\npoints = 1\ntests = ['1']";
    let folder = summing(&format!("solution = 'right.c'\n{subtasks}"));
    folder.write("tests/1.in", "1\n1\n");
    folder.judge("stress narrow.c --subtask short --runs 200").exits(0);
    let failure = replayed(&folder, "narrow.c --subtask long --runs 5 --no-shrink");
    assert_mentions(&failure["replay"], "--subtask long");
    folder.judge("stress narrow.c --subtask shrot").exits(2).says("did you mean `short`");
    folder.judge("stress narrow.c --subtask listed").exits(2).says("no constraints");
}

#[test]
fn a_generator_takes_arguments_and_no_shell_reads_them() {
    needs!("gcc");
    let folder = summing("solution = 'right.c'");
    let generator = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        int main(int argc, char **argv) {
            int n = argc > 2 ? atoi(argv[1]) : 4, seed = atoi(argv[argc > 2 ? 2 : 1]);
            if (argc > 3 && strcmp(argv[3], "$HOME; x")) return 1;
            printf("%d\n", n);
            for (int i = 1; i <= n; i++) printf("%d%c", 999000000 + seed % 1000, i < n ? ' ' : '\n');
        }"#;
    folder.write("gen.c", generator).write("my gen.c", generator);
    for (written, length) in [
        ("'my gen.c'", "4\n"),
        ("'gen.c 5'", "5\n"),
        (r#"'"my gen.c" 6 {seed} "$HOME; x"'"#, "6\n"),
    ] {
        let failure = replayed(&folder, &format!("narrow.c --generator {written} --no-shrink"));
        assert!(input_of(&failure).starts_with(length), "{failure:#}");
    }
    let narrowed = "stress narrow.c --generator 'gen.c 5' --where 'N < 5' --time 300ms";
    folder.judge(narrowed).exits(2).says("no input was among those asked for");
    folder.judge(r#"stress narrow.c --generator 'gen.c "5'"#).exits(2).says("open quote");
    folder.judge("stress narrow.c --generator 'python3 g.py'").exits(2).says("leave out");
}

#[test]
fn ignore_case_is_a_flag_of_every_judging_command() {
    needs!("gcc");
    let folder = summing("solution = 'yes.c'");
    folder.write("yes.c", program(r#"puts("Yes");"#));
    folder.write("loud.c", program(r#"puts(n < 3 ? "YES" : "NO");"#));
    let failure = replayed(&folder, "loud.c --ignore-case --runs 50");
    assert_eq!(input_of(&failure), "3\n1 1 1\n");
    folder.write("tests/1.in", "1\n1\n").write("tests/1.ans", "yes\n");
    folder.expect("run loud.c", "WA");
    folder.expect("run loud.c --ignore-case", "AC");
}

#[test]
fn another_right_answer_brings_up_checkers_and_the_flag_takes_one() {
    needs!("gcc");
    let folder = Folder::with(&[("p/problem.toml", ARRAY), ("sum.c", &program(PRINT_SUM))]);
    folder.write("up.c", program(r#"printf("0 %lld\n", sum);"#));
    folder.write("down.c", program(r#"printf("%lld %d\n", sum, n > 3);"#));
    let checker = r#"#include <stdio.h>
        int main(int argc, char **argv) {
            long long a, b, c, d;
            if (fscanf(fopen(argv[2], "r"), "%lld %lld", &a, &b) != 2) return 1;
            return fscanf(fopen(argv[3], "r"), "%lld %lld", &c, &d) != 2 || a + b != c + d;
        }"#;
    folder.write("check.c", checker);
    let args = "p down.c --against up.c --runs 50";
    assert_mentions(&replayed(&folder, args)["test"]["hint"], "--checker");
    let failure = replayed(&folder, &format!("{args} --checker check.c"));
    assert_eq!(input_of(&failure), "4\n1 1 1 1\n");
    assert!(failure["test"]["hint"].is_null(), "{failure:#}");

    folder.write("zero.c", program(r#"puts("0");"#));
    folder.judge("stress p zero.c --against sum.c --no-save").exits(1).omits("checker");
    let statement = "## Input\nThe first line contains n.\n## Output\nIf there are several answers, print any of them.";
    folder.write("p/statement.md", statement);
    folder
        .judge("stress p zero.c --against sum.c --no-save")
        .exits(1)
        .says("allows several answers, and there is no checker");

    folder.write("p/tests/1.in", "1\n5\n").write("p/tests/1.ans", "0 5\n");
    folder.expect("run p down.c", "WA");
    folder.expect("run p down.c --checker check.c", "AC");
    folder.judge("run p down.c --checker none.c").says("the checker is missing");
}
