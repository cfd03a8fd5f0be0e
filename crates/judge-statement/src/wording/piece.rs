//! The parts of a sentence, in which the three languages look alike.

use super::formula::{Expr, Name, Relation};
use super::term::Term;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Term(Term),
    /// A word that the vocabulary lacks, in lower case.
    Word(String),
    Value(Expr),
    /// "Second", "i-th".
    Nth(Expr),
    Relation(Relation),
    Quoted(String),
    Mark(char),
}

/// The words behind a piece, which its term does not tell apart.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// Those before it that no piece stands for, such as articles and prepositions.
    pub dropped: Vec<String>,
    /// Its first word.
    pub word: String,
}

impl Origin {
    /// Whether one of the words, which are listed with spaces between them, was dropped before it.
    pub fn follows(&self, words: &str) -> bool {
        words.split_whitespace().any(|word| self.dropped.iter().any(|dropped| dropped == word))
    }

    pub fn is(&self, words: &str) -> bool {
        words.split_whitespace().any(|word| word == self.word)
    }
}

impl Piece {
    pub fn is(&self, term: Term) -> bool {
        matches!(self, Piece::Term(found) if *found == term)
    }

    pub fn is_any(&self, terms: &[Term]) -> bool {
        matches!(self, Piece::Term(found) if terms.contains(found))
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self, Piece::Mark(found) if marks.contains(*found))
    }

    /// Whether it is one of the words, which are listed with spaces between them.
    pub fn is_word(&self, words: &str) -> bool {
        matches!(self, Piece::Word(found) if words.split_whitespace().any(|word| word == found))
    }

    pub fn name(&self) -> Option<&Name> {
        self.value()?.as_name()
    }

    /// A comma or an "and".
    pub fn joins(&self) -> bool {
        self.is_mark(",") || self.is(Term::And)
    }

    pub fn value(&self) -> Option<&Expr> {
        match self {
            Piece::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn relation(&self) -> Option<&Relation> {
        match self {
            Piece::Relation(relation) => Some(relation),
            _ => None,
        }
    }

    /// The word by which another sentence may refer to the same thing.
    pub fn noun(&self) -> Option<&str> {
        match self {
            Piece::Word(word) => Some(word.strip_suffix(['s', '들']).unwrap_or(word)),
            Piece::Term(Term::NumberOf) => Some(NUMBER_OF),
            Piece::Term(Term::Length) => Some(LENGTH),
            Piece::Term(Term::Cases) => Some(CASES),
            Piece::Term(Term::Query) => Some("<query>"),
            Piece::Term(Term::Edge) => Some(EDGE),
            _ => None,
        }
    }
}

pub const NUMBER_OF: &str = "<number of>";
pub const CASES: &str = "<cases>";
pub const EDGE: &str = "<edge>";
pub const LENGTH: &str = "<length>";

pub fn has(pieces: &[Piece], term: Term) -> bool {
    pieces.iter().any(|piece| piece.is(term))
}

pub fn has_any(pieces: &[Piece], terms: &[Term]) -> bool {
    pieces.iter().any(|piece| piece.is_any(terms))
}

pub fn nouns(pieces: &[Piece]) -> Vec<String> {
    pieces.iter().filter_map(Piece::noun).map(str::to_owned).collect()
}

/// For each piece, whether it is a bracket or stands between two.
pub fn bracketed(pieces: &[Piece]) -> Vec<bool> {
    let mut depth = 0usize;
    let mut inside = Vec::new();
    for piece in pieces {
        depth += usize::from(piece.is_mark("("));
        inside.push(depth > 0);
        depth = depth.saturating_sub(piece.is_mark(")").into());
    }
    inside
}
