//! Everything that can be done with a description, with each result checked.

use super::random_text::damaged;
use crate::{Description, Lean, Random, Shape, Shrinker, Sizes, Trial};

/// The description that the printed `[input]` table of this one gives.
pub fn reread(description: &Description) -> Description {
    #[derive(serde::Deserialize)]
    struct Input {
        format: String,
        constraints: Vec<String>,
    }
    let text = description.to_string();
    let tables: std::collections::HashMap<String, Input> = toml::from_str(&text).unwrap();
    Description::parse(&tables["input"].format, &tables["input"].constraints)
        .unwrap_or_else(|error| panic!("{error:?} in\n{text}"))
}

#[track_caller]
pub fn assert_valid(description: &Description, input: &[u8]) {
    let start = String::from_utf8_lossy(&input[..input.len().min(400)]);
    assert_eq!(description.validate(input), Ok(()), "{description}{start}");
}

/// Generates, mutates and shrinks. False if the description gives no input.
pub fn exercise(description: &Description, random: &mut Random) -> bool {
    assert!(reread(description).draft() == description.draft(), "{description}");
    let shape = Shape {
        sizes: random.pick(&[Sizes::Any, Sizes::Large, Sizes::Largest]),
        lists: random.pick(&[
            Lean::Mixed,
            Lean::Mixed,
            Lean::Varied,
            Lean::Rising,
            Lean::Colliding,
        ]),
        magnitude: random.pick(&[None, None, Some(3)]),
        ..Shape::within(random.pick(&[2, 6, 30]))
    };
    let Ok(input) = description.generate(shape, random) else { return false };
    assert_valid(description, &input);
    let mut coverage = description.coverage();
    for _ in 0..4 {
        super::varying::vary(description, random);
        if let Some(mutant) = description.mutate(&input, random) {
            assert_valid(description, &mutant);
        }
        coverage.add(&damaged(&input, random));
    }
    coverage.unreached();
    let mut trials = 0;
    let mut test = |candidate: &[u8]| {
        assert_valid(description, candidate);
        trials += 1;
        if trials > 40 { Trial::Stop } else { random.pick(&[Trial::Fails, Trial::Passes]) }
    };
    let mut shrinker = Shrinker::new(description, &input).unwrap();
    shrinker.reduce(&mut test);
    if input.len() % 64 == 0 {
        shrinker.explore(&mut test);
    }
    true
}
