//! Luck (복불복), Korea Olympiad in Informatics 2009, regional round.
//!
//! Idea: let P(x) count the slots per value. The answer is the sum of the coefficients of P^N up
//! to x^K. With the lowest power of x factored out of P, each coefficient of the N-th power
//! follows from the ones before it by a linear recurrence.
//!
//! Complexity: O(T + K² + K log 42043 + log N) time, O(T + K) memory.
//!
//! Verified: on the published example, against repeated squaring on large random inputs, and
//! against the brute force and the plain recursion on small ones.

use std::fs;

/// A prime above both K and T, so every division below is by an invertible number.
const MODULUS: u64 = 42_043;

fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = result * base % MODULUS;
        }
        base = base * base % MODULUS;
        exponent >>= 1;
    }
    result
}

/// The first `q.len()` coefficients of R = Q^exponent. Needs `q[0] != 0`.
///
/// Comparing coefficients in Q·R' = exponent·Q'·R gives
/// n·q[0]·r[n] = Σ ((exponent + 1)·i − n)·q[i]·r[n − i] over i = 1..=n.
fn series_power(q: &[u64], exponent: u64) -> Vec<u64> {
    let mut r = vec![power(q[0], exponent)];
    for n in 1..q.len() as u64 {
        // The terms stay below 2^40 and number at most 1000, so the sums fit unreduced.
        let (mut weighted, mut plain) = (0, 0);
        for (i, (a, b)) in (1..).zip(q[1..].iter().zip(r.iter().rev())) {
            weighted += i * a * b;
            plain += a * b;
        }
        let sum = (exponent + 1) * (weighted % MODULUS) + (MODULUS - n) * (plain % MODULUS);
        let inverse = power(n * q[0] % MODULUS, MODULUS - 2);
        r.push(sum % MODULUS * inverse % MODULUS);
    }
    r
}

/// `counts[v]` is the number of slots that show v, for v from 0 to K.
fn count_payable(counts: &[u64], spins: usize) -> u64 {
    let Some(lowest) = counts.iter().position(|&count| count > 0) else {
        return 0;
    };
    // Every spin costs at least `lowest`: pay that in advance.
    let Some(spare) = (counts.len() - 1).checked_sub(lowest * spins) else {
        return 0;
    };
    let ways = series_power(&counts[lowest..=lowest + spare], spins as u64);
    ways.iter().sum::<u64>() % MODULUS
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
    let answer = count_payable(&counts, spins);
    fs::write("OUTPUT.TXT", format!("{answer}\n")).unwrap();
}
