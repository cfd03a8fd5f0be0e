use super::{described, split};

const ARRAY: (&str, &str) = ("N\nA[N]", "0 <= N <= 5;; 1 <= A <= 10");
const GRAPH: &str = "N M\nrepeat M { u v }";

fn verdict((format, constraints): (&str, &str), input: &str) -> String {
    described(format, constraints)
        .validate(input.as_bytes())
        .map_or_else(|violation| violation.to_string(), |()| "valid".to_owned())
}

#[test]
fn files_as_people_save_them_are_valid() {
    for input in ["2\n1 2\n", "2\n1 2", "2 \n1 2 \n\n\n", "2\r\n1 2\r\n", "0\n\n", "0\n", "0"] {
        assert_eq!(verdict(ARRAY, input), "valid", "{input:?}");
    }
    for input in ["0\n\n7\n", "0\n7\n"] {
        assert_eq!(verdict(("N\nA[N]\nK", ""), input), "valid", "{input:?}");
    }
}

#[test]
#[rustfmt::skip]
fn a_violation_names_the_line_the_value_and_the_constraint() {
    let queries = ("Q\nrepeat Q { one of { \"1\" l r | \"2\" l } }", "1 <= l <= r <= 9");
    let grid = ("H W\nrepeat H { row }", "row in [.#S];; len(row) == W;; count(row, \"S\") == 1");
    let cases = [
        (ARRAY, "3\n1 2 11\n", "line 2: A[3] = 11 breaks `1 <= A <= 10`"),
        (ARRAY, "3\n1 2\n", "line 2: expected `A[N]` (N = 3), but found 2 values: \"1 2\""),
        (ARRAY, "1\n1 2\n", "line 2: expected `A[N]` (N = 1), but found 2 values: \"1 2\""),
        (ARRAY, "1\n1\n5\n", "line 3: the input should have ended, but goes on with \"5\""),
        (ARRAY, "", "line 1: expected `N`, but the input has ended"),
        (ARRAY, "2\n1  2\n", "line 2: the line has two spaces in a row; separate values by single spaces"),
        (ARRAY, "-1\n", "line 2: N = -1 gives a negative count"),
        (ARRAY, "1000000000000\n1\n", "line 2: N = 1000000000000 gives a count beyond the limit of 50000000 values"),
        (ARRAY, "1\n\u{1b}x\n", "line 2: A = \"\\u{1b}x\" is not an integer; for a string, add a constraint such as `A in [a-z]`"),
        (ARRAY, "1\n1.5\n", "line 2: A = \"1.5\" is not an integer; for a decimal, add the constraint `real(A, 1)`"),
        (("x", "real(x, 2);; 0 <= x <= 1"), "1.01\n", "line 1: x = 1.01 breaks `0 <= x <= 1`"),
        (("x", "real(x, 2)"), "0.125\n", "line 1: x = \"0.125\" has more than 2 decimal places"),
        (("a b", "a / b == -1"), "-1 2\n", "valid"),
        (("S T", "S, T in [a-z];; S < T"), "ab abc\n", "valid"),
        (("S T", "S, T in [a-z];; S < T"), "b abc\n", "line 1: S = \"b\" and T = \"abc\" break `S < T`"),
        (("a b", "a / b == 1"), "1 0\n", "line 1: a = 1 and b = 0 break `a / b == 1`: it divides by zero or overflows 128 bits"),
        (("N\nA[N]", "distinct(A)"), "3\n4 5 4\n", "line 2: A[3] = 4 breaks `distinct(A)`: it repeats the one at position 1"),
        (("N\nA[N]", "sorted(A)"), "3\n4 5 4\n", "line 2: A[2] = 5 and A[3] = 4 break `sorted(A)`"),
        (("N\nA[N]", "permutation(A)"), "2\n0 1\n", "line 2: A[1] = 0 breaks `permutation(A)`"),
        (("N\nA[N]", "permutation(A);; 0 <= A < N"), "2\n0 1\n", "valid"),
        (("T\nrepeat T { N }", "sum(N) <= 5"), "2\n3\n3\n", "line 3: sum(N) = 6 breaks `sum(N) <= 5`"),
        (("N\nrepeat N { S }", "S in [a-z];; distinct(S)"), "2\nab\nab\n", "line 3: S = \"ab\" breaks `distinct(S)`: it repeats the one at position 1"),
        (queries, "2\n1 1 2\n2 10\n", "line 3: l[2] = 10 breaks `1 <= l <= r <= 9`"),
        (queries, "1\n3 1\n", "line 2: expected `\"1\" l r` or `\"2\" l`, but found \"3 1\""),
        (grid, "2 2\n.S\n.x\n", "line 3: character 2 of row, \"x\", breaks `row in [.#S]`"),
        (grid, "2 2\n.S\n.\n", "line 3: len(row) = 1 and W = 2 break `len(row) == W`"),
        (grid, "2 2\n.S\nS.\n", "line 3: count(row, \"S\") = 2 breaks `count(row, \"S\") == 1`"),
        ((GRAPH, "tree(u, v, N)"), "3 2\n1 2\n2 1\n", "line 3: u[2] = 2 and v[2] = 1 break `tree(u, v, N)`: the edge closes a cycle"),
        ((GRAPH, "tree(u, v, N)"), "3 2\n1 2\n", "line 3: expected `u v` (M = 2), but the input has ended"),
        ((GRAPH, "connected(u, v, N)"), "3 2\n1 2\n2 1\n", "line 1: N = 3 breaks `connected(u, v, N)`: no path joins vertices 1 and 3"),
        ((GRAPH, "simple(u, v)"), "3 2\n1 2\n2 1\n", "line 3: u[2] = 2 and v[2] = 1 break `simple(u, v)`: it repeats the edge at position 1"),
        ((GRAPH, "dag(u, v)"), "3 3\n1 2\n1 3\n2 3\n", "valid"),
        ((GRAPH, "dag(u, v)"), "3 3\n1 2\n2 3\n3 1\n", "line 4: u[3] = 3 and v[3] = 1 break `dag(u, v)`: the edge lies on a cycle"),
        ((GRAPH, "connected(u[i+1], v, N)"), "3 3\n1 2\n1 3\n2 1\n", "valid"),
        ((GRAPH, "connected(u[i+1], v, N)"), "3 2\n1 2\n1 3\n", "line 1: N = 3 breaks `connected(u[i+1], v, N)`: connecting 3 vertices takes 2 edges, not 1"),
        (("one of { \"n\" N | \"-\" }\nrepeat 1 { u v }", "connected(u, v, N)"), "-\n1 2\n", "line 2: u[1] = 1 and v[1] = 2 break `connected(u, v, N)`: the edge is not within 0 vertices"),
        (("N\nA[N]", "distinct(A, A[i+1])"), "3\n1 0 1\n", "valid"),
        (("N\nA[N]", "count(A <= i) == 1"), "2\n1 2\n", "line 2: count(A <= i) = 2 breaks `count(A <= i) == 1`"),
        (("repeat until eof { a b }", "count(a) <= 1"), "1 2\n3 4\n", "line 2: count(a) = 2 breaks `count(a) <= 1`"),
    ];
    let wrong: Vec<_> = cases.iter().map(|(description, input, expected)| (verdict(*description, input), expected)).filter(|(got, expected)| got != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn narrowing_adds_constraints_and_blames_the_added_one() {
    let array = described(ARRAY.0, ARRAY.1);
    assert!(array.narrowed(&split("N <= 1")).unwrap().validate(b"2\n1 1\n").is_err());
    assert_eq!(
        array.narrowed(&split("N <= 1;; n > 0")).unwrap_err().part,
        crate::Part::Constraint(1)
    );
}

#[test]
fn coverage_lists_the_bounds_that_no_input_reaches() {
    let mut coverage = described("N K", "1 <= K <= N <= 100;; N % 3 == 0").coverage();
    coverage.add(b"51 1\n");
    assert_eq!(
        coverage.unreached(),
        [
            "K never reaches its upper bound in `1 <= K <= N <= 100`",
            "N never reaches its upper bound 99 (the largest is 51)"
        ]
    );
    coverage.add(b"99 99\n");
    assert_eq!(coverage.unreached(), [""; 0]);
}
