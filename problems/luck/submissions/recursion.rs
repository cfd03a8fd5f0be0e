//! Counts the slots per value and recurses on (spins left, pebbles left) with no memo.
//! Right, but exponential in N.

use std::fs;

const MODULUS: u32 = 42_043;

fn payable(counts: &[u32], spins: usize, pebbles: usize) -> u32 {
    if spins == 0 {
        return 1;
    }
    let mut total = 0;
    for (value, &count) in counts[..=pebbles].iter().enumerate() {
        if count > 0 {
            total = (total + count * payable(counts, spins - 1, pebbles - value)) % MODULUS;
        }
    }
    total
}

fn main() {
    let input = fs::read_to_string("INPUT.TXT").unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> usize { numbers.next().unwrap() };
    let (spins, pebbles, slots) = (next(), next(), next());
    let mut counts = vec![0; pebbles + 1];
    for _ in 0..slots {
        let value = next();
        if value <= pebbles {
            counts[value] += 1;
        }
    }
    let answer = payable(&counts, spins, pebbles);
    fs::write("OUTPUT.TXT", format!("{answer}\n")).unwrap();
}
