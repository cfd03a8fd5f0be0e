//! Walks through a sentence, and gives each fact the subject that it belongs to.

use std::ops::Range;

use super::constraints::readings;
use super::cursor::Cursor;
use super::fact::{Fact, Measure};
use super::narrowed::is_of_no_name;
use super::phrases::{Found, fact};
use super::subject::{KINDS, Subject, latest, noun_phrase, subject};
use super::values::place;
use crate::claims::claim::Claim;
use crate::claims::context::Context;
use crate::document::Role;
use crate::layouts::outline::Variable;
use crate::wording::Term::{self, *};
use crate::wording::{Piece, Property, Sentence, bracketed, has, has_any};

const VERBS: &[Term] = &[Is, Topic, Subject, Given, Consists, Not, Exists];

struct Walk<'a> {
    cursor: Cursor<'a>,
    role: Role,
    /// What the text last spoke of.
    topic: Subject,
    /// Whether a fact that came now would be about the topic.
    is_linked: bool,
    /// Whether the rest of the clause is a condition, a permission or a denial.
    is_doubted: bool,
    /// Whether the words say what the values that were just brought in stand for.
    is_explaining: bool,
    claims: Vec<Claim>,
}

pub fn claims(context: Context, sentence: &Sentence) -> Vec<Claim> {
    let cursor = Cursor::new(context, sentence);
    let is_tentative = sentence.has_any(&[If, May, Task, Aside]) && !sentence.has(Guarantee);
    if sentence.role == Role::Legend && is_tentative && !sentence.has(Given) {
        return Vec::new();
    }
    let earlier = context.variables().filter(|_| sentence.role == Role::Input);
    let topic = Subject::of(&latest(cursor, earlier.collect()));
    let topic = Subject { is_tuple: true, ..topic };
    let is_linked = sentence.role == Role::Input;
    let mut walk = Walk {
        cursor,
        role: sentence.role,
        topic,
        is_linked,
        is_doubted: false,
        is_explaining: false,
        claims: Vec::new(),
    };
    while walk.cursor.peek().is_some() {
        walk.step();
    }
    walk.claims
}

impl<'a> Walk<'a> {
    fn step(&mut self) {
        let start = self.cursor;
        let variables = self.cursor.introduced();
        if let Some(span) = variables.first().and_then(|first| first.introduced.as_ref()) {
            self.introduction(&variables, span.pieces.end);
        } else if let Some(found) = fact(&mut self.cursor) {
            self.stated(found, start.at..self.cursor.at);
        } else {
            let words = noun_phrase(&mut self.cursor);
            if words.is_empty() {
                self.pass();
            } else {
                self.named(words, start);
            }
        }
    }

    /// "Two distinct positive integers a and b".
    fn introduction(&mut self, variables: &[&Variable], end: usize) {
        let words = self.cursor.pieces.get(self.cursor.at..end).unwrap_or_default();
        self.topic = Subject::of(variables);
        self.is_doubted = false;
        while self.cursor.at < end {
            let start = self.cursor.at;
            let Some(found) = fact(&mut self.cursor) else {
                self.topic.measure = match self.cursor.peek() {
                    Some(Piece::Term(Length)) => Measure::Length,
                    Some(Piece::Term(Magnitude)) => Measure::Magnitude,
                    Some(Piece::Term(Topic | Subject | Being)) => self.topic.measure,
                    _ => Measure::Value,
                };
                self.cursor.at += 1;
                continue;
            };
            let rest = self.cursor.pieces.get(self.cursor.at..end).unwrap_or_default();
            let is_owner = matches!(found.fact, Fact::Property(Property::Permutation))
                && has_any(words, &[Length, NumberOf]);
            let is_of_other = is_owner
                || has(words, NumberOf)
                    && !rest.iter().all(|piece| piece.value().is_some() || piece.is(Subject))
                || has(rest, Denoting);
            let is_remark = bracketed(self.cursor.pieces)[start];
            let is_place = matches!(self.cursor.pieces[start], Piece::Nth(_));
            if !is_place && (is_remark || !is_of_other) {
                self.claim(self.topic.clone(), found, start..self.cursor.at);
            }
        }
        self.topic.measure = Measure::Value;
        self.is_linked = true;
        self.is_explaining = !self.cursor.context.wording.is_korean();
    }

    fn stated(&mut self, found: Found, pieces: Range<usize>) {
        let mut next = self.cursor;
        next.eat_mark(",");
        let is_turned = next.sees(&[Or, If, May]) || self.cursor.sees(&[Not]) && self.is_last();
        if self.is_doubted || is_turned {
            self.is_doubted = true;
            return;
        }
        let is_order = matches!(found.fact, Fact::Property(Property::Ordered(_)));
        let is_called_so = found.fact == Fact::Property(Property::Permutation)
            && (self.is_first_word_of_gloss(pieces.start)
                || pieces.len() > 3 && !found.is_adjective);
        let is_free = is_called_so
            || matches!(found.fact, Fact::Occurs(..))
            || is_order && self.role == Role::Input;
        if let Some(owner) = self.owner_ahead(&found).filter(|_| !self.is_linked || is_order) {
            self.topic = owner;
            self.is_linked = true;
        } else if self.is_linked && self.counts_other_things(&found) {
            self.is_linked = false;
        }
        if self.is_linked || is_free && self.role != Role::Legend {
            self.claim(self.topic.clone(), found, pieces);
        }
    }

    /// "— the permutation", "— the elements of the permutation", for a list.
    fn is_first_word_of_gloss(&self, at: usize) -> bool {
        let before = self.cursor.pieces[..at].iter().rev();
        let mut before =
            before.skip_while(|piece| piece.is(Element) || matches!(piece, Piece::Nth(_)));
        self.topic.values.iter().all(|value| place(self.cursor.context, value).is_array)
            && before.next().is_some_and(|piece| piece.is_mark("—:-,") || piece.is(Gloss))
    }

    fn is_last(&self) -> bool {
        self.cursor.at + 1 >= self.cursor.pieces.len()
    }

    /// "Is an even number of steps", "is a positive review".
    fn counts_other_things(&self, found: &Found) -> bool {
        let is_foreign =
            matches!(self.cursor.peek(), Some(Piece::Word(_) | Piece::Term(NumberOf | Edge)));
        let is_of_scalar =
            found.fact == Fact::Property(Property::Permutation) && self.is_explaining;
        matches!(found.fact, Fact::Property(_)) && is_foreign || is_of_scalar
    }

    /// The subject after an adjective: "a binary string s", "given a permutation".
    fn owner_ahead(&self, found: &Found) -> Option<Subject> {
        let mut ahead = self.cursor;
        while ahead.attempt(|next| fact(next).filter(|found| found.is_adjective)).is_some() {}
        ahead.skip(&[As, MadeOf, Given]);
        let words = noun_phrase(&mut ahead);
        let is_plain = words.iter().all(|piece| piece.is_any(KINDS) || piece.value().is_some());
        let is_named = words.iter().any(Piece::is_symbolic);
        let is_given = has(self.cursor.before(), Given) && has(words, Text);
        let is_meant = found.is_adjective && is_plain && (is_named || is_given);
        subject(ahead, words, &self.topic).filter(|_| is_meant)
    }

    fn named(&mut self, words: &[Piece], start: Cursor) {
        let is_bounded = fact(&mut self.cursor.clone())
            .is_some_and(|next| !next.is_adjective || !self.is_explaining);
        let starts_clause = start
            .previous()
            .is_none_or(|piece| piece.is_mark(",;(—:") || piece.is_any(&[And, Gloss]));
        let has_verb = (self.cursor.sees(VERBS) || is_bounded)
            && (!self.is_explaining || starts_clause && !has(words, NumberOf));
        let is_predicate = start.follows(&[Is, Given, Topic, Being, MadeOf, Positive])
            || matches!(
                start.previous(),
                Some(Piece::Term(Property(_) | After(_) | Alphabet(_) | NonEmpty | NonNegative))
            );
        let is_predicate = is_predicate && !self.cursor.sees(&[Topic]);
        let is_kind = words.iter().all(|piece| piece.is_any(KINDS) || piece.constant().is_some());
        let is_measure = words.iter().all(|piece| piece.is_any(&[Length, Magnitude, Of, Each]));
        let is_place = has_any(words, &[Line, Lines])
            && self.role == Role::Input
            && !has_any(words, &[Length, Sum]);
        if self.is_linked && is_measure && has_any(words, &[Length, Magnitude]) {
            self.topic.measure =
                if has(words, Length) { Measure::Length } else { Measure::Magnitude };
        } else if is_kind
            && (is_predicate || !has_verb)
            && (self.is_linked || self.role != Role::Legend)
        {
            self.topic.is_letters |= has(words, Character) && !is_predicate;
        } else if is_place {
            self.is_linked = words.iter().all(|piece| piece.is_any(&[Each, Line, Lines]));
            self.topic.measure = Measure::Value;
        } else if has_verb && let Some(found) = subject(self.cursor, words, &self.topic) {
            let is_named = words.iter().any(|piece| piece.value().is_some());
            let is_vague = self.role == Role::Legend
                && !is_named
                && !has(words, Text)
                && !is_called_distinct(self.cursor)
                && !self.cursor.context.wording.is_korean();
            self.is_linked = !is_vague;
            self.topic = found;
        } else {
            self.is_linked = false;
            if has_verb {
                self.topic = Subject::default();
            }
        }
    }

    fn pass(&mut self) {
        let starts_clause = self
            .cursor
            .previous()
            .is_none_or(|piece| piece.is_mark(",;(") || piece.is_any(&[And, Each, Guarantee]));
        match &self.cursor.pieces[self.cursor.at] {
            Piece::Term(Is | Given) if starts_clause && self.role == Role::Input => {
                self.is_linked = true
            }
            Piece::Term(Consists | As) => self.topic.measure = Measure::Value,
            Piece::Term(If | May | Task | Aside | Not | Or) => self.is_doubted = true,
            Piece::Term(Guarantee) | Piece::Mark(';') => self.is_doubted = false,
            Piece::Term(Means | Demand) | Piece::Mark(':' | '—' | '-') => self.is_linked = false,
            Piece::Mark('(') => {
                let inner = self.cursor.bracket().filter(|inner| has_any(inner, &[May, If]));
                self.cursor.at += inner.map_or(0, |inner| inner.len() + 1);
            }
            _ => {}
        }
        self.cursor.at += 1;
    }

    fn claim(&mut self, mut subject: Subject, found: Found, pieces: Range<usize>) {
        let is_told = self.role == Role::Legend
            && !has_any(&self.cursor.pieces[..pieces.start], &[Given, Guarantee]);
        let is_order = matches!(found.fact, Fact::Property(Property::Ordered(_)));
        let is_formula = subject.values.iter().any(|node| node.as_name().is_none());
        let is_plain = subject.pieces.end <= pieces.start
            && subject.values.len() == 1
            && is_called_distinct(Cursor { at: subject.pieces.end, ..self.cursor });
        let is_property = matches!(found.fact, Fact::Property(_)) && !is_plain;
        let is_of_parts = subject.is_total && found.is_adjective;
        if is_told && (is_formula || is_property || is_of_parts)
            || is_order && self.role == Role::Legend
            || is_of_no_name(self.cursor, &subject, &found.fact, &pieces)
        {
            return;
        }
        if subject.measure != Measure::Count {
            subject.measure = found.measure.unwrap_or(subject.measure);
        }
        if matches!(found.fact, Fact::Bounds(_))
            && found.measure.is_none()
            && self.topic.measure == Measure::Magnitude
            && self.cursor.pieces[pieces.start].is_any(&[Positive, NonZero])
        {
            subject.measure = Measure::Value;
        }
        let readings = readings(self.cursor, &subject, &found.fact);
        if readings.is_empty() {
            return;
        }
        self.claims.push(Claim::new(Vec::new(), self.cursor.source(subject.pieces)));
        self.claims.push(Claim { readings, source: self.cursor.source(pieces) });
    }
}

/// Whether all that is left of a sentence, which its subject has begun, is "are all distinct".
fn is_called_distinct(mut cursor: Cursor) -> bool {
    let is_first_clause =
        !cursor.before().iter().any(|piece| piece.is_mark(",;:") || piece.is_any(VERBS));
    let has_verb = cursor.eat(&[Is, Topic]);
    cursor.eat(&[Each]);
    let is_distinct = cursor.eat(&[Term::Property(Property::Distinct)]);
    cursor.skip(&[Integer, Number, Element, Is]);
    is_first_clause && has_verb && is_distinct && cursor.peek().is_none()
}
