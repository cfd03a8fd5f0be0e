//! Tells whether two written sums differ by a constant, as `N - 1` and `N` do.

use std::collections::BTreeMap;

use crate::maths::operators::Operator;
use crate::syntax::{Node, Syntax, stem};

/// The factor of each term, by its text. The constant has the empty text.
type Terms = BTreeMap<String, i128>;

/// `left - right`, if that is a constant.
pub fn difference(left: &Syntax, right: &Syntax) -> Option<i128> {
    let mut terms = Terms::new();
    add(&mut terms, left, 1)?;
    add(&mut terms, right, -1)?;
    let constant = terms.remove("").unwrap_or(0);
    let is_small = constant.unsigned_abs() < 1 << 64;
    (is_small && terms.values().all(|factor| *factor == 0)).then_some(constant)
}

/// `value + amount`.
pub fn moved(value: &Syntax, amount: i128) -> Syntax {
    let operator = if amount < 0 { Operator::Subtract } else { Operator::Add };
    Syntax::binary(operator, value.clone(), Syntax::integer(amount.abs()))
}

fn add(terms: &mut Terms, syntax: &Syntax, factor: i128) -> Option<()> {
    let (text, amount) = match &syntax.node {
        Node::Number(digits, 0) => (String::new(), digits.checked_mul(factor)?),
        Node::Name(name) => (stem(name).to_owned(), factor),
        Node::Index(name, index) if index.as_name() == Some("i") => {
            return add(terms, name, factor);
        }
        Node::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
            add(terms, left, factor)?;
            return add(terms, right, operator.apply(0, factor)?);
        }
        _ => (syntax.to_string(), factor),
    };
    let known = terms.entry(text).or_default();
    *known = known.checked_add(amount)?;
    Some(())
}
