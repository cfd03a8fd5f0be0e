//! Properties of a list of pairs that may be points.

use super::proposal::{Column, Columns, Family, NEVER};
use super::topics::Topic::*;

pub fn families(columns: &Columns, first: &Column, second: &Column) -> Vec<Family> {
    let (x, y, evidence) = (&first.name, &second.name, first.texts.len());
    let mut families = Vec::new();
    let others = columns.single_pairs_for(first);
    let others: Vec<_> = others.map(|[a, b]| format!("({x} != {a} or {y} != {b})")).collect();
    if !others.is_empty() {
        families.push(Family::new(Repeats, evidence, NEVER).with(
            others.join(" and "),
            format!("never have a point ({x}, {y}) where a single point is"),
        ));
    }
    if let [Some(count)] = &first.counts[..]
        && first.line.len() == 2
    {
        let sides = [("i", "i + 1".to_owned()), ("1", count.to_string())];
        let sides = sides
            .map(|(from, to)| format!("({x}[{from}] == {x}[{to}] or {y}[{from}] == {y}[{to}])"));
        families.push(Family::new(Graph, evidence, 4).common().with(
            sides.join(" and "),
            format!(
                "always have sides that run along the axes from one point ({x}, {y}) to the next"
            ),
        ));
    }
    families
}
