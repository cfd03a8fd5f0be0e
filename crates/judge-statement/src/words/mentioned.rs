//! An alphabet that a statement gives by explaining each character: "`.` is empty, `#` is a wall".

use std::collections::BTreeSet;

use judge_input::operators::Comparison;
use judge_input::syntax::{Node, Syntax};

use super::members::unquoted;
use crate::claim::{Claim, Source, Span};
use crate::context::Context;
use crate::document::Role;
use crate::formulas::{Place, mention};
use crate::guesses::gives_type;
use crate::observed::Kind;
use crate::outline::Variable;
use crate::wording::{Expr, Piece, Term};

/// For each string, or list of digits, of which `stated` does not say what it holds.
pub fn claims(context: Context, stated: &[&Syntax], in_legend: bool) -> Vec<Claim> {
    let is_open = |variable: &&Variable| match context.observed.kind(&variable.name) {
        Some(Kind::Text) => !stated.iter().any(|constraint| gives_type(constraint, &variable.name)),
        _ => {
            Place::of(context.outline, &variable.name).is_array
                && !stated.iter().any(|constraint| is_about_values(constraint, &variable.name))
        }
    };
    let open = context.outline.variables.iter().filter(is_open);
    let roles = if in_legend { &[Role::Legend][..] } else { &[Role::Input, Role::Constraints] };
    open.filter_map(|variable| claim(context, variable, roles)).collect()
}

/// A count of one value says nothing of the others.
fn is_about_values(constraint: &Syntax, name: &str) -> bool {
    let is_count =
        |part: &&Syntax| matches!(&part.node, Node::Call(function, _) if function == "count");
    constraint.names().contains(&name) && !constraint.with_inner().iter().any(is_count)
}

fn claim(context: Context, variable: &Variable, roles: &[Role]) -> Option<Claim> {
    let texts = context.observed.texts(&variable.name);
    let is_text = context.observed.kind(&variable.name) == Some(Kind::Text);
    let seen: BTreeSet<u8> = texts.iter().flat_map(|text| text.bytes()).collect();
    let start =
        variable.introduced.as_ref().filter(|_| roles.len() > 1).map_or(0, |span| span.sentence);
    let mut alphabet = BTreeSet::new();
    let mut first = None;
    for (number, sentence) in context.wording.sentences.iter().enumerate().skip(start) {
        let found = characters(context, number, &seen);
        let is_relevant = found.iter().any(|byte| seen.contains(byte));
        let is_next =
            first.is_some_and(|first: usize| number <= first + alphabet.len()) && !found.is_empty();
        if roles.contains(&sentence.role) && (is_relevant || is_next) {
            first.get_or_insert(number);
            alphabet.extend(found);
        }
    }
    let name = Syntax::name(&variable.name);
    let constraint = if is_text {
        name.made_of(alphabet.iter().copied())
    } else {
        let digits = alphabet.iter().map(|byte| char::from(*byte).to_digit(10));
        let members =
            digits.map(|digit| Some(Syntax::integer(digit?.into()))).collect::<Option<_>>()?;
        name.compare(Comparison::Equal, Node::Set(members).into())
    };
    let is_covered =
        seen.is_subset(&alphabet) && (is_text || texts.iter().all(|text| text.len() == 1));
    let span = Span::leaving_unread(first?);
    (is_covered && alphabet.len() > 1).then(|| Claim::new(vec![constraint], Source::Words(span)))
}

/// Those in quotes, and those without that the sentence explains or that the samples have.
fn characters(context: Context, sentence: usize, seen: &BTreeSet<u8>) -> Vec<u8> {
    let pieces = &context.wording.sentences[sentence].pieces;
    let mut found = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| &pieces[before]);
        let after = pieces.get(at + 1);
        let is_input = context.wording.sentences[sentence].is_about_input();
        let is_explained = after.is_some_and(|piece| {
            piece.is_any(&[
                Term::Means,
                Term::Topic,
                Term::If,
                Term::Subject,
                Term::As,
                Term::Is,
                Term::Gloss,
            ])
        }) || before
            .is_some_and(|piece| piece.is_any(&[Term::Means, Term::Topic, Term::Is]))
            && after
                .is_none_or(|piece| piece.is_mark(",(") || piece.is_any(&[Term::Or, Term::And]));
        let text = match piece {
            Piece::Quoted(text) => unquoted(text).to_owned(),
            Piece::Term(Term::Alphabet(letters))
                if letters.bytes().any(|byte| seen.contains(&byte)) =>
            {
                found.extend(letters.bytes());
                continue;
            }
            Piece::Value(Expr::Number(digit))
                if is_explained && seen.iter().any(u8::is_ascii_digit) =>
            {
                digit.clone()
            }
            Piece::Value(Expr::Name(name))
                if name.sub.is_empty()
                    && (is_explained && is_input
                        || name.stem.bytes().all(|byte| seen.contains(&byte))) =>
            {
                if mention(context, name, sentence, at).is_some()
                    && !name.stem.bytes().all(|byte| seen.contains(&byte))
                    || name.is_index()
                {
                    continue;
                }
                name.stem.clone()
            }
            Piece::Relation(relation) if relation.comparisons == [Comparison::Equal] => {
                match &relation.operands[1][0] {
                    Expr::Number(text) | Expr::Text(text)
                        if !relation.operands[0][0]
                            .names()
                            .iter()
                            .all(|name| name.sub.is_empty()) =>
                    {
                        text.clone()
                    }
                    _ => continue,
                }
            }
            Piece::Mark(sign) if u8::try_from(*sign).is_ok_and(|byte| seen.contains(&byte)) => {
                sign.to_string()
            }
            _ => continue,
        };
        found.extend(text.bytes().filter(|byte| text.len() == 1 && byte.is_ascii_graphic()));
    }
    found
}
