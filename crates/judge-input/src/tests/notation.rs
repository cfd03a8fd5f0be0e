//! Constraints as statements write them.

use super::{assert_told_apart, described, split};
use crate::Description;

const LISTS: &str = "N M K\nA[N]\nB[N]\nC[M]\nP[2..N]\nS\nrepeat N { T[M] }\nrepeat M { row }";

#[test]
#[rustfmt::skip]
fn a_statements_notation_becomes_the_plain_form() {
    let cases = [
        (r"1 \leqq A _ i \lt 10 ^ {18}", "1 <= A_i < 10^18"),
        (r"A _ {i + 1} \gt A_ i", "A[i + 1] > A_i"),
        (r"1 ≦ \mathrm{N} ≦ 200\,000", "1 <= N <= 200000"),
        (r"M \le \min\left(\frac{N(N-1)}{2}, 1,000,000\right)", "M <= min(N(N - 1) / 2, 1000000)"),
        (r"T_{i,j} \in \{0,1\}", "T[i][j] in {0, 1}"),
        (r"A_i \notin \{0\} \land N \not= 2", "A_i not in {0} and N != 2"),
        (r"K \le \lfloor N/2 \rfloor", "K <= N / 2"),
        (r"K \le \lceil N/2 \rceil", "K <= -(-N / 2)"),
        (r"N \equiv 1 \pmod{4}", "N % 4 == 1 % 4"),
        ("N ≡ K (mod 2)", "N % 2 == K % 2"),
        (r"S \ne \texttt{no}", "S != \"no\""),
        ("1 ≤ A_i ≤ N (1 ≤ i ≤ N)", "1 <= A_i <= N"),
        ("1≤A_i≤9(1≤i≤N)", "1 <= A_i <= 9"),
        (r"1 \le A_i \le 9\ (i = 1, 2, \ldots, N)", "1 <= A_i <= 9"),
        ("1 ≤ A_i ≤ 9, 1 ≤ i ≤ N", "1 <= A_i <= 9"),
        ("1 ≤ A_i ≤ 9, for all 1 ≤ i ≤ N", "1 <= A_i <= 9"),
        ("for each 1 ≤ i ≤ N, A_i > 0", "A_i > 0"),
        ("0 ≤ A_i (0 ≤ i < N)", "0 <= A_i"),
        ("1 ≤ C_{k} ≤ 9 (1 ≤ k ≤ M)", "1 <= C[i] <= 9"),
        ("1 ≤ A_i, C_j ≤ 9 (1 ≤ i ≤ N, 1 ≤ j ≤ M)", "1 <= A_i, C_j <= 9"),
        ("T_{i,j} ≥ 0 (1 ≤ i ≤ N)(1 ≤ j ≤ M)", "T[i][j] >= 0"),
        (r"row_{i,j} \in \{'.', '#'\} (1 ≤ i ≤ M, 1 ≤ j ≤ K)", "row[i][j] in [#.]"),
        ("S_i in [ab] (1 ≤ i ≤ |S|)", "S_i in [ab]"),
        ("P_i < i (2 ≤ i ≤ N)", "P_i < i"),
        ("A_i < A_{i+1} (1 ≤ i ≤ N-1)", "A_i < A[i + 1]"),
        ("A_{i-1} < A_i (2 ≤ i ≤ N)", "A[i - 1] < A_i"),
        ("A_i > 0 (2 ≤ i ≤ N)", "A_i > 0 if 2 <= i"),
        ("A_i > 0 (1 ≤ i ≤ K)", "A_i > 0 if i <= K"),
        (r"N = 1 \implies M = 0", "M == 0 if N == 1"),
        (r"If A_i = 0, then B_i = 0", "B_i == 0 if A_i == 0"),
        (r"B_i = 0 \text{ if } A_i = 0", "B_i == 0 if A_i == 0"),
        (r"\sum_{i=1}^{N} A_i \le 9", "sum(A_i) <= 9"),
        (r"\displaystyle\sum\limits_{i=1}^N (A_i + B_i) \le 9", "sum(A_i + B_i) <= 9"),
        (r"\sum _ {1 \le j \le M} C_j = K", "sum(C_i) == K"),
        (r"\sum_i A_i = K", "sum(A_i) == K"),
        (r"\sum_{i=2}^{N} A_i = K", "sum(A_i * (2 <= i)) == K"),
        (r"A_1 + A_2 + \cdots + A_N + 1 \le K", "sum(A[i]) + 1 <= K"),
        ("A_1 < A_2 < … < A_N", "A[i] < A[i + 1]"),
        ("0 < A_1 ≤ ... ≤ A_{N-1} ≤ A_N < K", "0 < A[i] < K and A[i] <= A[i + 1]"),
        ("0 = A_1 < … < A_N = K", "0 <= A[i] <= K and A[i] < A[i + 1] and 0 == A_1 and A_N == K"),
        ("1 ≤ A_1 ≤ B_1 < A_2 ≤ B_2 < … < A_N ≤ B_N ≤ K", "1 <= A[i] <= B[i] <= K and B[i] < A[i + 1]"),
        ("1 ≤ T_{i,1} < T_{i,2} < … < T_{i,M} ≤ N", "1 <= T[i][j] <= N and T[i][j] < T[i][j + 1]"),
        ("1 ≤ A_1, A_2, …, A_N ≤ 9", "1 <= A[i] <= 9"),
        ("max(A_1, …, A_N) = K", "max(A[i]) == K"),
        (r"A_i \in \{1, 2, \dots, K\}", "1 <= A_i <= K"),
        (r"(A_i,B_i) \neq (A_j,B_j) \ (1 \le i < j \le N)", "distinct(A, B)"),
        (r"i \neq j \Rightarrow (A_i,B_i) \neq (A_j,B_j)", "distinct(A, B)"),
        ("A_i < A_j (i < j)", "A[i] < A[i + 1]"),
        ("T_{i,j} ≠ T_{i,k} (j ≠ k)", "distinct(T)"),
        ("T_{i,j} ≠ T_{i',j'} if (i, j) ≠ (i', j')", "distinct(all(T))"),
    ];
    let mut wrong = Vec::new();
    for (written, meant) in cases {
        let parsed = Description::parse(LISTS, &split(&format!("{written};; S, row in [a-z.#]")));
        let printed = parsed.map(|description| description.draft().constraints[0].syntax.to_string());
        if printed.as_deref() != Ok(meant) {
            wrong.push((written, printed));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[rustfmt::skip]
fn notation_that_cannot_be_followed_is_refused() {
    let cases = [
        ("A_1 < A_3 < … < A_N", "dots are not understood"),
        ("A_1 < … < B_N", "dots are not understood"),
        ("A_1 * … * A_N <= 9", "dots are not understood"),
        ("A_i < i (0 ≤ i < N)", "`A[0..N-1]`"),
        ("A_0 = 1", "positions count from 1"),
        ("P_1 = 1", "positions count from 2"),
        ("A[1][2] = 0", "takes one index"),
        ("max(A_2, …, A_N) = 1", "whole list"),
        ("A_i + A_j ≤ 9 (i ≠ j)", "every two positions"),
        ("N ≡ 1", "a modulus"),
        ("N > 1 if \"2\"", "no alternative"),
    ];
    for (constraint, message) in cases {
        let error = Description::parse(LISTS, &split(constraint)).expect_err(constraint);
        assert!(error.message.contains(message), "{constraint}: {error:?}");
    }
}

#[test]
fn a_cell_that_is_read_as_its_whole_name_gets_a_warning() {
    for (constraint, message) in [
        ("T[i][j] <= i", "read as the column"),
        ("distinct(T_{i,j})", "`all(T)`"),
        ("row[i][j] != \"#\"", "whole string"),
    ] {
        let description = described(LISTS, &format!("{constraint};; row in [.#]"));
        assert!(description.warnings()[0].message.contains(message), "{constraint}");
    }
}

#[test]
#[rustfmt::skip]
fn conditions_and_ranges_hold_only_where_they_say() {
    let queries = "Q\nrepeat Q { one of { \"1\" x | \"2\" x | \"3\" } }";
    assert_told_apart(&[
        ("A[3]", "1 ≤ A_i ≤ 9 (2 ≤ i ≤ 3)", "0 1 9", "0 0 9", "A[2] = 0"),
        ("A[3]", r"\sum_{i=2}^{3} A_i = 5", "7 2 3", "2 3 0", "breaks"),
        ("x1 x_2", "x_1 < x_{2}", "1 2", "2 1", "x1 = 2"),
        ("repeat 2 { A[3] }", "A_{i,j} ≤ i (1 ≤ i ≤ 2, 1 ≤ j ≤ 3)", "1 1 1\n2 2 2", "1 2 1\n1 1 1", "line 1"),
        ("B[2]\nrepeat 2 { A[2] }", "A_{i,j} ≤ B_j (1 ≤ i, j ≤ 2)", "1 5\n1 5\n1 5", "1 5\n1 1\n5 1", "line 3"),
        (queries, "x <= 5 if \"1\"", "2\n1 5\n2 6", "2\n2 5\n1 6", "line 3"),
        (queries, "count(\"3\") >= 1", "1\n3", "1\n1 1", "count(\"3\") = 0"),
    ]);
}
