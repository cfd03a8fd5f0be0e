//! The sentences that seem to promise something about the input that no claim expresses.
//!
//! In a list of constraints, and after "it is guaranteed", every word must be accounted for. The
//! input section also explains, so it is cut into `clauses`. Each either gives a `meaning`, or must
//! have no `leftovers`. In the `story`, only what is said of the given data counts.

mod clauses;
mod leftovers;
mod meaning;
mod story;

use crate::claim::Span;
use crate::context::Context;
use crate::document::Role;
use crate::formulas::mention;
use crate::wording::Term::{self, *};
use crate::wording::{Expr, Graph, Piece, Property, Sentence, bracketed, has, has_any};
use leftovers::{has_unread_clause, is_harmless};

/// `understood` are the words that the layout and the kept claims account for. `stated` are the
/// constraints that have come of them.
pub fn sentences(context: Context, understood: &[Span], stated: &[&str]) -> Vec<usize> {
    let mut unread = Vec::new();
    for (number, sentence) in context.wording.sentences.iter().enumerate() {
        let covered: Vec<_> = understood.iter().filter(|span| span.sentence == number).collect();
        let is_left = |at: &usize| covered.iter().all(|span| !span.pieces.contains(at));
        let left: Vec<usize> = (0..sentence.pieces.len()).filter(is_left).collect();
        let is_told =
            || sentence.role == Role::Legend && story::has_promise(context, number, &left, stated);
        if (is_unread(context, number, sentence, &left) || is_told()) && !sentence.is_consequence()
        {
            unread.push(number);
        }
    }
    unread.extend(unordered_parents(context));
    unread
}

fn is_unread(context: Context, number: usize, sentence: &Sentence, left: &[usize]) -> bool {
    let pieces = &sentence.pieces;
    let guarantee = pieces.iter().position(|piece| piece.is(Guarantee));
    let is_postfix = sentence.is_verb_final();
    let promised = guarantee.map(|at| if is_postfix { 0 } else { at });
    let is_permission = sentence.has(May) && guarantee.is_none();
    let inside = bracketed(pieces);
    let has_leftovers = |start: usize| {
        let is_remark = |at: usize| {
            inside[at]
                && pieces[at].relation().is_none()
                && !restricts(context, number, pieces, at)
                && guarantee.is_none_or(|guarantee| !inside[guarantee])
        };
        left.iter().any(|at| *at >= start && !is_harmless(&pieces[*at]) && !is_remark(*at))
    };
    let is_denied = guarantee.is_some_and(|at| has(&pieces[..at], Not)) && !is_postfix;
    // The limits of a subtask may not be those of every input.
    if sentence.opens_subtask() {
        return true;
    }
    let is_about_type = matches!(&pieces[..], [first, .., is, kind] if first.is(Each) && is.is(Is) && kind.is(Integer));
    if sentence.has(Aside) || is_denied || is_about_type && !sentence.has(Guarantee) {
        return false;
    }
    match sentence.role {
        Role::Constraints => {
            !is_permission
                && has_leftovers(kinds_length(pieces))
                && !is_definition(context, number, pieces)
                || has_unread_clause(context, number, sentence, left)
        }
        Role::Input => {
            let is_unclaimed = left.len() == pieces.len() || sentence.text.contains("만 입력");
            sentence.insists()
                && is_unclaimed
                && has_leftovers(0)
                && (!sentence.has(If) || sentence.text.contains("반드시"))
                || promised.is_some_and(has_leftovers)
                || left.iter().any(|at| restricts(context, number, pieces, *at))
                || has_unread_clause(context, number, sentence, left)
        }
        Role::Legend if left.iter().any(|at| is_given_kind(pieces, *at)) => true,
        Role::Legend | Role::Output | Role::Notes => {
            promised.is_some_and(has_leftovers) && is_promise(sentence)
        }
        _ => false,
    }
}

/// Whether it is the word of "you are given a cactus" that no rule reads.
fn is_given_kind(pieces: &[Piece], at: usize) -> bool {
    at <= 3 && pieces[0].is(Given) && matches!(pieces[at], Piece::Term(Demand | Figure(_)))
}

/// "Assume" in a story sets its rules, and promises nothing.
fn is_promise(sentence: &Sentence) -> bool {
    // "It is known that" also brings in facts of nature.
    let is_telling = |piece: &Piece| {
        matches!(
            piece,
            Piece::Relation(_) | Piece::Term(Sum | Property(_) | Term::Graph(_) | NumberOf)
        )
    };
    let sets_rule = |at: usize| {
        let assumed = sentence.pieces[at + 1..].iter().find(|piece| !piece.is(Is));
        sentence.pieces[at].is(Guarantee)
            && sentence.origins[at].is("assume may can")
            && !assumed.is_some_and(|piece| piece.is(Not))
    };
    (!sentence.text.contains("known that") || sentence.pieces.iter().any(is_telling))
        && !sentence.text.contains("가정")
        && !(0..sentence.pieces.len()).any(sets_rule)
        && !sentence.has(Task)
}

/// How many pieces "for each query of the first kind," has at the start.
fn kinds_length(pieces: &[Piece]) -> usize {
    let is_part = |piece: &&Piece| piece.is_any(&[Each, Query]) || matches!(piece, Piece::Nth(_));
    let length = pieces.iter().take_while(is_part).count();
    if pieces.get(length).is_some_and(|next| next.is_mark(",")) { length } else { 0 }
}

/// "|S| denotes the length of S".
fn is_definition(context: Context, number: usize, pieces: &[Piece]) -> bool {
    has(pieces, Means) && !(0..pieces.len()).any(|at| restricts(context, number, pieces, at))
}

/// Whether the piece is one that restricts values, and stands in no explanation.
fn restricts(context: Context, number: usize, pieces: &[Piece], at: usize) -> bool {
    let clause_start = pieces[..at].iter().rposition(|piece| piece.is_mark(";")).unwrap_or(0);
    let before = &pieces[clause_start..at];
    let is_korean = context.wording.is_korean();
    let around = if is_korean { pieces } else { before };
    let is_tentative = has_any(around, &[If, Task, Terminator, EndOfInput]) || has(pieces, May);
    let is_glossed = before.iter().any(|piece| piece.is_mark(":—-"))
        || has(around, Gloss)
        || has(pieces, Means) && !has(pieces, Guarantee);
    let is_promised = before.last().is_some_and(|piece| piece.is_any(&[Is, And, Each]));
    let mut introductions =
        context.outline.variables.iter().filter_map(|variable| variable.introduced.as_ref());
    let is_describing = introductions.any(|span| {
        let is_within = if is_korean {
            at < span.pieces.end
        } else {
            clause_start < span.pieces.end && !is_promised
        };
        span.sentence == number && is_within
    });
    let is_explaining = is_tentative || is_glossed || is_describing;
    // A bracket that starts with a bound lists more of them.
    let opened =
        pieces[..at].iter().rposition(|piece| piece.is_mark("(")).filter(|_| bracketed(pieces)[at]);
    let is_among_bounds = opened
        .is_some_and(|open| pieces[open + 1].relation().is_some_and(|first| first.is_order()));
    let is_number = |place: Option<usize>| {
        let value = place.and_then(|place| pieces.get(place)).and_then(Piece::value);
        value.is_some_and(|expr| expr.constant().is_some_and(|expr| expr > 2))
    };
    match &pieces[at] {
        Piece::Relation(relation) => {
            let is_known = |name: &&_| mention(context, name, number, at).is_some();
            let is_remark = before.last().is_some_and(|piece| piece.is_mark("(,;"));
            relation.names().iter().any(is_known)
                && ((relation.is_order() || is_among_bounds) && is_remark || !is_explaining)
        }
        Piece::Term(Before(_)) => !is_explaining || !is_tentative && is_number(Some(at + 1)),
        Piece::Term(After(_)) => {
            !is_explaining
                || !is_tentative
                    && (is_number(at.checked_sub(1)) || is_describing && !has(pieces, NumberOf))
        }
        Piece::Term(Property(Property::Ordered(_))) => !is_tentative,
        Piece::Term(Counter) if is_korean => {
            let is_one = before.last().and_then(Piece::value).and_then(Expr::constant) == Some(1);
            is_one && !is_explaining && !has(pieces, Line)
        }
        Piece::Term(Multiple) if is_among_bounds => true,
        Piece::Term(Figure(_)) => !is_tentative,
        Piece::Term(Term::Graph(Graph::Tree | Graph::Forest)) => false,
        Piece::Term(
            Property(_) | Term::Graph(_) | Defect(_) | Multiple | NonZero | Once | Places,
        ) => !is_explaining,
        Piece::Term(Demand | Not | Same | Exactly) => !is_explaining,
        _ => false,
    }
}

/// A list of parents is a tree, which bounds alone only ensure if each parent comes first.
fn unordered_parents(context: Context) -> Vec<usize> {
    let pieces = context.wording.sentences.iter().flat_map(|sentence| &sentence.pieces);
    let relations: Vec<_> =
        pieces.filter_map(Piece::relation).map(|relation| relation.names()).collect();
    let mut sentences = Vec::new();
    for variable in &context.outline.variables {
        let is_parent = variable
            .nouns
            .iter()
            .any(|noun| ["parent", "부모", "ancestor", "boss"].contains(&noun.as_str()));
        let is_ordered = relations.iter().any(|names| {
            let is_own = |name: &&_| variable.written.contains(*name);
            names.iter().any(is_own) && names.iter().any(|name| name.is_index())
        });
        sentences.extend(
            variable
                .introduced
                .iter()
                .filter(|_| is_parent && !is_ordered)
                .map(|span| span.sentence),
        );
    }
    sentences
}
