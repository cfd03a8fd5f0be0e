//! What kind of value a subject names, and where it stands.

use judge_input::syntax::Syntax;

use crate::context::Context;
use crate::formulas::Place;
use crate::observed::Kind;

pub fn is_text(context: Context, value: &Syntax) -> bool {
    value.as_name().is_some_and(|name| context.observed.kind(name) == Some(Kind::Text))
}

/// Whether a value whose samples are numbers may still be a string.
pub fn may_be_digits(context: Context, value: &Syntax) -> bool {
    let variable =
        context.outline.variables.iter().find(|variable| value.as_name() == Some(&variable.name));
    variable.is_some_and(|variable| {
        let is_long = context.observed.texts(&variable.name).iter().any(|text| text.len() > 1);
        is_long && !variable.written.iter().any(|name| context.wording.bounds_value(name))
    })
}

pub fn place(context: Context, value: &Syntax) -> Place {
    value.as_name().map_or_else(Place::default, |name| Place::of(context.outline, name))
}
