//! The lines that a clause's items may stand for. Each comes with a cost, which grows as it
//! departs from the words.

use itertools::Itertools;

use super::clause::{Holds, Item};
use super::counts::{candidates, is_used, singles};
use crate::layouts::sketch::{Entry, Positions, Sketch, Slot};
use crate::wording::{Expr, Name};

/// More values than this on a line are one list.
const WIDEST_ROW: usize = 4;

/// `shown` is the line as a sample has it.
pub fn lines(sketch: &Sketch, items: &[Item], shown: &[&str]) -> Vec<(Vec<Slot>, usize)> {
    let mut lines = variations(sketch, items, shown);
    let named: Vec<Item> = items.iter().filter(|item| item.is_written()).cloned().collect();
    if !named.is_empty() && named.len() < items.len() {
        lines.extend(dearer(variations(sketch, &named, shown), 2));
    }
    if named.is_empty() && items.len() > 1 {
        let nouns = items.iter().flat_map(|item| item.nouns.clone()).collect();
        let merged = items.last().map(|last| Item { nouns, ..last.clone() });
        lines.extend(dearer(variations(sketch, merged.as_slice(), shown), 2));
    }
    lines
}

fn dearer(lines: Vec<(Vec<Slot>, usize)>, more: usize) -> Vec<(Vec<Slot>, usize)> {
    lines.into_iter().map(|(slots, cost)| (slots, cost + more)).collect()
}

/// The items as they are written, and with each of them read in another way.
fn variations(sketch: &Sketch, items: &[Item], shown: &[&str]) -> Vec<(Vec<Slot>, usize)> {
    let plain: Vec<Slot> = items.iter().map(slot).collect();
    let rows = grid_rows(sketch, items, shown);
    let is_doubtful = items.iter().any(seems_plural) || !rows.is_empty();
    let mut lines = vec![(plain.clone(), usize::from(is_doubtful) * 3)];
    lines.extend(rows);
    let are_numbers = shown.iter().all(|token| token.parse::<f64>().is_ok());
    for (place, item) in items.iter().enumerate() {
        let before: Vec<_> = plain[..place].iter().filter_map(Slot::entry).collect();
        let room = (shown.len() + 1).saturating_sub(items.len());
        let is_last = place + 1 == items.len();
        for (slots, cost) in other_readings(sketch, item, &before, room, is_last, are_numbers) {
            lines.push(([&plain[..place], &slots, &plain[place + 1..]].concat(), cost));
        }
    }
    lines
}

/// A string with no stated length that is as long as an earlier value, as the rows of a grid are.
fn grid_rows(sketch: &Sketch, items: &[Item], shown: &[&str]) -> Vec<(Vec<Slot>, usize)> {
    let ([item], [token]) = (items, shown) else { return Vec::new() };
    let is_number = token.parse::<i64>().is_ok();
    let is_open = item.length.is_none() && item.positions.is_none() && item.holds != Holds::Number;
    if !is_open
        || token.len() < if is_number { 3 } else { 2 }
        || is_number && sketch.open == 0 && item.holds == Holds::Unsaid
    {
        return Vec::new();
    }
    // A word is often as long as its list by chance.
    let is_length_doubtful = sketch.open > 0 && token.bytes().all(|byte| byte.is_ascii_lowercase());
    let dearest = if is_length_doubtful { 1 } else { 3 };
    let counts = candidates(sketch, &[], &[]).into_iter().filter(|(_, cost)| *cost <= dearest);
    let row =
        |length| Entry { is_text: true, length: Some(length), is_length_doubtful, ..entry(item) };
    // A single string has no reason to be as long as a count that has served a list already.
    let is_spent = |entry: &&Entry| sketch.open == 0 && is_used(entry, &sketch.steps);
    let spent = singles(sketch).into_iter().filter(is_spent).map(|entry| &entry.name).collect_vec();
    let names =
        counts.filter(|(length, _)| length.as_name().is_some_and(|name| !spent.contains(&name)));
    names.map(|(length, cost)| (vec![Slot::Value(row(length))], cost - 1)).collect()
}

/// Whether it is written as a list, but has no count.
fn seems_plural(item: &Item) -> bool {
    item.positions.is_none() && item.name.as_ref().is_some_and(|name| name.positions().len() > 1)
}

pub fn entry(item: &Item) -> Entry {
    Entry {
        name: item.name.clone().unwrap_or_default(),
        nouns: item.nouns.clone(),
        introduced: item.introduced.clone(),
        is_text: matches!(item.holds, Holds::Text | Holds::Character),
        length: item.length.clone(),
        ..Entry::default()
    }
}

pub fn slot(item: &Item) -> Slot {
    match &item.positions {
        Some(positions) => Slot::List(Entry { length: None, ..entry(item) }, positions.clone()),
        None => Slot::Value(entry(item)),
    }
}

/// `room` is how many tokens the other items leave. `are_numbers` tells that the line has nothing else.
fn other_readings(
    sketch: &Sketch,
    item: &Item,
    before: &[&Entry],
    room: usize,
    is_last: bool,
    are_numbers: bool,
) -> Vec<(Vec<Slot>, usize)> {
    let entry = Entry { length: None, ..entry(item) };
    let string =
        |length| Slot::Value(Entry { is_text: true, length: Some(length), ..entry.clone() });
    let list = |count| Slot::List(entry.clone(), Positions::counted(count));
    let is_named = entry.name.is_written();
    let is_single = is_named && entry.name.sub.is_empty() && item.holds == Holds::Number;
    let mut readings = Vec::new();
    if let Some(positions) = &item.positions {
        readings.push((vec![string(positions.count())], usize::from(item.holds == Holds::Number)));
    }
    if let Some(length) = &item.length {
        readings.push((vec![list(length.clone())], 2));
    }
    let is_stated = item.positions.is_some() || item.length.is_some();
    let doubt = if is_stated {
        6
    } else if is_single {
        5
    } else {
        1
    };
    if is_stated {
        readings.push((vec![Slot::Value(entry.clone())], 7));
    }
    // A row of a few words is as long as some count by chance.
    let is_short_row = sketch.awaits_row() && !is_stated && room <= WIDEST_ROW && !are_numbers;
    for (count, cost) in candidates(sketch, before, &item.nouns) {
        readings.push((vec![list(count)], cost + doubt + usize::from(is_short_row)));
    }
    if room > 1 && (!is_named || room > WIDEST_ROW || !is_single) {
        let numbered = |number: usize| {
            let name = Name::new(&format!("{}-{number}", entry.name.stem), "");
            Slot::Value(Entry { name, ..entry.clone() })
        };
        let slots = match room {
            ..=WIDEST_ROW if !is_named => (0..room).map(numbered).collect(),
            _ => vec![list(Expr::number(room as i128))],
        };
        let doubt = if is_named && entry.name.sub.is_empty() { doubt.max(5) } else { doubt };
        readings.push((slots, doubt + if room > WIDEST_ROW { 6 } else { 2 }));
    }
    let may_be_text = item.holds == Holds::Text || item.holds != Holds::Number && !are_numbers;
    if room > 1 && is_last && may_be_text {
        let cost = if item.holds == Holds::Text { 2 } else { 9 };
        readings
            .push((vec![Slot::Value(Entry { is_text: true, has_spaces: true, ..entry })], cost));
    }
    readings
}
