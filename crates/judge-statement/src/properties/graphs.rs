//! Properties of numbers that may be the edges of a graph, or the parents of a tree.

use judge_input::syntax::Syntax;

use super::proposal::{Column, Columns, Family, NEVER};
use super::topics::Topic::*;

/// `size` is the number of vertices.
pub fn of_edges(columns: &Columns, first: &Column, second: &Column, size: &String) -> Vec<Family> {
    let (u, v, evidence) = (&first.name, &second.name, first.texts.len());
    let edges = format!("the edges ({u}, {v})");
    let limit = |name: Option<&str>| {
        let column = columns.numbers().find(|column| Some(column.name.as_str()) == name)?;
        column.extent.high.filter(|_| !column.has_guessed_limit)
    };
    let most_edges = limit(first.counts[0].as_ref().and_then(Syntax::as_name));
    let allows_more_edges =
        most_edges.zip(limit(Some(size))).is_some_and(|(edges, size)| edges > size);
    let tree = Family::new(Graph, evidence, 3);
    let is_one_fewer =
        first.counts[0].iter().any(|count| count.to_string() == format!("{size} - 1"));
    let mut families = vec![
        Family {
            is_common: !allows_more_edges,
            is_firm: is_one_fewer && tree.is_evident(),
            ..tree
        }
        .with(format!("tree({u}, {v}, {size})"), format!("always have a tree as {edges}")),
        Family::new(Graph, evidence, 4).with(
            format!("connected({u}, {v}, {size})"),
            format!("always have a connected graph as {edges}"),
        ),
        Family::new(Return, evidence, NEVER).with(
            format!("reachable({u}, {v}, {size})"),
            format!("always have a path from each vertex to each other along {edges}"),
        ),
    ];
    families.extend([(Parents, 6), (Solvable, NEVER)].map(|(topic, needed)| {
        Family::new(topic, evidence, needed)
            .with(format!("dag({u}, {v})"), format!("never have a directed cycle in {edges}"))
    }));
    families.extend([u, v].map(|child| {
        Family::new(Parents, evidence, NEVER)
            .with(
                format!("distinct({child}) and {child} != 1"),
                format!("have each vertex but 1 once as the child {child}"),
            )
            .with(format!("distinct({child})"), format!("never give a vertex {child} two parents"))
    }));
    let path = |family: Family, [start, goal]: [&String; 2]| {
        let ends = format!("({u}, {v}, {size}, {start}, {goal})");
        family
            .with(format!("reachable{ends}"), format!("always have a path from {start} to {goal}"))
            .with(format!("connected{ends}"), format!("always join {start} and {goal} by {edges}"))
    };
    for ends in columns.single_pairs_for(first) {
        families.push(path(Family::new(Graph, evidence, 3), ends));
        families.push(path(Family::new(Solvable, evidence, NEVER), ends));
    }
    let ends = [&"1".to_owned(), size];
    families.push(path(Family::new(Graph, evidence, NEVER).naming(ends), ends));
    families.push(path(Family::new(Arrival, evidence, NEVER), ends));
    families
}

pub fn of_parents(columns: &Columns, column: &Column) -> Vec<Family> {
    let (is_first, is_alone) = (column.starts_row(), column.fills_row());
    let (name, evidence) = (&column.name, column.texts.len());
    let mut families = Vec::new();
    for size in columns.singles_for(column).filter(|_| is_alone).map(|single| &single.name) {
        let of_parents = |child| {
            let family = Family::new(Parents, evidence, 5).common();
            family.with(
                format!("tree({child}, {name}, {size})"),
                format!("always have the parents of a tree in {name}"),
            )
        };
        families.extend(["i", "i + 1"].map(of_parents));
    }
    // The values may be positions, as those of parents are.
    if is_first && column.numbers().last().is_some_and(|most| *most <= evidence as i128 + 1) {
        families.extend([
            Family::new(Parents, evidence, 10).with_plain(format!("{name} < i")),
            Family::new(Parents, evidence, NEVER)
                .with(format!("dag(i, {name})"), format!("have no cycle from i to {name}[i]")),
            Family::new(Parents, evidence, if is_alone { 12 } else { NEVER })
                .with_plain(format!("{name} != i")),
        ]);
        families.extend(of_rooted_parents(column));
    }
    families
}

/// For a list in which 0 or -1 may mark the root.
fn of_rooted_parents(column: &Column) -> Vec<Family> {
    let name = &column.name;
    let ways = match column.numbers().first() {
        Some(0) => vec![(0, format!("dag(i, {name})"))],
        Some(-1) if column.numbers().contains(&0) => vec![(-1, format!("dag(i - 1, {name})"))],
        Some(-1) => vec![(-1, format!("dag(i, {name}) and {name} != 0"))],
        _ => Vec::new(),
    };
    let family = |(mark, rest)| {
        let is_unexplained = column.has_guessed_limit || column.fills_row() && mark < 0;
        let needed = if is_unexplained { 5 } else { NEVER };
        Family::new(Parents, column.texts.len(), needed).common().with(
            format!("count({name}, {mark}) == 1 and {rest}"),
            format!("always have the parents of a tree in {name}, with {mark} for its root"),
        )
    };
    ways.into_iter().map(family).collect()
}
