//! Exact plane geometry on whole numbers. A polygon is a slice of at least three distinct points,
//! and side `k` runs from point `k` to the next.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

pub type Point = [i128; 2];

/// Within this distance from zero, no product overflows.
pub const FARTHEST: i128 = 1 << 61;
/// No quick way is known to find three points on a line, so only this many are looked at.
const MOST_COMPARED: usize = 3000;

pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// `Greater` if `b` points to the left of `a`.
pub fn cross(a: Point, b: Point) -> Ordering {
    (a[0] * b[1]).cmp(&(a[1] * b[0]))
}

/// `Greater` if the way from `a` through `b` to `c` turns left.
pub fn turn(a: Point, b: Point, c: Point) -> Ordering {
    cross(minus(b, a), minus(c, a))
}

/// Orders directions counterclockwise.
pub fn by_angle(a: &Point, b: &Point) -> Ordering {
    (*a < [0, 0]).cmp(&(*b < [0, 0])).then_with(|| cross(*b, *a))
}

fn corner(polygon: &[Point], at: usize) -> [Point; 3] {
    [polygon.len() - 1, 0, 1].map(|step| polygon[(at + step) % polygon.len()])
}

fn turn_at(polygon: &[Point], at: usize) -> Ordering {
    let [before, here, after] = corner(polygon, at);
    turn(before, here, after)
}

/// `Greater` if a simple polygon runs counterclockwise.
pub fn direction(polygon: &[Point]) -> Ordering {
    turn_at(polygon, (0..polygon.len()).min_by_key(|&at| polygon[at]).unwrap_or(0))
}

/// A vertex at which the polygon does not turn the way that it runs.
pub fn bad_corner(polygon: &[Point]) -> Option<usize> {
    let direction = direction(polygon);
    (0..polygon.len()).find(|&at| direction.is_eq() || turn_at(polygon, at) != direction)
}

/// Three distinct points on one line, ascending.
pub fn on_one_line(points: &[Point]) -> Option<[usize; 3]> {
    let points = &points[..points.len().min(MOST_COMPARED)];
    for (last, &origin) in points.iter().enumerate() {
        let towards = |point: &Point| minus(*point, origin).max(minus(origin, *point));
        let mut lines: Vec<_> = points[..last].iter().map(towards).zip(0..).collect();
        lines.sort_by(|a, b| cross(a.0, b.0));
        if let Some(pair) = lines.windows(2).find(|pair| cross(pair[0].0, pair[1].0).is_eq()) {
            return Some([pair[0].1, pair[1].1, last]);
        }
    }
    None
}

/// A side, with its lesser end first. Sides that one vertical line meets are ordered from below.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Side {
    ends: [Point; 2],
    number: usize,
}

impl Ord for Side {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.ends[0] < other.ends[0] {
            return other.cmp(self).reverse();
        }
        let [start, end] = self.ends.map(|end| turn(other.ends[0], other.ends[1], end));
        start.then(end).then(self.number.cmp(&other.number))
    }
}

impl PartialOrd for Side {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Whether two segments, each with its lesser end first, share a point.
pub fn meet(a: [Point; 2], b: [Point; 2]) -> bool {
    let straddles = |line: [Point; 2], ends: [Point; 2]| {
        let [first, second] = ends.map(|end| turn(line[0], line[1], end));
        first.is_eq() || first != second
    };
    a[0] <= b[1] && b[0] <= a[1] && straddles(a, b) && straddles(b, a)
}

/// Two sides, ascending, that share more than the vertex between them. This is the sweep of Shamos
/// and Hoey: the first two sides to meet lie next to each other at some time before that.
pub fn meeting_sides(polygon: &[Point]) -> Option<[usize; 2]> {
    let count = polygon.len();
    let previous = |at: usize| (at + count - 1) % count;
    let ascending = |a: usize, b: usize| [a.min(b), a.max(b)];
    let folds_back = |at: &usize| {
        let [before, here, after] = corner(polygon, *at);
        turn(before, here, after).is_eq() && (before < here) == (after < here)
    };
    if let Some(at) = (0..count).find(folds_back) {
        return Some(ascending(previous(at), at));
    }
    let side = |number: usize| {
        let [_, from, to] = corner(polygon, number);
        Side { ends: [from.min(to), from.max(to)], number }
    };
    let mut order: Vec<_> = (0..count).collect();
    order.sort_unstable_by_key(|&at| polygon[at]);
    let mut swept = BTreeSet::new();
    for at in order {
        let mut sides = [side(previous(at)), side(at)];
        sides.sort_by_key(|side| side.ends[0]);
        for side in sides {
            let below = swept.range(..side).next_back().copied();
            let above = swept.range((Excluded(side), Unbounded)).next().copied();
            let neighbours = if side.ends[0] == polygon[at] {
                swept.insert(side);
                [below.zip(Some(side)), above.zip(Some(side))]
            } else {
                swept.remove(&side);
                [below.zip(above), None]
            };
            for (a, b) in neighbours.into_iter().flatten() {
                let are_adjacent = a.number == previous(b.number) || b.number == previous(a.number);
                if !are_adjacent && meet(a.ends, b.ends) {
                    return Some(ascending(a.number, b.number));
                }
            }
        }
    }
    None
}
