//! A fact about a subject, in the input language.

use itertools::Itertools;
use judge_input::operators::Comparison::{self, *};
use judge_input::operators::Operator;
use judge_input::syntax::{Node, Syntax};

use super::cursor::Cursor;
use super::fact::{Fact, Measure, Member};
use super::subject::Subject;
use super::values::{MOST_DIGITS, depth, is_text, may_be_digits, place, variable};
use super::{arrangements, counts, distinct};
use crate::claims::claim::{Claim, Reading};
use crate::claims::context::Context;
use crate::claims::trees::{in_order, in_set, is_call, length_of, quoted, summed};
use crate::formulas::{self, without_leading_zero};
use crate::layouts::outline::Variable;
use crate::wording::{DIGITS, Expr, Piece, Property, Term, has};

/// The likeliest first. None if the fact cannot be said of this subject.
pub fn readings(cursor: Cursor, subject: &Subject, fact: &Fact) -> Vec<Reading> {
    let context = cursor.context;
    let value = |expr: &Expr| cursor.translated(expr);
    let for_each = |say: &dyn Fn(&Syntax) -> Option<Vec<Syntax>>| {
        let said: Option<Vec<_>> = subject.values.iter().map(say).collect();
        Vec::from_iter(said.filter(|said| !said.is_empty()).map(|said| said.concat()))
    };
    let within = |node: &Syntax, bounds: &[(Comparison, Expr)]| {
        let ends = bounds.iter().map(|(comparison, end)| Some((*comparison, value(end)?)));
        bounded(cursor, subject, node, ends.collect::<Option<_>>()?)
    };
    let ways = match fact {
        Fact::Bounds(bounds) => for_each(&|node| within(node, bounds)),
        Fact::BoundsOr(bounds, mark) => for_each(&|node| {
            let [range] = <[_; 1]>::try_from(within(node, bounds)?).ok()?;
            Some(vec![Node::Any(vec![range, node.clone().compare(Equal, value(mark)?)]).into()])
        }),
        Fact::MultipleOf(divisors) => for_each(&|node| {
            let divides =
                |divisor| Some(remainder(measured(context, subject, node)?, value(divisor)?, 0));
            divisors.iter().map(divides).collect()
        }),
        Fact::Among(members) => for_each(&|node| among(cursor, subject, node, members)),
        Fact::Arrangement(characters) => arrangements::ways(&subject.values, characters),
        Fact::Places(count) => {
            for_each(&|node| Some(vec![Syntax::call("real", vec![node.clone(), value(count)?])]))
        }
        Fact::Occurs(what, frequency) => {
            let all: Vec<_> = what.iter().map(|what| counts::ways(cursor, what)).collect();
            let compared = |way: usize| {
                let one = |(of, (comparison, count)): (&Vec<Syntax>, &(Comparison, Expr))| {
                    Some(of.get(way)?.clone().compare(*comparison, value(count)?))
                };
                all.iter().cartesian_product(frequency).map(one).collect::<Option<Vec<_>>>()
            };
            (0..all[0].len()).filter_map(compared).collect()
        }
        Fact::Property(Property::EqualLength) => {
            let pairs = subject.values.iter().map(length_of).tuple_windows();
            let equal = pairs.map(|(first, second)| first.compare(Equal, second));
            Vec::from_iter((subject.values.len() > 1).then(|| equal.collect()))
        }
        Fact::Property(Property::Distinct) => distinct::ways(cursor, subject),
        Fact::Property(Property::Ordered(order)) => ordered(context, subject, *order),
        Fact::Property(Property::Permutation) => {
            let whole = |list: Syntax| Syntax::call("permutation", vec![list]);
            let from_zero = |list: &Syntax| Syntax::integer(0).compare(AtMost, list.clone());
            let as_table = |list: &Syntax| whole(Syntax::call("all", vec![list.clone()]));
            [
                for_each(&|list| Some(vec![whole(list.clone())])),
                for_each(&|list| Some(vec![from_zero(list), whole(list.clone())])),
                for_each(&|list| Some(vec![as_table(list)])),
            ]
            .concat()
        }
        Fact::Property(property) => for_each(&|node| having(cursor, subject, node, *property)),
    };
    ways.into_iter().flat_map(|way| formulas::readings(context, cursor.sentence, way)).collect()
}

fn measured(context: Context, subject: &Subject, value: &Syntax) -> Option<Syntax> {
    let call = |function: &str, inner: Syntax| Syntax::call(function, vec![inner]);
    let lists = place(context, value).lists;
    let single = match subject.measure {
        Measure::Value => value.clone(),
        Measure::Magnitude => call("abs", value.clone()),
        Measure::Count if subject.is_letters => length_of(value),
        Measure::Length if is_text(context, value) => length_of(value),
        Measure::Length if !place(context, value).is_array => {
            return may_be_digits(context, value).then(|| length_of(value));
        }
        Measure::Length | Measure::Count => {
            lists.last()?.last.clone().unwrap_or_else(|| call("count", value.clone()))
        }
    };
    if !subject.is_total {
        return Some(single).filter(|node| !node.names().is_empty());
    }
    let depth = depth(context, &single);
    if is_call(&single, "sum") {
        return (!single.names().is_empty())
            .then(|| summed(single, usize::from(subject.is_over_cases && depth > 1)));
    }
    let sums = if subject.is_over_cases { depth } else { depth.min(1) };
    (sums > 0).then(|| summed(single, sums))
}

fn bounded(
    cursor: Cursor,
    subject: &Subject,
    value: &Syntax,
    ends: Vec<(Comparison, Syntax)>,
) -> Option<Vec<Syntax>> {
    let context = cursor.context;
    let term = measured(context, subject, value)?;
    if is_text(context, &term) {
        return digits_between(&term, &ends).filter(|_| subject.is_letters);
    }
    // "At most 1,000 digits" makes a string of what the samples show as a number.
    let is_long = |end: &Syntax| !matches!(end.node, Node::Number(..=MOST_DIGITS, 0));
    if let [(AtMost, most)] = &ends[..]
        && term == length_of(value)
        && !is_text(context, value)
        && is_long(most)
        && has(cursor.pieces, Term::Places)
    {
        let digits = value.clone().made_of(DIGITS.bytes());
        let start = without_leading_zero(value, false);
        return Some(vec![digits, start, term.compare(AtMost, most.clone())]);
    }
    let is_whole = value.as_name().is_none_or(|name| !context.observed.is_real(name));
    Some(match &ends[..] {
        [(Equal, end)] if *end == term => Vec::new(),
        [(AtLeast, low), (AtMost, high)] => vec![term.between(low.clone(), high.clone())],
        [(Greater, low)] if low.node == Node::Number(0, 0) && may_be_zero(context, &term) => {
            Vec::new()
        }
        [(Greater, low)] if is_whole && low.node == Node::Number(0, 0) => {
            vec![Syntax::integer(1).compare(AtMost, term)]
        }
        _ => ends
            .into_iter()
            .map(|(comparison, end)| term.clone().compare(comparison, end))
            .collect(),
    })
}

/// Whether a formula lets it be 0. Statements say "positive" loosely, and mean their formulas.
pub fn may_be_zero(context: Context, value: &Syntax) -> bool {
    let Some(variable) = variable(context, value) else { return false };
    let is_it = |term: &Expr| term.as_name().is_some_and(|name| variable.written.contains(name));
    context.wording.relations().any(|relation| {
        relation.operands[0][0].constant() == Some(0)
            && relation.comparisons[0] == AtMost
            && relation.operands[1].iter().any(is_it)
    })
}

fn digits_between(string: &Syntax, ends: &[(Comparison, Syntax)]) -> Option<Vec<Syntax>> {
    let [(AtLeast, low), (AtMost, high)] = ends else { return None };
    let digit = |end: &Syntax| match end.node {
        Node::Number(digit @ 0..=9, 0) => Some(b'0' + digit as u8),
        _ => None,
    };
    Some(vec![string.clone().made_of(digit(low)?..=digit(high)?)])
}

fn remainder(term: Syntax, divisor: Syntax, left: i128) -> Syntax {
    Syntax::binary(Operator::Remainder, term, divisor).compare(Equal, Syntax::integer(left))
}

fn among(
    cursor: Cursor,
    subject: &Subject,
    value: &Syntax,
    members: &[Member],
) -> Option<Vec<Syntax>> {
    let context = cursor.context;
    let Some(name) = value.as_name() else {
        return Some(vec![formula_among(value, members)?]);
    };
    let texts = context.observed.texts(name);
    let mut characters = Vec::new();
    let mut words = Vec::new();
    for member in members {
        match member {
            Member::Characters(range) => characters.extend(range),
            Member::Literal(word) if word.len() == 1 => characters.extend(word.bytes()),
            Member::Literal(word) => words.push(word),
        }
    }
    let shows = |is_case: fn(char) -> bool| texts.iter().any(|text| text.contains(is_case));
    let is_any_letter = matches!(members, [Member::Characters(all)] if all.len() == 52)
        && !context.wording.is_korean();
    if is_any_letter && !(shows(char::is_lowercase) && shows(char::is_uppercase)) {
        return None;
    }
    let is_one_each =
        !texts.is_empty() && texts.iter().all(|text| text.len() == 1) && !subject.is_letters
            || place(context, value).is_array && texts.iter().all(|text| text.len() == 1);
    let letters = characters.iter().map(|byte: &u8| char::from(*byte).to_string());
    let listed: Vec<String> = letters.chain(words.iter().map(|word| (*word).clone())).collect();
    let numbers: Option<Vec<i128>> = listed.iter().map(|text| text.parse().ok()).collect();
    let is_in_set = |text: &String| listed.contains(text);
    match numbers {
        Some(numbers) if !is_text(context, value) && texts.iter().all(is_in_set) => {
            Some(vec![in_set(value.clone(), numbers.into_iter().map(Syntax::integer))])
        }
        _ if !is_text(context, value) && !may_be_digits(context, value) => None,
        _ if !words.is_empty() => Some(vec![in_set(value.clone(), listed.iter().map(quoted))]),
        _ if is_one_each
            && !has_stated_length(context, value)
            && !has(cursor.pieces, Term::Length) =>
        {
            let length = length_of(value).compare(Equal, Syntax::integer(1));
            Some(vec![value.clone().made_of(characters), length])
        }
        _ if is_called_a_number(cursor) && !texts.iter().any(|text| text.starts_with('0')) => {
            Some(vec![value.clone().made_of(characters), without_leading_zero(value, false)])
        }
        _ => Some(vec![value.clone().made_of(characters)]),
    }
}

/// A character is one letter, and a difference one of some numbers.
fn formula_among(formula: &Syntax, members: &[Member]) -> Option<Syntax> {
    let number = |member: &Member| match member {
        Member::Literal(text) => text.parse().ok().map(Syntax::integer),
        Member::Characters(_) => None,
    };
    match (&formula.node, members) {
        (Node::Binary(..), _) => {
            Some(in_set(formula.clone(), members.iter().map(number).collect::<Option<Vec<_>>>()?))
        }
        (_, [Member::Literal(only)]) => Some(formula.clone().compare(Equal, quoted(only))),
        _ => None,
    }
}

/// "A five-digit number" does not start with 0, unless the statement speaks of that.
fn is_called_a_number(cursor: Cursor) -> bool {
    let is_so = |words: &[Piece]| {
        words[0].constant() > Some(1)
            && words[1].is(Term::Alphabet(DIGITS))
            && words[2].is(Term::Integer)
    };
    let is_positive = |words: &[Piece]| words[0].is(Term::Positive) && words[1].is(Term::Integer);
    let is_number = cursor.pieces.windows(3).any(is_so)
        || has(cursor.pieces, Term::Alphabet(DIGITS)) && cursor.pieces.windows(2).any(is_positive);
    let mut sentences = cursor.context.wording.sentences.iter();
    is_number && !sentences.any(|other| other.text.contains("leading"))
}

fn has_stated_length(context: Context, value: &Syntax) -> bool {
    let length = length_of(value);
    let mut stated = context.outline.claims.iter().flat_map(Claim::constraints);
    let is_compared = |variable: &Variable| {
        let wording = context.wording;
        variable
            .written
            .iter()
            .any(|name| name.sub.is_empty() && wording.bounds(name) && !wording.bounds_value(name))
    };
    stated.any(|node| node.with_inner().contains(&&length))
        || variable(context, value).is_some_and(is_compared)
        || context.outline.lengths.iter().any(|(_, node)| *node == length)
}

/// "Increasing" often allows ties, which only the samples can show.
fn ordered(context: Context, subject: &Subject, order: Comparison) -> Vec<Vec<Syntax>> {
    let places: Vec<_> = subject.values.iter().map(|node| place(context, node)).collect();
    let are_lists =
        places.iter().all(|place| place.is_array || places.len() == 1 && !place.lists.is_empty());
    if !are_lists || places.is_empty() {
        return Vec::new();
    }
    let loose = if order.rises() == Some(true) { AtMost } else { AtLeast };
    let way = |order| subject.values.iter().map(|list| in_order(list, order)).collect();
    vec![way(order), way(loose)]
}

fn having(
    cursor: Cursor,
    subject: &Subject,
    value: &Syntax,
    property: Property,
) -> Option<Vec<Syntax>> {
    let call = |function: &str| Syntax::call(function, vec![value.clone()]);
    let (context, two) = (cursor.context, Syntax::integer(2));
    // Words about its digits make a string of what the samples show as a number.
    let has_digits = may_be_digits(context, value) && has(cursor.before(), Term::Alphabet(DIGITS));
    Some(vec![match property {
        Property::Even => remainder(measured(context, subject, value)?, two, 0),
        Property::Odd => remainder(measured(context, subject, value)?, two, 1),
        Property::Prime => call("prime"),
        Property::Balanced => return Some(vec![value.clone().made_of(*b"()"), call("balanced")]),
        Property::NoLeadingZero if !is_text(context, value) && !has_digits => {
            return Some(Vec::new());
        }
        Property::NoLeadingZero => without_leading_zero(value, may_be_zero(context, value)),
        Property::Distinct
        | Property::Permutation
        | Property::Ordered(_)
        | Property::EqualLength => return None,
    }])
}
