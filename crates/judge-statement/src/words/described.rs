//! Bounds that the story gives for a list by its noun: "each slot shows an integer from 0 to 9".

use judge_input::operators::Comparison::{AtLeast, AtMost};
use judge_input::syntax::Syntax;

use super::bounds::bounds;
use super::cursor::Cursor;
use super::numbering::limits;
use crate::claim::{Claim, Source, Span};
use crate::context::Context;
use crate::formulas::value;
use crate::outline::Variable;
use crate::wording::Term::{Each, If, Integer, May, Task};

/// How many words may stand between the noun and "integer".
const LONGEST_VERB: usize = 2;

/// For the lists that `stated` does not bound.
pub fn claims(context: Context, stated: &[&Syntax]) -> Vec<Claim> {
    let is_open = |variable: &&Variable| {
        let name = Syntax::name(&variable.name);
        !context.observed.counts(&variable.name).is_empty()
            && !stated.iter().any(|other| limits(other, &name))
    };
    let sentences = || 0..context.wording.sentences.len();
    let open = context.outline.variables.iter().filter(is_open);
    open.filter_map(|variable| sentences().find_map(|sentence| claim(context, variable, sentence)))
        .collect()
}

fn claim(context: Context, variable: &Variable, sentence: usize) -> Option<Claim> {
    let worded = &context.wording.sentences[sentence];
    let noun = worded.pieces.windows(2).position(|pair| {
        pair[0].is(Each) && variable.nouns.iter().any(|noun| pair[1].noun() == Some(noun))
    })? + 1;
    let gap = worded.pieces[noun + 1..]
        .iter()
        .take(LONGEST_VERB + 1)
        .position(|piece| piece.is(Integer))?;
    let start = noun + gap + 2;
    let mut cursor = Cursor { context, sentence, pieces: &worded.pieces, at: start };
    let found = bounds(&mut cursor).filter(|_| !worded.has_any(&[If, May, Task]))?;
    let [(AtLeast, low), (AtMost, high)] = &found[..] else { return None };
    let bounded = Syntax::name(&variable.name)
        .between(value(context, low, sentence)?, value(context, high, sentence)?);
    Some(Claim::new(vec![bounded], Source::Words(Span { sentence, pieces: start..cursor.at })))
}
