//! Bugs that uniform inputs do not show, one of each kind, with nothing but `[input]` to go on.

use super::input_of;
use crate::needs;
use crate::support::Folder;

/// The input that breaks `wrong` against `right`, once its replay line has found it again.
fn broken(
    format: &str,
    constraints: &[&str],
    extension: &str,
    [right, wrong]: [&str; 2],
) -> String {
    let folder = Folder::with(&[
        ("problem.toml", &format!("[input]\nformat = {format:?}\nconstraints = {constraints:?}")),
        (&format!("right.{extension}"), right),
        (&format!("wrong.{extension}"), wrong),
    ]);
    broken_in(&folder, &format!("wrong.{extension} --against right.{extension}"))
}

fn broken_in(folder: &Folder, args: &str) -> String {
    let command = format!("stress {args} --seed 1 --runs 6000 --no-shrink --no-save --json");
    let failure = folder.judge(&command).exits(1).json()["stress"]["failure"].clone();
    let again = folder.json(failure["replay"].as_str().unwrap().trim_start_matches("judge "));
    assert_eq!(input_of(&again["stress"]["failure"]), input_of(&failure), "{failure:#}");
    input_of(&failure)
}

/// A C program that reads up to 100 numbers into `v`, and prints this expression.
fn printing(expression: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <math.h>\nlong long v[100];\nint main(void) {{ int n = 0;\n\
         while (n < 100 && scanf(\"%lld\", v + n) == 1) n++;\nprintf(\"%lld\\n\", (long long)({expression})); }}"
    )
}

fn broken_expression(format: &str, constraint: &str, expressions: [&str; 2]) -> String {
    let [right, wrong] = expressions.map(printing);
    broken(format, &[constraint], "c", [&right, &wrong])
}

#[test]
fn a_word_from_a_program_is_tried() {
    needs!("python3");
    let programs = ["print(input() in ('quartz', 'jigsaw'))", "print(input() == 'quartz')"];
    let failure = broken("S", &["S in [a-z]", "1 <= len(S) <= 20"], "py", programs);
    assert_eq!(failure, "jigsaw\n");
}

#[test]
fn a_number_from_the_statement_is_tried() {
    needs!("gcc");
    let folder = Folder::with(&[
        ("problem.toml", "[input]\nformat = 'X'\nconstraints = ['1 <= X <= 10^9']"),
        ("statement.md", "A ticket wins if its number is $73915264$."),
        ("right.c", &printing("0")),
        ("wrong.c", &printing("sqrt(v[0] + 1.0) == sqrt(0x467db80 + 1.0 + v[1])")),
    ]);
    assert_eq!(broken_in(&folder, "wrong.c --against right.c"), "73915264\n");
}

#[test]
fn a_compared_operand_is_tried_in_c() {
    needs!("gcc");
    let input = broken_expression("X Y", "1 <= X, Y <= 10^9", ["0", "v[0] - v[1] == 7919 * 6007"]);
    let numbers: Vec<i64> = input.split_whitespace().map(|token| token.parse().unwrap()).collect();
    assert_eq!(numbers[0] - numbers[1], 7919 * 6007);
}

#[test]
fn a_compared_operand_is_tried_in_python() {
    needs!("python3");
    let programs =
        ["print(0)", "secret = sum(range(9876))\nprint(1 if int(input()) == secret else 0)"];
    assert_eq!(broken("X", &["1 <= X <= 10^9"], "py", programs), "48762750\n");
}

#[test]
fn the_place_where_the_answer_changes_is_closed_in_on() {
    needs!("gcc");
    let curve = "sqrt(v[0]) * 3 + cbrt(v[0])";
    let expressions = [format!("{curve} > 1e5"), format!("{curve} > 1e5 + 1e-4")];
    broken_expression("X", "1 <= X <= 10^10", [&expressions[0], &expressions[1]]);
}

#[test]
fn values_sit_at_opposite_bounds_at_once() {
    needs!("gcc");
    let spread = "sqrt(v[0] - v[1] + v[2] - v[3] + v[4] - v[5] + 6e9)";
    let expressions = [format!("{spread} * 1e6"), format!("fmin({spread}, sqrt(12e9 - 1)) * 1e6")];
    let input = broken_expression("A[6]", "-10^9 <= A <= 10^9", [&expressions[0], &expressions[1]]);
    assert_eq!(input, format!("{}\n", ["1000000000 -1000000000"; 3].join(" ")));
}

#[test]
fn ratios_differ_by_less_than_a_double_holds() {
    needs!("gcc");
    let expressions = ["v[0] * v[3] < v[2] * v[1]", "(double)v[0] / v[1] < (double)v[2] / v[3]"];
    broken_expression("repeat 2 { a b }", "1 <= a, b <= 10^9", expressions);
}

#[test]
fn a_hash_modulo_a_power_of_two_is_made_to_collide() {
    needs!("python3");
    let hashed = "def h(s):\n    v = 0\n    for c in s: v = (v * 1000003 + ord(c)) % 2**64\n    return v\n\
                  print(h(input()) == h(input()))";
    let constraints = ["S in [a-z]", "T in [a-z]", "1 <= len(S) <= 5000", "1 <= len(T) <= 5000"];
    broken("S\nT", &constraints, "py", ["print(input() == input())", hashed]);
}

#[test]
fn a_small_input_with_a_high_count_is_repeated_until_the_count_overflows() {
    needs!("gcc");
    // Counts the ranges whose values all equal K.
    let right = r#"#include <stdio.h>
int main(void) {
long long n, k, a, run = 0; long long count = 0;
scanf("%lld %lld", &n, &k);
while (n-- && scanf("%lld", &a) == 1) run = a == k ? run + 1 : 0, count += run;
printf("%lld\n", (long long)count);
}"#;
    let wrong = right.replace("long long count", "int count");
    let constraints = ["1 <= N <= 70000", "|K| <= 10^15", "|A| <= 10^9"];
    let input = broken("N K\nA[N]", &constraints, "c", [right, &wrong]);
    assert!(input.split_whitespace().count() > 65536);
}

#[test]
fn a_sample_with_a_rare_answer_is_changed() {
    needs!("python3");
    let is_square = "a = list(map(int, input().split()))\nsums = [sum(a[i:i + 3]) for i in (0, 3, 6)] + [sum(a[i::3]) for i in range(3)]\n";
    let folder = Folder::with(&[
        (
            "problem.toml",
            "[input]\nformat = 'A[9]'\nconstraints = ['1 <= A <= 10^9', 'distinct(A)']",
        ),
        ("tests/sample.in", "5200 5700 5600 5900 5500 5100 5400 5300 5800\n"),
        ("right.py", &format!("{is_square}print(len(set(sums)) == 1)")),
        (
            "wrong.py",
            &format!(
                "{is_square}print(len(set(sums[:5])) == 1 and a[0] % 100 == 0 and len(set(sums)) == 1)"
            ),
        ),
    ]);
    broken_in(&folder, "wrong.py --against right.py");
}

#[test]
fn the_slowest_input_is_an_order_that_only_hurts_at_full_size() {
    needs!("gcc");
    let quicksort = r#"#include <stdio.h>
        int a[40000];
        void sort(int l, int r) {
            int i = l, j = r, pivot = a[(l + r) / 2];
            while (i <= j) {
                while (a[i] < pivot) i++;
                while (a[j] > pivot) j--;
                if (i <= j) { int kept = a[i]; a[i++] = a[j]; a[j--] = kept; }
            }
            if (l < j) sort(l, j);
            if (i < r) sort(i, r);
        }
        int main(void) {
            int n;
            scanf("%d", &n);
            for (int i = 0; i < n; i++) scanf("%d", a + i);
            sort(0, n - 1);
            printf("%d\n", a[n / 2]);
        }"#;
    let manifest = "time_limit = '50ms'\n[input]\nformat = \"N\\nA[N]\"\nconstraints = ['1 <= N <= 40000', '1 <= A <= 10^9']";
    let folder = Folder::with(&[("problem.toml", manifest), ("a.c", quicksort)]);
    folder.judge("stress a.c --size large --runs 1").exits(0);
    let report =
        folder.judge("stress a.c --slowest --seed 1 --runs 1000 --no-save --json").exits(1).json();
    assert_eq!(report["stress"]["failure"]["verdict"], "TLE");
}

#[test]
fn a_replay_line_of_the_first_release_is_accepted() {
    needs!("gcc");
    let folder = super::summing("solution = 'right.c'");
    let line =
        "stress narrow.c --size large --time-limit 2000ms --no-save --seed 7 --skip 41 --runs 1";
    assert_eq!(folder.judge(&format!("{line} --json")).exits(1).json()["stress"]["inputs"], 1);
}

#[test]
fn a_word_that_is_nested_in_itself_is_compared_too() {
    needs!("python3");
    let erasing = |rounds| {
        format!("s = input()\nfor _ in range({rounds}):\n s = s.replace('ABC', '')\nprint(len(s))")
    };
    broken("S", &["S in [ABC]", "1 <= len(S) <= 1000"], "py", [&erasing(400), &erasing(60)]);
}
