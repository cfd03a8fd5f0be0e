//! Which small inputs are worth trying the variants on.
//!
//! That costs as much as many runs of the reference solution. Passing over most inputs with a usual
//! answer lets the search climb much further toward the unusual ones.

use std::collections::HashMap;
use std::time::Duration;

use super::facts::Answer;
use crate::search::tokens::bits;

/// Usual inputs are examined until that has taken this many times as long as the solution's runs.
const TIME_RATIO: u32 = 4;
/// An answer is unusual until this many of its kind and magnitude have been seen.
const FIRST_FEW: u32 = 2;

#[derive(Default)]
pub struct Scout {
    /// On the reference solution's runs, and on examining usual inputs.
    pub scouted: Duration,
    pub examined: Duration,
    /// There are so few inputs that every variant is to be tried on each.
    pub is_thorough: bool,
    seen: HashMap<(String, Option<u32>), u32>,
    range: Option<(i128, i128)>,
}

impl Scout {
    /// Also remembers the answer.
    pub fn is_unusual(&mut self, answer: &Answer) -> bool {
        let magnitude = answer.range.map(|(least, most)| bits(least).max(bits(most)));
        let seen = self.seen.entry((answer.kind.clone(), magnitude)).or_default();
        *seen += 1;
        let before = self.range;
        self.range =
            before.into_iter().chain(answer.range).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        *seen <= FIRST_FEW || self.range != before
    }

    pub fn has_time(&self) -> bool {
        self.is_thorough || self.examined <= self.scouted * TIME_RATIO
    }
}
