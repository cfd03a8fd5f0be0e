//! Sequence Sums, TopCoder Open 2009, round 1, 250 points.
//!
//! Idea: the run of n numbers that starts at a sums to n·a + n(n − 1)/2. Try each length in
//! ascending order, and take the first for which a comes out a non-negative integer.
//!
//! Complexity: at most 99 lengths, each in O(1).
//!
//! Verified: on the official examples, against a binary search on large random inputs, and
//! against the brute force on small ones.

use std::io;
use std::ops::Range;

const MAX_LENGTH: u64 = 100;

fn run_of_length(sum: u64, length: u64) -> Option<Range<u64>> {
    let excess = sum.checked_sub(length * (length - 1) / 2)?;
    let first = excess / length;
    (first * length == excess).then_some(first..first + length)
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> u64 { numbers.next().unwrap() };
    let (sum, min_length) = (next(), next());

    let run = (min_length..=MAX_LENGTH).find_map(|length| run_of_length(sum, length));
    match run {
        Some(run) => {
            let terms: Vec<String> = run.map(|term| term.to_string()).collect();
            println!("{}\n{}", terms.len(), terms.join(" "));
        }
        None => println!("0"),
    }
}
