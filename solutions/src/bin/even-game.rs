//! Even Game (짝수 게임), Zero One Algorithm Contest 2021, problem D (Baekjoon 23974).
//!
//! Idea: the table of winning positions repeats every 6 coins. A row depends only on the four
//! before it and on the parity of K, and rows 7 to 10 equal rows 1 to 4. Hanseong wins exactly
//! when K mod 6 is 1 (N = 0), or 0 or 5 (N = 1).
//!
//! Complexity: O(1) time and memory.
//!
//! Verified: against the table and a minimax over all positions, for both N, on every K up to 200
//! and on large random K.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> u32 { numbers.next().unwrap() };
    let (held, coins) = (next(), next());

    let hanseong_wins = matches!((held, coins % 6), (0, 1) | (1, 0 | 5));
    println!("{}", if hanseong_wins { "HS" } else { "YG" });
}
