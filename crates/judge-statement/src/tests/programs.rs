//! Layouts from the programs' reads, and the bounds that they take from a statement.

use judge_syntax::{Dialect, reads};

use super::shown;
use crate::{Inference, infer, read};

/// `words` are the input section, if there is a statement.
fn with_program(
    words: Option<&str>,
    sample: &str,
    (dialect, source): (Dialect, &str),
) -> Inference {
    let document =
        words.map(|words| read(&format!("Input\n{words}\nOutput\nPrint it.\n")).unwrap());
    let sample = sample.replace(" / ", "\n") + "\n";
    infer(document.as_ref(), &[&sample], &Vec::from_iter(reads(dialect, source))).unwrap()
}

fn cpp(body: &str) -> String {
    format!(
        "#define rep(i, n) for (int i = 0; i < (n); i++)\nint g[55][55], n, m, t, x, y; int main() {{ {body} }}"
    )
}

fn format_of(inference: &Inference) -> String {
    shown(inference).split(" | ").next().unwrap().to_owned()
}

#[test]
fn a_program_settles_what_the_samples_leave_open() {
    for (sample, body, format) in [
        (
            "1 / 3 / 1 2 3",
            "cin >> t; while (t--) { cin >> n; rep(i, n) cin >> x; }",
            "t; repeat t { n; x[n] }",
        ),
        (
            "3 / 7 / 3 8 / 8 1 0",
            "cin >> n; rep(i, n) rep(j, i + 1) cin >> g[i][j];",
            "n; repeat n { g[i] }",
        ),
        ("2 2 / 1 2 / 2 1", "cin >> n >> m; rep(i, m) cin >> x >> y;", "n m; repeat m { x y }"),
        (
            "2 2 / 1 2 / 2 1",
            "cin >> n >> m; rep(i, n) rep(j, m) cin >> g[i][j];",
            "n m; repeat n { g[m] }",
        ),
        (
            "2 / 2 5 6 / 1 4",
            "cin >> n; rep(i, n) { cin >> m; if (m > 99) rep(j, m) cin >> x; else rep(j, m) cin >> y; }",
            "n; repeat n { m x[m] }",
        ),
        ("2 / 5 6", "while (cin >> n) rep(i, n) cin >> x;", "n; x[n]"),
        ("1 2 / 3 4", "while (cin >> x >> y) {}", "repeat until eof { x y }"),
        ("1 2 / 0 0", "while (cin >> x >> y && x) {}", "repeat until \"0 0\" { x y }"),
    ] {
        let inference = with_program(None, sample, (Dialect::Cpp, &cpp(body)));
        assert_eq!((format_of(&inference), inference.is_read_by_program), (format.into(), true));
    }
    let cases =
        "for _ in range(int(input())):\n n = int(input())\n a = list(map(int, input().split()))";
    assert_eq!(
        format_of(&with_program(None, "1 / 2 / 5 6", (Dialect::Python, cases))),
        "T; repeat T { n; a[n] }"
    );
}

#[test]
fn a_kind_of_query_that_no_sample_has_comes_from_the_program() {
    let body =
        "cin >> m; while (m--) { cin >> t; if (t == 1) cin >> x >> y; else if (t == 3) cin >> n; }";
    let found = shown(&with_program(None, "2 / 1 5 6 / 2", (Dialect::Cpp, &cpp(body))));
    assert!(found.starts_with(r#"m; repeat m { one of { "1" x y | "2" | "3" n } }"#), "{found}");
}

#[test]
fn bounds_are_matched_by_their_order_in_any_language() {
    let words = "Сначала даны M и K (1 ≤ M ≤ 50, 0 ≤ K ≤ 700), затем числа w_i (5 ≤ w_i ≤ 9000).";
    let body = "cin >> n >> m; rep(i, n) cin >> x;";
    let expected = "M K; w[M] | 1 <= M <= 50 | 0 <= K <= 700 | 5 <= w <= 9000";
    assert_eq!(
        shown(&with_program(Some(words), "2 2 / 7 8", (Dialect::Cpp, &cpp(body)))),
        expected
    );
    assert_eq!(shown(&with_program(Some(words), "3 2 / 7 8 9", (Dialect::Cpp, ""))), expected);
}

#[test]
fn a_limit_comes_from_the_statement_then_from_an_array_then_from_the_samples() {
    let source = "int a[205], n; int main() { cin >> n; for (int i = 0; i < n; i++) cin >> a[i]; }";
    for (words, source, limit) in [
        (Some("Сначала дано количество чисел, не больше 70."), source, "<= 70"),
        (None, source, "n <= 200"),
        (None, "", "N <= 10"),
    ] {
        let inference = with_program(words, "3 / 1 1 1", (Dialect::Cpp, source));
        assert!(
            inference.guessed().iter().any(|guess| guess.ends_with(limit)),
            "{}",
            shown(&inference)
        );
    }
}

#[test]
fn a_bound_is_kept_when_the_rest_of_its_comparison_is_unknown() {
    let words = "The first line contains two integers n and k (1 ≤ n ≤ W ≤ 500, 1 ≤ k ≤ 9).";
    let found = shown(&with_program(Some(words), "3 4", (Dialect::Cpp, "")));
    assert!(found.contains("1 <= n <= 500"), "{found}");
}

#[test]
fn kinds_that_are_read_alike_share_their_values() {
    let split = "q = int(input())\nfor _ in range(q):\n t = input().split()".to_owned();
    let branches = cpp(
        "string s; cin >> m; while (m--) { cin >> s; if (s == \"add\") cin >> x; else if (s == \"del\") cin >> x; }",
    );
    for (dialect, source) in [(Dialect::Python, split), (Dialect::Cpp, branches)] {
        let inference = with_program(
            Some("Дано Q (1 ≤ Q ≤ 9), затем x (1 ≤ x ≤ 99)."),
            "3 / add 5 / sum / del 5",
            (dialect, &source),
        );
        let format = shown(&inference);
        assert!(format.contains(r#""add" x | "del" x"#), "{format}");
    }
}

#[test]
fn a_program_that_takes_whole_lines_keeps_the_kinds_of_the_samples() {
    let python = "for _ in range(int(input())):\n s = input()".to_owned();
    let getline = cpp("string s; cin >> m; cin.ignore(); while (m--) getline(cin, s);");
    for program in [(Dialect::Python, &python[..]), (Dialect::Cpp, &getline[..])] {
        let format = |sample| shown(&with_program(None, sample, program));
        for (sample, kind) in
            [("3 / P x / L / P y", r#""L" | "P" "#), ("3 / add 5 6 / sum / add 7 7", r#""add" "#)]
        {
            assert!(format(sample).contains(kind), "{}", format(sample));
        }
        let free_text = format("3 / we want to win / it is a cat / hello there");
        assert!(free_text.contains("{ s } | "), "{free_text}");
    }
}

#[test]
fn a_program_that_reads_wrongly_does_not_overrule_a_complete_statement() {
    let words = "The first line contains n and m (1≤n,m≤9).\nEach of the next m lines contains an integer x (1≤x≤9).";
    let inference = with_program(
        Some(words),
        "2 2 / 3 / 4",
        (Dialect::Cpp, &cpp("cin >> n >> m; rep(i, n) cin >> x;")),
    );
    assert_eq!(
        (format_of(&inference), inference.is_read_by_program),
        ("n m; repeat m { x }".into(), false)
    );
}

#[test]
fn a_loop_whose_count_is_unknown_does_not_overrule_the_statement() {
    let words = "The first line contains n (3≤n≤99).\nEach of the next n lines contains two integers x and y (0≤x,y≤99).\nIt is guaranteed that a star is hidden.";
    let body = "cin >> n >> m >> t; while (g[0][0]++ < f(n)) cin >> x >> y;";
    let inference = with_program(Some(words), "3 / 2 0 / 1 1 / 4 5", (Dialect::Cpp, &cpp(body)));
    assert_eq!(format_of(&inference), "n; repeat n { x y }");
}

#[test]
fn a_row_of_several_values_takes_the_programs_names_and_not_one_for_all() {
    let words = "첫 줄에는 정수 N(2 ≤ N ≤ 900)과 M(1 ≤ M ≤ 4000)이 주어진다. 그 다음 M개의 줄에는 길 하나가 a b t 형식으로 표시된다. 단 이 경우 a < b 이고 1 ≤ t ≤ 7000이다.";
    let body = "cin >> n >> m; rep(i, m) cin >> x >> y >> t;";
    let sample = "4 2 / 1 2 9 / 3 4 80";
    let inference = with_program(Some(words), sample, (Dialect::Cpp, &cpp(body)));
    assert_eq!(format_of(&inference), "N M; repeat M { a b t }");
}

#[test]
fn the_number_of_cases_is_not_taken_for_the_length_of_a_short_row() {
    let source = "t = int(input())\nfor _ in range(t):\n a = list(map(int, input().split()))";
    let inference = with_program(None, "3 / 1 2 2 / 4 2 3 / 1 7 4", (Dialect::Python, source));
    assert!(!format_of(&inference).contains("[t]"), "{}", format_of(&inference));
}

#[test]
fn many_short_cases_are_found_in_a_sample_alone() {
    let sample = "5 / 3 / 2 9 / 1 8 / 1 6 / 2 / 3 4 / 1 2 / 3 / 1 11 / 3 7 / 2 2 / 3 / 1 19 / 2 6 / 1 12 / 1 / 1 70";
    let format = format_of(&with_program(None, sample, (Dialect::Cpp, "")));
    assert_eq!(format.matches("repeat").count(), 2, "{format}");
}

#[test]
fn a_list_of_positions_with_a_mark_for_none_stays_within_its_length() {
    let inference = with_program(None, "5 / 3 3 -1 1 2", (Dialect::Cpp, ""));
    assert!(shown(&inference).contains("-1 <= A <= N"), "{}", shown(&inference));
}

#[test]
fn a_split_line_does_not_turn_a_row_of_the_statement_into_a_list() {
    let words =
        "The first line contains n (1 ≤ n ≤ 99). Each of the next n lines contains three integers.";
    let source = "n = int(input())\nfor i in range(n):\n    row = list(map(int, input().split()))";
    let found = with_program(Some(words), "3 / 3 1 3 / 2 2 6 / 6 2 1", (Dialect::Python, source));
    assert!(!format_of(&found).contains("[n]"), "{}", shown(&found));
}

#[test]
fn a_program_may_read_each_row_up_to_a_mark() {
    let python =
        "n = int(input())\nfor _ in range(n):\n    x = list(map(int, input().split()))[:-1]";
    let c = cpp("cin >> n; rep(i, n) while (cin >> x && x != -1) t++;");
    for program in [(Dialect::Python, python), (Dialect::Cpp, &c)] {
        let found = with_program(None, "3 / 2 3 -1 / 3 -1 / -1", program);
        assert_eq!(format_of(&found), r#"n; repeat n { x[] "-1" }"#);
    }
}
