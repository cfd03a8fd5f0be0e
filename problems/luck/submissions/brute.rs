//! Plays every spin, from every total paid so far, into every slot. O(N·K·T).

use std::fs;

const MODULUS: u64 = 42_043;

fn main() {
    let input = fs::read_to_string("INPUT.TXT").unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> usize { numbers.next().unwrap() };
    let (spins, pebbles, slots) = (next(), next(), next());
    let wheel: Vec<usize> = (0..slots).map(|_| next()).collect();

    // ways[paid]: the outcome sequences so far that cost exactly `paid`.
    let mut ways = vec![0; pebbles + 1];
    ways[0] = 1;
    for _ in 0..spins {
        let mut after = vec![0; pebbles + 1];
        for (paid, count) in ways.iter().enumerate() {
            for value in &wheel {
                if paid + value <= pebbles {
                    after[paid + value] = (after[paid + value] + count) % MODULUS;
                }
            }
        }
        ways = after;
    }
    let answer = ways.iter().sum::<u64>() % MODULUS;
    fs::write("OUTPUT.TXT", format!("{answer}\n")).unwrap();
}
