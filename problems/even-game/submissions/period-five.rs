//! Wrong: solves K = 1 to 5 and assumes the period 5 of the usual "take 1 to 4" game. Answering a
//! take of t with 5 − t controls who takes the last coin, but not the parity of anyone's share.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> u32 { numbers.next().unwrap() };
    let (held, coins) = (next(), next());

    let hanseong_wins = matches!((held, coins % 5), (0, 1) | (1, 0));
    println!("{}", if hanseong_wins { "HS" } else { "YG" });
}
