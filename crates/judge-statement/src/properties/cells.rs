//! Properties of the cells of a table, of numbers or of characters.

use super::proposal::{Column, Columns, Family, NEVER};
use super::topics::Topic::*;

/// The usual signs for up, down, left and right.
const ARROWS: [[char; 4]; 3] = [['U', 'D', 'L', 'R'], ['^', 'v', '<', '>'], ['N', 'S', 'W', 'E']];

/// `values` are some that its cells have, as literals.
pub fn families(
    columns: &Columns,
    column: &Column,
    evidence: usize,
    values: &[String],
) -> Vec<Family> {
    let name = &column.name;
    let width = if column.is_text {
        Some(format!("len({name})"))
    } else {
        column.counts[1].as_ref().map(ToString::to_string)
    };
    let Some((height, width)) = column.counts[0].as_ref().zip(width) else { return Vec::new() };
    let plain = || Family::new(Cells, evidence, 9).common();
    let mirrored = || Family::new(Diagonal, evidence, 9).common();
    let mut families =
        vec![mirrored().with(
            format!("{name}[i][j] == {name}[j][i]"),
            format!("always have a symmetric {name}"),
        )];
    if values.len() == 2 {
        families.push(mirrored().with(
            format!("{name}[i][j] != {name}[j][i] if i != j"),
            format!("never have equal cells opposite each other across the diagonal of {name}"),
        ));
    }
    let edges = [
        "i == 1".to_owned(),
        format!("i == {height}"),
        "j == 1".to_owned(),
        format!("j == {width}"),
    ];
    for arrows in ARROWS.map(|arrows| arrows.map(|arrow| format!("\"{arrow}\""))) {
        if arrows.iter().filter(|arrow| values.contains(arrow)).count() > 2 {
            let stays = |(arrow, edge)| format!("({name}[i][j] != {arrow} if {edge})");
            let all: Vec<_> = arrows.iter().zip(&edges).map(stays).collect();
            families.push(
                plain().with(all.join(" and "), format!("have no arrow that points out of {name}")),
            );
        }
    }
    let last = format!("i == {height} and j == {width}");
    for value in values {
        let corner = || Family::new(Corners, evidence, 30);
        families.extend([
            plain().with(
                format!("{name}[i][j] == {value} if {}", edges.join(" or ")),
                format!("always have {value} all round the edge of {name}"),
            ),
            Family::new(Diagonal, evidence, 16).with(
                format!("{name}[i][i] == {value}"),
                format!("always have {value} on the diagonal of {name}"),
            ),
            Family::new(Diagonal, evidence, 16).common().with(
                format!("{name}[i][j] != {value} if i != j"),
                format!("have {value} only on the diagonal of {name}"),
            ),
            corner().with(
                format!("{name}[1][1] == {value}"),
                format!("always have {value} in the first cell of {name}"),
            ),
            corner().with(
                format!("{name}[i][j] == {value} if {last}"),
                format!("always have {value} in the last cell of {name}"),
            ),
        ]);
        for (row, place) in [(1, 2), (2, 1)] {
            let cell = format!("({row}, {place})");
            families.push(Family::new(NamedCells, evidence, NEVER).naming([&cell]).with(
                format!("{name}[{row}][{place}] == {value}"),
                format!("always have {value} in the cell {cell} of {name}"),
            ));
        }
        for (words, edge) in [("first row", &edges[0]), ("last row", &edges[1])] {
            families.push(
                Family::new(NamedCells, evidence, NEVER).naming([&words.to_owned()]).with(
                    format!("{name}[i][j] == {value} if {edge}"),
                    format!("have only {value} in the {words} of {name}"),
                ),
            );
        }
        for [row, place] in columns.single_pairs_for(column).filter(|_| values.len() == 2) {
            families.push(Family::new(Cells, evidence, 12).with(
                format!("{name}[i][j] == {value} if i == {row} and j == {place}"),
                format!("always have {value} in the cell ({row}, {place}) of {name}"),
            ));
        }
    }
    families
}
