use std::time::Duration;

use judge_base::Cancel;

use super::descriptions::DESCRIPTIONS;
use super::exercise::assert_valid;
use super::{described, text};
use crate::generate::tuning::{GraphTuning, SEARCH, STORED_TEST_SHAPE, Tree, Tuning};
use crate::values::write;
use crate::{Cases, Description, Lean, Random, Shape, Shrinker, Sizes, Trial};

#[test]
fn a_search_writes_every_place_of_a_decimal_and_a_stored_test_does_not() {
    let description = described("x y", "real(x, y, 2);; x == -0.5;; y == 3");
    let searched = description.generate(Shape::within(1), &mut Random::new(1)).unwrap();
    assert_eq!(searched, b"-0.50 3.00\n");
    assert_eq!(description.generate_test(1).unwrap(), b"-0.5 3\n");
}

#[test]
fn every_generated_input_validates() {
    for (format, constraints, _) in DESCRIPTIONS {
        let description = described(format, constraints);
        for seed in 0..120 {
            let mut random = Random::new(seed);
            let shape = match seed {
                0 => Shape::largest(Lean::Uniform),
                1 => Shape { cases: Cases::Many, ..Shape::largest(Lean::Falling) },
                2..6 => Shape { sizes: Sizes::Large, ..Shape::within(Shape::FULL_ROWS) },
                _ => Shape {
                    magnitude: random.pick(&[None, Some(2), Some(50)]),
                    ..Shape::within(random.pick(&[1, 2, 3, 5, 9, 40]))
                },
            };
            let input = description
                .generate(shape, &mut random)
                .unwrap_or_else(|error| panic!("{constraints}, seed {seed}: {error}"));
            assert_valid(&description, &input);
        }
    }
}

#[test]
fn tight_constraints_are_met_at_full_size() {
    for (format, constraints, limit) in DESCRIPTIONS {
        let description = described(format, constraints).narrowed(&[(*limit).to_owned()]).unwrap();
        for seed in 0..3 {
            let input = description
                .generate_test(seed)
                .unwrap_or_else(|error| panic!("{constraints}, {limit}, seed {seed}: {error}"));
            assert_valid(&description, &input);
        }
    }
}

#[test]
fn growing_one_size_holds_the_rest_at_their_limits() {
    let description = described(
        "T\nrepeat T {\nN K\nA[N]\n}",
        "1 <= T <= 10^4;; 2 <= N <= 5000;; N % 2 == 0;; sum(N) <= 5000;; 1 <= K <= 77;; 1 <= A <= 9",
    );
    let dimensions = description.dimensions().unwrap();
    assert_eq!(
        dimensions.iter().map(|dimension| dimension.name.as_str()).collect::<Vec<_>>(),
        ["N", "T", "K", "A"]
    );
    let (size, input) =
        description.generate_sized(&dimensions[0], 101, &mut Random::new(0)).unwrap();
    assert_eq!(size, 100);
    assert!(input.starts_with(b"1\n100 77\n"), "{}", text(&input));
}

#[test]
fn the_tuning_decides_the_shape_of_a_tree() {
    const STARS: Tuning =
        Tuning { graphs: GraphTuning { trees: &[(1, Tree::Star)], ..SEARCH.graphs }, ..SEARCH };
    let description = described("N\nrepeat N - 1 { u v }", "N == 9;; tree(u, v, N)");
    let is_star = |input: Vec<u8>| {
        (b'1'..=b'9').any(|vertex| input[2..].iter().filter(|&&byte| byte == vertex).count() == 8)
    };
    let generator = description.generator(&STARS).unwrap();
    let retuned = |seed| generator.generate(STORED_TEST_SHAPE, &mut Random::new(seed)).unwrap();
    assert!((0..20).all(|seed| is_star(write::write(description.schema(), &retuned(seed)))));
    assert!(!(0..20).all(|seed| is_star(description.generate_test(seed).unwrap())));
}

#[test]
fn a_cancelled_description_gives_up_but_still_validates() {
    let cancel = Cancel::default();
    let description = described("N\nA[N]", "1 <= N <= 99;; 1 <= A <= 9").cancellable(&cancel);
    let input = description.generate_test(1).unwrap();
    cancel.cancel();
    assert!(description.narrowed(&[]).unwrap().generate_test(1).is_err());
    assert!((0..20).all(|seed| description.mutate(&input, &mut Random::new(seed)).is_none()));
    assert!(!Shrinker::new(&description, &input).unwrap().reduce(&mut |_| Trial::Fails));
    assert_eq!(description.validate(&input), Ok(()));
}

#[test]
fn a_description_with_no_time_gives_up_on_a_hard_input_and_still_makes_an_easy_one() {
    let hard = described("N\nA[N]", "N == 5000;; 1 <= A <= 10^6;; A[i] + A[i+1] <= 10^6");
    let generate =
        |description: &Description| description.generate(Shape::within(5000), &mut Random::new(1));
    assert!(generate(&hard).is_ok());
    assert!(generate(&hard.with_time_per_input(Some(Duration::ZERO))).is_err());
    assert!(
        generate(&described("N", "1 <= N <= 9").with_time_per_input(Some(Duration::ZERO))).is_ok()
    );
}

#[test]
fn formats_that_look_across_rows_or_read_in_two_ways_give_valid_inputs() {
    let cases = [
        ("repeat 4 { one of { \"1\" x | y z } }", "5 <= x <= 9;; 1 <= y, z <= 2"),
        ("repeat 3 { k B[k[2]] }", "0 <= k <= 2;; B == 1"),
        ("repeat until eof { S }", "S in [a];; 0 <= len(S) <= 1;; count(S) == 3"),
        ("repeat 3 { u v }", "1 <= u, v <= 3;; tree(u[i+1], v, 3)"),
        ("repeat 2 { A[2] }\nB[sum(max(A))]", "1 <= A, B <= 3"),
    ];
    for (format, constraints) in cases {
        let description = described(format, constraints);
        for seed in 0..30 {
            let input = description.generate_test(seed).unwrap();
            assert_valid(&description, &input);
        }
    }
}
