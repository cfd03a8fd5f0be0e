//! The recursion as a table over spins and pebbles, each entry a sum over values. O(N·K²).

use std::fs;

const MODULUS: u64 = 42_043;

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

    // payable[left]: the sequences of the spins counted so far that `left` pebbles pay for.
    let mut payable = vec![1; pebbles + 1];
    for _ in 0..spins {
        payable = (0..=pebbles)
            .map(|left| {
                let ways: u64 = (0..=left)
                    .map(|value| counts[value] * payable[left - value])
                    .sum();
                ways % MODULUS
            })
            .collect();
    }
    let answer = payable[pebbles];
    fs::write("OUTPUT.TXT", format!("{answer}\n")).unwrap();
}
