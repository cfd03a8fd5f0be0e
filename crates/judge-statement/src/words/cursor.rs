//! A place in a sentence, from which words are taken one at a time.

use crate::context::Context;
use crate::formulas;
use crate::observed::Kind;
use crate::outline::Variable;
use crate::wording::{Expr, Piece, Term};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub context: Context<'a>,
    pub sentence: usize,
    pub pieces: &'a [Piece],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn peek(&self) -> Option<&'a Piece> {
        self.pieces.get(self.at)
    }

    pub fn previous(&self) -> Option<&'a Piece> {
        self.pieces.get(self.at.checked_sub(1)?)
    }

    pub fn ahead(mut self, steps: usize) -> Self {
        self.at += steps;
        self
    }

    pub fn sees(&self, terms: &[Term]) -> bool {
        self.peek().is_some_and(|piece| piece.is_any(terms))
    }

    pub fn follows(&self, terms: &[Term]) -> bool {
        self.previous().is_some_and(|piece| piece.is_any(terms))
    }

    pub fn eat_if(&mut self, is_wanted: impl Fn(&Piece) -> bool) -> bool {
        let is_there = self.peek().is_some_and(is_wanted);
        self.at += usize::from(is_there);
        is_there
    }

    pub fn eat(&mut self, terms: &[Term]) -> bool {
        self.eat_if(|piece| piece.is_any(terms))
    }

    pub fn eat_mark(&mut self, marks: &str) -> bool {
        self.eat_if(|piece| piece.is_mark(marks))
    }

    /// One of the words, which are listed with spaces between them.
    pub fn eat_word(&mut self, words: &str) -> bool {
        self.eat_if(|piece| piece.is_word(words))
    }

    pub fn skip(&mut self, terms: &[Term]) {
        while self.eat(terms) {}
    }

    pub fn value(&mut self) -> Option<&'a Expr> {
        let value = self.peek()?.value()?;
        self.at += 1;
        Some(value)
    }

    /// Moves on only if `read` finds something.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = read(&mut trial)?;
        *self = trial;
        Some(found)
    }

    /// What stands between the bracket that opens here and the one that closes it.
    pub fn bracket(&self) -> Option<&'a [Piece]> {
        let (open, rest) = self.pieces.get(self.at..)?.split_first()?;
        let length = rest.iter().position(|piece| piece.is_mark("()"))?;
        let (inner, after) = rest.split_at(length);
        (open.is_mark("(") && after.first()?.is_mark(")")).then_some(inner)
    }

    /// The values that the words here bring in.
    pub fn introduced(&self) -> Vec<&'a Variable> {
        let is_here = |variable: &&Variable| {
            let span = variable.introduced.as_ref().filter(|span| span.sentence == self.sentence);
            span.is_some_and(|span| span.pieces.contains(&self.at))
        };
        self.context.outline.variables.iter().filter(is_here).collect()
    }

    pub fn is_variable(&self, value: &Expr) -> bool {
        self.variable_name(value).is_some()
    }

    pub fn is_text(&self, value: &Expr) -> bool {
        let kind = self.variable_name(value).and_then(|name| self.context.observed.kind(name));
        kind == Some(Kind::Text)
    }

    fn variable_name(&self, value: &Expr) -> Option<&'a str> {
        Some(
            &formulas::mention(self.context, value.as_name()?, self.sentence, self.at)?
                .variable
                .name,
        )
    }
}
