//! Gives the statement's names to a sketch that was drawn without them, so that its bounds apply.
//!
//! A statement brings values in in the order in which they are read, in any language. So the two
//! sequences are aligned, and either may have members that the other lacks.

use itertools::Itertools;

use super::step::{Entry, Sketch, Slot, Step};
use crate::claims::claim::Span;
use crate::document::Role;
use crate::wording::{Expr, Name, Piece, Wording};

/// Longer sequences are not aligned.
const MOST_NAMES: usize = 60;

struct Mention {
    name: Name,
    span: Span,
    is_bounded: bool,
}

impl Sketch {
    /// None if the statement has no name for any of its entries.
    pub fn with_names_of(&self, wording: &Wording) -> Option<Sketch> {
        let mut mentions = mentions(wording);
        // The letter of a kind of query is written as a name is.
        mentions.retain(|mention| {
            mention.is_bounded || !has_literal(&self.steps, &mention.name.label())
        });
        let mut entries = Vec::new();
        listed_entries(&self.steps, false, &mut entries);
        // Kinds of query may share a value, which then has no words of its own.
        let is_shared =
            |name: &Name| entries.iter().filter(|(entry, _)| entry.name == *name).count() > 1;
        let once = entries.iter().copied().unique_by(|(entry, _)| &entry.name);
        let once: Vec<_> = once.take(MOST_NAMES).collect();
        let pairs = aligned(&once, &mentions);
        let adopted = |name: &Name| {
            let pair = pairs.iter().find(|(entry, _)| entry.name.label() == name.label());
            pair.map(|(_, mention)| *mention)
        };
        let mut sketch = self.clone();
        sketch.for_each_entry(&mut |entry| {
            let span = adopted(&entry.name)
                .filter(|_| !is_shared(&entry.name))
                .map(|mention| mention.span.clone());
            entry.introduced = entry.introduced.take().or(span);
        });
        let renamed = sketch.renamed(&|name| match adopted(name) {
            Some(mention) => Some(mention.name.clone()),
            // A name that the statement has is not left on another value.
            None => mentions
                .iter()
                .any(|mention| mention.name.stem.eq_ignore_ascii_case(&name.stem))
                .then(|| Name::new(&format!("#{}", name.label()), "")),
        });
        (!pairs.is_empty()).then_some(renamed)
    }
}

fn has_literal(steps: &[Step], word: &str) -> bool {
    steps.iter().any(|step| match step {
        Step::Line(_) => false,
        Step::Repeat(_, body) => has_literal(body, word),
        Step::OneOf(forms) => forms
            .iter()
            .flatten()
            .any(|slot| matches!(slot, Slot::Literal(literal) if literal == word)),
    })
}

/// Each entry, and whether it stands in a list or a row.
fn listed_entries<'a>(steps: &'a [Step], is_row: bool, found: &mut Vec<(&'a Entry, bool)>) {
    for step in steps {
        let lines = match step {
            Step::Line(slots) => std::slice::from_ref(slots),
            Step::OneOf(forms) => forms,
            Step::Repeat(_, body) => {
                listed_entries(body, body.len() == 1, found);
                continue;
            }
        };
        for slot in lines.iter().flatten() {
            let is_listed = is_row || matches!(slot, Slot::List(..) | Slot::Rest(_));
            found.extend(slot.entry().map(|entry| (entry, is_listed)));
        }
    }
}

/// Each name where it first stands, and again wherever a later sentence bounds it anew.
fn mentions(wording: &Wording) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    for sentence in wording.in_section(Role::Input).chain(wording.in_section(Role::Constraints)) {
        let number = sentence.number;
        for (at, piece) in sentence.pieces.iter().enumerate() {
            let span = Span { sentence: number, pieces: at..at + 1 };
            for (name, is_bounded) in names_in(piece) {
                let known = mentions.iter_mut().rfind(|known| known.name.label() == name.label());
                let is_anew = |known: &Mention| {
                    is_bounded
                        && known.is_bounded
                        && known.span.sentence != number
                        && !is_total(piece)
                };
                match known {
                    Some(known) if !is_anew(known) => {
                        known.is_bounded |= is_bounded;
                        if name.is_element() && !known.name.is_element() {
                            known.name = name;
                        }
                    }
                    _ => mentions.push(Mention { name, span: span.clone(), is_bounded }),
                }
            }
        }
    }
    mentions.retain(|mention| mention.is_bounded || !mention.name.is_index());
    mentions.truncate(MOST_NAMES);
    mentions
}

/// A limit on a sum is about values that have been brought in already.
fn is_total(piece: &Piece) -> bool {
    let mut operands = piece.relation().into_iter().flat_map(|relation| relation.operands.concat());
    operands.any(|operand| matches!(operand, Expr::Call(function, _) if function == "sum"))
}

/// With each, whether the piece bounds it.
fn names_in(piece: &Piece) -> Vec<(Name, bool)> {
    let names = |value: &Expr| match value.as_list() {
        Some((name, ..)) => vec![name],
        None => value.names().into_iter().cloned().collect(),
    };
    let mut found = Vec::new();
    match piece {
        Piece::Value(value) => found.extend(names(value).into_iter().map(|name| (name, false))),
        Piece::Relation(relation) => {
            let last = relation.operands.len() - 1;
            for (place, operands) in relation.operands.iter().enumerate() {
                let is_inner = place < last && (place > 0 || last == 1);
                let is_bounded = |name: &Name| {
                    is_inner && relation.is_order() && !matches!(&*name.label(), "i" | "j")
                };
                found.extend(
                    operands.iter().flat_map(names).map(|name| (name.clone(), is_bounded(&name))),
                );
            }
        }
        _ => {}
    }
    found
}

fn aligned<'a>(
    entries: &[(&'a Entry, bool)],
    mentions: &'a [Mention],
) -> Vec<(&'a Entry, &'a Mention)> {
    let score = |(entry, is_listed): (&Entry, bool), mention: &Mention| {
        let is_element = !mention.name.positions().is_empty();
        let is_namesake = entry.name.stem.eq_ignore_ascii_case(&mention.name.stem);
        let is_known = is_namesake && entry.introduced.is_some();
        let fits =
            if is_listed == is_element { 3 } else { i32::from(is_listed || entry.is_text) * 3 - 2 };
        fits + 3 * i32::from(mention.is_bounded) + i32::from(is_namesake) + 9 * i32::from(is_known)
    };
    // `best[e][m]` is the highest score of the entries from `e` on and the mentions from `m` on.
    let mut best = vec![vec![0; mentions.len() + 1]; entries.len() + 1];
    for (e, entry) in entries.iter().enumerate().rev() {
        for (m, mention) in mentions.iter().enumerate().rev() {
            let paired = best[e + 1][m + 1] + score(*entry, mention);
            best[e][m] = paired.max(best[e + 1][m]).max(best[e][m + 1]);
        }
    }
    let (mut e, mut m, mut pairs) = (0, 0, Vec::new());
    while let Some((entry, mention)) = entries.get(e).zip(mentions.get(m)) {
        if best[e][m] == best[e + 1][m + 1] + score(*entry, mention) {
            pairs.push((entry.0, mention));
            (e, m) = (e + 1, m + 1);
        } else if best[e][m] == best[e + 1][m] {
            e += 1;
        } else {
            m += 1;
        }
    }
    pairs
}
