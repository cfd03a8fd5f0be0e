//! The earlier values that may count a list whose length the words do not give.

use judge_input::operators::Operator;

use crate::layouts::sketch::{Entry, Sketch, Slot, Step, Times};
use crate::wording::{CASES, Expr, LENGTH, NUMBER_OF};

const MOST_CANDIDATES: usize = 6;

/// A count, and how unlikely it is.
pub type Count = (Expr, usize);

/// The single values that the next line may depend on, the last one first.
pub fn singles(sketch: &Sketch) -> Vec<&Entry> {
    let mut singles = Vec::new();
    for step in sketch.levels().into_iter().flatten() {
        let Step::Line(slots) = step else { continue };
        let values = slots.iter().filter(|slot| matches!(slot, Slot::Value(_)));
        singles.extend(values.filter_map(Slot::entry).filter(|entry| !entry.is_text));
    }
    singles.reverse();
    singles
}

pub fn counts_cases(entry: &Entry) -> bool {
    entry.has_noun(CASES) && entry.name.sub.is_empty()
}

/// Whether some list already has its length from this value.
pub fn is_used(entry: &Entry, steps: &[Step]) -> bool {
    let is_in = |count: &Expr| count.names().iter().any(|name| name.label() == entry.name.label());
    steps.iter().any(|step| match step {
        Step::Line(slots) => slots.iter().any(|slot| match slot {
            Slot::List(_, positions) => is_in(&positions.last),
            Slot::Value(value) => value.length.as_ref().is_some_and(is_in),
            Slot::Literal(_) | Slot::Rest(_) => false,
        }),
        Step::Repeat(Times::Counted(positions), _) if is_in(&positions.last) => true,
        Step::Repeat(_, body) => is_used(entry, body),
        Step::OneOf(_) => false,
    })
}

/// For a list that `nouns` describe. `same_line` are the values before it on its line.
pub fn candidates(sketch: &Sketch, same_line: &[&Entry], nouns: &[String]) -> Vec<Count> {
    let mut counts = Vec::new();
    let singles = singles(sketch);
    let has_sizes = singles.iter().any(|entry| entry.has_noun(NUMBER_OF));
    let all = same_line.iter().rev().chain(&singles).copied();
    for entry in all.take(MOST_CANDIDATES) {
        let is_general = |noun: &&String| *noun == NUMBER_OF || *noun == LENGTH;
        let is_akin =
            entry.nouns.iter().filter(|noun| !is_general(noun)).any(|noun| nouns.contains(noun));
        let is_size = entry.nouns.iter().any(|noun| is_general(&noun))
            || entry.name.stem.eq_ignore_ascii_case("n");
        // The height of a map is akin to its rows, but its width is what they lack.
        let is_other_side = |other: &&Entry| {
            let kind = other.nouns.last().filter(|noun| *noun != NUMBER_OF);
            !is_used(other, &sketch.steps) && kind.is_some_and(|noun| entry.has_noun(noun))
        };
        let is_used = is_used(entry, &sketch.steps);
        let is_akin =
            is_akin && !(is_used && sketch.awaits_row() && singles.iter().any(is_other_side));
        let cost =
            if is_akin { 0 } else { 1 + usize::from(is_used) + usize::from(!is_size && is_used) };
        let cost = cost + usize::from(!is_size && !is_akin && !is_used && has_sizes);
        let cost = cost + 3 * usize::from(counts_cases(entry) && is_used);
        let value = Expr::Name(entry.name.clone());
        counts.push((value.plus(-1), cost + 3));
        counts.push((Expr::binary(Operator::Multiply, Expr::number(2), value.clone()), cost + 5));
        counts.push((value, cost));
    }
    counts
}

/// The likeliest come first.
pub fn list_counts(sketch: &Sketch, same_line: &[&Entry]) -> Vec<Expr> {
    let mut counts = candidates(sketch, same_line, &[]);
    // Of two values that count nothing yet, the earlier one counts the earlier list.
    counts.reverse();
    counts.sort_by_key(|(_, cost)| *cost);
    counts.into_iter().map(|(count, _)| count).collect()
}
