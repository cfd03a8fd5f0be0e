//! The fact that starts at a place in a sentence.

use judge_input::operators::Comparison::{self, *};

use super::bounds::{bounds, sign};
use super::cursor::Cursor;
use super::fact::{Fact, Measure};
use super::members::members;
use super::{arrangements, occurrences};
use crate::document::Role;
use crate::wording::Term::{self, *};
use crate::wording::{Expr, Piece, Property, has};

pub struct Found {
    pub fact: Fact,
    /// What its own words say is measured, as in "100 characters long".
    pub measure: Option<Measure>,
    /// Whether it may stand before its subject.
    pub is_adjective: bool,
}

type Reader = fn(&mut Cursor) -> Option<Found>;

pub fn fact(cursor: &mut Cursor) -> Option<Found> {
    let readers: [Reader; 12] = [
        arrangement,
        each_once,
        places,
        occurrence,
        digit_range,
        range_or_mark,
        bounded,
        length,
        adjective,
        multiple,
        among,
        equal,
    ];
    readers.into_iter().find_map(|read| cursor.attempt(read))
}

fn predicate(fact: Fact, measure: Option<Measure>) -> Option<Found> {
    Some(Found { fact, measure, is_adjective: false })
}

fn arrangement(cursor: &mut Cursor) -> Option<Found> {
    predicate(Fact::Arrangement(arrangements::characters(cursor)?), Some(Measure::Value))
}

/// "The numbers from 1 to n appear exactly once".
fn each_once(cursor: &mut Cursor) -> Option<Found> {
    let range = bounds(cursor)?;
    cursor.skip(&[Integer, Number, Positive, Subject, Topic, Of, Each, Input, Element, At, Exists]);
    let is_once =
        cursor.eat(&[Once]) || cursor.eat(&[Exactly]) && cursor.value()?.constant() == Some(1);
    let starts_at_one = matches!(&range[..], [(AtLeast, low), _] if low.constant() == Some(1));
    (is_once && starts_at_one).then_some(())?;
    predicate(Fact::Property(Property::Permutation), Some(Measure::Value))
}

fn places(cursor: &mut Cursor) -> Option<Found> {
    let count = match cursor.attempt(bounds).as_deref() {
        Some([(AtMost, count)]) => count.clone(),
        Some(_) => return None,
        None => {
            cursor.eat(&[Exactly]);
            cursor.value()?.clone()
        }
    };
    cursor.expect(&[Places])?;
    let is_real = |name| cursor.context.observed.is_real(name);
    (has(cursor.pieces, Real) || cursor.context.outline.names().any(is_real)).then_some(())?;
    predicate(Fact::Places(count), Some(Measure::Value))
}

fn occurrence(cursor: &mut Cursor) -> Option<Found> {
    predicate(occurrences::fact(cursor)?, Some(Measure::Value))
}

/// "Each character is between 0 and 4" reads as bounds too, but "between a and z" must not.
fn digit_range(cursor: &mut Cursor) -> Option<Found> {
    let end = cursor.ahead(1).peek()?;
    let is_letter = match end {
        Piece::Quoted(_) => true,
        Piece::Value(value) => {
            value.names().first().is_some_and(|name| ["a", "A"].contains(&name.stem.as_str()))
                && cursor.sentence.has_any(&[Character, Letter])
        }
        _ => false,
    };
    (cursor.sees(&[Between, From]) && is_letter).then_some(())?;
    cursor.attempt(among).or_else(|| {
        cursor.at += 1;
        among(cursor)
    })
}

/// Whether the next words count the characters of a string.
fn counts_characters(mut cursor: Cursor) -> bool {
    while cursor.eat_if(|piece| matches!(piece, Piece::Term(Property(_)))) {}
    let is_unit = matches!(cursor.peek(), Some(Piece::Term(Character | Letter | Alphabet(_))));
    let is_binary = cursor.sees(&[Alphabet("01")]);
    while cursor.eat_if(|piece| matches!(piece, Piece::Term(Alphabet(_) | Letter))) {}
    is_unit && !cursor.sees(&[Text, Integer]) && !(is_binary && cursor.sees(&[Element]))
}

/// "Between 1 and n, or -1".
fn range_or_mark(cursor: &mut Cursor) -> Option<Found> {
    let range = bounds(cursor).filter(|range| range.len() == 2)?;
    while cursor.eat_mark("(),") || cursor.eat_word("inclusive inclusively") {}
    cursor.expect(&[Or])?;
    let mark = cursor.value().filter(|mark| mark.constant().is_some())?.clone();
    cursor.peek().is_none_or(|next| next.is_mark(";)")).then_some(())?;
    predicate(Fact::BoundsOr(range, mark), Some(Measure::Value))
}

fn bounded(cursor: &mut Cursor) -> Option<Found> {
    let start = cursor.at;
    let is_exact = cursor.follows(&[Length]);
    let bounds = bounds(cursor)?;
    let taken = cursor.pieces.get(start..cursor.at)?;
    let is_postfix = taken.iter().any(|piece| matches!(piece, Piece::Term(After(_) | From)))
        || taken.last()?.is(Between);
    let mut measure = None;
    if taken.iter().any(|piece| piece.is_any(&[Character, Places])) || cursor.eat_word("長") {
        measure = Some(Measure::Length);
    } else if counts_characters(*cursor) && !(is_exact && is_postfix) {
        let is_floor = matches!(bounds[..], [(Greater | AtLeast, _)]);
        if is_floor && !cursor.sees(&[Character]) {
            return None;
        }
        measure = Some(Measure::Length);
        cursor.attempt(|cursor| (cursor.eat(&[Character]) && cursor.eat(&[Length])).then_some(()));
    } else if cursor.eat(&[Magnitude]) {
        measure = Some(Measure::Magnitude);
    } else if cursor.eat(&[Length]) {
        measure = Some(Measure::Length);
    } else if !is_postfix && counts_things(*cursor) {
        return None;
    }
    let is_adjective = is_postfix && !taken.first()?.is_any(&[From, Between]);
    Some(Found { fact: Fact::Bounds(bounds), measure, is_adjective })
}

fn counts_things(cursor: Cursor) -> bool {
    let things = [Integer, Text, Pair, Element, Query, Edge, Cases, Lines, Line];
    matches!(cursor.peek(), Some(Piece::Word(_) | Piece::Value(_) | Piece::Term(Property(_))))
        || cursor.sees(&things)
}

/// "A string of length n", "of exactly n letters".
fn length(cursor: &mut Cursor) -> Option<Found> {
    let is_owned = match cursor.previous() {
        Some(Piece::Term(Text | Element | Given | Topic | Letter | Alphabet(_) | Property(_))) => {
            true
        }
        Some(piece) => piece.value().is_some() || piece.noun().is_some(),
        None => false,
    };
    let is_announced = cursor.eat(&[Length]);
    cursor.eat(&[Exactly]);
    let count = cursor.value()?;
    let is_bound = matches!(cursor.peek(), Some(Piece::Term(After(_) | From | To)));
    let is_owner = count.as_name().is_some() && (!is_owned || cursor.sees(&[Is, Not]));
    let is_stated = match is_announced {
        true => !is_bound && !is_owner,
        false => counts_characters(*cursor),
    };
    if !is_stated || cursor.is_text(count) || matches!(count, Expr::Series(..)) {
        return None;
    }
    let fact = Fact::Bounds(vec![(Equal, count.clone())]);
    Some(Found { fact, measure: Some(Measure::Length), is_adjective: true })
}

fn adjective(cursor: &mut Cursor) -> Option<Found> {
    let mut measure = None;
    let fact = if let Some(bound) = sign(cursor) {
        Fact::Bounds(vec![bound])
    } else if cursor.eat(&[NonEmpty]) {
        measure = Some(Measure::Length);
        Fact::Bounds(vec![(AtLeast, Expr::number(1))])
    } else if is_plainly_sorted(*cursor) {
        cursor.at += 1;
        Fact::Property(Property::Ordered(AtMost))
    } else {
        let Piece::Term(Term::Property(property)) = cursor.peek()? else { return None };
        cursor.at += 1;
        // An order of absolute values or of lengths is none of the values themselves.
        if matches!(property, Property::Ordered(_)) && cursor.sees(&[Magnitude, Length]) {
            return None;
        }
        if *property == Property::Permutation {
            cursor.attempt(first_numbers);
        }
        if matches!(property, Property::Even | Property::Odd) && cursor.eat(&[Length]) {
            measure = Some(Measure::Length);
        }
        Fact::Property(*property)
    };
    Some(Found { fact, measure, is_adjective: true })
}

/// "A sorted array" or "is sorted", with no word on the order or the key.
fn is_plainly_sorted(cursor: Cursor) -> bool {
    let origins = &cursor.sentence.origins;
    let is_order = |piece: &Piece| matches!(piece, Piece::Term(Property(Property::Ordered(_))));
    let is_attribute = cursor.ahead(1).sees(&[Element, Integer])
        && origins.get(cursor.at + 1).is_some_and(|noun| noun.dropped.is_empty());
    origins.get(cursor.at).is_some_and(|origin| origin.is("sorted 정렬된 ソート済み"))
        && (is_attribute || cursor.ahead(1).peek().is_none())
        && !cursor.pieces.iter().any(is_order)
}

/// The "of the integers from 1 to n" after "permutation".
fn first_numbers(cursor: &mut Cursor) -> Option<()> {
    cursor.skip(&[Integer, Element]);
    let first = match cursor.attempt(bounds).as_deref() {
        Some([(Comparison::AtLeast, first), _]) => first.constant(),
        _ => match cursor.value()? {
            Expr::Series(first, _) => first.constant(),
            _ => None,
        },
    };
    matches!(first?, 0 | 1).then_some(())
}

fn multiple(cursor: &mut Cursor) -> Option<Found> {
    let is_before = cursor.eat(&[Multiple]);
    let mut divisors = vec![cursor.value()?.clone()];
    let another = |cursor: &mut Cursor| {
        cursor.expect(&[And])?;
        let divisor = cursor.value()?.clone();
        cursor.peek().is_none_or(|next| next.is_mark(",;(")).then_some(divisor)
    };
    divisors.extend(cursor.attempt(another));
    (is_before || cursor.eat(&[Multiple])).then_some(())?;
    predicate(Fact::MultipleOf(divisors), None)
}

fn among(cursor: &mut Cursor) -> Option<Found> {
    let fact = Fact::Among(members(cursor)?);
    Some(Found { fact, measure: Some(Measure::Value), is_adjective: true })
}

/// "Is 3", "equals n", "the lengths of s and t are equal".
fn equal(cursor: &mut Cursor) -> Option<Found> {
    cursor.follows(&[Is, Topic, Subject]).then_some(())?;
    if has(cursor.before(), Length)
        && cursor.eat_if(|next| next.is(Demand) || next.is_word("equal"))
    {
        let is_same = cursor.sentence.origins[cursor.at - 1].is("same equal");
        (is_same && cursor.peek().is_none_or(|next| next.is(And))).then_some(())?;
        return predicate(Fact::Property(Property::EqualLength), Some(Measure::Value));
    }
    cursor.eat(&[Exactly]);
    let value = cursor.value()?.clone();
    let ends = |next: &Piece| next.is_mark(",;()") || next.is_any(&[And, Is]);
    let is_promised = cursor.sentence.role == Role::Constraints
        || has(cursor.pieces, Guarantee)
        || has(cursor.before(), Length)
        || cursor.sees(&[Is]) && value.constant().is_some() && cursor.at == 3;
    is_promised.then_some(())?;
    cursor.peek().is_none_or(ends).then_some(())?;
    predicate(Fact::Bounds(vec![(Equal, value)]), None)
}
