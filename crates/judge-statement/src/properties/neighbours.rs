//! Which kinds of character stand side by side in a string, as digits and signs do in an expression.

use std::collections::BTreeSet;

use judge_input::syntax::Syntax;

use super::proposal::{Column, Family, NEVER};
use super::topics::Topic::Signs;
use crate::wording::DIGITS;

/// The characters of each kind. Those of no kind, such as the `?` of a pattern, may stand anywhere.
const KINDS: [&str; 6] =
    [DIGITS, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "+-*/", " ", ",", ":="];
/// The first so many kinds are what the others stand between.
const OPERANDS: usize = 2;
/// Fewer characters leave out too many pairs by chance.
const NEEDED: usize = 7;

/// For a string with both letters or digits and signs.
pub fn family(column: &Column) -> Option<Family> {
    let name = &column.name;
    let kind_of = |letter: char| KINDS.iter().position(|kind| kind.contains(letter));
    let rows: Vec<Vec<_>> =
        column.texts.iter().map(|text| text.chars().map(kind_of).collect()).collect();
    let kinds: BTreeSet<usize> = rows.iter().flatten().flatten().copied().collect();
    // No generator keeps these rules and matching brackets at once.
    let has_brackets = column.texts.iter().any(|text| text.contains(['(', '[', '{', '<']));
    (*kinds.first()? < OPERANDS && *kinds.last()? >= OPERANDS && !has_brackets).then_some(())?;
    let is_at = |place: &str, kinds: &[usize]| {
        let letters = kinds.iter().flat_map(|kind| KINDS[*kind].bytes());
        Syntax::name(&format!("{name}[{place}]")).made_of(letters).to_string()
    };
    let never = |is_seen: &dyn Fn(Option<usize>) -> bool| {
        let unseen: Vec<_> = kinds.iter().copied().filter(|kind| !is_seen(Some(*kind))).collect();
        Some(unseen).filter(|unseen| !unseen.is_empty())
    };
    let mut rules = Vec::new();
    let ends =
        [("1".to_owned(), <[_]>::first as fn(_) -> _), (format!("len({name})"), <[_]>::last)];
    for (place, end) in ends {
        let unseen = never(&|kind| rows.iter().any(|row| end(row) == Some(&kind)));
        rules.extend(unseen.map(|unseen| format!("not {}", is_at(&place, &unseen))));
    }
    for first in &kinds {
        let pairs = || rows.iter().flat_map(|row| row.windows(2));
        let unseen = never(&|kind| pairs().any(|pair| pair == [Some(*first), kind]));
        rules.extend(unseen.map(|unseen| {
            format!("not ({} and {})", is_at("i", &[*first]), is_at("i + 1", &unseen))
        }));
    }
    let needed = if rows.iter().map(Vec::len).sum::<usize>() < NEEDED { NEVER } else { 1 };
    let observation =
        format!("have only some kinds of character side by side, first and last in {name}");
    (!rules.is_empty())
        .then(|| Family::new(Signs, rows.len(), needed).with(rules.join(" and "), observation))
}
