//! How long an oracle is worth waiting for.
//!
//! An oracle may take ten times the limit, but time that it spends beyond its quickest runs comes
//! out of an allowance that grows as the search goes on. Each input is summed up in a few numbers.
//! One that is nowhere bigger than an input answered quickly is always tried; one that is nowhere
//! smaller than an input that timed out is not; the rest are tried while the allowance lasts.

use std::time::Duration;

use crate::search::engine::input::SMALL_BYTES;
use crate::search::tokens::tokens_of;

/// The allowance at the start, and the share of the search's time that is added to it.
const FIRST_ALLOWANCE: Duration = Duration::from_millis(600);
const ALLOWED_SHARE: u32 = 3;
/// What any run may take besides a few times the quickest one.
pub const GRACE: Duration = Duration::from_millis(30);
/// How many quick and slow inputs are remembered.
const REMEMBERED: usize = 200;

/// How much time beyond its quickest runs an oracle may have had, this far into a search.
pub fn allowance(elapsed: Duration) -> Duration {
    FIRST_ALLOWANCE + elapsed / ALLOWED_SHARE
}

/// How big an input is: its tokens, its longest token, its largest number and its first numbers.
#[derive(Clone, Copy, Default)]
pub struct InputSize([u64; 9]);

impl InputSize {
    pub fn of(input: &[u8]) -> Self {
        let start = &input[..input.len().min(1 << 20)];
        let mut size = Self::default();
        for (at, token) in tokens_of(start).enumerate() {
            let digits = token
                .iter()
                .skip_while(|&&byte| byte == b'-')
                .take_while(|byte| byte.is_ascii_digit());
            let number = digits.fold(0_u64, |value, digit| {
                value.saturating_mul(10).saturating_add((digit - b'0').into())
            });
            let [tokens, longest, largest, first @ ..] = &mut size.0;
            *tokens += 1;
            *longest = (*longest).max(token.len() as u64);
            *largest = number.max(*largest);
            if let Some(slot) = first.get_mut(at) {
                *slot = number;
            }
        }
        size
    }

    fn within(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(size, other)| *size <= other)
    }

    pub fn is_large(&self) -> bool {
        self.0[0].max(self.0[1]) > SMALL_BYTES as u64 / 4
    }
}

/// What is known about one oracle's speed.
#[derive(Default)]
pub struct Budget {
    quickest: Option<Duration>,
    quick: Vec<InputSize>,
    /// With how long each was waited for.
    slow: Vec<(InputSize, Duration)>,
    /// Time taken from the allowance by small inputs, and by large ones.
    spent: [Duration; 2],
}

impl Budget {
    pub fn has_finished(&self) -> bool {
        self.quickest.is_some()
    }

    /// How long to wait for this input, at most `most`. None if it is not worth trying.
    pub fn patience(
        &self,
        size: &InputSize,
        allowance: Duration,
        most: Duration,
    ) -> Option<Duration> {
        let left = allowance.saturating_sub(self.spent[usize::from(size.is_large())]);
        let patience = match self.quickest {
            None if self.slow.is_empty() => return Some(most),
            // An oracle that has never been slow is probably a real solution.
            Some(_) if self.slow.is_empty() && size.is_large() => {
                return Some(most.min((most / 5).max(left)));
            }
            quickest => most.min((quickest.unwrap_or_default() * 5 + GRACE * 2).max(left / 6)),
        };
        if self.slow.is_empty() && self.spent[0] < allowance
            || self.quick.iter().any(|quick| size.within(quick))
        {
            return Some(patience);
        }
        let hopeless =
            self.slow.iter().any(|(slow, waited)| slow.within(size) && *waited * 4 > patience);
        (!hopeless && !left.is_zero()).then_some(patience)
    }

    pub fn note(&mut self, size: InputSize, took: Duration, finished: bool) {
        let usual = self.quickest.map_or(took, |quickest| quickest * 4 + GRACE / 3);
        if !finished {
            self.quick.retain(|quick| !size.within(quick));
            remember(&mut self.slow, (size, took));
        } else if (took <= usual || (size.is_large() && self.slow.is_empty()))
            && !self.quick.iter().any(|quick| size.within(quick))
        {
            self.quick.retain(|quick| !quick.within(&size));
            remember(&mut self.quick, size);
        }
        if finished {
            self.quickest = Some(self.quickest.map_or(took, |quickest| quickest.min(took)));
        }
        if !finished || !size.is_large() || !self.slow.is_empty() {
            self.spent[usize::from(size.is_large())] +=
                if finished { took.saturating_sub(usual) } else { took };
        }
    }
}

fn remember<T>(known: &mut Vec<T>, new: T) {
    if known.len() == REMEMBERED {
        known.remove(0);
    }
    known.push(new);
}
