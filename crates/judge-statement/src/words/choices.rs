//! Guesses at the owner of a choice whose subject no rule knows, as in "each sweet weighs 1 or 2".

use std::cell::LazyCell;

use itertools::Itertools;
use judge_input::syntax::Syntax;

use super::constraints::readings;
use super::cursor::Cursor;
use super::fact::{Fact, Member};
use super::phrases::fact;
use super::subject::Subject;
use super::values::is_limited;
use crate::claims::claim::{Claim, Source};
use crate::claims::context::Context;
use crate::document::Role;
use crate::layouts::outline::Variable;
use crate::wording::Term::{Aside, Task};

/// For each list of numbers that `stated` does not bound, the first choice that has all its samples.
pub fn claims(context: Context, stated: &[&Syntax]) -> Vec<Claim> {
    let is_open = |variable: &&Variable| {
        context.observed.depth(&variable.name) > 0
            && !context.observed.is_size(&variable.name)
            && !is_limited(variable, stated)
    };
    let choices = LazyCell::new(|| choices(context));
    let claim = |variable: &Variable| {
        let texts = context.observed.texts(&variable.name);
        let has_all = |members: &[Member]| {
            texts.len() > 1
                && texts.iter().all(|text| members.contains(&Member::Literal(text.clone())))
        };
        let (cursor, members) = choices.iter().find(|(_, members)| has_all(members))?;
        let readings = readings(*cursor, &Subject::of(&[variable]), &Fact::Among(members.clone()));
        Some(Claim { readings, source: Source::Samples })
    };
    context.variables().filter(is_open).filter_map(claim).collect()
}

/// Each choice among numbers, with the place where it ends.
fn choices(context: Context) -> Vec<(Cursor, Vec<Member>)> {
    let sentences = context.wording.about_input().chain(context.wording.in_section(Role::Legend));
    let sentences = sentences.filter(|sentence| !sentence.has_any(&[Aside, Task]));
    let choice = |mut cursor| {
        let Fact::Among(members) = fact(&mut cursor)?.fact else { return None };
        // A list with a repeat is an example.
        let are_different = members.iter().array_combinations().all(|[one, other]| one != other);
        (members.len() > 1 && are_different && members.iter().all(is_number))
            .then_some((cursor, members))
    };
    sentences
        .flat_map(|sentence| Cursor::everywhere(context, sentence))
        .filter_map(choice)
        .collect()
}

fn is_number(member: &Member) -> bool {
    matches!(member, Member::Literal(text) if text.parse::<i64>().is_ok())
}
