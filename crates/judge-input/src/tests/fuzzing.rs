use super::exercise::exercise;
use super::random_text;
use crate::{Description, Part, Random};

/// How many of `count` descriptions give an input.
fn fuzz(count: u64, make: fn(&mut Random) -> (String, Vec<String>)) -> usize {
    let mut generated = 0;
    for seed in 0..count {
        let mut random = Random::new(seed);
        let (format, constraints) = make(&mut random);
        let errors = match Description::parse(&format, &constraints) {
            Ok(description) => {
                generated += usize::from(exercise(&description, &mut random));
                description.warnings().to_vec()
            }
            Err(error) => vec![error],
        };
        for error in errors {
            let text = match error.part {
                Part::Format => &format,
                Part::Constraint(index) => &constraints[index],
            };
            assert!(text.is_char_boundary(error.offset), "{text}: {error:?}");
        }
    }
    generated
}

#[test]
fn random_descriptions_give_only_valid_inputs() {
    assert!(fuzz(40, random_text::description) > 10);
}

#[test]
fn damaged_descriptions_are_refused_or_work() {
    assert!(fuzz(200, random_text::damaged_description) > 5);
}
