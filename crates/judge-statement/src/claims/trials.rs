//! The two tests that a description must pass.

use judge_input::Description;

/// How many values of each name the trial inputs have at most.
const TRIAL_ROWS: [usize; 2] = [4, 24];

pub fn accepts(description: &Description, inputs: &[impl AsRef<[u8]>]) -> bool {
    inputs.iter().all(|input| description.validate(input.as_ref()).is_ok())
}

pub fn gives_inputs(description: &Description) -> bool {
    TRIAL_ROWS.iter().all(|rows| description.try_rows(*rows).is_ok())
}
