//! What the samples keep beyond a description.

use judge_input::{Description, Random, Shape};

use crate::{Properties, Property};

/// Constraints are separated by `;;`, samples by ` // ` and their lines by ` / `. A guess starts with `?`.
pub fn properties(format: &str, constraints: &str, samples: &str, unread: &str) -> Properties {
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

pub const LIST: (&str, &str) = ("n\na[n]", "1 <= n <= 100;; 0 <= a <= 1000");
pub const EDGES: (&str, &str) =
    ("n m\nrepeat m { u v }", "2 <= n <= 100;; 1 <= m <= 200;; 1 <= u, v <= n");
pub const QUERIES: (&str, &str) =
    ("q\nrepeat q { one of { \"+\" x | \"-\" x } }", "1 <= q <= 100;; 1 <= x <= 50");
pub const WORDS: (&str, &str) = ("s\nt", "s in [a-z];; t in [a-z];; 1 <= len(s), len(t) <= 50");
pub const POINTS: (&str, &str) = ("n\nrepeat n { x y }", "4 <= n <= 50;; -99 <= x, y <= 99");

#[test]
fn a_sentence_may_mean_that_nothing_follows_a_query() {
    let found =
        properties(QUERIES.0, QUERIES.1, "4 / + 4 / + 4 / - 4 / + 7", "It is gone once removed.");
    let closing = r#"before("-", x) == 0 if "-" or "+""#;
    assert!(found.all.iter().any(|kept| kept.constraint == closing && kept.inside.is_some()));
}

#[test]
fn a_sentence_may_mean_what_stands_at_a_position() {
    let constraints = "2 <= n <= 50;; s in [.#];; len(s) == n;; 1 <= q <= 50;; 1 <= x <= n";
    let sample = "4 2 / .#.# / 1 / 3";
    let found = properties("n q\ns\nrepeat q { x }", constraints, sample, "Square x is no rock.");
    assert!(found.all.iter().any(|kept| kept.constraint == r#"s[x] == ".""# && kept.is_likely));
}

#[test]
fn a_sentence_may_keep_points_from_the_origin() {
    let found = properties(POINTS.0, POINTS.1, "4 / 0 2 / 3 0 / 1 1 / -4 5", "The origin is free.");
    assert!(found.all.iter().any(|kept| kept.constraint == "x != 0 or y != 0" && kept.is_likely));
}

#[test]
fn a_word_for_cells_means_no_corner_and_a_width_is_no_position() {
    let constraints = "2 <= h, w <= 30;; 1 <= k <= 30;; s in [.#];; len(s) == w";
    let sample = "3 5 2 / ..#.. / #.... / ....#";
    let found = properties("h w k\nrepeat h { s }", constraints, sample, "A cell may burn.");
    let names: Vec<_> = found.all.iter().map(|kept| &kept.constraint).collect();
    assert!(found.all.iter().all(|kept| !kept.is_likely), "{names:?}");
}

#[test]
fn what_is_met_only_by_chance_passes_the_trial_that_a_search_makes() {
    let constraints =
        "1 <= t <= 99;; p in [DR];; 1 <= len(p) <= 999;; ?x in [0-9A];; ?len(x) <= 999";
    let sample = "4 / RDD 1234A / DD 42A / RRD 11235A / D A";
    let found = properties("t\nrepeat t { p x }", constraints, sample, "They are in order.");
    let weak = found.weak().into_iter().filter_map(|weak| weak.added_to(&found.relaxed));
    let all: Vec<_> = found.all.iter().filter_map(|kept| kept.inside.clone()).chain(weak).collect();
    assert!(all.len() > 3 && all.iter().all(|inside| inside.try_rows(Shape::FEW_ROWS).is_ok()));
}

#[test]
fn an_answer_that_exists_is_no_symbol_that_occurs() {
    let found = properties(LIST.0, LIST.1, "3 / 0 70 5", "At least one solution exists.");
    assert!(found.all.iter().all(|property| !property.is_likely));
}

#[track_caller]
pub fn assert_held(found: &Properties, constraint: &str) {
    let names: Vec<_> = found.all.iter().map(|property| &property.constraint).collect();
    let property = found.all.iter().find(|property| property.constraint == constraint);
    let inside = property.and_then(|property| property.inside.as_ref());
    let inside = inside.unwrap_or_else(|| panic!("{constraint} is not held among {names:?}"));
    let outside =
        (0..200).flat_map(|seed| found.relaxed.generate(Shape::within(9), &mut Random::new(seed)));
    let mut broken = outside.flat_map(|input| found.broken_by(&input));
    assert!(broken.any(|broken| broken.constraint == constraint), "nothing breaks {constraint}");
    let input = inside.generate(Shape::within(12), &mut Random::new(5)).unwrap();
    assert!(found.broken_by(&input).iter().all(|broken| broken.constraint != constraint));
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
    for size in ["?2 <= n;; ?n <= 10", "?2 <= n <= 10"] {
        let constraints = format!("{size};; ?distinct(a);; 0 <= a <= 1000");
        let found = properties(LIST.0, &constraints, "3 / 9 30 2 // 2 / 4 1", "");
        for input in ["1\n5\n", "2\n5 5\n"] {
            assert_eq!(found.broken_by(input.as_bytes()).len(), 1, "{size}: {input}");
        }
        assert!(found.relaxed.validate(b"11\n1 2 3 4 5 6 7 8 9 10 11\n").is_err());
    }
}

#[test]
fn a_sample_that_only_counts_up_shows_no_order() {
    let found = properties(LIST.0, LIST.1, "7 / 1 2 3 4 5 6 7", "Increase each value by one.");
    assert!(found.all.iter().all(|property| !property.is_likely));
}

#[test]
fn signs_frequencies_and_whole_lines_have_properties() {
    let letters = "a in [RGB];; b in [RGB];; c in [RGB];; len(a) == 1;; len(b) == 1;; len(c) == 1";
    for ((format, constraints), samples, unread, constraint) in [
        (
            ("s", r"s in [0-9+\-];; 1 <= len(s) <= 50"),
            "55-50+40 // 7+1",
            "The expression is correct.",
            r"not s[1] in [*+\-/] and not s[len(s)] in [*+\-/] and not (s[i] in [*+\-/] and s[i + 1] in [*+\-/])",
        ),
        (LIST, "6 / 1 2 1 1 2 1", "A number is on at most 4 cards.", "before(1, a) < 4"),
        (("a b c", letters), "R G B", "They are a permutation.", "a != b and a != c and b != c"),
        (
            ("n\na b c", "2 <= n <= 9;; ?0 <= a <= 10;; ?0 <= b <= 10;; ?0 <= c <= 10"),
            "3 / 1 0 1 // 6 / 2 2 1",
            "",
            "a + b + c == n - 1",
        ),
        (
            ("repeat 3 { a b c }", "0 <= a, b, c <= 10"),
            "1 0 3 / 4 2 5 / 7 8 6",
            "",
            "distinct(all(a, b, c))",
        ),
        (EDGES, "4 2 / 4 2 / 1 3", "The records do not contradict each other.", "dag(u, v)"),
        (
            ("n m\ns", "0 <= n, m <= 9;; s in [01];; len(s) == n + m"),
            "2 1 / 010",
            "s is formed of n `0`s and m `1`s.",
            r#"count(s, "0") == n"#,
        ),
        (
            ("n\nrepeat n { a[n] }", "1 <= n <= 9;; 0 <= a <= 99"),
            "2 / 99 5 / 7 99",
            "The diagonal is full.",
            "a[i][i] == 99",
        ),
    ] {
        assert_held(&properties(format, constraints, samples, unread), constraint);
    }
}

#[test]
fn a_word_for_a_length_or_a_choice_means_nothing_else() {
    let found = properties(WORDS.0, WORDS.1, "abc / abd", "The length is arbitrary.");
    assert!(found.all.iter().all(|kept| !kept.constraint.contains("[i + 1]")));
    let found = properties(QUERIES.0, QUERIES.1, "2 / + 4 / - 7", "연산은 둘 중 하나이다.");
    assert!(found.all.iter().all(|kept| !kept.constraint.contains("before")));
}

#[test]
fn a_guessed_floor_may_be_as_high_as_the_samples_show() {
    for (constraints, samples, constraint) in [
        ("?2 <= n <= 10;; 0 <= a <= 9", "3 / 0 5 5 // 5 / 1 1 2 0 3", "3 <= n"),
        ("1 <= n <= 10;; ?1 <= a <= 100", "3 / 7 40 7", "2 <= a"),
        ("1 <= n <= 10;; ?-1 <= a <= n", "4 / 3 -1 3 -1", "a != 0"),
    ] {
        assert_held(&properties(LIST.0, constraints, samples, ""), constraint);
    }
}

#[test]
fn what_no_sentence_means_and_may_be_chance_is_weak() {
    let found = properties(POINTS.0, POINTS.1, "4 / 0 2 / 3 0 / 1 1 / -4 5", "The town is old.");
    let weak: Vec<_> = found.weak().into_iter().map(|property| property.constraint).collect();
    assert!(weak.contains(&"x != 0 or y != 0".to_owned()), "{weak:?}");
    // The one sample has an even size, which only a known word would promise.
    assert!(!weak.contains(&"n % 2 == 0".to_owned()), "{weak:?}");
    assert!(found.broken_by(b"4\n0 0\n3 7\n1 2\n-4 5\n").is_empty());
}

#[test]
fn a_sentence_may_mean_one_parent_enough_or_a_symbol_by_its_name() {
    let tree = ("n\nrepeat n - 1 { u v }", "2 <= n <= 99;; tree(u, v, n)");
    let enough = ("n k\na[n]", "1 <= n <= 9;; 1 <= k <= 99;; 1 <= a <= 50");
    let pattern = ("s", "s in [*a-z];; 1 <= len(s) <= 30");
    for ((format, constraints), samples, sentence, constraint) in [
        (tree, "4 / 3 1 / 3 2 / 2 4", "The parent comes first.", "distinct(v)"),
        (enough, "3 7 / 5 1 4", "There are at least k nuts.", "sum(a) >= k"),
        (pattern, "ab*c", "It has one asterisk only.", "count(s, \"*\") == 1"),
        (POINTS, "4 / 0 2 / 3 0 / 1 1 / -4 5", "None is at (0; 0).", "x != 0 or y != 0"),
    ] {
        let found = properties(format, constraints, samples, sentence);
        let is_meant = |kept: &Property| kept.constraint == constraint && kept.is_likely;
        assert!(found.all.iter().any(is_meant), "{sentence}");
    }
}

#[test]
fn a_tree_is_sure_with_one_edge_fewer_and_chance_where_there_may_be_more() {
    let guess = "2 <= n <= 99;; 1 <= u, v <= n;; ?tree(u, v, n)";
    let found = properties("n\nrepeat n - 1 { u v }", guess, "4 / 3 1 / 3 2 / 2 4", "");
    assert!(found.relaxed.validate(b"3\n1 2\n1 2\n").is_err());
    let found = properties(EDGES.0, EDGES.1, "4 3 / 3 1 / 3 2 / 2 4", "");
    let tree = found.all.iter().find(|kept| kept.constraint == "tree(u, v, n)").unwrap();
    assert!(!tree.is_likely);
}

#[test]
fn a_bound_by_a_number_means_no_order_and_no_repeat() {
    let likely = |unread| {
        let found = properties(POINTS.0, POINTS.1, "4 / 1 2 / 1 3 / 1 2 / 2 3", unread);
        found.all.iter().any(|kept| kept.is_likely && kept.constraint == "x <= y")
    };
    assert!(likely("앞의 수는 뒤의 수보다 작거나 같은 정수이다."));
    assert!(!likely("지도에 적힌 수는 10,000보다 작거나 같은 정수이다."));
}

#[test]
fn powers_angle_brackets_and_words_that_come_back_are_properties() {
    let found = properties("n", "1 <= n <= 81", "9 // 27", "N has the form 3^{k}.");
    assert_held(&found, "n in {1, 3, 9, 27, 81}");
    let found = properties("s", "s in [<>a-z];; 1 <= len(s) <= 50", "<ab>c // x<y><z>", "");
    assert_held(&found, "balanced(s)");
    let constraints = "1 <= n <= 50;; 1 <= x <= 9;; ?w in [a-z];; 1 <= len(w) <= 5";
    let sample = "4 / 1 enter / 2 enter / 1 leave / 3 enter";
    let found = properties("n\nrepeat n { x w }", constraints, sample, "");
    assert_held(&found, r#"w in {"enter", "leave"}"#);
}
