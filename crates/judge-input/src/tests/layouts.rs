//! Lists that start elsewhere, end in a terminator or depend on their row, and tables.

use super::{assert_told_apart, described};
use crate::Description;

#[test]
#[rustfmt::skip]
fn a_list_counts_from_its_first_index() {
    let triangle = "N\nrepeat N - 1 { D[i+1..N] }";
    assert_told_apart(&[
        ("N\nP[2..N]", "1 <= P < i", "3\n1 2", "3\n1 3", "P[3] = 3 breaks"),
        ("N\nA[0..N-1]", "A_0 == 7;; A_{N-1} == 9", "3\n7 0 9", "3\n7 9 0", "A[2] = 0"),
        ("N\nrepeat 2..N { p w }", "p < i", "3\n1 5\n2 5", "3\n2 5\n2 5", "line 2: p[2] = 2"),
        ("L R\nA[L..R]", "A == i", "4 6\n4 5 6", "4 6\n4 5", "expected `A[L..R]`"),
        (triangle, "D[i][j] == j - i", "3\n1 2\n1", "3\n1 2\n2", "line 3"),
        (triangle, "D[2][3] == 7", "3\n1 2\n7", "3\n1 7\n2", "D[2][3] = 2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_list_ends_at_its_terminator() {
    let nested = "repeat 2 { repeat until \"#\" { S } }\nK";
    assert_told_apart(&[
        ("repeat until \"0 0\" { a b }", "", "0 1\r\n0 0 \r\n", "0 1\n", "line 2: expected the closing line \"0 0\""),
        ("repeat until \"0\" \"0\" { a b }", "", "0 0", "0 0\n1 1\n0 0", "should have ended"),
        ("repeat until \"0\" { N; A[N] }", "count(N) <= 1", "1\n0\n0", "1\n0\n1\n0\n0", "count(N) = 2"),
        (nested, "S in [a-z]", "#\nab\nc\n#\n5", "ab\n#\n5", "closing line"),
        ("A[] \"0\"", "count(A) == 2", "4 0 0", "4 5 6", "expected \"0\""),
        ("repeat until eof { k A[] }", "count(A) <= k", "2 5 5\n0\n1 5", "1 5 5", "count(A) = 2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_table_has_rows_and_columns() {
    let matrix = "N\nrepeat N { A[N] }";
    let grid = "H\nrepeat H { S }";
    assert_told_apart(&[
        (matrix, "A[i][j] == A[j][i]", "2\n0 1\n1 5", "2\n0 1\n2 0", "A[1][2] = 1 and A[2][1] = 2"),
        (matrix, "A_{i,i} = 0", "2\n0 1\n1 0", "2\n0 1\n1 5", "line 3"),
        (matrix, "A_{i,j} ≥ 1 (i ≠ j)", "2\n0 1\n1 0", "2\n0 0\n1 0", "line 2"),
        (matrix, "A[i][j] < A[i+1][j]", "2\n5 1\n6 2", "2\n1 2\n3 2", "A[2][2] = 2"),
        (grid, "S in [.#];; S[1][1] == \".\", S[H][H] == \".\"", "2\n.#\n#.", "2\n..\n.#", "S[2][2] = \"#\""),
    ]);
}

#[test]
#[rustfmt::skip]
fn joined_values_make_one_token() {
    let time = "h + \":\" + m";
    assert_told_apart(&[
        (time, "digits(m, 2);; m < 60", "7:05", "7:60", "m = 60 breaks"),
        (time, "digits(m, 2)", "17:00", "17:5", "m = \"5\" is not a number of 2 digits"),
        (time, "", "1:2", "1:", "expected `h + \":\" + m`, but found \"1:\""),
        (time, "", "1:2", "1:02", "`digits(m, 2)`"),
        ("y + m", "digits(y, 4);; digits(m, 2);; m <= 12", "202412", "202413", "m = 13"),
        ("\"(\" + a + \"-\" + b + \")\"", "a < b", "(-3--2)", "(1-2))", "expected"),
    ]);
}

#[test]
fn a_layout_with_two_readings_is_refused() {
    for (format, message) in [
        ("A[] B[2]", "only single values"),
        ("repeat until { a }", "in quotes"),
        ("repeat until \" \" { a }", "in quotes"),
        ("A[5..2]", "negative"),
        ("a + b", "where `a` ends"),
        ("A[2] + \",\"", "single values"),
        ("h:m", "`a + \":\" + b`"),
    ] {
        let error = Description::parse(format, &[]).expect_err(format);
        assert!(error.message.contains(message), "{format}: {error}");
    }
}

#[test]
fn the_count_of_one_kind_of_line_bounds_an_open_list() {
    for kinds in ["\"1\" w | \"2\" w z", "\"1\" w | \"2\" z"] {
        let format = format!("repeat until eof {{ one of {{ {kinds} }} }}");
        let description = described(&format, "30 <= count(w) <= 50;; 1 <= w, z <= 9");
        for seed in 0..20 {
            assert_eq!(description.validate(&description.generate_test(seed).unwrap()), Ok(()));
        }
    }
}
