//! Properties of arithmetic: parity, primes and divisors, and how a list compares with one number.

use itertools::Itertools;

use super::proposal::{Column, Family, NEVER};
use super::topics::Topic::*;

/// Small samples often have only 2, 3 and 5.
const PRIMES_BY_CHANCE: usize = 3;
/// With more digits after the first, chance seldom gives a number that has no 0.
const MOST_DIGITS: u32 = 8;

pub fn families(column: &Column) -> Vec<Family> {
    let (name, evidence, values) = (&column.name, column.texts.len(), column.numbers());
    // A sentence that names no value speaks of a list.
    let family = |topic, needed| {
        Family::new(topic, values.len(), needed)
            .naming([name].into_iter().filter(|_| column.counts.is_empty()))
    };
    let only = |kind| format!("have only {kind} values of {name}");
    let mut families = vec![
        family(Parity, 8).with(format!("{name} % 2 == 0"), only("even")),
        family(Parity, 8).with(format!("{name} % 2 == 1"), only("odd")),
        family(Composites, NEVER).with(format!("not prime({name})"), only("composite")),
    ];
    if values.len() > PRIMES_BY_CHANCE {
        families.push(family(Primes, NEVER).with(format!("prime({name})"), only("prime")));
    }
    for (base, word) in [(2_i128, "two"), (3, "three")] {
        let powers = (0..64).map(|exponent| base.pow(exponent));
        let powers = powers.filter(|power| Some(*power) <= column.extent.high).join(", ");
        let observation = format!("have only powers of {word} as {name}");
        families.push(family(Powers, NEVER).with(format!("{name} in {{{powers}}}"), observation));
    }
    let digits = [column.extent.low, column.extent.high].map(|end| end?.checked_ilog10());
    if let [Some(least @ 1..=MOST_DIGITS), most] = digits
        && most == Some(least)
    {
        let is_set = |place| format!("{name} / {} % 10 != 0", 10_i128.pow(place));
        families.push(
            Family::new(Zero, evidence, NEVER).with(
                (0..least).map(is_set).join(" and "),
                format!("never have a digit 0 in {name}"),
            ),
        );
    }
    if let Some(least @ ..0) = values.first() {
        // Among positions that count from 1, a -1 stands for none.
        let is_mark = *least == -1 && column.has_guessed_floor;
        families.push(
            Family::new(Zero, evidence, if is_mark { 3 } else { 30 })
                .with(format!("{name} != 0"), format!("never have {name} = 0")),
        );
    }
    families
}

pub fn of_two(first: &Column, second: &Column) -> Vec<Family> {
    let (a, b, evidence) = (&first.name, &second.name, first.texts.len().min(second.texts.len()));
    let mut families = Vec::new();
    let needed = if first.counts.is_empty() { 6 } else { NEVER };
    for (multiple, divisor, needed) in [(a, second, needed), (b, first, NEVER)] {
        let Column { name, extent, .. } = divisor;
        families.extend((extent.low > Some(0)).then(|| {
            Family::new(Divisors, evidence, needed).naming([a, b]).with(
                format!("{multiple} % {name} == 0"),
                format!("always have a multiple of {name} as {multiple}"),
            )
        }));
    }
    families.push(Family::new(Coprime, evidence, NEVER).with(
        format!("gcd({a}, {b}) == 1"),
        format!("never have a common divisor of {a} and {b}"),
    ));
    families
}

pub fn of_list_and_single(list: &Column, single: &Column) -> Vec<Family> {
    let (name, other) = (&list.name, &single.name);
    let family = |topic| Family::new(topic, single.texts.len(), NEVER).naming([other]);
    if single.is_size {
        return Vec::new();
    }
    vec![
        family(Enough).with_plain(format!("sum({name}) >= {other}")),
        family(Membership).naming([name, other]).with_plain(format!("{name} != {other}")),
    ]
}
