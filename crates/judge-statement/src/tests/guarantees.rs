//! Each kind of guarantee is proposed, can be broken, and can be searched inside.

use super::properties::{EDGES, LIST, POINTS, QUERIES, WORDS, assert_held, properties};

const GRID: (&str, &str) = ("h w\nrepeat h { s }", "3 <= h, w <= 30;; s in [.#S];; len(s) == w");
const NAMES: (&str, &str) = (
    "n q\na[n]\nrepeat q { x y }",
    "2 <= n, q <= 50;; a in [a-z];; x in [a-z];; y in [a-z];; 1 <= len(a), len(x), len(y) <= 9;; distinct(a);; x != y",
);
const MAZE: (&str, &str) = ("h w\nrepeat h { s }", "2 <= h, w <= 30;; s in [UDLR];; len(s) == w");
const MATRIX: (&str, &str) = ("n\nrepeat n { s }", "1 <= n <= 30;; s in [01];; len(s) == n");
const TWO_LISTS: (&str, &str) = ("n\na[n]\nb[n]", "1 <= n <= 100;; 1 <= a, b <= 1000");

#[test]
fn each_kind_of_guarantee_is_found_and_searched_inside() {
    let walled = "4 5 / ##### / #.S.# / #.#.# / #####";
    for ((format, constraints), samples, constraint) in [
        (LIST, "5 / 9 30 2 71 8", "distinct(a)"),
        (
            ("n\nrepeat n { a b c d }", "1 <= n <= 9;; 1 <= a, b, c, d <= 99"),
            "4 / 5 9 8 9 / 7 1 20 1 / 3 3 4 2 / 9 2 11 30",
            "a < c",
        ),
        (
            ("n\na[n]", "1 <= n <= 9;; ?1 <= a <= 10^4"),
            "4 / 123 356 327 123",
            "100 <= a < 10 * 100",
        ),
        (
            ("n\nrepeat n { p t }", "1 <= n <= 50;; ?0 <= p <= n;; -9 <= t <= 9"),
            "6 / 2 4 / 0 5 / 4 2 / 2 1 / 1 1 / 5 2",
            "count(p, 0) == 1 and dag(i, p)",
        ),
        (
            ("s", "s in [a-h1-8];; len(s) == 2"),
            "e4 // b7",
            r#"s[1] in {"b", "e"} and s[2] in {"4", "7"}"#,
        ),
        (LIST, "7 / 1 3 3 8 20 20 41", "sorted(a)"),
        (LIST, "6 / 2 6 1 5 4 3", "distinct(a) and 1 <= a <= n"),
        (EDGES, "4 4 / 1 2 / 3 2 / 3 4 / 4 1", "simple(u, v)"),
        (EDGES, "4 4 / 1 2 / 2 2 / 3 4 / 1 2", "u <= v"),
        (EDGES, "4 3 / 1 2 / 3 2 / 2 4", "tree(u, v, n)"),
        (("n\np[n - 1]", "2 <= n <= 100;; 1 <= p <= n"), "6 / 5 1 3 1 2", "tree(i + 1, p, n)"),
        (GRID, walled, "count(s, \"S\") == 1"),
        (GRID, walled, "s[i][j] == \"#\" if i == 1 or i == h or j == 1 or j == len(s)"),
        (
            QUERIES,
            "5 / + 4 / + 7 / - 4 / + 4 / - 7",
            "before(\"+\", x) > before(\"-\", x) if \"-\"",
        ),
        (WORDS, "ab / cd // xyz / abc", "len(s) == len(t)"),
        (WORDS, "ab / abc // bza / c // q / qq", "s < t"),
        (
            ("n\na[n]", "1 <= n <= 99;; -1 <= a <= n"),
            "5 / 3 3 -1 1 2",
            "count(a, -1) == 1 and dag(i, a) and a != 0",
        ),
        (
            ("h m k l", "0 <= h, k <= 23;; 0 <= m, l <= 59"),
            "9 30 18 0 // 10 5 10 20",
            "60 * h + m < 60 * k + l",
        ),
        (
            ("s", "s in [A-Za-z];; 1 <= len(s) <= 99"),
            "aBc // Zz // kkkQ",
            "count(s[i] in [A-Z]) == 1",
        ),
        (TWO_LISTS, "3 / 9 4 7 / 5 1 8 // 3 / 6 2 3 / 9 8 1", "distinct(all(a, b))"),
        (NAMES, "2 2 / ann bob / bob ann / ann bob", "subset(x, y, a)"),
        (
            MAZE,
            "3 3 / RRD / URD / ULL",
            r#"(s[i][j] != "U" if i == 1) and (s[i][j] != "D" if i == h) and (s[i][j] != "L" if j == 1) and (s[i][j] != "R" if j == len(s))"#,
        ),
        (
            ("n\nrepeat n { a[n - 1] }", "2 <= n <= 9;; 1 <= a <= n"),
            "4 / 2 3 4 / 1 3 4 / 4 1 2 / 3 1 2",
            "a[i][j] != i if j >= 1",
        ),
        (MATRIX, "3 / 010 / 001 / 100", "s[i][j] != s[j][i] if i != j"),
        (
            POINTS,
            "4 / 1 1 / 1 5 / 3 5 / 3 1",
            "(x[i] == x[i + 1] or y[i] == y[i + 1]) and (x[1] == x[n] or y[1] == y[n])",
        ),
        (
            ("n\nrepeat n { s }", "1 <= n <= 9;; s in [0-5];; len(s) == 6"),
            "2 / 031425 / 543201",
            "distinct(s[i])",
        ),
        (("n k\na[n]", "1 <= n <= 9;; 1 <= a <= 9;; ?1 <= k <= 1000"), "2 7 / 4 5", "k <= sum(a)"),
        (
            ("n k\na[n]", "1 <= k <= n <= 9;; 1 <= a <= k"),
            "3 2 / 1 2 1 // 4 3 / 3 1 2 2 // 2 1 / 1 1",
            "count(before(1, a) == 0) == k",
        ),
        (
            ("h w\nrepeat h { a[w] }\nr c", "1 <= h, w <= 9;; 0 <= a <= 9;; ?1 <= r, c <= 10"),
            "1 2 / 4 5 / 1 2",
            "c <= w",
        ),
        (("n\na[n]", "1 <= n <= 100;; ?1 <= a <= 10"), "7 / 1 5 5 1 1 5 1", "a in {1, 5}"),
        (
            ("n\nrepeat n { s }", "2 <= n <= 30;; s in [xWL];; len(s) == n"),
            "4 / xWWL / LxWW / LLxL / WWWx",
            r#"s[i][j] != "x" if i != j"#,
        ),
        (
            ("n m\nrepeat m { u v }\ns t", "2 <= n <= 100;; 1 <= m <= 200;; 1 <= u, v, s, t <= n"),
            "5 4 / 2 1 / 1 3 / 3 3 / 3 4 / 2 4",
            "reachable(u, v, n, s, t)",
        ),
        (
            ("q\nrepeat q { c x }", "1 <= q <= 99;; c in [AR];; len(c) == 1;; -999 <= x <= 999"),
            "9 / A 70 / R 1 / R -1 / A 5 / R 1 / R 1 / A -8 / R -1 / R -1",
            r#"x in {-1, 1} if c == "R""#,
        ),
        (
            ("h w\nrepeat h { a[w] }", "1 <= h, w <= 99;; a in {0, 1}"),
            "4 4 / 0 0 0 0 / 0 1 1 0 / 0 1 0 0 / 0 0 0 0",
            "sum(count(a, 1)) >= 1",
        ),
    ] {
        assert_held(&properties(format, constraints, samples, ""), constraint);
    }
}

#[test]
fn so_is_each_kind_that_only_an_unread_sentence_suggests() {
    for ((format, constraints), samples, unread, constraint) in [
        (
            ("a b c d e f", "-9 <= a, b, c, d, e, f <= 9"),
            "0 0 4 0 1 3",
            "The triangle has a positive area.",
            "(c - a) * (f - b) != (d - b) * (e - a)",
        ),
        (
            ("a b c d", "-9 <= a, b, c, d <= 9"),
            "0 0 4 0",
            "The two ends do not coincide.",
            "(a != c or b != d)",
        ),
        (
            ("x1 y1 x2 y2", "0 <= x1, x2 <= 23;; 0 <= y1, y2 <= 59"),
            "3 40 9 10",
            "The time x_1:y_1 comes before x_{2}:y_{2}.",
            "x1 < x2",
        ),
        (EDGES, "4 3 / 1 3 / 3 4 / 3 3", "He can get to work.", "reachable(u, v, n, 1, n)"),
        (GRID, "3 3 / S.# / #.. / ##.", "The robot can get out.", r#"connected(s, ".S")"#),
        (
            ("n\na[n]", "1 <= n <= 99;; -99 <= a <= 99"),
            "4 / 5 -2 4 -7",
            "The stock is never below zero.",
            "before(a) + a >= 0",
        ),
        (POINTS, "4 / 0 0 / 5 1 / 2 7 / 9 9", "No three are collinear.", "noncollinear(x, y)"),
        (
            ("n\nrepeat n { p c }", "1 <= n <= 99;; 0 <= p <= n;; 1 <= c <= 999"),
            "4 / 3 50 / 0 7 / 2 7 / 2 1",
            "These are the parents of a rooted tree.",
            "count(p, 0) == 1 and dag(i, p)",
        ),
        (EDGES, "4 3 / 1 3 / 3 4 / 3 3", "A route from 1 to n exists.", "reachable(u, v, n, 1, n)"),
    ] {
        assert_held(&properties(format, constraints, samples, unread), constraint);
    }
}

#[test]
fn so_are_occurrences_and_kinds_of_value() {
    let bits = ("n\ns", "1 <= n <= 50;; s in [01];; len(s) == n");
    let word = ("s", "s in [*a-z];; 1 <= len(s) <= 50");
    let number = ("n", "1 <= n <= 20");
    let board = ("n\nrepeat n { a[n] }", "2 <= n <= 20;; 0 <= a <= 9");
    let shark = "5 / 0 1 2 3 0 / 4 0 9 0 1 / 2 2 3 0 5 / 5 4 0 1 1 / 0 0 3 2 0 // \
                 4 / 1 2 3 4 / 0 0 5 1 / 2 3 9 0 / 4 4 5 0";
    for ((format, constraints), samples, unread, constraint) in [
        (bits, "3 / 010", "At least one seat is taken.", r#"count(s, "1") >= 1"#),
        (LIST, "3 / 0 70 5", "At least one pile is left.", "count(a > 0) >= 1"),
        (word, "ab*c // xy", "It has at most one `*`.", r#"count(s, "*") <= 1"#),
        (word, "abcba", "It is a palindrome.", "s[i] == s[len(s) + 1 - i]"),
        (LIST, "4 / 7 2 2 7", "Each colour occurs twice.", "before(1, a) <= 1"),
        (LIST, "4 / 0 2 0 7", "The labels are distinct.", "before(1, a) == 0 if a != 0"),
        (LIST, "4 / 2 13 7 5", "They are all prime.", "prime(a)"),
        (LIST, "2 / 4 15", "They are composite.", "not prime(a)"),
        (number, "4 // 16", "n is a power of two.", "n in {1, 2, 4, 8, 16}"),
        (TWO_LISTS, "2 / 1 5 / 2 4", "The sums of a and b agree.", "sum(a) == sum(b)"),
        (POINTS, "4 / 1 9 / 2 3 / 4 8 / 5 6", "No ends meet.", "distinct(all(x, y))"),
        (board, shark, "", "sum(count(a, 9)) == 1"),
        (
            ("n k\na[n]", "1 <= k <= n <= 9;; a in {1, 2}"),
            "3 2 / 1 2 1",
            "Exactly k of them are small.",
            "count(a, 1) == k",
        ),
        (
            ("h w\nrepeat h { s }", "2 <= h, w <= 9;; s in [.X];; len(s) == w"),
            "2 3 / .X. / XXX",
            "The `X` cells are connected.",
            r#"connected(s, "X")"#,
        ),
        (
            ("s", "?s in [a-z];; ?len(s) <= 10"),
            "head // tail",
            "It is one of two words.",
            r#"s in {"head", "tail"}"#,
        ),
        (
            ("s\nt", "s in [a-z];; t in [a-z];; 1 <= len(s) <= 9;; ?len(t) <= 10"),
            "ab / acb // x / xy",
            "",
            "len(t) == len(s) + 1",
        ),
    ] {
        assert_held(&properties(format, constraints, samples, unread), constraint);
    }
}

#[test]
fn so_are_runs_gaps_named_cells_and_the_shapes_of_words() {
    let field = "3 3 / ... / #.S / .##";
    let cells = ("n\nrepeat n { r c }", "1 <= n <= 9;; 1 <= r, c <= 5");
    let gaps = ("n k\na[n]\nb[k]", "1 <= k <= n <= 9;; 0 <= a <= 99;; 1 <= b <= 99");
    let asked = ("n m\na[n]\nb[m]", "1 <= n, m <= 9;; 1 <= a <= 999;; ?1 <= b <= 1000");
    let word = ("s", "?s in [A-Za-z];; 1 <= len(s) <= 9");
    let cries = ("repeat 2 { s }", "s in [oy];; 1 <= len(s) <= 9");
    for ((format, constraints), samples, unread, constraint) in [
        (
            ("n\na[n]", "1 <= n <= 50;; 1 <= a <= 3"),
            "5 / 1 1 2 2 1",
            "He never puts three beads of a colour in a row.",
            "a[i] != a[i + 1] or a[i + 1] != a[i + 2]",
        ),
        (EDGES, "3 4 / 1 2 / 2 3 / 3 1 / 1 3", "Each can come back home.", "reachable(u, v, n)"),
        (GRID, field, "The cell (1, 2) is free.", r#"s[1][2] == ".""#),
        (GRID, field, "Nothing stands in the first row.", r#"s[i][j] == "." if i == 1"#),
        (cells, "2 / 3 2 / 1 1", "The top left lamp burns.", "count(r == 1 and c == 1) >= 1"),
        (gaps, "3 1 / 7 0 20 / 4 // 4 2 / 0 9 0 31 / 5 6", "", "count(a, 0) == k"),
        (asked, "2 4 / 30 700 / 5 700 41 8", "", "b <= max(a)"),
        (
            ("x", "100 <= x <= 999"),
            "417",
            "None of its digits is zero.",
            "x / 1 % 10 != 0 and x / 10 % 10 != 0",
        ),
        (word, "Ann // Bobby // Cy", "", "s[1] in [A-Z] and (s[i] in [a-z] if i > 1)"),
        (word, "Cup // Cup", "", r#"s in {"Cup"}"#),
        (
            WORDS,
            "abc / xy // ab / cd",
            "s is as long as t, or one letter longer.",
            "len(s) - len(t) in {0, 1}",
        ),
        (
            ("s", "s in [\"a-c];; 1 <= len(s) <= 9"),
            "a\"b\"c",
            "It has an even number of `\"`.",
            "count(s, '\"') % 2 == 0",
        ),
        (
            ("s", "s in [RGB];; 3 <= len(s) <= 9"),
            "RGBB",
            "Each colour occurs at least once.",
            r#"count(s, "B") >= 1 and count(s, "G") >= 1 and count(s, "R") >= 1"#,
        ),
        (cries, "ooy / y", "The last letter is y.", r#"s[len(s)] == "y""#),
    ] {
        assert_held(&properties(format, constraints, samples, unread), constraint);
    }
}
