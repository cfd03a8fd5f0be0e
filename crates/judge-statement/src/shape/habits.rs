//! Guarantees that problems often give. Whichever holds in every sample is assumed, since an input
//! that is too tame only finds less, while an illegal one finds faults that are none.

use judge_input::operators::{Comparison, Operator};
use judge_input::syntax::Syntax;

use super::columns::Columns;
use super::layout::{Line, Step};
use crate::claim::{Claim, Reading, Source};
use crate::guesses::alphabet;

/// Fewer values than this show no pattern.
const EVIDENCE: usize = 4;

pub fn claims(columns: &Columns, names: &[String]) -> Vec<Claim> {
    let names: Vec<_> = names.iter().map(|name| Syntax::name(name)).collect();
    let whole = (0..names.len()).filter(|name| columns.is_whole(*name));
    let mut choices: Vec<_> = whole.map(|name| of_number(columns, &names, name)).collect();
    let is_evident = |name: usize| columns.is_whole(name) && columns.values[name].len() >= EVIDENCE;
    let size = columns.singles().first().map(|name| &names[*name]);
    for step in &columns.layout.steps {
        match step {
            Step::Once(Line::Array(name, _)) if is_evident(*name) => {
                choices.push(of_array(&names[*name]));
            }
            Step::Repeat(_, Line::Values(values))
                if values.len() >= 2 && is_evident(values.start) =>
            {
                choices.extend(of_pairs(&names[values.start], &names[values.start + 1], size));
            }
            _ => {}
        }
    }
    let claim = |ways: Vec<Vec<Syntax>>| {
        let readings = ways.into_iter().map(|constraints| Reading { constraints, note: None });
        Claim { readings: readings.collect(), source: Source::Samples }
    };
    choices.into_iter().filter(|ways| !ways.is_empty()).map(claim).collect()
}

/// The ways to bound one name, the most telling first.
fn of_number(columns: &Columns, names: &[Syntax], name: usize) -> Vec<Vec<Syntax>> {
    let variable = || names[name].clone();
    let tokens = &columns.values[name];
    if columns.is_count(name) {
        return vec![vec![Syntax::integer(2).compare(Comparison::AtMost, variable())]];
    }
    let mut ways = Vec::new();
    // A row of a grid of digits looks like a number.
    if tokens.iter().any(|token| token.len() > 2) && tokens.len() > 1 {
        for size in columns.singles().into_iter().filter(|size| *size < name) {
            let length = Syntax::call("len", vec![variable()]);
            let is_as_long = length.compare(Comparison::Equal, names[size].clone());
            ways.push(vec![variable().made_of(alphabet(tokens)), is_as_long]);
        }
    }
    if tokens.len() >= EVIDENCE {
        ways.push(vec![variable().between(Syntax::integer(0), Syntax::integer(1))]);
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
