use super::descriptions::DESCRIPTIONS;
use super::{spec, text};
use crate::spec::{Cases, Lean, Random, Shape, Sizes};

#[test]
fn every_generated_input_validates() {
    for (format, constraints, _) in DESCRIPTIONS {
        let spec = spec(format, constraints);
        for seed in 0..120 {
            let mut random = Random::new(seed);
            let shape = match seed {
                0 => Shape::largest(Lean::Uniform),
                1 => Shape { cases: Cases::Many, ..Shape::largest(Lean::Falling) },
                2..6 => Shape { sizes: Sizes::Large, ..Shape::within(Shape::FULL_ROWS) },
                _ => Shape { magnitude: random.pick(&[None, Some(2), Some(50)]), ..Shape::within(random.pick(&[1, 2, 3, 5, 9, 40])) },
            };
            let input = spec.generate(shape, &mut random).unwrap_or_else(|error| panic!("{constraints}, seed {seed}: {error}"));
            assert_eq!(spec.validate(&input), Ok(()), "{constraints}, seed {seed}:\n{}", text(&input));
        }
    }
}

#[test]
fn tight_constraints_are_met_at_full_size() {
    for (format, constraints, limit) in DESCRIPTIONS {
        let spec = spec(format, constraints).narrowed(&[(*limit).to_owned()]).unwrap();
        for seed in 0..3 {
            let input = spec.generate_test(seed).unwrap_or_else(|error| panic!("{constraints}, {limit}, seed {seed}: {error}"));
            assert_eq!(spec.validate(&input), Ok(()), "{constraints}, seed {seed}:\n{}", text(&input));
        }
    }
}
