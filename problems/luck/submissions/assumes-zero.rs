//! Wrong: uses the power recurrence without factoring out the lowest power of x. On a wheel with
//! no 0 the recurrence starts from 0 and divides by 0, so the answer comes out as 0.

use std::fs;

const MODULUS: i64 = 42_043;

fn power(base: i64, exponent: i64) -> i64 {
    if exponent == 0 {
        return 1;
    }
    let half = power(base * base % MODULUS, exponent / 2);
    if exponent & 1 == 1 {
        half * base % MODULUS
    } else {
        half
    }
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

    let mut ways = vec![power(counts[0], spins as i64)];
    for n in 1..=pebbles {
        let mut sum = 0;
        for i in 1..=n {
            let weight = ((spins + 1) * i) as i64 - n as i64;
            sum = (sum + weight * counts[i] * ways[n - i]).rem_euclid(MODULUS);
        }
        ways.push(sum * power(n as i64 * counts[0] % MODULUS, MODULUS - 2) % MODULUS);
    }
    let answer = ways.iter().sum::<i64>() % MODULUS;
    fs::write("OUTPUT.TXT", format!("{answer}\n")).unwrap();
}
