//! Polygons, and points in general position.

use std::cmp::Ordering;

use super::entries::{Entry, Flaw};
use crate::maths::geometry::{self, FARTHEST, Point};
use crate::schema::Figure;

/// The entries are distinct points, in the order of the input.
pub fn flaw(figure: Figure, entries: &[Entry], place: &dyn Fn(usize) -> String) -> Option<Flaw> {
    let blame = |at: usize, remark: String| (Some(entries[at].0), remark);
    let place = |at: usize| place(entries[at].0);
    let points: Vec<Point> = entries.iter().map(|(_, point)| *point).collect();
    if let Some(at) = points
        .iter()
        .position(|point| point.iter().any(|side| side.unsigned_abs() > FARTHEST.unsigned_abs()))
    {
        return Some(blame(at, "a coordinate is beyond the limit of 2^61".to_owned()));
    }
    if figure == Figure::Noncollinear {
        let [a, b, c] = geometry::on_one_line(&points)?;
        return Some(blame(
            c,
            format!("it is on one line with the points at {} and {}", place(a), place(b)),
        ));
    }
    if points.len() < 3 {
        return Some((None, format!("a polygon has at least 3 vertices, not {}", points.len())));
    }
    if figure == Figure::Convex
        && let Some(at) = geometry::bad_corner(&points)
    {
        return Some(blame(
            at,
            "the polygon goes straight on here, or turns the other way".to_owned(),
        ));
    }
    if let Some([a, b]) = geometry::meeting_sides(&points) {
        return Some(blame(b, format!("the side from here meets the side from {}", place(a))));
    }
    match (figure, geometry::direction(&points)) {
        (Figure::Clockwise, Ordering::Greater) => {
            Some((None, "the polygon runs counterclockwise".to_owned()))
        }
        (Figure::Counterclockwise, Ordering::Less) => {
            Some((None, "the polygon runs clockwise".to_owned()))
        }
        _ => None,
    }
}
