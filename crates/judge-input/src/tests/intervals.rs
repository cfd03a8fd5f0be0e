//! Interval arithmetic may give too much, but must never leave out a value that exact arithmetic gives.

use crate::Random;
use crate::maths::operators::{Comparison, Operator};
use crate::solve::Interval;

#[rustfmt::skip]
const OPERATORS: [Operator; 9] = [
    Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide, Operator::Remainder,
    Operator::Power, Operator::Min, Operator::Max, Operator::Gcd,
];
#[rustfmt::skip]
const COMPARISONS: [Comparison; 6] = [
    Comparison::Less, Comparison::AtMost, Comparison::Equal, Comparison::Unequal,
    Comparison::AtLeast, Comparison::Greater,
];

/// An interval and its members: all of them, unless it has no bound on one side.
fn interval(random: &mut Random) -> (Interval, Vec<i128>) {
    let centre = random.pick(&[0, 0, 0, 0, 0, 100, 1 << 63, -(1 << 63), 1 << 125, -(1 << 125)]);
    let low = centre + random.between(-6, 6);
    let high = low + random.pick(&[0, 0, 1, 2, 5, 9]);
    let interval = match random.below(8) {
        0 => Interval::from(low),
        1 => Interval::up_to(high),
        _ => Interval::new(low, high),
    };
    (interval, (low..=high).collect())
}

#[test]
fn operators_keep_every_result_and_every_operand_that_gives_it() {
    let mut random = Random::new(0);
    for _ in 0..20_000 {
        let operator = random.pick(&OPERATORS);
        let (left, lefts) = interval(&mut random);
        let (right, rights) = interval(&mut random);
        let results = left.apply(operator, right);
        for (&a, &b) in lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))) {
            let Some(result) = operator.apply(a, b).filter(|&value| value != i128::MIN) else {
                continue;
            };
            let case = (left, operator, right, a, b);
            assert!(results.contains(result), "{case:?} is not in {results:?}");
            let wanted = Interval::new(
                result.saturating_sub(random.between(0, 2)),
                result.saturating_add(random.between(0, 2)),
            );
            let (for_left, for_right) = wanted.operands(operator, left, right);
            assert!(
                for_left.contains(a) && for_right.contains(b),
                "{case:?} is lost from {wanted:?}"
            );
        }
    }
}

#[test]
fn sums_products_comparisons_and_absolute_values_are_exact() {
    let hull =
        |values: &mut dyn Iterator<Item = i128>| values.map(Interval::point).reduce(Interval::hull);
    let unless_empty = |interval: Interval| Some(interval).filter(|interval| !interval.is_empty());
    let ends = (-4..=4).flat_map(|low| (low..=4).map(move |high| low..=high));
    for (lefts, rights) in ends.clone().flat_map(|a| ends.clone().map(move |b| (a.clone(), b))) {
        let [left, right] = [&lefts, &rights].map(|ends| Interval::new(*ends.start(), *ends.end()));
        for operator in
            [Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Min, Operator::Max]
        {
            let mut results = lefts
                .clone()
                .flat_map(|a| rights.clone().filter_map(move |b| operator.apply(a, b)));
            assert_eq!(
                Some(left.apply(operator, right)),
                hull(&mut results),
                "{left:?} {operator:?} {right:?}"
            );
        }
        for comparison in COMPARISONS {
            let mut kept =
                lefts.clone().filter(|&a| rights.clone().any(|b| comparison.holds(a, b)));
            assert_eq!(
                unless_empty(left.compared(comparison, right)),
                hull(&mut kept),
                "{left:?} {comparison:?} {right:?}"
            );
        }
        assert_eq!(Some(left.abs()), hull(&mut lefts.clone().map(i128::abs)));
        let mut kept = lefts.clone().filter(|a| rights.contains(&a.abs()));
        assert_eq!(unless_empty(left.with_abs(right)), hull(&mut kept));
    }
}
