//! Guarantees that problems often give, for values of which no statement speaks. Whichever holds in
//! every sample is assumed, since an input that is too tame only finds less, while an illegal one
//! finds faults that are none.

use itertools::Itertools;
use judge_input::operators::Comparison;
use judge_input::syntax::Syntax;

use super::gaps::alphabet;
use crate::claims::claim::{Claim, Source};
use crate::claims::context::Context;
use crate::claims::trees::{in_order, length_of};
use crate::layouts::place::counts_cases;

/// Fewer values than this show no pattern.
const EVIDENCE: usize = 4;
/// The starts of the nouns for the two ends of a period.
const STARTS: &str = "start begin 시작";
const ENDS: &str = "end finish 끝 종료";
const TIMES: &str = "time day moment 시간 시각 날";

/// For the values that none of the `known` claims names. Where the layout `is_told` by the statement, the
/// only habits are those of a string of digits and of a period.
pub fn claims(context: Context, known: &[Claim], is_told: bool) -> Vec<Claim> {
    let observed = context.observed;
    let stated = || known.iter().flat_map(Claim::constraints);
    let whole: Vec<_> = context.outline.names().filter(|name| observed.is_integer(name)).collect();
    let place = |name: &str| context.place(name);
    let lists = |name: &str| place(name).lists_in_case(context.outline).count();
    let is_single = |name: &&str| lists(name) == 0 && !counts_cases(context.outline, name);
    let size = whole.iter().copied().find(is_single).map(Syntax::name);
    let (mut of_numbers, mut of_lists) = (Vec::new(), Vec::new());
    for (at, &name) in whole.iter().enumerate() {
        if stated().any(|constraint| constraint.names().contains(&name))
            || context.variable(name).is_some_and(|variable| context.is_bounded(variable))
        {
            continue;
        }
        let singles: Vec<_> = whole[..at].iter().copied().filter(is_single).collect();
        if is_told {
            of_numbers.push(as_digits(context, name, &singles));
            continue;
        }
        of_numbers.push(of_number(context, name, &singles));
        let is_evident = observed.texts(name).len() >= EVIDENCE && lists(name) == 1;
        match observed.neighbours(name) {
            [_] if is_evident && place(name).is_array => {
                of_lists.push(of_array(&Syntax::name(name)))
            }
            [first, second, ..]
                if is_evident
                    && first == name
                    && !place(second).is_array
                    && place(name).kinds.is_empty() =>
            {
                let [first, second] = [first, second].map(|name| Syntax::name(name));
                of_lists.extend(of_pairs(&first, &second, size.as_ref()));
            }
            _ => {}
        }
    }
    of_lists.extend(whole.windows(2).filter_map(|pair| of_period(context, pair[0], pair[1])));
    let claim = |ways| Claim::in_ways(ways, Source::Samples);
    of_numbers.into_iter().chain(of_lists).filter(|ways| !ways.is_empty()).map(claim).collect()
}

/// The ways to bound one name, the most telling first. `singles` are the single values before it.
fn of_number(context: Context, name: &str, singles: &[&str]) -> Vec<Vec<Syntax>> {
    let variable = || Syntax::name(name);
    let tokens = context.observed.texts(name);
    if context.observed.is_size(name) && !counts_cases(context.outline, name) {
        return vec![vec![Syntax::integer(2).compare(Comparison::AtMost, variable())]];
    }
    let mut ways = as_digits(context, name, singles);
    if tokens.len() >= EVIDENCE {
        ways.push(vec![variable().between(Syntax::integer(0), Syntax::integer(1))]);
    }
    ways
}

/// A string of digits looks like a number, but is as long as an earlier value says.
fn as_digits(context: Context, name: &str, singles: &[&str]) -> Vec<Vec<Syntax>> {
    let tokens = context.observed.texts(name);
    let is_long = tokens.len() > 1 && tokens.iter().any(|token| token.len() > 2);
    let is_number = context.variable(name).is_some_and(|variable| variable.is_number);
    if !is_long || is_number || context.observed.is_size(name) {
        return Vec::new();
    }
    let string = Syntax::name(name);
    let as_long_as = |size: &&str| {
        let length = length_of(&string).compare(Comparison::Equal, Syntax::name(size));
        vec![string.clone().made_of(alphabet(tokens)), length]
    };
    singles.iter().map(as_long_as).collect()
}

/// Nothing ends before it starts, which statements seldom say.
fn of_period(context: Context, first: &str, second: &str) -> Option<Vec<Vec<Syntax>>> {
    let is_called = |name: &str, starts: &str| {
        let nouns = context.variable(name).into_iter().flat_map(|variable| &variable.nouns);
        nouns.cartesian_product(starts.split(' ')).any(|(noun, start)| noun.starts_with(start))
    };
    let is_period = is_called(first, STARTS)
        && is_called(second, ENDS)
        && is_called(second, TIMES)
        && context.observed.neighbours(first).iter().any(|name| name == second);
    let order = Syntax::name(first).compare(Comparison::AtMost, Syntax::name(second));
    is_period.then(|| vec![vec![order]])
}

fn of_array(array: &Syntax) -> Vec<Vec<Syntax>> {
    vec![
        vec![Syntax::call("permutation", vec![array.clone()])],
        vec![in_order(array, Comparison::Less)],
        vec![Syntax::call("sorted", vec![array.clone()])],
    ]
}

/// Three choices for the first two values of some rows: their graph, their order and their repeats.
fn of_pairs(first: &Syntax, second: &Syntax, size: Option<&Syntax>) -> [Vec<Vec<Syntax>>; 3] {
    let call = |function: &str, size: Option<&Syntax>| {
        vec![Syntax::call(function, [first, second].into_iter().chain(size).cloned().collect())]
    };
    let compare = |comparison| vec![first.clone().compare(comparison, second.clone())];
    let graphs = ["tree", "connected"].into_iter().filter(|_| size.is_some());
    [
        graphs.map(|function| call(function, size)).collect(),
        vec![compare(Comparison::Less), compare(Comparison::AtMost)],
        vec![call("simple", None), compare(Comparison::Unequal)],
    ]
}
