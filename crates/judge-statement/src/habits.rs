//! Guarantees that problems often give, for values of which no statement speaks. Whichever holds in
//! every sample is assumed, since an input that is too tame only finds less, while an illegal one
//! finds faults that are none.

use judge_input::operators::{Comparison, Operator};
use judge_input::syntax::Syntax;

use crate::claim::{Claim, Reading, Source};
use crate::context::Context;
use crate::formulas::{Place, counts_cases};
use crate::guesses::alphabet;
use crate::observed::Kind;
use crate::outline::Variable;

/// Fewer values than this show no pattern.
const EVIDENCE: usize = 4;

/// For the values that none of the `known` claims names. Where the layout `is_told` by the statement, the
/// only habit is that of writing a string of digits.
pub fn claims(context: Context, known: &[Claim], is_told: bool) -> Vec<Claim> {
    let observed = context.observed;
    let stated =
        || known.iter().flat_map(|claim| &claim.readings).flat_map(|reading| &reading.constraints);
    let whole = context.outline.variables.iter().map(|variable| variable.name.as_str());
    let whole: Vec<_> = whole.filter(|name| observed.kind(name) == Some(Kind::Integer)).collect();
    let place = |name: &str| Place::of(context.outline, name);
    let lists = |name: &str| place(name).lists_in_case(context.outline).count();
    let is_single = |name: &&str| lists(name) == 0 && !counts_cases(context.outline, name);
    let size = whole.iter().copied().find(is_single).map(Syntax::name);
    let (mut of_numbers, mut of_lists) = (Vec::new(), Vec::new());
    for (at, &name) in whole.iter().enumerate() {
        let is_shown = |variable: &&Variable| {
            variable.name == name
                && variable.written.iter().any(|name| context.wording.bounds(name))
        };
        if stated().any(|constraint| constraint.names().contains(&name))
            || context.outline.variables.iter().any(|variable| is_shown(&variable))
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
                of_lists.extend(of_pairs(
                    &Syntax::name(first),
                    &Syntax::name(second),
                    size.as_ref(),
                ));
            }
            _ => {}
        }
    }
    let claim = |ways: Vec<Vec<Syntax>>| {
        let readings = ways.into_iter().map(|constraints| Reading { constraints, note: None });
        Claim { readings: readings.collect(), source: Source::Samples }
    };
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
    let variable = || Syntax::name(name);
    let tokens = context.observed.texts(name);
    let mut ways = Vec::new();
    let is_number = context
        .outline
        .variables
        .iter()
        .any(|variable| variable.name == name && variable.is_number);
    if tokens.iter().any(|token| token.len() > 2)
        && tokens.len() > 1
        && !is_number
        && !context.observed.is_size(name)
    {
        for size in singles {
            let is_as_long = Syntax::call("len", vec![variable()])
                .compare(Comparison::Equal, Syntax::name(size));
            ways.push(vec![variable().made_of(alphabet(tokens)), is_as_long]);
        }
    }
    ways
}

fn of_array(array: &Syntax) -> Vec<Vec<Syntax>> {
    let next = Syntax::binary(Operator::Add, Syntax::name("i"), Syntax::integer(1));
    let this = array.clone().index(Syntax::name("i"));
    vec![
        vec![Syntax::call("permutation", vec![array.clone()])],
        vec![this.compare(Comparison::Less, array.clone().index(next))],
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
