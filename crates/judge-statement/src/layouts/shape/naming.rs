//! A name for each column of the values that a layout reads from the samples.

use super::layout::{Cases, Layout, Line, Lines, Step};
use crate::claims::observed::Kind;
use crate::wording::Name;

/// As statements tend to name them. None if the layout does not read every sample.
pub fn names(layout: &Layout, samples: &[&Lines]) -> Option<Vec<Name>> {
    let read: Vec<_> = samples.iter().map(|sample| layout.read(sample)).collect::<Option<_>>()?;
    let mut names = Vec::new();
    for name in 0..layout.names {
        let kinds =
            || read.iter().flat_map(|(values, _)| &values[name]).map(|token| Kind::of(token));
        let pool = match name {
            0 if layout.cases == Cases::Counted => "T",
            _ if kinds().any(|kind| kind == Kind::Text) => "SRUV",
            _ if is_single(layout, name) && kinds().all(|kind| kind == Kind::Integer) => "NMKQXYZW",
            _ if is_array(layout, name) => "ABCDEFG",
            _ => "abcdefghpqrstuvwxyz",
        };
        let free = pool.chars().map(String::from).find(|text| !names.contains(text));
        names.push(free.unwrap_or_else(|| format!("v{name}")));
    }
    Some(names.iter().map(|name| Name::new(name, "")).collect())
}

fn is_single(layout: &Layout, name: usize) -> bool {
    let mut steps = layout.steps.iter();
    steps.any(|step| matches!(step, Step::Once(Line::Values(names)) if names.contains(&name)))
}

fn is_array(layout: &Layout, name: usize) -> bool {
    layout.steps.iter().any(|(Step::Once(line) | Step::Repeat(_, line))| {
        matches!(line, Line::Array(..) | Line::Counted(_) | Line::Marked(..))
            && line.end() == name + 1
    })
}
