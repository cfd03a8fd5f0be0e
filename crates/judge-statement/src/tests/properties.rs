//! What the samples keep beyond a description.

use judge_input::{Description, Random, Shape};

use crate::Properties;

/// Constraints are separated by `;;`, samples by ` // ` and their lines by ` / `. A guess starts with `?`.
fn properties(format: &str, constraints: &str, samples: &str, unread: &str) -> Properties {
    let texts = || constraints.split(";; ");
    let guessed: Vec<_> =
        texts().filter_map(|text| text.strip_prefix('?')).map(String::from).collect();
    let all: Vec<_> = texts().map(|text| text.trim_start_matches('?').to_owned()).collect();
    let samples: Vec<_> =
        samples.split(" // ").map(|sample| sample.replace(" / ", "\n") + "\n").collect();
    let samples: Vec<_> = samples.iter().map(String::as_str).collect();
    Properties::of(
        &Description::parse(format, &all).unwrap(),
        &samples,
        &guessed,
        &[unread.to_owned()],
    )
}

const LIST: (&str, &str) = ("n\na[n]", "1 <= n <= 100;; 0 <= a <= 1000");
const EDGES: (&str, &str) =
    ("n m\nrepeat m { u v }", "2 <= n <= 100;; 1 <= m <= 200;; 1 <= u, v <= n");
const GRID: (&str, &str) = ("h w\nrepeat h { s }", "3 <= h, w <= 30;; s in [.#S];; len(s) == w");
const QUERIES: (&str, &str) =
    ("q\nrepeat q { one of { \"+\" x | \"-\" x } }", "1 <= q <= 100;; 1 <= x <= 50");
const WORDS: (&str, &str) = ("s\nt", "s in [a-z];; t in [a-z];; 1 <= len(s), len(t) <= 50");
const TWO_LISTS: (&str, &str) = ("n\na[n]\nb[n]", "1 <= n <= 100;; 1 <= a, b <= 1000");

#[test]
fn each_kind_of_guarantee_is_found_and_searched_inside() {
    let walled = "4 5 / ##### / #.S.# / #.#.# / #####";
    for ((format, constraints), samples, constraint) in [
        (LIST, "5 / 9 30 2 71 8", "distinct(a)"),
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
        (TWO_LISTS, "3 / 9 4 7 / 5 1 8 // 3 / 6 2 3 / 9 8 1", "distinct(all(a, b))"),
        (("n\na[n]", "1 <= n <= 100;; ?1 <= a <= 10"), "7 / 1 5 5 1 1 5 1", "a in {1, 5}"),
    ] {
        let found = properties(format, constraints, samples, "");
        let names: Vec<_> = found.all.iter().map(|property| &property.constraint).collect();
        let property = found.all.iter().find(|property| property.constraint == constraint);
        let inside = property.and_then(|property| property.inside.as_ref());
        let inside = inside.unwrap_or_else(|| panic!("{constraint} is not held among {names:?}"));
        let input = inside.generate(Shape::within(12), &mut Random::new(5)).unwrap();
        assert!(found.broken_by(&input).iter().all(|broken| broken.constraint != constraint));
    }
}

#[test]
fn what_a_sample_breaks_or_the_description_says_is_no_property() {
    assert!(properties(LIST.0, LIST.1, "6 / 9 30 2 9 71 8", "").all.is_empty());
    let stated = format!("{};; distinct(a)", LIST.1);
    assert!(properties(LIST.0, &stated, "5 / 9 30 2 71 8", "").all.is_empty());
}

#[test]
fn what_an_unread_sentence_could_mean_is_given_up_last() {
    let order = |unread| {
        let found = properties(EDGES.0, EDGES.1, "5 5 / 1 2 / 3 2 / 3 4 / 4 1 / 5 1", unread);
        let likely = found.all.iter().skip_while(|property| !property.is_likely);
        likely.map(|property| property.constraint.clone()).collect::<Vec<_>>()
    };
    assert_eq!(order("One may travel between any towns."), ["connected(u, v, n)"]);
    assert!(order("The links are all different.").contains(&"distinct(u, v)".to_owned()));
    assert!(order("Nothing more is known.").is_empty());
}

#[test]
fn a_guess_is_given_up_like_any_property() {
    let found =
        properties(LIST.0, "?2 <= n;; ?n <= 10;; ?distinct(a);; 0 <= a <= 1000", "3 / 9 30 2", "");
    for input in ["1\n5\n", "2\n5 5\n"] {
        assert_eq!(found.broken_by(input.as_bytes()).len(), 1, "{input}");
    }
}
