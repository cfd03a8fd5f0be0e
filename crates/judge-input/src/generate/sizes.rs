//! Where in its range a size is wished to lie.

use super::shape::{Cases, Shape, Sizes};
use super::tuning::{SizeTuning, Spot};
use crate::maths::random::Random;
use crate::solve::{Interval, Size};

/// A value for a size that may lie anywhere in `allowed`.
pub fn draw(
    tuning: &SizeTuning,
    shape: Shape,
    size: Size,
    allowed: Interval,
    random: &mut Random,
) -> i128 {
    let Interval { low, high } = allowed;
    let root = allowed.nearest(high.max(0).isqrt());
    let logarithmic = random.logarithmic(low, high);
    let uniform = random.between(low, high);
    let upper = random.between(uniform, high);
    let spot = match (size, shape.cases, shape.sizes) {
        (Size::Cases, Cases::Few, _) => Spot::One,
        (Size::Cases, Cases::Lopsided, _) => return allowed.nearest(high / 2),
        (Size::Cases, Cases::Many, _) | (_, _, Sizes::Largest) => Spot::High,
        (Size::Cases, ..) => random.weighted(tuning.cases),
        (Size::Side, _, Sizes::Any) => random.weighted(tuning.any_side),
        (Size::Side, _, Sizes::Large) => random.weighted(tuning.large_side),
        (Size::Plain, _, Sizes::Any) => random.weighted(tuning.any),
        (Size::Plain, _, Sizes::Large) => random.weighted(tuning.large),
    };
    match spot {
        Spot::One => allowed.nearest(1),
        Spot::Two => allowed.nearest(2),
        Spot::Low => low,
        Spot::Root => root,
        Spot::AboveRoot => allowed.nearest(root.saturating_add(1)),
        Spot::Logarithmic => logarithmic,
        Spot::Uniform => uniform,
        Spot::Upper => upper,
        Spot::BelowHigh => allowed.nearest(high - 1),
        Spot::High => high,
    }
}
