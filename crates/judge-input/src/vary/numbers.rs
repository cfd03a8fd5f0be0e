//! Numbers with a structure that uniform ones almost never have.

use crate::maths::operators::is_prime;
use crate::maths::random::Random;
use crate::solve::Interval;

/// Larger numbers are not made, so that no product here overflows.
pub const LARGEST: i128 = 1 << 62;
pub const SMALL_PRIMES: [i128; 15] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];
/// Where types end, and the usual moduli.
const LIMITS: [i128; 9] =
    [1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 24, 998_244_353, 1_000_000_007, 1 << 31, 1 << 32];
/// Composite numbers that pass common tests for primes.
const PSEUDOPRIMES: [i128; 9] = [
    341,
    561,
    1105,
    2047,
    1_373_653,
    25_326_001,
    3_215_031_751,
    4_759_123_141,
    3_825_123_056_546_413_051,
];

/// Mostly 0, else a step to either side.
pub fn offset(random: &mut Random) -> i128 {
    random.weighted(&[(5, 0), (2, -1), (2, 1)])
}

/// At or beside a bound, or zero.
pub fn corner(bounds: Interval, random: &mut Random) -> i128 {
    let Interval { low, high } = bounds;
    let options = [
        (8, low),
        (8, high),
        (2, low.saturating_add(1)),
        (2, high.saturating_sub(1)),
        (2, 0),
        (1, 1),
        (1, -1),
        (1, high / 2),
    ];
    bounds.nearest(random.weighted(&options))
}

/// Within these bounds, or else as near as can be.
pub fn special(bounds: Interval, random: &mut Random) -> i128 {
    let is_negative = bounds.low < 0 && (bounds.high <= 0 || random.one_in(3));
    let most =
        if is_negative { bounds.low.saturating_neg() } else { bounds.high }.clamp(1, LARGEST);
    let size = match random.below(3) {
        0 => most,
        1 => random.between(1, most),
        _ => random.logarithmic(1, most),
    };
    let value = structured(size, random);
    bounds.nearest(if is_negative { -value } else { value })
}

/// Of about this size, and seldom more.
fn structured(size: i128, random: &mut Random) -> i128 {
    let beside = offset(random);
    let root = size.isqrt();
    let among = |listed: &[i128], random: &mut Random| {
        let within = listed.partition_point(|value| *value <= size);
        if within == 0 { size } else { random.pick(&listed[..within]) }
    };
    match random.below(16) {
        0 => 2_i128.pow(size.ilog2()) + beside,
        1 => 10_i128.pow(size.ilog10()) + beside,
        2 => root * root + beside,
        3 => {
            let exponent = random.between(3, 6) as u32;
            nth_root(size, exponent).pow(exponent) + beside
        }
        4 => {
            let base = random.logarithmic(3, 40);
            base.pow(size.ilog(base)) + beside
        }
        5 => {
            let side = (size * 2).isqrt();
            side * (side - 1) / random.pick(&[2, 2, 2, 4]) + beside
        }
        6 => prime_below(size),
        7 => prime_below(root) * prime_below(root - random.pick(&[0, 0, root / 9, root / 2])),
        8 => {
            let small = prime_below(random.logarithmic(2, nth_root(size, 3).max(2)));
            let part = small.pow(random.between(1, 3) as u32);
            part * prime_below(size / part)
        }
        9 => smooth(size, random),
        10 => fibonacci_below(size) + beside,
        11 => among(&LIMITS, random) * random.pick(&[1, 1, 1, 2, 3]) + beside,
        12 if random.one_in(3) => among(&PSEUDOPRIMES, random),
        12 => {
            let round = 10_i128.pow(random.below(size.ilog10() as usize + 1) as u32);
            size / round * round + random.pick(&[0, 0, -1, 1, -round / 2])
        }
        _ => of_few_digits(size, random),
    }
}

fn nth_root(value: i128, exponent: u32) -> i128 {
    let mut root = 0_i128;
    for bit in (0..32).rev() {
        let next = root | 1 << bit;
        if next.checked_pow(exponent).is_some_and(|power| power <= value) {
            root = next;
        }
    }
    root
}

fn prime_below(most: i128) -> i128 {
    (2..=most).rev().find(|number| is_prime(*number) != Some(false)).unwrap_or(2)
}

fn fibonacci_below(most: i128) -> i128 {
    let pairs = std::iter::successors(Some([1, 1]), |[low, high]| Some([*high, low + high]));
    pairs.map(|[_, high]| high).take_while(|number| *number <= most).last().unwrap_or(1)
}

/// A product of small primes, or a factorial.
fn smooth(most: i128, random: &mut Random) -> i128 {
    let style = random.below(4);
    let kinds = random.between(2, 6) as usize;
    let mut product = 1;
    for step in 0.. {
        let factor = match style {
            0 => step as i128 + 2,
            1 => SMALL_PRIMES[step % SMALL_PRIMES.len()],
            _ => random.pick(&SMALL_PRIMES[..kinds]),
        };
        if product * factor > most {
            break;
        }
        product *= factor;
    }
    product
}

/// Written with one to three different digits, in base 10 or 2, and at times a palindrome.
fn of_few_digits(size: i128, random: &mut Random) -> i128 {
    let base = random.pick(&[10, 10, 10, 2]);
    let any = random.between(0, base - 1);
    let options = [0, 0, 1, base - 1, base - 1, any, any, random.between(0, base - 1)];
    let palette = [random.pick(&options), random.pick(&options), random.pick(&options)];
    let kinds = 1 + random.below(3);
    let length = (size - 1).max(1).ilog(base) as usize + 1;
    let mut digits: Vec<_> = (0..length).map(|_| random.pick(&palette[..kinds])).collect();
    match random.below(4) {
        0 => (0..length / 2).for_each(|at| digits[length - 1 - at] = digits[at]),
        1 => digits[random.below(length)] = random.between(0, base - 1),
        _ => {}
    }
    digits[0] = digits[0].max(1);
    digits.iter().fold(0, |value, digit| value * base + digit)
}

/// With one decimal digit changed, added or taken out.
pub fn with_other_digit(value: i128, random: &mut Random) -> i128 {
    let size = value.saturating_abs().min(LARGEST);
    let place = 10_i128.pow(random.below(size.max(1).ilog10() as usize + 1) as u32);
    let any = random.between(0, 9);
    let digit = random.pick(&[0, 9, any, any]);
    let changed = match random.below(5) {
        0 => size / place / 10 * place + size % place,
        1 => (size / place * 10 + digit) * place + size % place,
        2 => size / place * place + random.pick(&[0, place - 1]),
        _ => (size / place / 10 * 10 + digit) * place + size % place,
    };
    if value < 0 { -changed } else { changed }
}

/// Fractions as `[numerator, denominator]`, with terms near `most`, each as close to the next as
/// two such fractions can be.
pub fn close_fractions(most: [i128; 2], count: usize, random: &mut Random) -> Vec<[i128; 2]> {
    let most = most.map(|term| term.clamp(2, LARGEST));
    let fits = |fraction: [i128; 2]| fraction[0] <= most[0] && fraction[1] <= most[1];
    let step = |from: [i128; 2], by: [i128; 2], times: i128| {
        [from[0] + by[0] * times, from[1] + by[1] * times]
    };
    // Two neighbours of a Farey sequence, and so are `far + k * near` for each k and the next.
    let mut far = [1, 0];
    let mut near = [random.between(0, 1), 1];
    for _ in 0..random.pick(&[0, 1, 3, 10, 90]) {
        let next = step(far, near, random.logarithmic(1, 4));
        if !fits(step(near, next, count as i128)) {
            break;
        }
        far = std::mem::replace(&mut near, next);
    }
    let room = |term: usize| (most[term] - far[term]).checked_div(near[term]).unwrap_or(LARGEST);
    let last = room(0).min(room(1));
    (0..count as i128).map(|back| step(far, near, (last - back).max(0))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn close_fractions_differ_by_the_least_that_they_can() {
        for seed in 0..200 {
            let fractions = close_fractions([1_000_000_000; 2], 3, &mut Random::new(seed));
            for pair in fractions.windows(2) {
                assert_eq!((pair[0][0] * pair[1][1] - pair[0][1] * pair[1][0]).abs(), 1);
            }
            assert!((100_000_000..=1_000_000_000).contains(&fractions[0][0].max(fractions[0][1])));
        }
    }

    #[test]
    fn special_numbers_keep_to_any_bounds() {
        let mut random = Random::new(1);
        for bounds in [(0, 0), (-5, -3), (1, 2), (-1 << 100, 1 << 100), (1, 10_i128.pow(18))] {
            let bounds = Interval::new(bounds.0, bounds.1);
            for _ in 0..500 {
                assert!(bounds.contains(special(bounds, &mut random)));
            }
        }
    }
}
