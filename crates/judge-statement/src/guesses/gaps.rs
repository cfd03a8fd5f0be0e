//! Cautious constraints for what a statement left open. An input that is too tame only finds less,
//! while an illegal one finds faults that are none.

use std::collections::BTreeSet;

use judge_input::operators::{Comparison, Operator};
use judge_input::syntax::{Node, Syntax};
use judge_input::{Extent, Measure};

use super::open_limits::{array_limit, shown_limit, written_bounds};
use super::word_lists;
use crate::claims::context::Context;
use crate::claims::observed::Kind;
use crate::claims::trees::{arguments_of, in_set, is_call, length_of, quoted};
use crate::formulas::moved;
use crate::layouts::place::counts_cases;
use crate::wording::Sentence;

/// A few letters, such as L, R, U and D, are all that there are. More stand for their whole range.
const FEW_LETTERS: usize = 4;
/// Beside a limit of this or more, strings that are all as long as each other are so by chance.
const LONG_STRING: i128 = 100;
const FROM_ZERO: [&str; 5] = ["0-indexed", "0-based", "zero-based", "0부터 시작", "0번부터"];

/// A type for each name that needs one and has none among `stated`.
pub fn types(context: Context, stated: &[&Syntax]) -> Vec<Syntax> {
    let mut types = Vec::new();
    for variable in &context.outline.variables {
        let name = variable.name.as_str();
        if stated.iter().any(|constraint| gives_type(constraint, name)) {
            continue;
        }
        let texts = context.observed.texts(name);
        let has_length = stated.iter().any(|constraint| takes_length(constraint, name));
        match context.observed.kind(name) {
            kind if has_length || kind == Some(Kind::Text) => {
                let words = if has_length { None } else { one_of_words(context, name, texts) };
                types.push(words.unwrap_or_else(|| Syntax::name(name).made_of(alphabet(texts))));
            }
            Some(Kind::Real { places }) => {
                let arguments = vec![Syntax::name(name), Syntax::integer(places.into())];
                types.push(Syntax::call("real", arguments));
            }
            _ => {}
        }
    }
    types
}

/// Whether the constraint makes `name` a string, a word or a decimal.
pub fn gives_type(constraint: &Syntax, name: &str) -> bool {
    let is_whole = |term: &Syntax| match &term.node {
        Node::Index(whole, index) if index.as_name() == Some("i") => whole.as_name() == Some(name),
        _ => term.as_whole_table().unwrap_or(term).as_name() == Some(name),
    };
    let is_text = |term: &Syntax| matches!(term.node, Node::Class(_) | Node::Text(_));
    match &constraint.node {
        Node::All(parts) => parts.iter().any(|part| gives_type(part, name)),
        Node::When(claim, _) => gives_type(claim, name),
        Node::Call(_, arguments) if is_call(constraint, "real digits") => {
            arguments.iter().any(is_whole)
        }
        Node::Chain(chain) if chain.comparisons == [Comparison::Equal] => {
            let value = &chain.operands[1][0];
            let is_set = matches!(value.node, Node::Class(_) | Node::Set(_));
            is_set
                && chain.operands[0].iter().any(is_whole)
                && value.with_inner().into_iter().any(is_text)
        }
        _ => false,
    }
}

fn takes_length(constraint: &Syntax, name: &str) -> bool {
    let parts = constraint.with_inner().into_iter();
    let mut strings = parts.filter_map(|part| arguments_of(part, "len balanced")?.first());
    strings.any(|string| string.as_name() == Some(name))
}

/// A few words that keep coming back are all that there are.
fn one_of_words(context: Context, name: &str, texts: &[String]) -> Option<Syntax> {
    let words: BTreeSet<_> = texts.iter().cloned().collect();
    let are_words = words.iter().any(|word| word.len() > 1)
        && words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let are_all = are_words && words.len() <= FEW_LETTERS && 2 * words.len() <= texts.len();
    let listed = are_words.then(|| word_lists::holding(context.wording, &words)).flatten();
    let words = listed.or_else(|| are_all.then(|| Vec::from_iter(words)))?;
    Some(in_set(Syntax::name(name), words.into_iter().map(quoted)))
}

pub fn alphabet(texts: &[impl AsRef<str>]) -> BTreeSet<u8> {
    let mut seen: BTreeSet<u8> = texts.iter().flat_map(|text| text.as_ref().bytes()).collect();
    for range in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
        if seen.range(range.clone()).count() > FEW_LETTERS {
            seen.extend(range);
        }
    }
    if seen.is_empty() { (b'a'..=b'z').collect() } else { seen }
}

/// Whether something must be added before values can be drawn. A list that may be empty only
/// because nothing says otherwise is taken not to be.
pub fn is_open(context: Context, extent: &Extent, stated: &[&Syntax]) -> bool {
    extent.high.is_none() || lacks_floor(context, extent, stated)
}

fn lacks_floor(context: Context, extent: &Extent, stated: &[&Syntax]) -> bool {
    let is_size = extent.measure == Measure::Count || context.observed.is_size(&extent.name);
    let is_stated = || stated.iter().any(|constraint| bounds_from_below(constraint, &extent.term));
    extent.low.is_none() || is_size && extent.low == Some(0) && !is_stated()
}

pub fn bounds_from_below(constraint: &Syntax, term: &Syntax) -> bool {
    let has_term = |operands: &Vec<Syntax>| operands.contains(term);
    constraint.with_inner().into_iter().any(|part| {
        let Node::Chain(chain) = &part.node else { return false };
        let mut links = chain.operands.windows(2).zip(&chain.comparisons);
        links.any(|(sides, comparison)| match comparison.rises() {
            Some(rises) => has_term(&sides[usize::from(rises)]),
            None => *comparison == Comparison::Equal && sides.iter().any(has_term),
        })
    })
}

/// Ways to close an open extent, the most telling first. `all` has the guesses so far beside the
/// `stated` constraints.
pub fn bounds(
    context: Context,
    extent: &Extent,
    stated: &[&Syntax],
    all: &[&Syntax],
) -> Vec<Syntax> {
    let seen = seen(context, extent);
    let unit = match extent.measure {
        Measure::Value { places } => 10_i128.pow(places),
        _ => 1,
    };
    let known = [extent.low, extent.high].into_iter().flatten().map(|end| end / unit);
    let reach = seen.iter().copied().chain(known).map(i128::saturating_abs).max().unwrap_or(1);
    let least = seen.iter().copied().chain(extent.high.map(|high| high / unit)).min().unwrap_or(1);
    let shown = |used: &[&Syntax]| shown_limit(context, extent, reach, used);
    let ceiling =
        shown(all).or_else(|| shown(stated)).or_else(|| array_limit(context, extent, reach));
    let ceiling = ceiling.unwrap_or_else(|| round_up(reach));
    let floors = match least {
        ..0 => vec![ceiling.clone().negative()],
        0 => vec![Syntax::integer(0)],
        _ => vec![Syntax::integer(1), Syntax::integer(0)],
    };
    let term = || extent.term.clone();
    let mut ways = written_bounds(context, extent);
    if extent.high.is_some() {
        ways.extend(floors.into_iter().map(|floor| floor.compare(Comparison::AtMost, term())));
        return ways;
    }
    let sizes = earlier_sizes(context, extent);
    if extent.measure == Measure::Length {
        ways.extend(sizes.iter().map(|size| term().compare(Comparison::Equal, size.clone())));
        let shows_more =
            least > 1 && shown_limit(context, extent, LONG_STRING.max(reach), stated).is_some();
        if seen.len() > 1 && seen.iter().all(|length| *length == least) && !shows_more {
            ways.push(term().compare(Comparison::Equal, Syntax::integer(least)));
        }
    }
    // Samples that all have the same few lines show a fixed number of them.
    let samples = context.observed.samples as i128;
    if extent.measure == Measure::Count && samples > 1 {
        ways.push(term().compare(Comparison::Equal, Syntax::integer(seen[0] / samples)));
    }
    // Among positions, -1 stands for none.
    if least == -1 && extent.low.is_none() && shown(stated).is_none() {
        ways.extend(sizes.first().map(|size| term().between(Syntax::integer(-1), size.clone())));
    }
    let is_listed = extent.measure != Measure::Length && least >= 0;
    let mut ceilings = Vec::new();
    if is_listed && counts_from_zero(context, extent) {
        let last = sizes.first().map(|size| moved(size, -1));
        ways.extend(last.map(|last| term().between(Syntax::integer(0), last)));
    }
    if is_listed {
        ceilings.extend(earlier_length(context, extent).into_iter().chain(sizes));
    }
    ceilings.extend([ceiling, round_up(reach)]);
    let needs_floor = lacks_floor(context, extent, all);
    for ceiling in ceilings {
        if needs_floor {
            ways.extend(floors.iter().map(|floor| term().between(floor.clone(), ceiling.clone())));
        } else {
            ways.push(term().compare(Comparison::AtMost, ceiling));
        }
    }
    ways
}

/// What the samples show of the extent's term, rounded outwards.
fn seen(context: Context, extent: &Extent) -> Vec<i128> {
    let texts = context.observed.texts(&extent.name);
    let number = |text: &String| match (text.parse::<i128>(), text.parse::<f64>()) {
        (Ok(whole), _) => vec![whole],
        (_, Ok(real)) => vec![real.floor() as i128, real.ceil() as i128],
        _ => Vec::new(),
    };
    match extent.measure {
        Measure::Value { .. } => texts.iter().flat_map(number).collect(),
        Measure::Length => texts.iter().map(|text| text.len() as i128).collect(),
        Measure::Count => vec![texts.len() as i128],
    }
}

/// The single values before a list or a string, which its values or its length often keep to.
fn earlier_sizes(context: Context, extent: &Extent) -> Vec<Syntax> {
    let observed = context.observed;
    let depth = observed.depth(&extent.name) + usize::from(extent.measure == Measure::Length);
    let names = context.outline.names().take_while(|name| *name != extent.name);
    // A line of values after a list is often a start and a goal in it.
    let is_after_list = names.clone().any(|name| observed.depth(name) > depth)
        && observed.neighbours(&extent.name).len() > 1
        && !observed.is_size(&extent.name);
    let is_outer = |name: &&str| {
        let lists = observed.depth(name);
        observed.is_integer(name)
            && (lists < depth
                || is_after_list
                    && lists == depth
                    && !observed.neighbours(&extent.name).iter().any(|other| other == name))
            && !counts_cases(context.outline, name)
    };
    let earlier: Vec<_> = names.filter(is_outer).collect();
    // The number of cases bounds nothing within a case.
    let deepest = earlier.iter().map(|name| observed.depth(name)).max();
    let is_first_of_several = earlier.len() == 1 && observed.neighbours(&extent.name).len() > 2;
    let nearest = earlier.iter().filter(|name| Some(observed.depth(name)) == deepest);
    let is_useful = extent.measure != Measure::Count && !is_first_of_several;
    // The members of a row that has its own count are often positions in a list before.
    let outer = earlier.iter().filter(|name| {
        Some(observed.depth(name)) < deepest
            && (observed.is_size(name) || observed.neighbours(name).len() > 1)
            && extent.measure != Measure::Length
    });
    let sizes = nearest.take(2).chain(outer.take(1));
    sizes.filter(|_| is_useful).map(|name| Syntax::name(name)).collect()
}

/// Whether it is one of two ends, of which the samples or the words show that one may be 0.
fn counts_from_zero(context: Context, extent: &Extent) -> bool {
    let ends = context.observed.neighbours(&extent.name).get(..2).unwrap_or_default();
    // A neighbour that is only ever 0 or 1 is rather a kind of query.
    let has_zero = |name: &String| {
        let texts = context.observed.texts(name);
        let is_kind = *name != extent.name && texts.iter().all(|text| text == "0" || text == "1");
        texts.iter().any(|text| text == "0") && !is_kind
    };
    let says_so = |sentence: &Sentence| FROM_ZERO.iter().any(|words| sentence.text.contains(words));
    ends.contains(&extent.name)
        && extent.low.is_none()
        && (ends.iter().any(has_zero) || context.wording.sentences.iter().any(says_so))
}

/// The length of a single string before some rows, whose values are often positions in it.
fn earlier_length(context: Context, extent: &Extent) -> Option<Syntax> {
    let observed = context.observed;
    let mut earlier = context.outline.names().take_while(|name| *name != extent.name);
    let string = earlier.find(|name| {
        observed.is_text(name) && observed.depth(name) + 1 == observed.depth(&extent.name)
    });
    let is_value = matches!(extent.measure, Measure::Value { places: 0 });
    string.filter(|_| is_value).map(|name| length_of(&Syntax::name(name)))
}

/// The next power of ten, and at least 10.
pub fn round_up(value: i128) -> Syntax {
    match (1..=37).find(|power| 10_i128.pow(*power) >= value).unwrap_or(38) {
        power @ ..=3 => Syntax::integer(10_i128.pow(power)),
        power => {
            Syntax::binary(Operator::Power, Syntax::integer(10), Syntax::integer(power.into()))
        }
    }
}
