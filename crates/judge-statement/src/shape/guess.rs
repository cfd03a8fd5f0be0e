//! Puts a layout and its constraints together, with the samples as the referee.

use judge_input::Description;

use super::columns::Columns;
use super::layout::Lines;
use super::search::simplest;
use super::{format, habits};
use crate::context::Context;
use crate::observed::Observed;
use crate::outline::{Outline, Variable};
use crate::referee::Referee;
use crate::wording::Wording;

/// Larger samples show nothing that these do not, and only have to be accepted.
const MOST_TOKENS: usize = 5000;

/// The simplest description that accepts every sample and can generate inputs.
pub fn guess(samples: &[&str]) -> Option<Description> {
    let tokenized: Vec<Vec<Vec<&str>>> = samples
        .iter()
        .map(|text| text.trim_end().lines().map(|line| line.split_whitespace().collect()).collect())
        .collect();
    let lines: Vec<&Lines> = tokenized.iter().map(Vec::as_slice).collect();
    let is_small = |lines: &&&Lines| lines.iter().map(Vec::len).sum::<usize>() <= MOST_TOKENS;
    let small: Vec<&Lines> = lines.iter().filter(is_small).copied().collect();
    let layout = simplest(if small.is_empty() { &lines } else { &small })?;

    let columns = Columns::of(&layout, &lines)?;
    let names = columns.names();
    let variable = |name: &String| Variable { name: name.clone(), ..Variable::default() };
    let outline = Outline {
        blocks: format::blocks(&layout, &names),
        variables: names.iter().map(variable).collect(),
        is_guessed: true,
        ..Outline::default()
    };
    let observed = Observed::of(&outline, samples)?;
    let context = Context { wording: &Wording::default(), outline: &outline, observed: &observed };
    let claims = habits::claims(&columns, &names);
    Referee { context, samples }.rule(&claims).map(|ruling| ruling.description)
}
