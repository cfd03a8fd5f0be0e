//! Korean sentences as clauses. The lines come first, then the values, and the verb last.

use std::ops::Range;

use super::clause::{Clause, Holds, Item, Lines};
use crate::claims::claim::Span;
use crate::wording::Term::*;
use crate::wording::{Expr, Name, Piece, bracketed, has, has_any, nouns};

pub fn clauses(sentence: usize, pieces: &[Piece]) -> Vec<Clause> {
    let inside = bracketed(pieces);
    let mut clauses = Vec::new();
    let mut start = 0;
    for at in 0..pieces.len() {
        let so_far = &pieces[start..at];
        let has_head = has_any(so_far, &[Line, Cases]) || has(so_far, Input) && !has(so_far, Each);
        let is_modifier = pieces.get(at + 1).is_some_and(|next| next.is_word("있는"));
        let is_verb = pieces[at].is(Given) && !is_modifier
            || has_head && pieces[at].is_any(&[Consists, Exists, Means]) && !is_modifier;
        let is_last = at + 1 == pieces.len() && has(so_far, Line) && clauses.is_empty();
        let starts_next = pieces[at].is_mark(",")
            && has(so_far, Line)
            && starts_with_line(&pieces[at + 1..])
            && so_far.last().is_some_and(|last| !last.is_any(&[Line, At]));
        if !inside[at] && (is_verb || is_last || starts_next) {
            clauses.extend(clause(sentence, pieces, start..at));
            start = at + 1;
        }
    }
    clauses
}

fn starts_with_line(pieces: &[Piece]) -> bool {
    let mut words = pieces.iter().filter(|piece| !piece.is(And));
    let is_place = |piece: &Piece| matches!(piece, Piece::Nth(_)) || piece.is_any(&[Next, Last]);
    words.next().is_some_and(is_place) && words.take(3).any(|piece| piece.is(Line))
}

fn clause(sentence: usize, pieces: &[Piece], range: Range<usize>) -> Option<Clause> {
    let in_range = &pieces[range.clone()];
    // Any verb with this ending makes a condition, and what is given then is no line of its own.
    let is_condition = |piece: &Piece| matches!(piece, Piece::Word(verb) if verb.ends_with("다면"));
    if has_any(in_range, &[If, Guarantee, Terminator])
        || in_range.iter().any(is_condition)
        || has(in_range, Task) && !has(in_range, Line)
    {
        return None;
    }
    let head_length = head_length(in_range);
    let head = &in_range[..head_length];
    let first_item = range.start + head_length;
    let mut end = range.end;
    let mut lines = lines(head);
    if let Some(at) = (first_item..end).find(|at| is_per_line(&pieces[*at..end])) {
        lines = if matches!(lines, Lines::Several(_)) { lines } else { Lines::Each };
        end = if at > first_item { at } else { end };
    }
    let items = items(sentence, pieces, first_item..end);
    let is_about_cases = has(&pieces[first_item..end], Cases)
        && !has_any(in_range, &[NumberOf, Number])
        && items.iter().all(|item| item.name.is_none());
    if is_about_cases && !matches!(lines, Lines::Several(Some(_)))
        || items.is_empty() && lines == Lines::Unsaid
    {
        return None;
    }
    let span = Span { sentence, pieces: range.start..first_item };
    Some(Clause { is_in_case: has(head, Cases), ..Clause::new(lines, items, span) })
}

/// "한 줄에 하나씩", "각 줄에".
fn is_per_line(pieces: &[Piece]) -> bool {
    let is_one = |piece: &Piece| piece.constant() == Some(1);
    match pieces {
        [each, line, ..] if each.is(Each) => line.is(Line),
        [one, line, rest @ ..] if is_one(one) && line.is(Line) => has(rest, Apiece),
        _ => false,
    }
}

/// How many pieces say where the values stand.
fn head_length(pieces: &[Piece]) -> usize {
    let is_place = |piece: &Piece| {
        let terms = [
            Line, Next, Last, Each, At, From, To, Of, Topic, Counter, Cases, Input, Apiece, And, As,
        ];
        piece.is_any(&terms)
            || piece.is_mark(",~()")
            || piece.relation().is_some()
            || matches!(piece, Piece::Nth(_) | Piece::Value(_))
            || piece.is_word("중 그중")
    };
    let run = pieces.iter().take_while(|piece| is_place(piece)).count();
    let is_last_word = |at: &usize| {
        let is_subject = pieces.get(at + 1).is_some_and(|next| next.is_any(&[Topic, At, As]));
        pieces[*at].is(Line) || pieces[*at].is_any(&[Cases, Input]) && is_subject
    };
    let Some(last) = (0..run).rfind(is_last_word) else {
        let is_lead =
            |piece: &&Piece| piece.is_any(&[Next, And, Input, At, Topic]) || piece.is_mark(",");
        return pieces.iter().take_while(is_lead).count();
    };
    let is_ending =
        |piece: &&Piece| piece.is_any(&[At, From, To, Topic, Apiece, As]) || piece.is_mark(",");
    let mut length = last + 1 + pieces[last + 1..].iter().take_while(is_ending).count();
    if let [one, apiece, ..] = &pieces[length..]
        && one.value().is_some()
        && apiece.is(Apiece)
    {
        length += 2;
    }
    length
}

fn lines(head: &[Piece]) -> Lines {
    let numbered = |pieces: &[Piece]| {
        pieces.iter().rev().find_map(|piece| match piece {
            Piece::Nth(number) | Piece::Value(number) => Some(number.clone()),
            _ => None,
        })
    };
    if let Some(to) = head.iter().position(|piece| piece.is(To)) {
        let from = head[..to].iter().position(|piece| piece.is(From)).unwrap_or(0);
        let count = numbered(&head[..from]).zip(numbered(&head[from..to]));
        return Lines::Several(count.map(|(first, last)| last.counted_from(&first)));
    }
    let counted = (0..head.len()).find_map(|at| {
        let mut after = head[at + 1..].iter().filter(|piece| !piece.is_any(&[Counter, Of, Each]));
        let count = head[at].value().filter(|count| count.constant() != Some(1))?;
        after.next()?.is(Line).then(|| count.clone())
    });
    let ordinals = head.iter().filter(|piece| matches!(piece, Piece::Nth(_))).count();
    let is_varying = |piece: &Piece| matches!(piece, Piece::Nth(ordinal) if ordinal.names().iter().any(|name| name.is_index()));
    let is_each = (0..head.len()).any(|at| is_per_line(&head[at..]));
    match counted {
        Some(count) => Lines::Several(Some(count)),
        None if is_each || head.iter().any(is_varying) => Lines::Each,
        None if has(head, From) => Lines::Several(None),
        None if ordinals == 2 && has(head, And) => Lines::Several(Some(Expr::number(2))),
        None if has(head, Line) => Lines::One,
        None => Lines::Unsaid,
    }
}

/// Cuts at each comma and "and" that does not stand within a list of names or of bounds.
fn items(sentence: usize, pieces: &[Piece], range: Range<usize>) -> Vec<Item> {
    let inside = bracketed(pieces);
    let outer: Vec<usize> = range.clone().filter(|at| !inside[*at]).collect();
    let mut items = Vec::new();
    let mut start = 0;
    for (place, at) in outer.iter().enumerate() {
        let before = place.checked_sub(1).map(|earlier| &pieces[outer[earlier]]);
        let after: Vec<_> =
            outer[place + 1..].iter().take(2).map(|later| &pieces[*later]).collect();
        let is_listed =
            before.into_iter().chain(after.first().copied()).all(|piece| piece.value().is_some())
                && !after.get(1).is_some_and(|piece| piece.is(Counter));
        let is_bound = before.is_some_and(|piece| matches!(piece, Piece::Term(After(_))));
        let is_material =
            |piece: &Piece| matches!(piece, Piece::Quoted(_) | Piece::Term(Alphabet(_) | Letter));
        let is_alphabet = before.into_iter().chain(after.first().copied()).any(is_material)
            && has(&pieces[*at..range.end], MadeOf);
        if pieces[*at].joins() && !is_listed && !is_bound && !is_alphabet {
            items.extend(group(sentence, pieces, &outer[start..place]));
            start = place + 1;
        }
    }
    items.extend(group(sentence, pieces, &outer[start..]));
    items
}

/// Whether these start with one of the names that a phrase ends in, as in "좌표 x, y가" or "p값이".
fn is_name(pieces: &[&Piece]) -> bool {
    let is_ending = |piece: &&Piece| {
        let terms = [Subject, Object, Topic, As, Element, Integer, Counter, Pair];
        piece.joins() || piece.is_any(&terms) || piece.is_word("좌표") || piece.value().is_some()
    };
    let Some(first) = pieces.first().filter(|first| first.is_symbolic()) else { return false };
    let particle = pieces.iter().position(|piece| piece.is_any(&[Subject, As]));
    let (phrase, rest) = pieces.split_at(particle.unwrap_or(pieces.len()));
    let is_described = first.name().is_some_and(Name::is_element)
        || rest.iter().all(|piece| piece.value().is_none());
    is_described && phrase.iter().all(is_ending)
}

/// "정점의 개수 N", "N개의 정수", "두 정수 A, B". `places` are those of its pieces outside brackets.
fn group(sentence: usize, pieces: &[Piece], places: &[usize]) -> Vec<Item> {
    let chosen: Vec<&Piece> = places.iter().map(|at| &pieces[*at]).collect();
    let mut names: Vec<&Expr> = Vec::new();
    let mut count = None;
    let mut length = None;
    for (at, piece) in chosen.iter().enumerate() {
        let Some(value) = piece.value() else { continue };
        let next = chosen.get(at + 1);
        let is_counted = |next: &&Piece| {
            next.is_any(&[Integer, Number, Text, Character, Positive, Real, NonNegative, Element])
                || next.noun().is_some()
        };
        let is_length = chosen[..at].iter().rev().take(2).any(|piece| piece.is(Length));
        if next.is_some_and(|next| next.is_any(&[Being, Of])) && is_length {
            length = Some(value.clone());
        } else if next.is_some_and(|next| next.is(Counter))
            || value.constant().is_some_and(|number| number < 10) && next.is_some_and(is_counted)
        {
            count = Some(value);
        } else if is_name(&chosen[at..]) && !next.is_some_and(|next| next.is_any(&[From, To])) {
            match value {
                Expr::Tuple(parts) => names.extend(parts),
                _ => names.push(value),
            }
        } else if value.as_list().is_some() && names.is_empty() {
            names.push(value);
        }
    }
    let words: Vec<Piece> = chosen.iter().map(|piece| (*piece).clone()).collect();
    let mut holds = holds(&words);
    if holds == Holds::Text && has(&words, MadeOf) && count.is_some() {
        length = count.take().cloned();
    }
    let fixed = count.and_then(Expr::constant);
    if fixed.is_some_and(|fixed| !names.is_empty() && fixed != names.len() as i128 && fixed < 5) {
        count = None;
    }
    let (Some(first), Some(last)) = (places.first(), places.last()) else { return Vec::new() };
    let is_value = has_any(&words, &[Number, Element, Pair]) || holds != Holds::Unsaid;
    if names.is_empty() && !is_value && nouns(&words).is_empty() && count.is_none() {
        return Vec::new();
    }
    if length.is_some() && holds != Holds::Text {
        holds = Holds::Number;
    }
    let count = count.or(length.as_ref().filter(|_| holds != Holds::Text)).cloned();
    let length = length.filter(|_| holds == Holds::Text);
    let introduced = Some(Span { sentence, pieces: *first..last + 1 });
    let is_owner = |name: &&Name| !names.iter().any(|value| value.as_name() == Some(name));
    let owners = words.iter().filter_map(Piece::name).filter(is_owner);
    let nouns = owners.map(|name| name.stem.clone()).chain(nouns(&words)).collect();
    let item = Item { holds, length, nouns, introduced, ..Item::default() };
    item.spread(count.as_ref(), &names)
}

/// What the last telling word says that the values are.
fn holds(words: &[Piece]) -> Holds {
    for (at, piece) in words.iter().enumerate().rev() {
        match piece {
            // "글자 수" counts the letters.
            Piece::Term(Number)
                if words[..at].last().is_some_and(|counted| counted.is_any(&[Character, Text])) =>
            {
                return Holds::Number;
            }
            Piece::Term(NumberOf | Length | Integer | Real | Positive | NonNegative) => {
                return Holds::Number;
            }
            Piece::Term(Text) => return Holds::Text,
            Piece::Term(Character | Letter | Alphabet(_)) => return Holds::Character,
            _ => {}
        }
    }
    Holds::Unsaid
}
