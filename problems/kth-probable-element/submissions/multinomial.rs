//! Sums a multinomial term for each way to split the draws into those below, equal to and above N
//! that puts N in place K. O(M²) terms, and no subtraction.

use std::io;

/// Pascal's triangle up to row `last`. C(100, 50) is about 10^29, so it needs more than 64 bits.
fn binomials(last: usize) -> Vec<Vec<u128>> {
    let mut choose = vec![vec![1; last + 1]; last + 1];
    for n in 2..=last {
        for k in 1..n {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
        }
    }
    choose
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> usize { numbers.next().unwrap() };
    let (draws, low, high, target, rank) = (next(), next(), next(), next(), next());

    let values = (high - low + 1) as f64;
    let chance = |choices: usize, times: usize| (choices as f64 / values).powi(times as i32);
    let choose = binomials(draws);
    let mut answer = 0.0;
    for below in 0..rank {
        for equal in rank - below..=draws - below {
            let above = draws - below - equal;
            let orders = choose[draws][below] as f64 * choose[draws - below][equal] as f64;
            answer += orders
                * chance(target - low, below)
                * chance(1, equal)
                * chance(high - target, above);
        }
    }
    println!("{answer:.12}");
}
