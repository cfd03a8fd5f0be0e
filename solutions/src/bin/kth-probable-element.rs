//! K-th Probable Element, TopCoder Open 2009, round 1, 500 points.
//!
//! Idea: the K-th smallest draw is at most b exactly when at least K draws are at most b. The
//! answer is that probability for b = N minus the one for b = N − 1, each from a table over
//! (draws, draws within the bound).
//!
//! Complexity: O(M²) time, O(M) memory.
//!
//! Verified: on the official examples, against a sum of multinomial terms on large random inputs,
//! and against the brute force on small ones.

use std::io;

/// The probability that at least `needed` of `draws` independent draws hit, each with `chance`.
fn at_least(needed: usize, draws: usize, chance: f64) -> f64 {
    // exactly[hits]: the probability of that many hits among the draws so far.
    let mut exactly = vec![0.0; draws + 1];
    exactly[0] = 1.0;
    for drawn in 1..=draws {
        for hits in (1..=drawn).rev() {
            exactly[hits] = exactly[hits] * (1.0 - chance) + exactly[hits - 1] * chance;
        }
        exactly[0] *= 1.0 - chance;
    }
    exactly[needed..].iter().sum()
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> usize { numbers.next().unwrap() };
    let (draws, low, high, target, rank) = (next(), next(), next(), next(), next());

    let values = (high - low + 1) as f64;
    let at_most_target = at_least(rank, draws, (target - low + 1) as f64 / values);
    let below_target = at_least(rank, draws, (target - low) as f64 / values);
    // Rounding can leave the difference a hair below zero.
    println!("{:.12}", (at_most_target - below_target).max(0.0));
}
