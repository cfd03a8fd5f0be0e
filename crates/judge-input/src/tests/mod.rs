//! Tests of the language as a whole, on descriptions of many common shapes.

mod descriptions;
mod exercise;
mod fuzzing;
mod generating;
mod intervals;
mod layouts;
mod notation;
mod parsing;
mod pasting;
mod printing;
mod random_text;
mod shrinking;
mod structures;
mod validating;
mod varying;

use crate::{Description, Random};

/// Constraints are separated by `;;`.
fn described(format: &str, constraints: &str) -> Description {
    Description::parse(format, &split(constraints))
        .unwrap_or_else(|error| panic!("{constraints}: {error:?}"))
}

fn split(constraints: &str) -> Vec<String> {
    constraints
        .split(";;")
        .map(|constraint| constraint.trim().to_owned())
        .filter(|constraint| !constraint.is_empty())
        .collect()
}

/// Each case has a format, constraints, a valid input, an invalid one, and what is said about that.
#[track_caller]
fn assert_told_apart(cases: &[(&str, &str, &str, &str, &str)]) {
    let mut wrong = Vec::new();
    for (format, constraints, good, bad, said) in cases {
        let description = described(format, constraints);
        let accepted = description.validate(good.as_bytes());
        let refused =
            description.validate(bad.as_bytes()).map_err(|violation| violation.to_string());
        if accepted.is_err() || !refused.as_ref().is_err_and(|message| message.contains(said)) {
            wrong.push(format!("{format}: {constraints}: {accepted:?}, {refused:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn text(input: &[u8]) -> String {
    String::from_utf8_lossy(&input[..input.len().min(400)]).into_owned()
}
