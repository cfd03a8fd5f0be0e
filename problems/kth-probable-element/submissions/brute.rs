//! Lets each draw fall below, on or above N, and looks at the K-th smallest of every such
//! sequence. O(3^M · M log M).

use std::cmp::Ordering;
use std::io;

/// The probability that the draw in place `rank` equals N, given the draws in `drawn`.
fn search(sides: &[(Ordering, f64)], drawn: &mut Vec<Ordering>, draws: usize, rank: usize) -> f64 {
    if drawn.len() == draws {
        let mut sorted = drawn.clone();
        sorted.sort();
        return if sorted[rank - 1].is_eq() { 1.0 } else { 0.0 };
    }
    let mut total = 0.0;
    for &(side, chance) in sides {
        drawn.push(side);
        total += chance * search(sides, drawn, draws, rank);
        drawn.pop();
    }
    total
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> usize { numbers.next().unwrap() };
    let (draws, low, high, target, rank) = (next(), next(), next(), next(), next());

    let mut sides = Vec::new();
    for side in [Ordering::Less, Ordering::Equal, Ordering::Greater] {
        let count = (low..=high).filter(|x| x.cmp(&target) == side).count();
        if count > 0 {
            sides.push((side, count as f64 / (high - low + 1) as f64));
        }
    }
    println!("{:.12}", search(&sides, &mut Vec::new(), draws, rank));
}
