//! Numbers whose size is told by their digits: "a three-digit number", "세 자리 수".

use judge_input::operators::Comparison::Equal;
use judge_input::syntax::Syntax;

use super::cursor::Cursor;
use super::values::{MOST_DIGITS, is_limited};
use crate::claims::claim::{Claim, Source};
use crate::claims::context::Context;
use crate::claims::trees::{length_of, limits};
use crate::document::Role;
use crate::guesses::gaps::gives_type;
use crate::layouts::outline::Variable;
use crate::wording::Term::*;
use crate::wording::{DIGITS, Piece};

/// For each number that `stated` does not bound, if all its samples have a count that the words give.
pub fn claims(context: Context, stated: &[&Syntax]) -> Vec<Claim> {
    let sentences = context.wording.about_input().chain(context.wording.in_section(Role::Legend));
    let places = sentences.flat_map(|sentence| Cursor::everywhere(context, sentence));
    let told: Vec<_> = places.filter_map(digit_count).collect();
    let claim = |variable: &Variable| {
        let texts = context.observed.texts(&variable.name);
        let fits = |digits: u32| {
            let is_number = |text: &String| text.bytes().all(|byte| byte.is_ascii_digit());
            texts.iter().all(|text| text.len() == digits as usize && is_number(text))
        };
        let (digits, source) = told.iter().find(|(digits, _)| fits(*digits))?;
        let name = Syntax::name(&variable.name);
        let length = length_of(&name);
        let is_open = !is_limited(variable, stated)
            && !stated.iter().any(|constraint| limits(constraint, &length))
            && !context.observed.is_size(&variable.name);
        let constraint = match stated.iter().any(|known| gives_type(known, &variable.name)) {
            true => length.compare(Equal, Syntax::integer((*digits).into())),
            false => {
                let least = 10_i128.pow(digits - 1);
                name.between(Syntax::integer(least), Syntax::integer(10 * least - 1))
            }
        };
        (is_open && !texts.is_empty()).then(|| Claim::new(vec![constraint], source.clone()))
    };
    context.variables().filter_map(claim).collect()
}

fn digit_count(mut cursor: Cursor) -> Option<(u32, Source)> {
    let start = cursor.at;
    let is_bound = matches!(cursor.previous(), Some(Piece::Term(Before(_) | To | Or)));
    let digits = u32::try_from(cursor.value()?.constant()?).ok()?;
    cursor.expect(&[Alphabet(DIGITS), Places])?;
    cursor.eat(&[Of]);
    cursor.expect(&[Integer, Number, Positive])?;
    let is_exact = !is_bound && (2..=MOST_DIGITS).contains(&digits.into());
    is_exact.then(|| (digits, cursor.source(start..cursor.at)))
}
