//! Guesses at the owner of a choice whose subject no rule knows, as in "each sweet weighs 1 or 2".

use judge_input::syntax::Syntax;

use super::constraints::readings;
use super::cursor::Cursor;
use super::fact::{Fact, Member};
use super::numbering::limits;
use super::phrases::fact;
use super::subject::Subject;
use crate::claim::{Claim, Source};
use crate::context::Context;
use crate::outline::Variable;
use crate::wording::Term::{Aside, Task};

/// For each list of numbers that `stated` does not bound, the first choice that has all its samples.
pub fn claims(context: Context, stated: &[&Syntax]) -> Vec<Claim> {
    let is_open = |variable: &&Variable| {
        !context.observed.counts(&variable.name).is_empty()
            && !context.observed.is_size(&variable.name)
            && !stated.iter().any(|known| limits(known, &Syntax::name(&variable.name)))
    };
    let open = context.outline.variables.iter().filter(is_open);
    open.filter_map(|variable| claim(context, variable)).collect()
}

fn claim(context: Context, variable: &Variable) -> Option<Claim> {
    let texts = context.observed.texts(&variable.name);
    let sentences = context.wording.sentences.iter().enumerate();
    let mut places = sentences
        .filter(|(_, worded)| worded.is_about_input() && !worded.has_any(&[Aside, Task]))
        .flat_map(|(sentence, worded)| {
            (0..worded.pieces.len()).map(move |at| Cursor {
                context,
                sentence,
                pieces: &worded.pieces,
                at,
            })
        });
    places.find_map(|mut cursor| {
        let choice = fact(&mut cursor)?.fact;
        let Fact::Among(members) = &choice else { return None };
        let is_listed = |text: &String| members.contains(&Member::Literal(text.clone()));
        let is_choice = members.len() > 1 && members.iter().all(is_number);
        (is_choice && texts.len() > 1 && texts.iter().all(is_listed)).then(|| Claim {
            readings: readings(cursor, &Subject::of(&[variable]), &choice),
            source: Source::Samples,
        })
    })
}

fn is_number(member: &Member) -> bool {
    matches!(member, Member::Literal(text) if text.parse::<i64>().is_ok())
}
