//! Constraints on every two positions of a list: `A_i ≠ A_j (i ≠ j)` is `distinct(A)`.

use super::declared::Declared;
use super::linear::moved;
use crate::error::Mistake;
use crate::maths::operators::Comparison;
use crate::syntax::{Node, Syntax};

/// Whether the claim names one list at two positions that have nothing to do with each other, or
/// two lists at such positions in one comparison.
pub fn compares_two_positions(claim: &Syntax, declared: &Declared) -> bool {
    if let Node::All(parts) = &claim.node {
        return parts.iter().any(|part| compares_two_positions(part, declared));
    }
    let is_listed = matches!(&claim.node, Node::Chain(chain) if chain.operands.iter().any(|list| list.len() > 1));
    let elements = declared.elements(claim);
    let is_table = elements.iter().any(|element| element.indices.len() > 1);
    let letters = declared.subscripts(claim).len();
    differing_lists(claim, declared).is_some()
        || (letters > 1 && !is_table && !is_listed && elements.len() > 1)
}

/// Whether this is `0 <= i`, `1 <= i`, `j <= N` or `j < N`, for any count `N`.
pub fn is_usual_limit(atom: &Syntax, declared: &Declared) -> bool {
    let Node::Chain(chain) = &atom.node else { return false };
    let is_start = chain.comparisons[0] == Comparison::AtMost
        && matches!(chain.operands[0][0].node, Node::Number(0 | 1, 0));
    is_start || declared.is_count(&chain.operands[1][0])
}

/// The claim about every two positions that satisfy `conditions`, which were written at `offset`.
pub fn for_every_two(
    claim: Syntax,
    conditions: &[Syntax],
    offset: usize,
    declared: &Declared,
) -> Result<Syntax, Mistake> {
    if let Node::All(_) = claim.node {
        return claim.with_parts(|part| for_every_two(part, conditions, offset, declared));
    }
    let is_subscripts =
        |side: &[Syntax]| side.iter().all(|part| declared.as_subscript(part).is_some());
    let only_tells_apart = |condition: &Syntax| {
        sides(condition).is_some_and(|(left, comparison, right)| {
            !comparison.holds(0, 0) && is_subscripts(left) && is_subscripts(right)
        })
    };
    let said = match conditions {
        _ if !conditions.iter().all(only_tells_apart) => None,
        [order] => {
            differing_lists(&claim, declared).or_else(|| neighbours(&claim, order, declared))
        }
        _ => differing_lists(&claim, declared),
    };
    let message = "a constraint cannot compare every two positions; write `distinct(A)` or `sorted(A)`, or compare neighbours as in `A[i] < A[i + 1]`";
    said.ok_or_else(|| Mistake::new(offset, message))
}

/// The constraint, in which each statement that two positions differ has become `distinct`.
pub fn with_distinct(constraint: Syntax, declared: &Declared) -> Syntax {
    match constraint.node {
        Node::All(parts) => {
            Syntax::all(parts.into_iter().map(|part| with_distinct(part, declared)).collect())
        }
        _ => differing_lists(&constraint, declared).unwrap_or(constraint),
    }
}

/// `A[i] < A[i + 1]` for `A_i < A_j` where `i < j`.
fn neighbours(claim: &Syntax, order: &Syntax, declared: &Declared) -> Option<Syntax> {
    let ([left], comparison, [right]) = sides(claim)? else { return None };
    let ([low], Comparison::Less, [high]) = sides(order)? else { return None };
    let left = declared.as_element(left)?;
    let right = declared.as_element(right)?;
    let comparison = match (left.indices.as_slice(), right.indices.as_slice()) {
        ([a], [b]) if (a, b) == (low, high) => comparison,
        ([a], [b]) if (a, b) == (high, low) => comparison.mirrored(),
        _ => return None,
    };
    let at = |index| Syntax::name(&left.list).at(claim.offset).index(index);
    let here = Syntax::name("i");
    (left.list == right.list).then(|| at(here.clone()).compare(comparison, at(moved(&here, 1))))
}

/// `distinct(x, y)` for `(x_i, y_i) ≠ (x_j, y_j)`, or for `x_i ≠ x_j or y_i ≠ y_j`.
fn differing_lists(constraint: &Syntax, declared: &Declared) -> Option<Syntax> {
    let options = match &constraint.node {
        Node::Any(options) => options.as_slice(),
        _ => std::slice::from_ref(constraint),
    };
    let mut lists = Vec::new();
    let mut positions = None;
    for option in options {
        let (lefts, Comparison::Unequal, rights) = sides(option)? else { return None };
        for (left, right) in lefts.iter().zip(rights) {
            let is_declared = |side: &Syntax| side.as_name().is_some_and(|name| declared.has(name));
            let first = declared.as_element(left)?;
            let second = declared.as_element(right)?;
            let both = [first.indices.clone(), second.indices.clone()];
            if first.list != second.list
                || *positions.get_or_insert(both.clone()) != both
                || (is_declared(left) && is_declared(right))
            {
                return None;
            }
            lists.push(spread(Syntax::name(&first.list).at(left.offset), &both, declared)?);
        }
    }
    Some(Syntax::call("distinct", lists).at(constraint.offset))
}

/// The values of `list` over which two positions range: those of one row, or of a whole table.
fn spread(list: Syntax, [first, second]: &[Vec<Syntax>; 2], declared: &Declared) -> Option<Syntax> {
    if !first.iter().chain(second).all(|index| declared.as_subscript(index).is_some()) {
        return None;
    }
    match (first.as_slice(), second.as_slice()) {
        ([a], [b]) if a != b => Some(list),
        ([row, a], [same, b]) if row == same && a != b && a != row && b != row => Some(list),
        ([a, b], [_, _]) if a != b && !second.contains(a) && !second.contains(b) => {
            Some(Syntax::call("all", vec![list]))
        }
        _ => None,
    }
}

/// The sides of `a < b` or of `(a, b) != (c, d)`.
fn sides(condition: &Syntax) -> Option<(&[Syntax], Comparison, &[Syntax])> {
    let Node::Chain(chain) = &condition.node else { return None };
    let [left, right] = chain.operands.as_slice() else { return None };
    let [left, right] = [left, right].map(|side| match side.as_slice() {
        [Syntax { node: Node::All(members), .. }] => Some(members.as_slice()),
        [_] => Some(side.as_slice()),
        _ => None,
    });
    let (left, right) = left.zip(right).filter(|(left, right)| left.len() == right.len())?;
    Some((left, chain.comparisons[0], right))
}
