//! Limits that no claim gives to a value, and that a guess should still respect: a number that the
//! statement shows, and the size of a program's array.

use judge_input::syntax::{Chain, Node, Syntax};
use judge_input::{Extent, Measure};

use crate::context::Context;
use crate::formulas;
use crate::outline::Variable;
use crate::wording::Term::*;
use crate::wording::{Expr, Piece, Relation};

/// A smaller number is taken for a limit only beside words such as "at most".
const LEAST_BARE_LIMIT: i128 = 20;

fn variable<'a>(context: Context<'a>, extent: &Extent) -> Option<&'a Variable> {
    context.outline.variables.iter().find(|variable| variable.name == extent.name)
}

/// The ends of each rising comparison that has the value in its middle. The comparison as a whole
/// gave no constraint, since the words around it or one of its other values did not fit.
pub fn written_bounds(context: Context, extent: &Extent) -> Vec<Syntax> {
    let mut found = Vec::new();
    let sentences = context.wording.sentences.iter().enumerate();
    for (number, sentence) in sentences.filter(|(_, sentence)| !sentence.has(Aside)) {
        let is_it = |operand: &Expr| {
            let meant = operand.as_name().map(|name| formulas::variables(context, name, number));
            let is_named = meant
                .is_some_and(|meant| meant.iter().any(|variable| variable.name == extent.name));
            is_named && !extent.is_length()
                || formulas::value(context, operand, number).as_ref() == Some(&extent.term)
        };
        let relations = sentence.pieces.iter().filter_map(Piece::relation);
        for relation in relations
            .filter(|relation| relation.comparisons.iter().all(|step| step.rises() == Some(true)))
        {
            let Some(at) = relation.operands.iter().position(|operands| operands.iter().any(is_it))
            else {
                continue;
            };
            let end =
                |place: usize| formulas::value(context, relation.operands[place].first()?, number);
            let low = (0..at).find_map(|place| Some((end(place)?, relation.comparisons[place])));
            let high = (at + 1..relation.operands.len())
                .rev()
                .find_map(|place| Some((relation.comparisons[place - 1], end(place)?)));
            let start = match low {
                Some((low, step)) => Chain::starting_with(low).continued(step, extent.term.clone()),
                None => Chain::starting_with(extent.term.clone()),
            };
            let bound = high.map(|(step, high)| start.continued(step, high).into_syntax());
            found.extend(bound.map(|bound| (!sentence.is_about_input(), bound)));
        }
    }
    found.sort_by_key(|(is_in_story, _)| *is_in_story);
    found.into_iter().map(|(_, bound)| bound).collect()
}

/// The first number of at least `least` that the statement shows from where it brings the value in,
/// and shows more often than the `used` constraints have it.
pub fn shown_limit(
    context: Context,
    extent: &Extent,
    least: i128,
    used: &[&Syntax],
) -> Option<Syntax> {
    // The limit of a sum is that of each of its terms too.
    let is_sum =
        |part: &&Syntax| matches!(&part.node, Node::Call(function, _) if function == "sum");
    let used: Vec<_> = used
        .iter()
        .filter(|constraint| !constraint.with_inner().iter().any(is_sum))
        .flat_map(|constraint| constraint.with_inner())
        .filter_map(constant)
        .collect();
    let shown = numbers_about_input(context);
    let is_spare = |limit: i128| {
        let times = |numbers: &[i128]| numbers.iter().filter(|number| **number == limit).count();
        times(&used) < times(&shown).max(1)
    };
    let introduced = variable(context, extent)?.introduced.as_ref().map(|span| span.sentence);
    let start = introduced.unwrap_or(0);
    let is_of_cases = formulas::counts_cases(context.outline, &extent.name);
    let sentences = context.wording.sentences.iter().enumerate();
    let story = sentences.clone().filter(|(_, sentence)| {
        sentence.role == crate::Role::Legend
            && !is_of_cases
            && extent.measure != Measure::Count
            && !sentence.has_any(&[If, Task, May])
    });
    let about_input = sentences.filter(|(number, sentence)| {
        sentence.is_about_input()
            && (!is_of_cases
                || sentence.has(Cases)
                    && sentence.pieces.iter().all(|piece| piece.relation().is_none()))
            && !sentence.has(Aside)
            && (*number >= start || sentence.role == crate::Role::Constraints)
    });
    about_input.chain(story).find_map(|(number, sentence)| {
        let is_bound =
            |piece: &Piece| matches!(piece, Piece::Term(Before(_) | After(_) | To | Between));
        let is_known = |relation: &Relation| {
            let mut inner = relation.operands[..relation.operands.len() - 1]
                .iter()
                .flatten()
                .flat_map(Expr::names);
            inner.all(|name| !formulas::variables(context, name, number).is_empty())
        };
        let limits_at = |(at, piece): (usize, &Piece)| -> Vec<Expr> {
            let mut near = sentence.pieces[at.saturating_sub(2)..].iter().take(5);
            match piece {
                Piece::Relation(relation) if relation.is_order() && !is_known(relation) => {
                    relation.operands.concat()
                }
                Piece::Value(value)
                    if value.constant() >= Some(LEAST_BARE_LIMIT) && sentence.is_about_input()
                        || near.any(is_bound) =>
                {
                    vec![value.clone()]
                }
                _ => Vec::new(),
            }
        };
        let mut limits = sentence.pieces.iter().enumerate().flat_map(limits_at);
        let limit = limits.find(|limit| {
            limit.constant().is_some_and(|limit| limit >= least.max(3) && is_spare(limit))
        })?;
        // `2^31` is a limit that values stay below.
        let is_strict =
            limit.constant().is_some_and(|limit| limit >= 1 << 31 && limit.count_ones() == 1);
        Some(formulas::moved(&formulas::value(context, &limit, number)?, -i128::from(is_strict)))
    })
}

/// Each as often as the sentences about the input have it.
fn numbers_about_input(context: Context) -> Vec<i128> {
    let sentences = context.wording.sentences.iter();
    let sentences = sentences.filter(|sentence| sentence.is_about_input() && !sentence.has(Aside));
    let values = sentences.flat_map(|sentence| &sentence.pieces).flat_map(|piece| match piece {
        Piece::Relation(relation) => relation.operands.iter().flatten().collect(),
        _ => Vec::from_iter(piece.value()),
    });
    values.filter_map(Expr::constant).collect()
}

fn constant(syntax: &Syntax) -> Option<i128> {
    match &syntax.node {
        Node::Number(value, 0) => Some(*value),
        Node::Binary(operator, left, right) => operator.apply(constant(left)?, constant(right)?),
        _ => None,
    }
}

/// People give an array a little more room than a round limit needs, such as 200005.
pub fn array_limit(context: Context, extent: &Extent, least: i128) -> Option<Syntax> {
    let room = variable(context, extent)?
        .capacity
        .filter(|room| *room >= 2 && extent.measure != Measure::Count)?;
    let unit = 10_i128.pow(room.ilog10());
    let unit = if unit >= 10 && room < 3 * unit { unit / 2 } else { unit };
    Some(room / unit * unit).filter(|limit| *limit >= least).map(Syntax::integer)
}
