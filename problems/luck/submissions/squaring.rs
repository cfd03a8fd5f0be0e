//! Raises the wheel's polynomial to the N-th power by repeated squaring. O(K² log N).

use std::fs;

const MODULUS: u64 = 42_043;

/// The product of two polynomials of one length, cut to that length.
fn multiply(a: &[u64], b: &[u64]) -> Vec<u64> {
    (0..a.len())
        .map(|degree| {
            let pairs = a.iter().zip(b[..=degree].iter().rev());
            pairs.map(|(x, y)| x * y).sum::<u64>() % MODULUS
        })
        .collect()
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

    let mut ways = counts.clone();
    for bit in (0..spins.ilog2()).rev() {
        ways = multiply(&ways, &ways);
        if (spins >> bit) & 1 == 1 {
            ways = multiply(&ways, &counts);
        }
    }
    let answer = ways.iter().sum::<u64>() % MODULUS;
    fs::write("OUTPUT.TXT", format!("{answer}\n")).unwrap();
}
