//! Tables, brackets, paths, regions, figures and state: what they accept, and what they generate.

use std::collections::HashSet;

use super::{assert_told_apart, described, split};
use crate::maths::geometry::{self, Point};
use crate::{Description, Random};

const GRAPH: &str = "N M\nrepeat M { u v }";
const POINTS: &str = "N\nrepeat N { x y }";
const QUERIES: &str = "Q\nrepeat Q { one of { \"+\" x | \"-\" x | \"pop\" } }";

#[test]
#[rustfmt::skip]
fn a_violation_says_what_is_wrong_with_the_whole() {
    let table = "repeat 2 { A[2] }";
    let grid = "repeat 2 { S }";
    let brackets = "S in [(){}a];; balanced(S)";
    let square = "4\n0 0\n2 0\n2 2\n0 2";
    assert_told_apart(&[
        (table, "distinct(all(A))", "1 2\n3 4", "1 2\n2 4", "line 2: A[1] = 2 breaks `distinct(all(A))`: it repeats the one at row 1, column 2"),
        ("A[2]\nB[2]", "distinct(all(A, B))", "1 2\n3 4", "1 2\n3 1", "line 2: B[2] = 1 breaks `distinct(all(A, B))`: `A` has that value too"),
        ("A[2]\nB[2]", "distinct(all(A, B))", "1 2\n3 4", "1 2\n3 3", "it repeats the one at position 1"),
        ("A[2]\nx", "subset(x, A)", "4 7\n7", "4 7\n5", "line 2: x = 5 breaks `subset(x, A)`: `A` does not have that value"),
        ("A[2]\nx", "A in [a-z];; x in [a-z];; subset(x, A)", "ab b\nb", "ab b\na", "`A` does not have that value"),
        (table, "permutation(all(A))", "4 2\n3 1", "1 2\n3 5", "A[2] = 5"),
        (table, "sum(all(A)) == count(all(A))", "4 0\n0 0", "1 1\n1 2", "= 5"),
        (table, "connected(A > 0)", "0 1\n2 3", "0 1\n2 0", "no path joins it to the cell in row 1, column 2"),
        (grid, "S in [a-z];; distinct(all(S))", "ab\nc", "ab\nb", "row 1, column 2"),
        (grid, "S in [.#S];; connected(S, \".S\")", ".#.\nS..", ".#.\nS#.", "line 1: character 3 of S"),
        ("S", brackets, "(a{})()", "({)}", "does not match the bracket at position 2"),
        ("S", brackets, "a", "())", "no bracket is open"),
        ("S", brackets, "{}", "(()", "character 1 of S, \"(\", breaks `balanced(S)`: it is never closed"),
        (GRAPH, "reachable(u, v, N, 1, N)", "3 1\n1 3", "3 1\n3 1", "from vertex 1 to vertex 3"),
        (GRAPH, "reachable(u, v, N, 2)", "3 2\n2 3\n3 1", "3 2\n2 3\n1 3", "from vertex 2 to vertex 1"),
        (GRAPH, "reachable(u, v, N)", "2 2\n1 2\n2 1", "2 1\n1 2", "from vertex 2 to vertex 1"),
        (GRAPH, "connected(u, v, N, 1, N)", "3 1\n3 1", "3 1\n1 2", "from vertex 1 to vertex 3"),
        (GRAPH, "forest(u, v)", "4 2\n1 2\n3 4", "4 2\n1 2\n2 1", "line 3"),
        (GRAPH, "bipartite(u, v)", "4 4\n1 2\n2 3\n3 4\n4 1", "3 3\n1 2\n2 3\n3 1", "odd length"),
        (POINTS, "polygon(x, y)", square, "4\n0 0\n2 2\n2 0\n0 2", "line 4: x[3] = 2 and y[3] = 0 break `polygon(x, y)`: the side from here meets the side from position 1"),
        (POINTS, "polygon(x, y)", "4\n0 0\n1 0\n2 0\n1 1", "2\n0 0\n1 1", "at least 3 vertices"),
        (POINTS, "convex(x, y)", square, "4\n0 0\n1 0\n2 0\n1 1", "line 3"),
        (POINTS, "convex(x, y)", square, "5\n0 3\n4 3\n1 0\n2 5\n3 0", "meets the side"),
        (POINTS, "counterclockwise(x, y)", square, "3\n0 0\n0 1\n1 0", "runs clockwise"),
        (POINTS, "noncollinear(x, y)", square, "4\n0 0\n4 4\n0 1\n1 1", "position 1 and position 2"),
        (QUERIES, "before(\"+\") > before(\"pop\") if \"pop\"", "2\n+ 1\npop", "3\n+ 1\npop\npop", "line 4: before(\"+\") = 1 and before(\"pop\") = 1 break"),
        (QUERIES, "before(\"+\", x) > before(\"-\", x) if \"-\"", "3\n+ 1\n+ 2\n- 1", "2\n+ 1\n- 2", "line 3"),
        ("repeat 2 { A[2] }", "before(A) <= 5", "5 9\n5 9", "5 9\n6 0", "line 2: before(A) = 6"),
    ]);
}

#[test]
fn a_structure_that_is_misused_gets_advice() {
    let format = "N\nA[N]\nrepeat N { one of { \"1\" u v | \"2\" w } }";
    for (constraint, message) in [
        ("distinct(all(A))", "needs a table"),
        ("all(A) > 0", "`distinct(all(A))`"),
        ("connected(u, v)", "`connected(u, v, N)` for a graph"),
        ("reachable(u, v, N, u)", "outside the list of edges"),
        ("subset(A, N)", "must be another list"),
        ("subset(A)", "`subset(x, A)`"),
        ("balanced(A)", "`A in [()]`"),
        ("before(N) > 0", "from an array"),
        ("before(\"1\", w) > 0", "the same name in each"),
    ] {
        let error = Description::parse(format, &split(constraint)).expect_err(constraint);
        assert!(error.message.contains(message), "{constraint}: {error}");
    }
}

/// No vertex lies within a side, and no two sides cross.
fn is_simple(polygon: &[Point]) -> bool {
    let count = polygon.len();
    let side = |at: usize| [polygon[at], polygon[(at + 1) % count]];
    let lies_on = |[a, b]: [Point; 2], point: Point| {
        geometry::turn(a, b, point).is_eq() && a.min(b) < point && point < a.max(b)
    };
    let parts = |[a, b]: [Point; 2], ends: [Point; 2]| {
        let [first, second] = ends.map(|end| geometry::turn(a, b, end));
        first.is_ne() && first == second.reverse()
    };
    let clash =
        |a, b| lies_on(side(a), polygon[b]) || (parts(side(a), side(b)) && parts(side(b), side(a)));
    (0..count).all(|a| (0..count).all(|b| !clash(a, b)))
}

#[test]
fn the_sweep_agrees_with_comparing_every_two_sides() {
    let mut random = Random::new(0);
    let mut points: Vec<Point> = (0..25).map(|at| [at / 5, at % 5]).collect();
    let mut simple = 0;
    for _ in 0..20_000 {
        random.shuffle(&mut points);
        let polygon = &points[..3 + random.below(6)];
        assert_eq!(geometry::meeting_sides(polygon).is_none(), is_simple(polygon), "{polygon:?}");
        simple += usize::from(is_simple(polygon));
    }
    assert!(simple > 2000, "{simple}");
}

/// One figure for each of several stored tests.
fn measured(format: &str, constraints: &str, measure: impl Fn(&str) -> usize) -> Vec<usize> {
    let description = described(format, constraints);
    (0..30)
        .map(|seed| measure(&String::from_utf8(description.generate_test(seed).unwrap()).unwrap()))
        .collect()
}

fn deepest(text: &str, up: char, down: char) -> usize {
    let depths = text.chars().scan(0, |depth, letter| {
        *depth = *depth + usize::from(letter == up) - usize::from(letter == down);
        Some(*depth)
    });
    depths.max().unwrap()
}

#[test]
fn generated_shapes_range_from_one_extreme_to_the_other() {
    let spans = |figures: Vec<usize>, low, high| {
        figures.iter().any(|figure| *figure <= low) && figures.iter().any(|figure| *figure >= high)
    };
    assert!(spans(
        measured("S", "S in [()];; |S| = 400;; balanced(S)", |text| deepest(text, '(', ')')),
        10,
        150
    ));
    let grid = "S in [.#];; |S| = 20;; connected(S, \".\")";
    assert!(spans(measured("repeat 20 { S }", grid, |text| text.matches('.').count()), 150, 350));
    let set = "Q == 400;; 1 <= x <= 10^9;; before(\"+\", x) > before(\"-\", x) if \"-\";; count(\"pop\") == 0";
    assert!(spans(measured(QUERIES, set, |text| text.matches('-').count()), 20, 180));
    let distinct = |text: &str| {
        text.lines().skip(1).filter_map(|line| line.split(' ').next()).collect::<HashSet<_>>().len()
    };
    assert!(spans(
        measured(POINTS, "N == 200;; |x|, |y| <= 10^6;; polygon(x, y)", distinct),
        110,
        195
    ));
}

#[test]
fn lists_that_share_no_value_fill_their_range() {
    for order in ["", "sorted(B)"] {
        let constraints = format!("N == 5000;; 1 <= A, B <= 10000;; distinct(all(A, B));; {order}");
        let input = described("N\nA[N]\nB[N]", &constraints).generate_test(1).unwrap();
        let values: HashSet<_> =
            str::from_utf8(&input).unwrap().split_whitespace().skip(1).collect();
        assert_eq!(values.len(), 10000);
    }
    let error = Description::parse("N\nA[N]", &split("distinct(all(N, A))")).unwrap_err();
    assert!(error.to_string().contains("takes lists of integers"), "{error}");
}
