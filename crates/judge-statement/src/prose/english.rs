//! English sentences as clauses.

use std::ops::Range;

use super::clause::{Clause, Item, Lines};
use super::english_items::items;
use crate::claim::Span;
use crate::wording::Term::{self, *};
use crate::wording::{CASES, Expr, Piece, Sentence, bracketed, has, has_any};

/// Words that may stand between a count and its "lines".
const BEFORE_LINES: &[Term] = &[Next, Input, Last, NonEmpty, Demand];

pub fn clauses(sentence: usize, worded: &Sentence) -> Vec<Clause> {
    let pieces = worded.pieces.as_slice();
    let inside = bracketed(pieces);
    let heads: Vec<_> = (0..pieces.len()).filter(|at| !inside[*at]).collect();
    let verbs: Vec<_> = heads.iter().copied().filter(|at| is_verb(pieces, *at)).collect();
    let mut clauses = Vec::new();
    let mut start = 0;
    let mut previous_verb = None;
    for (place, verb) in verbs.iter().copied().enumerate() {
        let head = head_start(pieces, start, verb, previous_verb.is_some());
        let subject = pieces.get(head..verb).unwrap_or_default();
        let next_verb = verbs.get(place + 1).copied();
        let end = next_verb.map_or(pieces.len(), |next| head_start(pieces, verb + 1, next, true));
        start = verb + 1;
        previous_verb = Some(verb);
        let Some(lines) = lines(subject) else { continue };
        let span = Span { sentence, pieces: head..verb + 1 };
        let is_in_case = has(subject, Cases) || has(subject, Line) && is_of_each(subject, Query);
        let (announced, first_item) = announcement(pieces, verb + 1..end);
        let items = items(sentence, worded, first_item..end);
        let lines = match (lines, announced) {
            (Lines::Unsaid | Lines::One, Some(announced)) => announced,
            (lines, _) => lines,
        };
        // "Each test contains multiple test cases" names no value.
        let only_announces = |item: &Item| {
            item.name.is_none() && item.positions.is_none() && item.nouns == ["multiple", CASES]
        };
        if lines == Lines::Unsaid && !items.is_empty() && items.iter().all(only_announces) {
            continue;
        }
        if matches!(lines, Lines::Several(_)) || !items.is_empty() || lines == Lines::One {
            let span = Span { pieces: span.pieces.start..first_item, ..span };
            clauses.push(Clause { sequel: Vec::new(), lines, items, is_in_case, span });
        }
    }
    if clauses.is_empty() {
        clauses.extend(without_verb(sentence, worded));
    }
    clauses
}

/// "Contains", or an "is" or "follow" that tells what lines hold.
fn is_verb(pieces: &[Piece], at: usize) -> bool {
    let before = &pieces[..at];
    let clause_start = before.iter().rposition(|piece| piece.is_mark(",;:—") || piece.is(Given));
    let subject = &before[clause_start.map_or(0, |start| start + 1)..];
    let names_lines = has_any(subject, &[Line, Lines, Sole]);
    let is_first = !has_any(before, &[Given, Is]);
    let is_explaining =
        has_any(subject, &[If, Guarantee, Text, Integer, Character]) && !names_lines;
    match &pieces[at] {
        Piece::Term(Given) if before.last().is_some_and(|last| last.is(Not)) => false,
        Piece::Term(Given) => {
            let follows_lines =
                before.iter().rev().take(5).any(|piece| piece.is_any(&[Lines, Line]));
            !is_explaining && (names_lines || is_first || follows_lines || is_short(subject))
        }
        Piece::Term(Is) if pieces.get(at + 1).is_some_and(|next| next.is(Given)) => false,
        Piece::Term(Is) => {
            let is_there = subject.iter().all(|piece| piece.is_any(&[Then, Next, Last]));
            let is_a_case = subject.len() == 2
                && is_of_each(subject, Cases)
                && !has_any(&pieces[at..], &[Line, Lines]);
            is_first
                && (is_there
                    || is_a_case
                    || names_lines && !has_any(subject, &[Integer, Character]))
        }
        Piece::Term(Next) => {
            let is_after_lines = before.last().is_some_and(|last| last.is_any(&[Lines, Line]));
            let is_followed_by = before.last().is_some_and(|last| last.is(Is));
            is_after_lines || is_followed_by && has(&pieces[at..], Lines) && !is_first
        }
        Piece::Mark('—' | ':') => {
            let is_head = |piece: &Piece| {
                piece.is_any(&[Line, And, Next, Last]) || matches!(piece, Piece::Nth(_))
            };
            has(subject, Line)
                && (subject.iter().all(is_head) || is_first && subject[0].is(Integer))
        }
        Piece::Term(Means) => names_lines && is_first && !has(&pieces[at..], Given),
        _ => false,
    }
}

/// Whether the words end in "each test case", or the like.
fn is_of_each(words: &[Piece], thing: Term) -> bool {
    matches!(words, [.., each, last] if each.is(Each) && last.is(thing))
}

/// "The second", "each of them", "the i-th of which".
fn is_short(subject: &[Piece]) -> bool {
    let is_place = |piece: &Piece| piece.is(Each) || matches!(piece, Piece::Nth(_));
    let is_filler = |piece: &Piece| piece.is_any(&[And, Gloss, Then]);
    subject.iter().any(is_place) && subject.iter().all(|piece| is_place(piece) || is_filler(piece))
}

/// Where the subject of the verb starts.
fn head_start(pieces: &[Piece], start: usize, verb: usize, is_later: bool) -> usize {
    if !is_later {
        return start;
    }
    let is_of_head = |piece: &&Piece| {
        let terms = [Line, Lines, Next, Last, Each, Sole, Input, Cases, Then, Gloss, Is];
        piece.is_any(&terms) || matches!(piece, Piece::Nth(_))
    };
    let before = &pieces[start..verb];
    let mut head = verb - before.iter().rev().take_while(is_of_head).count();
    let has_count = head > start && pieces[head - 1].value().is_some();
    if has_count && has(&pieces[head..verb], Lines) {
        head -= 1 + pieces[start..head - 1].iter().rev().take_while(is_of_head).count();
    }
    head
}

/// `None` if the subject is no part of the input.
fn lines(subject: &[Piece]) -> Option<Lines> {
    if let Some(at) = subject.iter().position(|piece| piece.is(Lines)) {
        let ordinal = subject[..at].iter().find_map(|piece| match piece {
            Piece::Nth(number) => number.constant(),
            _ => None,
        });
        return Some(match count_before(&subject[..at]) {
            Some(count) if ordinal.is_none_or(|_| count.constant() != Some(1)) => {
                Lines::Several(Some(count.clone()))
            }
            _ if ordinal.is_some() && subject.iter().filter(is_ordinal).count() == 1 => Lines::One,
            _ => several_by_ordinals(subject),
        });
    }
    let is_varying =
        |piece: &Piece| matches!(piece, Piece::Nth(ordinal) if ordinal.constant().is_none());
    let is_each_line =
        subject.iter().take_while(|piece| !piece.is(Line)).any(|piece| piece.is(Each));
    if has_any(subject, &[Guarantee, If, Task, May, Not]) {
        None
    } else if subject.iter().any(is_varying) && !has(subject, Cases) {
        Some(Lines::Each)
    } else if has(subject, Line)
        && subject.iter().filter(is_ordinal).count() > 1
        && has(subject, And)
    {
        Some(several_by_ordinals(subject))
    } else if has(subject, Line) {
        let count = subject.iter().position(|piece| piece.is(Line)).map(|at| &subject[..at]);
        match count.and_then(count_before).filter(|count| count.constant().is_none()) {
            Some(count) => Some(Lines::Several(Some(count.clone()))),
            None if is_each_line && !has(subject, Cases) => Some(Lines::Each),
            None => Some(Lines::One),
        }
    } else if subject.iter().any(|piece| is_ordinal(&piece)) {
        Some(Lines::One)
    } else if is_short(subject) {
        Some(Lines::Each)
    } else {
        let is_part = |piece: &Piece| piece.value().is_none() && !piece.is_any(&[Text, Element]);
        subject.iter().all(is_part).then_some(Lines::Unsaid)
    }
}

fn is_ordinal(piece: &&Piece) -> bool {
    matches!(piece, Piece::Nth(number) if number.constant().is_some())
}

/// "The second and the third lines".
fn several_by_ordinals(subject: &[Piece]) -> Lines {
    let count = subject.iter().filter(is_ordinal).count();
    let is_listed = count > 1 && !has(subject, To);
    Lines::Several(is_listed.then(|| Expr::number(count as i128)))
}

fn count_before(pieces: &[Piece]) -> Option<&Expr> {
    let is_passed = |piece: &&Piece| piece.is_any(BEFORE_LINES) || piece.is_word("more further");
    pieces.iter().rev().find(|piece| !is_passed(piece))?.value()
}

/// The "n lines" or "a single line" right after a verb, and where the items start.
fn announcement(pieces: &[Piece], range: Range<usize>) -> (Option<Lines>, usize) {
    let in_range = pieces.get(range.clone()).unwrap_or_default();
    let is_lead = |piece: &Piece| {
        piece.value().is_some() || piece.is_any(BEFORE_LINES) || piece.is_any(&[Exactly, Sole])
    };
    let at = in_range.iter().take_while(|piece| is_lead(piece)).count();
    let lines = match in_range.get(at) {
        Some(Piece::Term(Lines)) => Lines::Several(count_before(&in_range[..at]).cloned()),
        Some(Piece::Term(Line)) => Lines::One,
        _ => return (None, range.start),
    };
    (Some(lines), range.start + at + 1)
}

/// "One integer n.", "Then n lines of m characters."
fn without_verb(sentence: usize, worded: &Sentence) -> Option<Clause> {
    let pieces = worded.pieces.as_slice();
    let is_lead = |piece: &&Piece| piece.is_any(&[Then, Last, Next, Input]) || piece.is_mark(",:");
    let start = pieces.iter().take_while(is_lead).count();
    let (announced, first_item) = announcement(pieces, start..pieces.len());
    let is_stated = has_any(pieces, &[Is, Guarantee, If, Not]) && announced.is_none();
    let starts_as_item = pieces.get(start).is_some_and(|first| {
        first.value().is_some_and(|expr| expr.constant().is_some())
            || first.is_any(&[Integer, Text, Sole])
    });
    let follows = has_any(&pieces[start..], &[Next, PerLine])
        || matches!(pieces, [then, follow, ..] if then.is(Then) && follow.is(Next));
    let items = items(sentence, worded, first_item..pieces.len());
    let is_named = items.iter().any(|item| item.name.is_some());
    let is_clause = announced.is_some() || starts_as_item && (is_named || !is_stated) || follows;
    let span = Span { sentence, pieces: 0..first_item };
    let lines = announced.unwrap_or(Lines::Unsaid);
    let is_about_cases =
        has(pieces, Cases) && (!is_named || !has(pieces, Integer)) && lines == Lines::Unsaid;
    (is_clause && !is_about_cases).then_some(Clause {
        sequel: Vec::new(),
        lines,
        items,
        is_in_case: false,
        span,
    })
}
