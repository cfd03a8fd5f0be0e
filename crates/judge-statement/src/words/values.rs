//! What kind of value a subject names, and where it stands.

use judge_input::syntax::Syntax;

use crate::claims::context::Context;
use crate::claims::trees::limits;
use crate::layouts::outline::Variable;
use crate::layouts::place::Place;

/// A number that is longer than this is a string to the input language.
pub const MOST_DIGITS: i128 = 18;

pub fn variable<'a>(context: Context<'a>, value: &Syntax) -> Option<&'a Variable> {
    context.variable(value.as_name()?)
}

/// Whether one of the `stated` constraints bounds it from above, or lists its values.
pub fn is_limited(variable: &Variable, stated: &[&Syntax]) -> bool {
    let name = Syntax::name(&variable.name);
    stated.iter().any(|constraint| limits(constraint, &name))
}

pub fn is_text(context: Context, value: &Syntax) -> bool {
    value.as_name().is_some_and(|name| context.observed.is_text(name))
}

/// Whether a value whose samples are numbers may still be a string.
pub fn may_be_digits(context: Context, value: &Syntax) -> bool {
    variable(context, value).is_some_and(|variable| {
        let is_long = context.observed.texts(&variable.name).iter().any(|text| text.len() > 1);
        is_long && !variable.written.iter().any(|name| context.wording.bounds_value(name))
    })
}

pub fn place(context: Context, value: &Syntax) -> Place {
    value.as_name().map_or_else(Place::default, |name| context.place(name))
}

/// How many lists stand around the names of a formula.
pub fn depth(context: Context, term: &Syntax) -> usize {
    term.names().into_iter().map(|name| context.place(name).lists.len()).max().unwrap_or(0)
}

/// The first two values of a longer row, and two that follow the rows, are mostly vertices or positions.
/// No sentence bounds those, so they are taken for such while the samples keep them within a size.
pub fn may_be_vertex(context: Context, variable: &Variable) -> bool {
    let observed = context.observed;
    let most = |name: &String| {
        observed.texts(name).iter().filter_map(|text| text.parse::<i128>().ok()).max()
    };
    let names = context.variables().map(|other| &other.name);
    let mut earlier = names.take_while(|name| **name != variable.name);
    let (line, depth) = (observed.neighbours(&variable.name), observed.depth(&variable.name));
    let largest_size =
        earlier.clone().filter(|name| !line.contains(name)).take(2).filter_map(most).max();
    let is_placed = match line.len() {
        2 => earlier.any(|name| observed.depth(name) > depth),
        length => length > 2 && depth > 0 && line[..2].contains(&variable.name),
    };
    is_placed && line[..2].iter().all(|end| most(end) <= largest_size)
}
