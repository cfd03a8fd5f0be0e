//! A guess at a limit on a total, from a sentence that no rule has read.
//!
//! Without it each case or row would be as large as the whole input may be, and a right solution
//! would be called too slow.

use judge_input::operators::Comparison::{AtMost, Greater, Less};
use judge_input::syntax::{Node, Syntax};

use super::bounds::bounds;
use super::cursor::Cursor;
use crate::claim::{Claim, Source};
use crate::context::Context;
use crate::formulas::{self, Place};
use crate::observed::Kind;
use crate::wording::Term::*;
use crate::wording::{Expr, Piece, has};

/// A smaller number beside "sum" is more often a part of the task.
const LEAST_LIMIT: i128 = 1000;
const LEAST_LIMIT_OF_CASES: i128 = 20;
/// These may stand between "sum" and the name of what is added up.
const PLAIN_WORDS: &str = "product products multiplied as well";

pub fn claims(context: Context, stated: &[&Syntax]) -> Vec<Claim> {
    let mut claims = Vec::new();
    for (number, sentence) in context.wording.sentences.iter().enumerate() {
        let is_promise = sentence.is_about_input() && !sentence.has_any(&[If, May, Task, Line]);
        let cursor = Cursor { context, sentence: number, pieces: &sentence.pieces, at: 0 };
        let Some((subject, limit)) = limited(cursor).filter(|_| is_promise) else { continue };
        let all_parts = stated.iter().map(|constraint| constraint.with_inner());
        let with_limit = all_parts.filter(|parts| parts.contains(&&limit));
        let read: Vec<_> =
            with_limit.flatten().filter_map(summed).flat_map(Syntax::names).collect();
        let mut terms = named(cursor, subject);
        if terms.is_empty() && read.is_empty() {
            terms = inner_sizes(context);
        }
        terms.retain(|term| !term.names().iter().all(|name| read.contains(name)));
        for term in terms {
            let total = (0..depth(context, &term))
                .fold(term, |inner, _| Syntax::call("sum", vec![inner]))
                .compare(AtMost, limit.clone());
            claims.push(Claim::new(vec![total], Source::Samples));
        }
    }
    claims
}

fn summed(syntax: &Syntax) -> Option<&Syntax> {
    match &syntax.node {
        Node::Call(function, arguments) if function == "sum" => arguments.first(),
        _ => None,
    }
}

/// The words from "sum" to its limit, and that limit.
fn limited(cursor: Cursor<'_>) -> Option<(&[Piece], Syntax)> {
    let start = cursor.pieces.iter().position(|piece| piece.is(Sum) || piece.is_mark("∑"))?;
    let limit_at = |at: usize| {
        let limit = match (&cursor.pieces[at], bounds(&mut Cursor { at, ..cursor }).as_deref()) {
            (_, Some([(AtMost | Less, limit)])) => limit.clone(),
            (_, Some([(Greater, limit)])) if has(&cursor.pieces[..start], Not) => limit.clone(),
            (Piece::Relation(relation), _) if relation.comparisons == [AtMost] => {
                relation.operands[1].first()?.clone()
            }
            (Piece::Mark('≤'), _) => cursor.pieces.get(at + 1)?.value()?.clone(),
            _ => return None,
        };
        Some((at, limit))
    };
    let is_over_cases = has(&cursor.pieces[start..], Cases);
    // Over all cases, a sum is only ever bounded from above, whatever the words for that.
    let last_value = || {
        let limit = cursor.pieces.last()?.value().filter(|_| is_over_cases)?;
        Some((cursor.pieces.len() - 1, limit.clone()))
    };
    let (end, limit) = (start..cursor.pieces.len()).find_map(limit_at).or_else(last_value)?;
    let least = if is_over_cases { LEAST_LIMIT_OF_CASES } else { LEAST_LIMIT };
    (limit.constant()? >= least).then_some(())?;
    Some((&cursor.pieces[start..=end], formulas::value(cursor.context, &limit, cursor.sentence)?))
}

/// The values of lists that the words name, before any noun that could mean something else.
fn named(cursor: Cursor, subject: &[Piece]) -> Vec<Syntax> {
    let context = cursor.context;
    let is_plain = |piece: &&Piece| !matches!(piece, Piece::Word(_)) || piece.is_word(PLAIN_WORDS);
    let written = subject.iter().take_while(is_plain).filter_map(|piece| match piece {
        Piece::Relation(relation) => relation.operands[0].first(),
        piece => piece.value(),
    });
    let term = |expr: &Expr| {
        let value = formulas::value(context, expr, cursor.sentence)?;
        let value = summed(&value).cloned().unwrap_or(value);
        Some(as_size(context, value)).filter(|value| depth(context, value) > 0)
    };
    let mut terms: Vec<_> = written.filter_map(term).collect();
    terms.dedup();
    terms
}

/// The lengths of the strings in lists, or else the counts that cases or rows have of their own, or
/// else the values of the only array.
fn inner_sizes(context: Context) -> Vec<Syntax> {
    let of_kind = |is_wanted: &dyn Fn(&str) -> bool| {
        let names = context.outline.variables.iter().map(|variable| variable.name.as_str());
        let terms = names.filter(|name| is_wanted(name));
        let terms = terms.map(|name| as_size(context, Syntax::name(name)));
        terms.filter(|term| depth(context, term) > 0).collect::<Vec<_>>()
    };
    let lengths = of_kind(&|name| context.observed.kind(name) == Some(Kind::Text));
    let has_one_list = of_kind(&|_| true).len() == 1;
    let only_list = of_kind(&|name| has_one_list && Place::of(context.outline, name).is_array);
    let ways = [lengths, of_kind(&|name| context.observed.is_size(name)), only_list];
    ways.into_iter().find(|terms| !terms.is_empty()).unwrap_or_default()
}

fn as_size(context: Context, value: Syntax) -> Syntax {
    match value.as_name().and_then(|name| context.observed.kind(name)) {
        Some(Kind::Text) => Syntax::call("len", vec![value]),
        _ => value,
    }
}

/// How many lists stand around it.
fn depth(context: Context, term: &Syntax) -> usize {
    let lists = term.names().into_iter().map(|name| Place::of(context.outline, name).lists.len());
    lists.max().unwrap_or(0)
}
