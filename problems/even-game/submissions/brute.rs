//! Minimax over every position (coins left, who moves, parity of Yungu's coins), straight from the
//! rules. O(K).

use std::io;

/// Whether Yungu wins from a given number of coins left, indexed by the parity of what he holds.
struct Outcome {
    on_his_turn: [bool; 2],
    on_hanseongs_turn: [bool; 2],
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> usize { numbers.next().unwrap() };
    let (held, coins) = (next(), next());

    let mut outcomes = Vec::with_capacity(coins + 1);
    outcomes.push(Outcome {
        on_his_turn: [true, false],
        on_hanseongs_turn: [true, false],
    });
    for left in 1..=coins {
        let mut outcome = Outcome {
            on_his_turn: [false; 2],
            on_hanseongs_turn: [true; 2],
        };
        for take in 1..=left.min(4) {
            let after = &outcomes[left - take];
            for parity in 0..2 {
                // Yungu needs one move that wins, and must survive all of Hanseong's.
                outcome.on_his_turn[parity] |= after.on_hanseongs_turn[(parity + take) % 2];
                outcome.on_hanseongs_turn[parity] &= after.on_his_turn[parity];
            }
        }
        outcomes.push(outcome);
    }
    let yungu_wins = outcomes[coins].on_his_turn[held];
    println!("{}", if yungu_wins { "YG" } else { "HS" });
}
