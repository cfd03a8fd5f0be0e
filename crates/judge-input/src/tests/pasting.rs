//! Text that lost something on its way from a statement, or that says more than the language hears.

use super::{described, split};
use crate::{Description, Part};

const LISTS: &str = "N M\nA[N]\nB[N]\nC[M]\nrepeat M { x y }";

/// For each warning, the text from its place on, and its message.
fn warnings(constraint: &str) -> Vec<(&str, String)> {
    let description = described(LISTS, constraint);
    let warnings = description.warnings().iter();
    warnings.map(|warning| (&constraint[warning.offset..], warning.message.clone())).collect()
}

#[test]
#[rustfmt::skip]
fn what_may_not_be_meant_gets_a_warning() {
    let cases = [
        ("N <= 105", "105", "did you mean 10^5? For a real 105, write `(105)`"),
        ("N <= 2*105", "105", "10^5"),
        ("N ≤ M⋅104", "104", "10^4"),
        ("1≤A_i≤1018", "1018", "10^18"),
        ("N < 10100", "10100", "10^100"),
        ("M = 109+7", "109+7", "10^9"),
        ("−109 ≤ A", "109 ≤ A", "10^9"),
        ("A <= min(N, 106)", "106)", "10^6"),
        ("A ≤ 231−1", "231−1", "2^31"),
        ("A ≥ -263", "263", "2^63"),
        ("0 ≤ A < 220", "220", "2^20"),
        ("A ≥ 10−6", "10−6", "10^-6"),
        ("A_i <= A_j", "A_j", "`distinct(A)` if no two are equal, `A[i] <= A[i + 1]`"),
        ("A_i < B_j", "B_j", "`A_i` and `B_j` are read at the same position"),
        ("|A_i - A_j| <= 5", "A_j| <= 5", "same position"),
        ("A_i == 0 or A_i != A_j", "A_j", "same position"),
        ("A[i+1] > B_j", "B_j", "same position"),
        ("A_j <= i", "i", "same position"),
        ("sum(A_i * A_j) <= 9", "A_j) <= 9", "same position"),
        ("distinct(x_i, y_j)", "y_j)", "same position"),
        ("A_i_j == A_j_i", "A_j_i", "same position"),
        ("A_i_i == 0", "A_i_i == 0", "diagonal"),
    ];
    for (constraint, rest, message) in cases {
        let found = warnings(constraint);
        assert!(matches!(&found[..], [(at, said)] if *at == rest && said.contains(message)), "{constraint}: {found:?}");
    }
}

#[test]
#[rustfmt::skip]
fn what_is_plain_gets_none() {
    for constraint in [
        "N <= (105)", "N <= 2⋅(105)", "N <= 100", "N <= 200", "N <= 220", "N < 256", "N <= 1000", "N <= 2⋅10⁵",
        "N <= 1,018", "N <= 10 - 6", "N <= 2^105", "N in {104, 105}", "A[105] == 1", "N <= 1.05",
        "1 <= A_i, B_j <= 9", "x_j <= y_j", "A_i <= max(A_j)", "A_i < A_{i+1}", "A_i <= i", "C_j <= N",
    ] {
        assert_eq!(warnings(constraint), [], "{constraint}");
    }
    assert_eq!(described("a_i a_j", "a_i < a_j").warnings(), []);
}

#[test]
#[rustfmt::skip]
fn what_cannot_be_meant_is_refused() {
    let cases = [
        ("1≤N≤2⋅105", "105", "did you mean 10^5?"),
        ("N ≤ 2×105", "105", "write `(105)`"),
        ("A ≤ 1.5 · 1018", "1018", "10^18"),
        ("A_i < A_j", "A_j", "`A[i] < A[i + 1]`"),
        ("1 <= A_j < A_i", "A_i", "never hold"),
        ("A_i < B_j (i < j)", "i < j)", "`sorted(A)`"),
        ("A_i ≠ B_j for all i ≠ j", "i ≠ j", "every two positions"),
        ("A[i] <= A[j]", "j]", "only `i` counts positions"),
        ("A_{i} ≠ A_{j} (2 ≤ i < j ≤ N)", "2 ≤ i < j ≤ N)", "every two positions"),
    ];
    for (constraint, rest, message) in cases {
        let error = Description::parse(LISTS, &split(constraint)).expect_err(constraint);
        assert!(constraint[error.offset..] == *rest && error.message.contains(message), "{constraint}: {error:?}");
    }
}

#[test]
#[rustfmt::skip]
fn two_positions_that_differ_mean_distinct() {
    let cases = [
        ("A_i ≠ A_j", "distinct(A)"),
        ("A_j != A_k", "distinct(A)"),
        ("A[i] != A[j]", "distinct(A)"),
        ("A_{i} ≠ A_{j} (i ≠ j)", "distinct(A)"),
        ("$A_i \\neq A_j \\ (1 \\le i < j \\le N)$", "distinct(A)"),
        ("A_i ≠ A_j if i ≠ j", "distinct(A)"),
        ("A_i ≠ A_j, i ≠ j", "distinct(A)"),
        ("A_i ≠ A_j for all 1 ≤ i, j ≤ N, i ≠ j", "distinct(A)"),
        ("x_i ≠ x_j, y_i ≠ y_j", "distinct(x) and distinct(y)"),
        ("(x_i, y_i) ≠ (x_j, y_j) (i ≠ j)", "distinct(x, y)"),
        ("x_i ≠ x_j or y_i ≠ y_j", "distinct(x, y)"),
        ("x_i ≠ y_i", "x_i != y_i"),
    ];
    for (constraint, meant) in cases {
        assert_eq!(described(LISTS, constraint).draft().constraints[0].syntax.to_string(), meant);
    }
    let positions = described("i j\nA[2]", "A[i] != A[j], i != j");
    assert_eq!(positions.validate(b"1 2\n5 6\n"), Ok(()));
    assert!(positions.validate(b"1 1\n5 6\n").is_err());
}

#[test]
fn narrowing_warns_only_of_what_it_adds() {
    let narrowed = described("N", "N <= 109").narrowed(&split("N > 1;; N <= 105")).unwrap();
    let parts: Vec<_> = narrowed.warnings().iter().map(|warning| warning.part).collect();
    assert_eq!(parts, [Part::Constraint(1)]);
}
