//! Properties of strings, and of grids of characters.

use std::collections::BTreeSet;

use itertools::Itertools;
use judge_input::syntax::Syntax;

use super::proposal::{Column, Columns, Family, NEVER};
use super::topics::Topic::*;
use super::{cells, neighbours, occurrences};
use crate::guesses::gaps::round_up;

/// With more characters than this, no letter is taken for a symbol with a meaning of its own.
const FEW_SYMBOLS: usize = 8;
/// With at most so many, a sentence may mean one of them without showing it.
const FEW_KINDS: usize = 3;
const WALLS: &str = "#*X";
const LONGEST_CODE: usize = 6;

pub fn families(columns: &Columns) -> Vec<Family> {
    let mut families = Vec::new();
    for (at, column) in columns.strings().enumerate() {
        families.extend(of_string(columns, column));
        // The counts of one character would only tell which the samples have.
        if column.extent.high > Some(1) || !column.counts.is_empty() {
            families.extend(of_symbols(columns, column));
        }
        families.extend(of_positions(column));
        families.extend(neighbours::family(column));
        if let Some(other) = columns.strings().skip(at + 1).find(|other| other.is_beside(column)) {
            families.extend(of_two(column, other));
        }
    }
    families
}

fn characters(column: &Column) -> (usize, BTreeSet<u8>) {
    let bytes = column.texts.iter().flat_map(|text| text.bytes());
    (bytes.clone().count(), bytes.collect())
}

fn of_string(columns: &Columns, column: &Column) -> Vec<Family> {
    let (name, strings) = (&column.name, column.texts.len());
    let (characters, seen) = characters(column);
    let mut families = vec![Family::new(Neighbours, characters, 10 * seen.len()).with(
        format!("{name}[i] != {name}[i + 1]"),
        format!("never have two equal characters side by side in {name}"),
    )];
    let longest = column.texts.iter().map(String::len).max().unwrap_or(1);
    let differing = match longest > 4 {
        true => Family::new(Repeats, characters, 2 * seen.len()),
        false => Family::new(Repeats, characters, NEVER).naming([name]),
    };
    families.extend([
        differing.with(
            format!("distinct({name}[i])"),
            format!("never repeat a character within {name}"),
        ),
        Family::new(Palindromes, characters, NEVER).with(
            format!("{name}[i] == {name}[len({name}) + 1 - i]"),
            format!("always have a palindrome as {name}"),
        ),
    ]);
    families.push(occurrences::no_three_in_a_row(name, characters));
    if seen.contains(&b'"') {
        families.push(Family::new(Parity, characters, NEVER).naming([&"\"".to_owned()]).with(
            format!("count({name}, '\"') % 2 == 0"),
            format!("always have an even number of quotes in {name}"),
        ));
    }
    families.extend(of_words(column));
    families.extend(of_capitals(column));
    if seen.iter().any(|byte| b"([{<".contains(byte)) {
        families.push(
            Family::new(Letters, strings, 2).common().with(
                format!("balanced({name})"),
                format!("always have matching brackets in {name}"),
            ),
        );
    }
    if seen.iter().filter(|byte| byte.is_ascii_digit()).count() > 2
        && !seen.iter().any(u8::is_ascii_alphabetic)
    {
        let needed = if column.is_guessed { 1 } else { 2 };
        families.push(
            Family::new(Cells, strings, if column.counts.is_empty() { needed } else { NEVER })
                .with(format!("{name}[1] != \"0\""), format!("never start {name} with 0")),
        );
    }
    if column.counts.is_empty() && seen.len() > 1 && seen.iter().all(u8::is_ascii_alphanumeric) {
        let is_there = |byte: &u8| format!("count({name}, \"{}\") >= 1", char::from(*byte));
        families.push(Family::new(EachKind, strings, NEVER).with(
            seen.iter().map(is_there).join(" and "),
            format!("always have each of their characters in {name}"),
        ));
    }
    if column.counts.is_empty() && seen.iter().any(u8::is_ascii_lowercase) {
        families.push(Family::new(Counts, strings, 3).common().with(
            format!("count({name}[i] in [A-Z]) == 1"),
            format!("always have exactly one capital letter in {name}"),
        ));
    }
    if column.is_guessed {
        let alphabet = Syntax::name(name).made_of(seen.iter().copied()).to_string();
        families.push(
            Family::new(Size, characters, 4 * seen.len())
                .with(alphabet, format!("have fewer kinds of character in {name}")),
        );
    }
    if !seen.contains(&b'0') && seen.iter().any(u8::is_ascii_digit) {
        let family = Family::new(Zero, characters, if column.is_guessed { 8 } else { NEVER });
        families
            .push(family.with(format!("{name}[i] != \"0\""), format!("never have a 0 in {name}")));
    }
    if column.has_guessed_limit {
        let length = column.texts[0].len();
        families.push(Family::new(Size, length, 4).with_plain(format!("len({name}) == {length}")));
        let longest = round_up(longest as i128);
        families.push(Family::new(Size, 0, 0).with_plain(format!("len({name}) <= {longest}")));
    }
    if !column.counts.is_empty() {
        families.push(
            // The rows of a grid differ by chance.
            Family::new(Repeats, strings, if seen.contains(&b'.') { NEVER } else { 4 })
                .with(format!("distinct({name})"), format!("never repeat a string {name}")),
        );
        families.push(Family::new(Letters, strings, NEVER).naming([&"same".to_owned()]).with(
            format!("min(len({name})) == max(len({name}))"),
            format!("always have strings {name} of one length"),
        ));
    }
    // A stated limit for the length leaves it free, unless it is seen to follow another value.
    let lengths = column.texts.iter().map(String::len).unique().count();
    for single in columns.singles_for(column).map(|single| &single.name) {
        families.extend([
            Family::new(
                Letters,
                strings,
                if column.has_guessed_limit || lengths > 1 { 3 } else { NEVER },
            )
            .naming([single])
            .common()
            .with_plain(format!("len({name}) == {single}")),
            Family::new(Comparison, strings, NEVER)
                .naming([single, name])
                .with_plain(format!("{single} <= len({name})")),
        ]);
    }
    families
}

/// A name whose letters are a guess may stand for a word from a list that was not read.
fn of_words(column: &Column) -> Option<Family> {
    let words: BTreeSet<_> = column.texts.iter().map(|text| format!("\"{text}\"")).collect();
    let are_words = column.texts.iter().all(|text| {
        text.starts_with(char::is_alphabetic) && text.chars().all(char::is_alphanumeric)
    });
    let come_back = (2..=FEW_KINDS).contains(&words.len())
        && column.texts.len() >= 2 * words.len()
        && column.texts.iter().all(|text| text.len() > 2)
        && !column.starts_row();
    let is_fixed = words.len() == 1 && column.texts.len() > 1 && column.texts[0].len() > 2;
    let come_back = come_back || is_fixed && column.is_guessed;
    let is_open = column.has_guessed_limit || column.is_guessed && come_back;
    (is_open && are_words && words.len() <= FEW_SYMBOLS).then(|| {
        let (name, listed) = (&column.name, Vec::from_iter(words).join(", "));
        Family::new(Choice, column.texts.len(), if come_back { 0 } else { NEVER })
            .common()
            .with(format!("{name} in {{{listed}}}"), format!("have no other {name} than {listed}"))
    })
}

/// Names start with their only capital letter.
fn of_capitals(column: &Column) -> Option<Family> {
    let name = &column.name;
    column.texts.iter().any(|text| text.len() > 2).then(|| {
        Family::new(Cells, column.texts.len(), 3).common().with(
            format!("{name}[1] in [A-Z] and ({name}[i] in [a-z] if i > 1)"),
            format!("always have one capital letter in {name}, and then small ones"),
        )
    })
}

fn of_symbols(columns: &Columns, column: &Column) -> Vec<Family> {
    let (name, strings) = (&column.name, column.texts.len());
    let (characters, seen) = characters(column);
    let is_symbol = |byte: &&u8| {
        let is_mark = byte.is_ascii_digit() && seen.range(b'0'..=b'9').count() <= FEW_KINDS;
        (seen.len() <= FEW_SYMBOLS || !byte.is_ascii_alphanumeric() || is_mark)
            && !b" \"\\".contains(byte)
    };
    let symbols: Vec<_> =
        seen.iter().filter(is_symbol).map(|byte| char::from(*byte).to_string()).collect();
    let are_words = seen.iter().all(u8::is_ascii_lowercase)
        || seen.iter().all(u8::is_ascii_digit)
        || column.line.len() > 1;
    let mut families = Vec::new();
    for symbol in &symbols {
        let count = format!("count({name}, \"{symbol}\")");
        let family = |topic, evidence, needed| {
            Family::new(topic, evidence, if are_words { NEVER } else { needed }).naming([symbol])
        };
        let present = |family: Family| {
            family.with(format!("{count} >= 1"), format!("always have a \"{symbol}\" in {name}"))
        };
        families.extend([
            family(Counts, characters, 8).common().with(
                format!("{count} == 1"),
                format!("always have exactly one \"{symbol}\" in {name}"),
            ),
            family(Counts, characters, 24).with(
                format!("{count} == 2"),
                format!("always have exactly two \"{symbol}\" in {name}"),
            ),
            present(family(Counts, characters, if column.counts.is_empty() { NEVER } else { 12 })),
        ]);
        families.push(family(Parity, characters, NEVER).with(
            format!("{count} % 2 == 0"),
            format!("always have an even number of \"{symbol}\" in {name}"),
        ));
        // A letter in a sentence is more often a name.
        if !symbol.contains(char::is_alphanumeric) {
            families.push(family(Repeats, characters, NEVER).with(
                format!("{count} <= 1"),
                format!("never have more than one \"{symbol}\" in {name}"),
            ));
        }
        if seen.len() <= FEW_KINDS {
            families.push(present(Family::new(Presence, characters, NEVER)));
            for Column { name: single, .. } in columns.singles_for(column) {
                for (topic, words) in [(Counts, vec![single]), (Letters, vec![single, symbol])] {
                    let family = Family::new(topic, strings, NEVER).naming(words);
                    families.push(family.with_plain(format!("{count} == {single}")));
                }
            }
        }
        if column.counts.is_empty() {
            families.push(family(Counts, 0, NEVER).with(
                format!("{count} < len({name})"),
                format!("never have only \"{symbol}\" in {name}"),
            ));
            let is_place = |other: &&Column| {
                !other.is_size && other.is_within(column) && other.extent.high <= column.extent.high
            };
            for place in columns.numbers().filter(is_place) {
                let place = &place.name;
                families.push(Family::new(Places, strings, NEVER).naming([place]).with(
                    format!("{name}[{place}] == \"{symbol}\""),
                    format!("always have \"{symbol}\" at position {place} of {name}"),
                ));
            }
        }
        let ends = [("1".to_owned(), "start"), (format!("len({name})"), "end")];
        families.extend(ends.iter().map(|(place, end)| {
            family(Cells, strings, if column.counts.is_empty() { 6 } else { NEVER }).with(
                format!("{name}[{place}] == \"{symbol}\""),
                format!("always {end} {name} with \"{symbol}\""),
            )
        }));
    }
    if column.counts.len() == 1
        && column.line.len() == 1
        && !seen.iter().all(u8::is_ascii_lowercase)
    {
        let literals: Vec<_> = symbols.iter().map(|symbol| format!("\"{symbol}\"")).collect();
        families.extend(cells::families(columns, column, characters, &literals));
        families.extend(symbols.iter().filter(|_| symbols.len() == 2).map(|symbol| {
            Family::new(Graph, characters, NEVER).naming([symbol]).with(
                format!("connected({name}, \"{symbol}\")"),
                format!("always have the cells \"{symbol}\" of {name} in one piece"),
            )
        }));
        if let Some(wall) = symbols.iter().find(|symbol| WALLS.contains(symbol.as_str())) {
            let free: String = symbols.iter().filter(|symbol| *symbol != wall).cloned().collect();
            families.extend([Arrival, Graph].map(|topic| {
                Family::new(topic, characters, NEVER).with(
                    format!("connected({name}, \"{free}\")"),
                    format!("never have cells in {name} that \"{wall}\" cuts off from the others"),
                )
            }));
        }
    }
    families
}

/// In a short code such as `e4` or `KH`, each position has characters of its own.
fn of_positions(column: &Column) -> Option<Family> {
    let (name, length) = (&column.name, column.texts[0].len());
    let is_plain = |text: &String| text.len() == length && !text.contains(['"', '\\', ' ']);
    (column.texts.iter().all(is_plain) && (2..=LONGEST_CODE).contains(&length)).then_some(())?;
    let at = |place: usize| column.texts.iter().map(|text| text.as_bytes()[place]).collect();
    let places: Vec<BTreeSet<u8>> = (0..length).map(at).collect();
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let kinds = |place: &BTreeSet<u8>| place.iter().map(kind).collect::<BTreeSet<_>>();
    let differ =
        |pair: &[BTreeSet<u8>]| pair[0].is_disjoint(&pair[1]) && kinds(&pair[0]) != kinds(&pair[1]);
    places.windows(2).any(differ).then_some(())?;
    let among = |(at, place): (usize, &BTreeSet<u8>)| {
        let listed = place.iter().map(|byte| format!("\"{}\"", char::from(*byte))).join(", ");
        format!("{name}[{}] in {{{listed}}}", at + 1)
    };
    Some(Family::new(Letters, column.texts.len(), 1).common().with(
        places.iter().enumerate().map(among).join(" and "),
        format!("have only a few characters at each position of {name}"),
    ))
}

fn of_two(first: &Column, second: &Column) -> Vec<Family> {
    let (s, t, evidence) = (&first.name, &second.name, first.texts.len());
    vec![
        (Family::new(Letters, evidence, 2).common()).with(
            format!("len({s}) == len({t})"),
            format!("always have {s} and {t} of the same length"),
        ),
        Family::new(Size, evidence, if second.has_guessed_limit { 2 } else { NEVER })
            .common()
            .with_plain(format!("len({t}) == len({s}) + 1")),
        (Family::new(Longer, evidence, NEVER).naming([s, t]))
            .with_plain(format!("len({s}) - len({t}) in {{0, 1}}")),
        Family::new(Comparison, evidence, 3).with_plain(format!("len({s}) <= len({t})")),
        Family::new(Comparison, evidence, 3).with_plain(format!("len({s}) >= len({t})")),
        Family::new(Repeats, evidence, 4)
            .with(format!("{s} != {t}"), format!("never have {s} = {t}")),
        Family::new(Comparison, evidence, 3)
            .with_plain(format!("{s} < {t}"))
            .with_plain(format!("{s} <= {t}")),
    ]
}
