//! A table over (coins left, parity that the player to move needs). O(K).

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> usize { numbers.next().unwrap() };
    let (held, coins) = (next(), next());

    // wins[left][need]: the player to move can force his share of `left` coins to parity `need`.
    let mut wins = vec![[true, false]; coins + 1];
    for left in 1..=coins {
        for need in 0..2 {
            let opponent_needs = (left + need + 1) % 2;
            let reachable = &wins[left.saturating_sub(4)..left];
            wins[left][need] = reachable.iter().any(|row| !row[opponent_needs]);
        }
    }
    println!("{}", if wins[coins][held] { "YG" } else { "HS" });
}
