//! Tighter bounds for a number whose own are guesses. Such a number is often a position.

use itertools::Itertools;

use super::proposal::{Column, Columns, Family};
use super::topics::Topic::Size;
use crate::guesses::gaps::round_up;

/// A name with at most so many values, each of which keeps coming back, may have no others.
const FEW_VALUES: usize = 4;
/// Few problems have a higher lower bound for a size.
const HIGHEST_FLOOR: i128 = 4;

pub fn families(columns: &Columns) -> Vec<Family> {
    let of_column = |column: &Column| match column.is_size {
        true => of_size(column),
        false => of_value(columns, column),
    };
    columns.numbers().flat_map(of_column).collect()
}

fn of_size(column: &Column) -> Vec<Family> {
    let name = &column.name;
    let mut families = Vec::new();
    if column.has_guessed_floor {
        let least = column.numbers().first().map_or(2, |least| *least.clamp(&2, &HIGHEST_FLOOR));
        let mut floor =
            Family::new(Size, column.texts.len(), 1).with_plain(format!("{least} <= {name}"));
        if least > 2 {
            floor = floor.with_plain(format!("2 <= {name}"));
        }
        families.push(Family { floor: Some(format!("1 <= {name}")), ..floor });
    }
    if column.has_guessed_limit {
        let cautious = round_up(column.numbers().last().copied().unwrap_or(1));
        families.push(Family::new(Size, 0, 0).with_plain(format!("{name} <= {cautious}")));
    }
    families
}

fn of_value(columns: &Columns, column: &Column) -> Vec<Family> {
    let (name, evidence, values) = (&column.name, column.texts.len(), column.numbers());
    let Some(most) = values.last().filter(|_| column.has_guessed_limit) else { return Vec::new() };
    let family = || Family::new(Size, evidence, 1);
    let mut families = Vec::new();
    if column.has_guessed_floor && values.first() > Some(&1) {
        families.push(family().with_plain(format!("2 <= {name}")));
    }
    let may_count =
        |single: &&Column| single.is_size || !single.is_guessed && single.extent.low >= Some(1);
    for size in columns.singles_for(column).filter(may_count) {
        families.push(family().with_plain(format!("{name} <= {}", size.name)));
    }
    let is_list_beside = |list: &&Column| {
        column.counts.is_empty()
            && list.counts.len() == 1
            && list.is_within(column)
            && list.extent.low >= Some(0)
    };
    for list in columns.numbers().filter(is_list_beside) {
        families.push(family().with_plain(format!("{name} <= sum({})", list.name)));
    }
    let is_list_before = |list: &&Column| {
        list.counts.len() == 1 && column.counts.len() == 1 && list.place.lists != column.place.lists
    };
    let earlier = columns.numbers().take_while(|list| list.name != *name);
    for list in earlier.filter(is_list_before).filter(|list| !list.has_guessed_limit) {
        let within = format!("{name} <= max({})", list.name);
        families.push(Family::new(Size, evidence, 4).with_plain(within));
    }
    // A limit so near the samples' values was made up from them.
    if column.extent.high <= Some(most.saturating_mul(10)) {
        families.push(family().with_plain(format!("{name} <= {most}")));
    }
    let digits = most.checked_ilog10().unwrap_or(0) + 1;
    let least = 10_i128.pow(digits - 1);
    if column.has_guessed_floor && digits > 2 && values.first() >= Some(&least) {
        families.push(Family::new(Size, evidence, 3).common().with(
            format!("{least} <= {name} < 10 * {least}"),
            format!("always have {digits} digits in {name}"),
        ));
    }
    if values.len() <= FEW_VALUES {
        let listed = values.iter().join(", ");
        families.push(Family::new(Size, evidence, 3 * values.len()).common().with(
            format!("{name} in {{{listed}}}"),
            format!("have no other values of {name} than {listed}"),
        ));
    }
    families
}
