//! Guesses at the owners of bounds whose subject no rule knows, as in "each fare is below 1,000".
//!
//! Such bounds go to values that have no limit yet, and whose samples keep to them. The names and nouns
//! of the sentence choose among those.

use judge_input::operators::Comparison::{self, *};
use judge_input::syntax::{Node, Syntax};

use super::bounds::Bound;
use super::cursor::Cursor;
use super::fact::{Fact, Measure};
use super::narrowed;
use super::phrases::fact;
use super::values::{MOST_DIGITS, is_text, may_be_vertex};
use crate::claims::claim::{Claim, Source};
use crate::claims::context::Context;
use crate::claims::trees::{length_of, limits};
use crate::formulas;
use crate::layouts::outline::Variable;
use crate::wording::Term::*;
use crate::wording::{DIGITS, LENGTH, Piece, bracketed, has, has_any, nouns};

/// A lower limit more often counts something, as "at most two spaces" does.
const LEAST_LIMIT: i128 = 4;
/// A higher limit is none of a size.
const MOST_ROWS: i128 = 10_000_000;
/// What these words bound is worked out from the input, and is no part of it.
const RESULTS: &str = "answer answers result results 답 정답 결과 答え";

/// Bounds in words, with the words that lead up to them.
struct Unowned<'a> {
    cursor: Cursor<'a>,
    subject: &'a [Piece],
    ends: Vec<Bound>,
    measure: Measure,
    /// Whether a claim has given them to other values.
    has_owner: bool,
}

/// `read` are the claims so far, and `stated` their likeliest constraints.
pub fn claims(context: Context, read: &[&Claim], stated: &[&Syntax]) -> Vec<Claim> {
    let mut guesses: Vec<Vec<Syntax>> = Vec::new();
    for unowned in all_unowned(context, read) {
        let is_open = |term: &Syntax| {
            let mut known = stated.iter().copied().chain(guesses.iter().flatten());
            !known.any(|known| limits(known, term) || limits_magnitude(known, term))
        };
        let fits = |variable: &&Variable| {
            unowned.term(variable).is_some_and(|term| is_open(&term)) && unowned.holds_for(variable)
        };
        let owners = unowned.owners(context.variables().filter(fits).collect());
        guesses.extend(owners.into_iter().filter_map(|owner| unowned.constraints(owner)));
    }
    guesses.into_iter().map(|guess| Claim::new(guess, Source::Samples)).collect()
}

fn limits_magnitude(constraint: &Syntax, term: &Syntax) -> bool {
    let magnitudes =
        [Syntax::call("abs", vec![term.clone()]), Node::Bars(term.clone().into()).into()];
    magnitudes.iter().any(|magnitude| limits(constraint, magnitude))
}

fn all_unowned<'a>(context: Context<'a>, read: &[&Claim]) -> Vec<Unowned<'a>> {
    let mut all = Vec::new();
    for sentence in context.wording.about_input() {
        if sentence.has(Aside) || sentence.is_consequence() {
            continue;
        }
        let is_read = |at: usize| {
            read.iter().any(|claim| match &claim.source {
                Source::Words(span) => span.covers(sentence.number, at),
                _ => false,
            })
        };
        let mut cursor = Cursor::new(context, sentence);
        let mut start = 0;
        while cursor.peek().is_some() {
            let at = cursor.at;
            let Some(found) = fact(&mut cursor) else {
                cursor.at += 1;
                continue;
            };
            let Fact::Bounds(ends) = found.fact else { continue };
            let subject = &sentence.pieces[start..at];
            if !ends.iter().any(is_limit) {
                continue;
            }
            start = cursor.at;
            // "All prices" may mean more values than those that were called so.
            let is_of_all = has(subject, Each)
                && subject.iter().all(|piece| piece.name().is_none() && piece.relation().is_none());
            if (!is_read(at) || is_of_all) && !is_derived(subject, &sentence.pieces) {
                let told =
                    if has(subject, Magnitude) { Measure::Magnitude } else { Measure::Value };
                let measure = found.measure.unwrap_or(told);
                all.push(Unowned { cursor, subject, ends, measure, has_owner: is_read(at) });
            }
        }
    }
    all
}

fn is_limit((comparison, end): &Bound) -> bool {
    matches!(comparison, AtMost | Less) && end.constant().is_none_or(|end| end >= LEAST_LIMIT)
}

/// Whether the subject is something that is worked out from the input, or only some of its values.
fn is_derived(subject: &[Piece], sentence: &[Piece]) -> bool {
    let mut remarks = subject.iter().zip(bracketed(subject)).filter(|(_, is_remark)| *is_remark);
    has_any(subject, &[Sum, If, Task])
        || narrowed::is_derived(subject)
        || remarks.any(|(piece, _)| matches!(piece, Piece::Nth(_)))
        || sentence.iter().any(|piece| piece.is_word(RESULTS))
}

impl<'a> Unowned<'a> {
    fn end(&self, wanted: [Comparison; 2]) -> Option<&Bound> {
        self.ends.iter().find(|(side, _)| wanted.contains(side))
    }

    fn constant_end(&self, wanted: [Comparison; 2]) -> Option<i128> {
        self.end(wanted)?.1.constant()
    }

    /// What the bounds would be about, if they were this value's.
    fn term(&self, variable: &Variable) -> Option<Syntax> {
        let name = Syntax::name(&variable.name);
        let context = self.cursor.context;
        let observed = context.observed;
        let limit = self.constant_end([AtMost, Less]);
        let (is_long, is_size) = (limit > Some(MOST_DIGITS), observed.is_size(&variable.name));
        let is_length = self.measure == Measure::Length || has(self.subject, Length);
        let fits = match is_text(context, &name) {
            true => is_length && observed.texts(&variable.name).iter().any(|text| text.len() > 1),
            false if self.measure == Measure::Length => is_long && !is_size,
            false if is_length && !variable.has_noun(LENGTH) => {
                !has(self.subject, Text) && !is_size
            }
            false => !is_size || limit.is_some_and(|limit| limit <= MOST_ROWS),
        };
        fits.then(|| if is_text(context, &name) { length_of(&name) } else { name })
    }

    /// Ends that are no constants are left to the referee.
    fn holds_for(&self, variable: &Variable) -> bool {
        let context = self.cursor.context;
        let is_length = self.measure == Measure::Length || context.observed.is_text(&variable.name);
        let measured = |text: &String| match text.parse::<f64>() {
            _ if is_length => text.len() as f64,
            Ok(value) if self.measure == Measure::Magnitude => value.abs(),
            value => value.unwrap_or(f64::NAN),
        };
        let low = self.constant_end([AtLeast, Greater]).map_or(f64::MIN, |end| end as f64);
        let high = self.constant_end([AtMost, Less]).map_or(f64::MAX, |end| end as f64);
        let texts = context.observed.texts(&variable.name);
        texts.iter().all(|text| (low..=high).contains(&measured(text)))
    }

    fn owners(&self, mut fitting: Vec<&'a Variable>) -> Vec<&'a Variable> {
        let Cursor { context, sentence, .. } = self.cursor;
        let told = nouns(self.subject);
        let is_count = has(self.subject, NumberOf);
        let rank = |variable: &Variable| {
            let mut names = self.subject.iter().filter_map(Piece::name);
            let is_named =
                names.any(|name| variable.written.iter().any(|written| written.stem == name.stem));
            let is_shared = |noun: &&String| variable.has_noun(noun) && !noun.starts_with('<');
            let shared = told.iter().filter(is_shared).count();
            let is_size = context.observed.is_size(&variable.name);
            let is_known =
                variable.introduced.as_ref().is_none_or(|span| span.sentence <= sentence.number);
            // With no word in common, only a count may limit a size.
            let may_own = is_named || shared > 0 || is_known && is_size == is_count;
            let shared = if has(self.subject, Each) { 0 } else { shared };
            may_own.then_some((is_named, is_size == is_count, shared))
        };
        let best = fitting.iter().filter_map(|variable| rank(variable)).max();
        fitting.retain(|variable| best.is_some() && rank(variable) == best);
        if self.has_owner || !fitting.iter().all(|owner| may_be_vertex(context, owner)) {
            fitting.retain(|owner| !may_be_vertex(context, owner));
        }
        fitting
    }

    fn constraints(&self, owner: &Variable) -> Option<Vec<Syntax>> {
        let context = self.cursor.context;
        let name = Syntax::name(&owner.name);
        let mut constraints = Vec::new();
        let mut term = self.term(owner)?;
        if self.measure == Measure::Length && term == name {
            constraints.push(name.clone().made_of(DIGITS.bytes()));
            constraints.push(formulas::without_leading_zero(&name, false));
            term = length_of(&name);
        }
        let end = |wanted: [Comparison; 2], step: i128| {
            let (comparison, end) = self.end(wanted)?;
            let end = self.cursor.translated(end)?;
            Some(formulas::moved(&end, if *comparison == wanted[1] { step } else { 0 }))
        };
        let is_outer =
            |name: &&str| context.observed.depth(name) < context.observed.depth(&owner.name);
        let high = end([AtMost, Less], -1).filter(|high| high.names().iter().all(is_outer))?;
        constraints.push(match end([AtLeast, Greater], 1) {
            _ if self.measure == Measure::Magnitude => term.between(high.clone().negative(), high),
            Some(low) => term.between(low, high),
            None => term.compare(AtMost, high),
        });
        Some(constraints)
    }
}
