//! How often values occur in a list of numbers, or in a whole table.

use itertools::Itertools;

use super::proposal::{Column, Columns, Family, NEVER};
use super::topics::Topic::*;

/// Among at most so many values, each may be a mark with a meaning of its own.
const FEW_VALUES: usize = 4;
/// A table of single digits shows a mark only with more cells.
const CELLS_FOR_DIGITS: usize = 40;
/// A sentence seldom allows each value more often than this.
const MOST_TIMES: usize = 5;

pub fn families(columns: &Columns, column: &Column) -> Vec<Family> {
    let (name, evidence, values) = (&column.name, column.texts.len(), column.numbers());
    let is_table = column.counts.len() > 1;
    let total = |arguments: String| match is_table {
        true => format!("sum(count({arguments}))"),
        false => format!("count({arguments})"),
    };
    let are_digits = column.extent.high < Some(10);
    // Small samples have few values also of a name whose stated limit is high.
    let are_few = values.len() <= FEW_VALUES
        && evidence > values.len()
        && (column.has_guessed_limit || are_digits);
    let needed = match are_few {
        true => 12,
        false if are_digits && is_table => CELLS_FOR_DIGITS,
        false => NEVER,
    };
    let mut families = Vec::new();
    for value in values.iter().filter(|value| needed != NEVER || matches!(**value, -1 | 0)) {
        let count = total(format!("{name}, {value}"));
        let named = |needed| Family::new(Counts, evidence, needed).naming([&value.to_string()]);
        let present = |family: Family| {
            family.with(format!("{count} >= 1"), format!("always have a {value} in {name}"))
        };
        families.extend([
            named(needed).common().with(
                format!("{count} == 1"),
                format!("always have exactly one {value} in {name}"),
            ),
            present(named(if is_table && are_few { needed } else { NEVER })),
        ]);
        if are_few && values.len() < FEW_VALUES && column.fills_row() {
            families.push(present(Family::new(Presence, evidence, NEVER)));
            families.extend(columns.singles_for(column).map(|Column { name: single, .. }| {
                let family = Family::new(Counts, evidence, NEVER).naming([single]);
                family.with_plain(format!("{count} == {single}"))
            }));
        }
    }
    // Gaps in a list are often counted, and filled from another.
    let gap = values.first().filter(|least| matches!(least, -1 | 0) && !are_few && !is_table);
    for (gap, single) in
        gap.into_iter().cartesian_product(columns.singles_for(column).collect_vec())
    {
        let needed = if single.is_size && column.fills_row() { 2 } else { NEVER };
        let family = Family::new(Counts, single.texts.len(), needed).naming([&single.name]);
        families
            .push(family.common().with_plain(format!("count({name}, {gap}) == {}", single.name)));
    }
    families.extend(columns.singles_for(column).map(|Column { name: single, .. }| {
        Family::new(ExactlyOne, evidence, NEVER).naming([single]).with(
            format!("{} == 1", total(format!("{name} == {single}"))),
            format!("always have {single} exactly once in {name}"),
        )
    }));
    if column.extent.low < Some(1) && column.place.kinds.is_empty() {
        let named = (!is_table).then(|| (Zero, vec![name]));
        let ways = named.into_iter().chain(column.fills_row().then(|| (Presence, Vec::new())));
        families.extend(ways.map(|(topic, words)| {
            Family::new(topic, evidence, NEVER).naming(words).with(
                format!("{} >= 1", total(format!("{name} > 0"))),
                format!("always have a positive {name}"),
            )
        }));
    }
    families
}

/// For a list that stands by itself, and in which some values repeat.
pub fn of_repeats(column: &Column) -> Vec<Family> {
    let (name, evidence) = (&column.name, column.texts.len());
    let family = |topic| Family::new(topic, evidence, NEVER);
    let mut families = vec![family(Twice).with(
        format!("before(1, {name}) <= 1"),
        format!("never have a value of {name} more than twice"),
    )];
    families.push(no_three_in_a_row(name, evidence));
    families.extend((3..=MOST_TIMES).map(|times| {
        family(Frequency).naming([&times.to_string()]).with(
            format!("before(1, {name}) < {times}"),
            format!("never have a value of {name} more than {times} times"),
        )
    }));
    families.extend(column.numbers().first().filter(|least| matches!(least, -1 | 0)).map(|mark| {
        family(Repeats).with(
            format!("before(1, {name}) == 0 if {name} != {mark}"),
            format!("never repeat a value of {name} other than {mark}"),
        )
    }));
    families
}

/// For a list or a string.
pub fn no_three_in_a_row(name: &str, evidence: usize) -> Family {
    Family::new(Runs, evidence, NEVER).with(
        format!("{name}[i] != {name}[i + 1] or {name}[i + 1] != {name}[i + 2]"),
        format!("never have three equal values in a row in {name}"),
    )
}
