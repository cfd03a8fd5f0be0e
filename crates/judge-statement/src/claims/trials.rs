//! The two tests that a description must pass.

use judge_input::{Description, Random, Shape};

/// How many values of each name the trial inputs have at most.
const TRIAL_ROWS: [usize; 2] = [4, 24];

pub fn accepts(description: &Description, inputs: &[impl AsRef<[u8]>]) -> bool {
    inputs.iter().all(|input| description.validate(input.as_ref()).is_ok())
}

pub fn gives_inputs(description: &Description) -> bool {
    gives_inputs_within(description, &TRIAL_ROWS)
}

/// Whether an input can be made with at most each of these numbers of rows.
pub fn gives_inputs_within(description: &Description, rows: &[usize]) -> bool {
    rows.iter().all(|rows| description.generate(Shape::within(*rows), &mut Random::new(1)).is_ok())
}
