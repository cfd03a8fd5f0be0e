use super::descriptions::DESCRIPTIONS;
use super::{described, text};
use crate::{Description, Random, Shape, Shrinker, Sizes, Trial};

fn numbers(input: &[u8]) -> Vec<i128> {
    String::from_utf8_lossy(input)
        .split_whitespace()
        .filter_map(|token| token.parse().ok())
        .collect()
}

/// Shrinks as `judge stress` does, checking each candidate on the way.
fn shrunk(
    description: &Description,
    input: &[u8],
    fails: &dyn Fn(&[u8]) -> bool,
    mut trials: usize,
) -> Vec<u8> {
    let mut shrinker = Shrinker::new(description, input).unwrap();
    let mut best = input.to_vec();
    let mut test = |candidate: &[u8]| {
        assert_eq!(description.validate(candidate), Ok(()), "{}", text(candidate));
        trials = trials.saturating_sub(1);
        if trials == 0 {
            return Trial::Stop;
        }
        if !fails(candidate) {
            return Trial::Passes;
        }
        best = candidate.to_vec();
        Trial::Fails
    };
    while shrinker.reduce(&mut test) && shrinker.explore(&mut test) {}
    best
}

/// The results of shrinking a few different inputs that fail.
fn minima(format: &str, constraints: &str, fails: impl Fn(&[i128]) -> bool) -> Vec<String> {
    let description = described(format, constraints);
    let shape = Shape { sizes: Sizes::Large, ..Shape::within(300) };
    let inputs = (0..2000).map(|seed| description.generate(shape, &mut Random::new(seed)).unwrap());
    let failing = inputs.filter(|input| fails(&numbers(input))).take(4);
    let minima: Vec<_> = failing
        .map(|input| text(&shrunk(&description, &input, &|input| fails(&numbers(input)), 20_000)))
        .collect();
    assert_eq!(minima.len(), 4);
    minima
}

#[test]
fn every_shrunk_and_mutated_input_validates() {
    for (format, constraints, _) in DESCRIPTIONS {
        let description = described(format, constraints);
        let mut mutants = 0;
        for seed in 0..4 {
            let mut random = Random::new(seed);
            let mut input = description
                .generate(Shape { sizes: Sizes::Large, ..Shape::within(40) }, &mut random)
                .unwrap();
            let sometimes =
                |input: &[u8]| input.iter().map(|&byte| usize::from(byte)).sum::<usize>() % 3 == 0;
            assert!(
                numbers(&shrunk(&description, &input, &sometimes, 150)).len()
                    <= text_tokens(&input)
            );
            for _ in 0..5 {
                let Some(mutant) = description.mutate(&input, &mut random) else { continue };
                assert_eq!(
                    description.validate(&mutant),
                    Ok(()),
                    "{constraints}:\n{}",
                    text(&mutant)
                );
                mutants += 1;
                input = if mutant.len() < 2000 { mutant } else { input };
            }
        }
        assert!(mutants > 0, "{constraints}");
    }
}

fn text_tokens(input: &[u8]) -> usize {
    String::from_utf8_lossy(input).split_whitespace().count()
}

#[test]
fn an_input_that_always_fails_shrinks_to_the_shortest_there_is() {
    for (format, constraints, _) in DESCRIPTIONS {
        let description = described(format, constraints);
        let tiny = (0..100)
            .map(|seed| description.generate(Shape::within(1), &mut Random::new(seed)).unwrap());
        let shortest = tiny.map(|input| text_tokens(&input)).min().unwrap();
        let input = description
            .generate(Shape { sizes: Sizes::Large, ..Shape::within(200) }, &mut Random::new(1))
            .unwrap();
        let best = shrunk(&description, &input, &|_| true, 20_000);
        assert!(text_tokens(&best) <= shortest, "{constraints}:\n{}", text(&best));
    }
}

#[test]
fn a_number_of_vertices_near_the_width_of_a_word_shrinks() {
    let constraints = "2^63 <= N <= 2^65;; 1 <= u, v <= N;; simple(u, v)";
    let description = described("N\nrepeat 1 { u v }", constraints);
    let best = shrunk(&description, b"18446744073709551615\n7 9\n", &|_| true, 2000);
    assert_eq!(numbers(&best)[0], 1 << 63);
}

#[test]
fn equal_values_are_lowered_together() {
    let has_tie = |v: &[i128]| v[1..].windows(2).any(|pair| pair[0] == pair[1] && pair[0] > 100);
    assert_eq!(minima("N\nA[N]", "1 <= N <= 10^5;; 1 <= A <= 10^9", has_tie), ["2\n101 101\n"; 4]);
}

#[test]
fn many_small_values_give_way_to_one_large_one() {
    let overflows = |v: &[i128]| v[1..].iter().sum::<i128>() >= 900;
    assert_eq!(minima("N\nA[N]", "1 <= N <= 10^5;; 1 <= A <= 1000", overflows), ["1\n900\n"; 4]);
}

#[test]
fn a_tree_keeps_only_the_vertices_that_matter() {
    let has_fork = |v: &[i128]| {
        (1..=v[0]).any(|vertex| v[1..].iter().filter(|&&end| end == vertex).count() >= 3)
    };
    for minimum in minima("N\nrepeat N - 1 { u v }", "1 <= N <= 10^5;; tree(u, v, N)", has_fork) {
        assert!(minimum.starts_with("4\n"), "{minimum}");
    }
}

#[test]
fn a_graph_with_a_cycle_becomes_a_triangle() {
    let constraints = "1 <= N <= 100;; 0 <= M <= 1000;; simple(u, v);; connected(u, v, N)";
    for minimum in minima("N M\nrepeat M { u v }", constraints, |v| v[1] >= v[0]) {
        assert!(minimum.starts_with("3 3\n"), "{minimum}");
    }
}

#[test]
fn queries_follow_the_elements_that_they_point_at() {
    let format = "N Q\nA[N]\nrepeat Q { k }";
    let fails =
        |v: &[i128]| v[2 + v[0] as usize..].iter().any(|&k| k > 1 && v[1 + k as usize] % 97 == 96);
    for minimum in minima(format, "1 <= N, Q <= 300;; 0 <= A <= 1000;; 1 <= k <= N", fails) {
        assert!(minimum.starts_with("2 1\n0 ") && minimum.ends_with("\n2\n"), "{minimum}");
    }
}
