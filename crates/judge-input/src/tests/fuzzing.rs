use super::exercise::exercise;
use super::random_text;
use crate::{Description, Part, Random};

/// How many of `count` descriptions are accepted, and how many of those give an input.
fn fuzz(count: u64, make: fn(&mut Random) -> (String, Vec<String>)) -> (usize, usize) {
    let (mut accepted, mut generated) = (0, 0);
    for seed in 0..count {
        let mut random = Random::new(seed);
        let (format, constraints) = make(&mut random);
        let errors = match Description::parse(&format, &constraints) {
            Ok(description) => {
                accepted += 1;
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
    (accepted, generated)
}

/// The seeds are fixed, so a lower count means that the language has lost something. The others
/// break a rule of the language or contradict themselves.
#[test]
fn random_descriptions_give_only_valid_inputs() {
    let (accepted, generated) = fuzz(200, random_text::description);
    assert!(accepted >= 147 && generated >= 125, "{accepted} {generated}");
}

#[test]
fn damaged_descriptions_are_refused_or_work() {
    let (accepted, generated) = fuzz(400, random_text::damaged_description);
    assert!(accepted >= 37 && generated >= 24, "{accepted} {generated}");
}
