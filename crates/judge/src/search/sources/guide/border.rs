//! Closing in on the place between two inputs where the answer changes.
//!
//! `<` for `<=`, and rounding, show only on the last value before such a place or the first after
//! it. Halving finds those among 10^18 values in 60 runs, and needs no look into the program.

use std::sync::Arc;

use super::pool::Tried;
use crate::search::tokens::token_count;

/// Enough for any 64-bit range.
const MOST_STEPS: u32 = 70;
/// Halving ends after this many answers that were like neither end: such an answer changes everywhere.
const MOST_STRANGERS: u32 = 30;

#[derive(Clone)]
pub struct Border {
    pub ends: [Arc<Tried>; 2],
    pub steps: u32,
    strangers: u32,
}

impl Border {
    /// None if their answers agree, or if no input can lie between them.
    pub fn between(first: &Arc<Tried>, second: &Arc<Tried>) -> Option<Self> {
        let is_open = first.reading.hash != second.reading.hash
            && token_count(&first.bytes) == token_count(&second.bytes);
        is_open.then(|| Self { ends: [first.clone(), second.clone()], steps: 0, strangers: 0 })
    }

    /// Whether the answers are of different kinds, as Yes and No are.
    pub fn is_sharp(&self) -> bool {
        self.ends[0].reading.kind != self.ends[1].reading.kind
    }

    /// Puts the input from the middle in the place of the end that it is like.
    pub fn narrowed(mut self, middle: Arc<Tried>) -> Option<Self> {
        let same = self.ends.iter().position(|end| end.reading.hash == middle.reading.hash);
        let alike = self.ends.iter().position(|end| end.reading.kind == middle.reading.kind);
        let side = same.or(alike.filter(|_| self.is_sharp()));
        self.strangers += u32::from(side.is_none());
        self.steps += 1;
        let by_chance = middle.reading.hash as usize % 2;
        self.ends[side.unwrap_or(by_chance)] = middle;
        (self.steps < MOST_STEPS && self.strangers < MOST_STRANGERS).then_some(self)
    }
}
