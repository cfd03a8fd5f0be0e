//! Properties of pairs that may be points.

use itertools::Itertools;

use super::proposal::{Column, Columns, Family, NEVER, with_earlier};
use super::topics::Topic::*;

pub fn families(columns: &Columns, first: &Column, second: &Column) -> Vec<Family> {
    let (x, y, evidence) = (&first.name, &second.name, first.texts.len());
    let first_three = [1, 2, 3].map(|at| [x, y].map(|name| format!("{name}[{at}]")));
    let mut families = vec![
        Family::new(Figures, evidence, NEVER)
            .with(
                format!("noncollinear({x}, {y})"),
                format!("never have three points ({x}, {y}) on one line"),
            )
            .with(
                is_triangle(&first_three),
                format!("never start with three points ({x}, {y}) on one line"),
            ),
    ];
    families.push(Family::new(Zero, evidence, NEVER).with(
        format!("{x} != 0 or {y} != 0"),
        format!("never have a point ({x}, {y}) at the origin"),
    ));
    families.push(Family::new(NamedCells, evidence, NEVER).naming([&"left".to_owned()]).with(
        format!("count({x} == 1 and {y} == 1) >= 1"),
        format!("always have (1, 1) among the points ({x}, {y})"),
    ));
    let others = columns.single_pairs_for(first);
    let others: Vec<_> = others.map(|[a, b]| format!("({x} != {a} or {y} != {b})")).collect();
    if !others.is_empty() {
        families.push(Family::new(Repeats, evidence, NEVER).with(
            others.join(" and "),
            format!("never have a point ({x}, {y}) where a single point is"),
        ));
    }
    // The edges of a tree often share an end with the next.
    if let [Some(count)] = &first.counts[..]
        && first.line.len() == 2
        && !columns.singles_for(first).any(|size| {
            size.is_size
                && size.extent.high == second.extent.high
                && count.as_name() != Some(&size.name)
        })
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

/// For the two to four points of a segment, a triangle or a rectangle, each with names of its own.
pub fn of_single_points(columns: &Columns) -> Vec<Family> {
    let singles: Vec<_> =
        columns.numbers().filter(|column| column.counts.is_empty() && !column.is_size).collect();
    let mut families = Vec::new();
    for alike in singles.chunk_by(|a, b| a.is_like(b) && a.place.lists == b.place.lists) {
        if !matches!(alike.len(), 4 | 6 | 8) {
            continue;
        }
        let points: Vec<_> =
            alike.chunks(2).map(|pair| [pair[0].name.clone(), pair[1].name.clone()]).collect();
        let all_differ = with_earlier(&points)
            .map(|([a, b], [x, y])| format!("({a} != {x} or {b} != {y})"))
            .join(" and ");
        families.extend([Repeats, Figures].map(|topic| {
            Family::new(topic, 0, NEVER)
                .with(all_differ.clone(), "never have two equal points".into())
        }));
        let triangles = points
            .iter()
            .cloned()
            .array_combinations()
            .map(|corners| is_triangle(&corners))
            .join(" and ");
        if !triangles.is_empty() {
            let observation = "never have three points on one line".into();
            families.push(Family::new(Figures, 1, NEVER).with(triangles, observation));
        }
    }
    families
}

fn is_triangle([[x, y], [a, b], [c, d]]: &[[String; 2]; 3]) -> String {
    format!("({a} - {x}) * ({d} - {y}) != ({b} - {y}) * ({c} - {x})")
}
