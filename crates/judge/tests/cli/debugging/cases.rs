//! The case or the query on which an output is first wrong.

use serde_json::{Value, json};

use crate::needs;
use crate::support::Folder;

const INPUT: &str = "4\n2\n1 2\n3\n1 2 3\n1\n5\n2\n4 4\n";
/// Each case's answer is its count, and then its values on a line each.
const LISTS: &str = "2\n1\n2\n3\n1\n2\n3\n1\n5\n2\n4\n4\n";

fn solution(body: &str) -> String {
    format!(
        "s = 0\nfor t in range(int(input())):\n    n = int(input())\n    a = list(map(int, input().split()))\n    {body}\n"
    )
}

fn case_of(body: &str, answer: &str, more: &[(&str, &str)]) -> Value {
    let folder = Folder::with(
        &[&[("a.py", &*solution(body)), ("1.in", INPUT), ("1.out", answer)], more].concat(),
    );
    folder.expect("run a.py", "WA")["case"].clone()
}

#[test]
fn the_case_is_named_with_no_description_also_where_cases_differ_in_length() {
    needs!("python3");
    let case = case_of("print(*([n] + a if n > 1 else [-1]), sep='\\n')", LISTS, &[]);
    let expected = json!({"number": 3, "of": 4, "is_query": false, "input": "1\n5", "expected": "1\n5", "got": "-1", "fails_alone": true});
    assert_eq!(case, expected);
}

#[test]
fn a_case_that_inherits_a_value_passes_alone() {
    needs!("python3");
    let answer = "Case #1: 2\nCase #2: 3\nCase #3: 5\nCase #4: 4\n";
    let body = "s = max(s, *a); print(f'Case #{t + 1}: {s}')";
    let case = case_of(body, answer, &[]);
    assert_eq!((&case["number"], &case["fails_alone"]), (&4.into(), &false.into()));
    let folder = Folder::with(&[("a.py", &solution(body)), ("1.out", answer)]);
    folder.write("1.in", INPUT.replace('\n', " \r\n"));
    folder
        .judge("run a.py --html page.html")
        .says("in case 4 of 4, which passes as the only case")
        .says("│ 4 4");
    assert!(folder.read("page.html").contains("In case 4 of 4, which passes as the only case"));
    folder.judge("run a.py --no-explain").omits("case 4 of");
}

#[test]
fn a_missing_line_names_a_case_only_if_a_right_solution_tells_whose_it_is() {
    needs!("python3");
    let body = "print(*[n] + a[:2], sep='\\n')";
    assert_eq!(case_of(body, LISTS, &[]), Value::Null);
    let right = solution("print(*[n] + a, sep='\\n')");
    let case =
        case_of(body, LISTS, &[("right.py", &right), ("problem.toml", "solution = 'right.py'")]);
    assert_eq!((&case["number"], &case["expected"]), (&2.into(), &"3\n1\n2\n3".into()));
}

#[test]
fn a_query_is_named_although_others_print_nothing() {
    needs!("python3");
    let source = "n, q = map(int, input().split())\na = list(map(int, input().split()))\nfor _ in range(q):\n    \
        k, i = map(int, input().split())\n    if k == 1: a[i] += 2\n    else: print(a[i])\n";
    let folder = Folder::with(&[
        ("a.py", source),
        ("1.in", "2 4\n5 7\n2 0\n1 1\n2 1\n2 0\n"),
        ("1.out", "5\n8\n5\n"),
    ]);
    folder.judge("run a.py").says("in query 3 of 4\n").says("│ 2 1\n");
}

#[test]
fn the_items_of_one_problem_are_no_cases() {
    needs!("python3");
    let read = "n = int(input())\na = [int(input()) for _ in range(n)]\n";
    for (body, answer) in
        [("print(max(a))", "4\n"), ("print(*sorted(a)[::-1], sep='\\n')", "1\n2\n9\n")]
    {
        let folder = Folder::with(&[
            ("a.py", &format!("{read}{body}")),
            ("1.in", "3\n9\n2\n1\n"),
            ("1.out", answer),
        ]);
        assert_eq!(folder.expect("run a.py", "WA")["case"], Value::Null, "{body}");
    }
}

#[test]
fn a_case_that_prints_nothing_is_named_where_each_has_one_line() {
    needs!("python3");
    let case = case_of("if n != 3: print(1)", "1\n1\n1\n1\n", &[]);
    assert_eq!((&case["number"], &case["got"]), (&2.into(), &"".into()));
}

#[test]
fn a_case_is_named_where_all_answers_share_a_line() {
    needs!("python3");
    let case = case_of("print(max(a) % 5, end=' ')", "2 3 5 4\n", &[]);
    assert_eq!((&case["number"], &case["expected"]), (&3.into(), &"5".into()));
}
