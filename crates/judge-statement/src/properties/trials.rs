//! Generated inputs that show what a description allows.

use judge_input::{Description, Lean, Random, Shape, Sizes};

/// A property that none of so many inputs breaks follows from the description.
const PROBES: usize = 48;
/// What is only met by chance is met at the first of these sizes, and not at the last.
const TRIAL_ROWS: [usize; 4] = [Shape::FEW_ROWS, 8, 30, 120];

pub fn generates(description: &Description) -> bool {
    generates_within(description, &TRIAL_ROWS)
}

pub fn generates_small(description: &Description) -> bool {
    generates_within(description, &TRIAL_ROWS[..2])
}

fn generates_within(description: &Description, rows: &[usize]) -> bool {
    rows.iter().all(|rows| description.try_rows(*rows).is_ok()) && description.most_values().is_ok()
}

/// The description with these constraints too, if inputs can then be made without a long search.
pub fn generating_inside(description: &Description, constraints: &[String]) -> Option<Description> {
    description.narrowed(constraints).ok().map(Description::with_little_patience).filter(generates)
}

pub fn probes(description: &Description) -> Vec<Vec<u8>> {
    let mut random = Random::new(1);
    let probe = |number| description.generate(Shape::within(2 + number % 12), &mut random).ok();
    let mut probes: Vec<_> = (0..PROBES).filter_map(probe).collect();
    // A search tries these early, and chance seldom makes them.
    let flat =
        |lean| Shape { sizes: Sizes::Largest, scalars: lean, lists: lean, ..Shape::within(9) };
    let extremes = [Lean::Low, Lean::High].map(flat).into_iter().chain([Shape::within(1)]);
    let near_zero = Shape { magnitude: Some(1), ..flat(Lean::Uniform) };
    let extremes = extremes.chain([near_zero; 4]);
    probes.extend(extremes.flat_map(|shape| description.generate(shape, &mut random)));
    probes
}
