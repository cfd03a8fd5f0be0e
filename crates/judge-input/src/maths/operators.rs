//! Exact arithmetic and comparison on single values.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

impl Operator {
    /// `None` on overflow, division by zero or a negative power.
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => floor_divide(left, right),
            Operator::Remainder => left.checked_sub(floor_divide(left, right)?.checked_mul(right)?),
            Operator::Power => left.checked_pow(right.try_into().ok()?),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
            Operator::Gcd => {
                let mut a = left.unsigned_abs();
                let mut b = right.unsigned_abs();
                while b != 0 {
                    a %= b;
                    std::mem::swap(&mut a, &mut b);
                }
                a.try_into().ok()
            }
        }
    }
}

fn floor_divide(left: i128, right: i128) -> Option<i128> {
    let quotient = left.checked_div(right)?;
    Some(quotient - i128::from(quotient * right != left && (left < 0) != (right < 0)))
}

/// Miller-Rabin with the first twelve primes as bases, which is exact below 2^64. `None` beyond that.
pub fn is_prime(value: i128) -> Option<bool> {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let n = u128::from(u64::try_from(value.max(0)).ok()?);
    if n < 2 || BASES.iter().any(|&base| n.is_multiple_of(base)) {
        return Some(BASES.contains(&n));
    }
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    Some(BASES.iter().all(|&base| {
        let power = (0..=odd.ilog2())
            .rev()
            .fold(1, |x, bit| x * x % n * if odd >> bit & 1 == 1 { base } else { 1 } % n);
        power == 1
            || std::iter::successors(Some(power), |x| Some(x * x % n))
                .take(twos as usize)
                .any(|x| x == n - 1)
    }))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparison {
    pub fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
            Comparison::AtLeast => left >= right,
            Comparison::Greater => left > right,
        }
    }

    /// Whether the left side is the lower one; `None` for `==` and `!=`.
    pub fn rises(self) -> Option<bool> {
        (self.holds(0, 1) != self.holds(1, 0)).then(|| self.holds(0, 1))
    }

    /// The same comparison with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::AtMost => Comparison::AtLeast,
            Comparison::AtLeast => Comparison::AtMost,
            Comparison::Greater => Comparison::Less,
            symmetric => symmetric,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Comparison::Less => Comparison::AtLeast,
            Comparison::AtMost => Comparison::Greater,
            Comparison::Equal => Comparison::Unequal,
            Comparison::Unequal => Comparison::Equal,
            Comparison::AtLeast => Comparison::Less,
            Comparison::Greater => Comparison::AtMost,
        }
    }
}
