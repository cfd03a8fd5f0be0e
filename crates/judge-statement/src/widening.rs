//! A guessed limit gives way to one that the user states, even if that is higher.

use judge_input::Description;
use judge_input::syntax::{Chain, Constraint, Node, Syntax};

use crate::words::limits;

/// The description with the `stated` constraints in place of the `guessed` upper bounds of the same
/// values, and those guesses. None if there are none, or if the constraints cannot be read.
pub fn widened(
    description: &Description,
    guessed: &[String],
    stated: &[String],
) -> Option<(Description, Vec<String>)> {
    let mut draft = description.draft();
    let stated =
        description.narrowed(stated).ok()?.draft().constraints.split_off(draft.constraints.len());
    let is_restated = |term: &Syntax| stated.iter().any(|other| limits(&other.syntax, term));
    let mut dropped = Vec::new();
    for Constraint { syntax, text, .. } in std::mem::take(&mut draft.constraints) {
        let limited = match &syntax.node {
            Node::Chain(chain) if guessed.contains(&text) && is_limit(chain, is_restated) => chain,
            _ => {
                draft.constraints.push(Constraint { syntax, text, warnings: Vec::new() });
                continue;
            }
        };
        if let [low, term, _] = &limited.operands[..] {
            draft = draft.require(low[0].clone().compare(limited.comparisons[0], term[0].clone()));
        }
        dropped.push(text);
    }
    draft.constraints.extend(stated);
    Some((Description::build(draft).ok()?, dropped)).filter(|(_, dropped)| !dropped.is_empty())
}

/// Whether it is `term <= high` or `low <= term <= high`, for one term that `is_wanted`.
fn is_limit(chain: &Chain, is_wanted: impl Fn(&Syntax) -> bool) -> bool {
    let is_plain = chain.operands.iter().all(|operands| operands.len() == 1)
        && chain.comparisons.iter().all(|comparison| comparison.rises() == Some(true));
    matches!(&chain.operands[..], [term, _] | [_, term, _] if is_plain && is_wanted(&term[0]))
}
