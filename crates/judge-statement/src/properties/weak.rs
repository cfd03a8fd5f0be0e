//! Properties that the samples keep, but that no sentence seems to mean and that may well be chance.
//!
//! They raise no doubt and hold no search back. Of two failing inputs, the one that keeps them is
//! still the likelier to be legal.

use itertools::Itertools;
use judge_input::Description;

use super::proposal::{Columns, Family};
use super::topics::Topic::*;
use super::trials::{generates_small, probes};
use crate::claims::trials::accepts;

const MOST_WEAK: usize = 24;

pub struct WeakProperty {
    pub constraint: String,
    alone: Description,
}

/// A promise of arithmetic, runs, lengths, kinds or certain cells is made in words that are known, and one
/// about a size by a formula. To keep those would only make a counterexample longer.
pub fn is_plausible(family: &Family, columns: &Columns) -> bool {
    let names_size =
        columns.all.iter().any(|column| column.is_size && family.words.contains(&column.name));
    !names_size
        && !matches!(family.topic, Parity | Primes | Composites | Powers | Divisors | Coprime)
        && !matches!(family.topic, Runs | Longer | EachKind | NamedCells)
}

/// Those that leave the most inputs come first, since they seldom stand in the way of the others.
pub fn among(
    proposals: &[String],
    description: &Description,
    samples: &[String],
) -> Vec<WeakProperty> {
    let probes = probes(description);
    let kept = |constraint: &String| {
        let alone = description.narrowed(std::slice::from_ref(constraint)).ok();
        let alone = alone.filter(|alone| accepts(alone, samples))?;
        let property = WeakProperty { constraint: constraint.clone(), alone };
        let broken = probes.iter().filter(|probe| !property.is_kept_by(probe)).count();
        (broken > 0).then_some((broken, property))
    };
    let kept = proposals.iter().unique().filter_map(kept).sorted_by_key(|(broken, _)| *broken);
    kept.map(|(_, property)| property).take(MOST_WEAK).collect()
}

impl WeakProperty {
    pub fn is_kept_by(&self, input: &[u8]) -> bool {
        accepts(&self.alone, &[input])
    }

    /// None if that gives no small inputs.
    pub fn added_to(&self, description: &Description) -> Option<Description> {
        let narrowed = description.narrowed(std::slice::from_ref(&self.constraint)).ok()?;
        Some(narrowed.with_little_patience()).filter(generates_small)
    }
}
