//! How many different inputs a search has tried, and how far each was checked.

use std::collections::HashMap;

use judge_base::{Error, Result};

use super::trial::Trial;
use crate::model::Verdict;
use crate::model::stress::Difference;

/// Past this many inputs, repeats are no longer looked for.
pub const REMEMBERED: usize = 2_000_000;

#[derive(Debug, Default)]
pub struct Counts {
    /// Different inputs that the solution ran on.
    pub inputs: u64,
    /// Those on which its output was checked, and those that it passed without that.
    pub checked: u64,
    pub unchecked: u64,
    /// Those whose output nothing was asked to check.
    pub only_timed: u64,
    /// Those among the checked in which only the decision was.
    pub only_decided: u64,
    /// The first of the shortest among those.
    pub difference: Option<Difference>,
    pub repeated: u64,
    pub rejected: u64,
    pub last_rejection: Option<String>,
    /// Whether the source had only repeats left.
    pub exhausted: bool,
    /// By the hashes of the inputs, so that a search which goes on with these counts takes none twice.
    tallies: HashMap<u64, Tally>,
}

/// How one input counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tally {
    Checked,
    OnlyDecided,
    Unchecked,
    OnlyTimed,
    /// It gave no output to check. A failure that was put aside is no input that an oracle has missed.
    Failed,
}

impl Tally {
    pub fn of(Trial { input, result, is_doubted, flaw, answer, .. }: &Trial) -> Self {
        let is_compared = flaw.is_none() || answer.is_some();
        match if is_compared { result.verdict } else { Verdict::Unchecked } {
            _ if result.differs => Self::OnlyDecided,
            Verdict::Ac | Verdict::Wa => Self::Checked,
            Verdict::Unchecked if *is_doubted => Self::Failed,
            Verdict::Unchecked if input.is_only_timed => Self::OnlyTimed,
            Verdict::Unchecked => Self::Unchecked,
            _ => Self::Failed,
        }
    }
}

impl Counts {
    /// Fails if the validator left nothing to try.
    pub fn require_valid_inputs(&self) -> Result<()> {
        let Some(reason) = self.last_rejection.as_ref().filter(|_| self.inputs == 0) else {
            return Ok(());
        };
        Err(Error::problem(format!("the validator rejected every input; the last time, {reason}"))
            .help("tighten the constraints of [input] so that more inputs pass, or pass `--generator`"))
    }

    /// Counts also the other inputs that an earlier search compared or timed.
    pub fn include(&mut self, earlier: &Counts) {
        for (&hash, &tally) in &earlier.tallies {
            if !matches!(tally, Tally::Unchecked | Tally::Failed) && self.is_new(hash, tally) {
                self.add(hash, tally);
            }
        }
    }

    /// An input that was only timed still gets its turn to be compared.
    pub fn is_new(&self, hash: u64, tally: Tally) -> bool {
        self.tallies.get(&hash).is_none_or(|known| *known == Tally::OnlyTimed && tally != *known)
    }

    /// An input that has been both timed and compared counts once, as the latter.
    pub fn add(&mut self, hash: u64, tally: Tally) {
        if self.tallies.len() < REMEMBERED && self.tallies.insert(hash, tally).is_some() {
            self.only_timed -= 1;
        } else {
            self.inputs += 1;
        }
        self.checked += u64::from(matches!(tally, Tally::Checked | Tally::OnlyDecided));
        self.only_decided += u64::from(tally == Tally::OnlyDecided);
        self.unchecked += u64::from(tally == Tally::Unchecked);
        self.only_timed += u64::from(tally == Tally::OnlyTimed);
    }
}

#[cfg(test)]
mod tests {
    use super::Tally::*;
    use super::*;

    fn counted(tallies: &[(u64, Tally)]) -> Counts {
        let mut counts = Counts::default();
        for &(hash, tally) in tallies {
            if counts.is_new(hash, tally) {
                counts.add(hash, tally);
            }
        }
        counts
    }

    #[test]
    fn an_input_that_is_timed_and_compared_counts_once_in_either_order() {
        let counts =
            counted(&[(1, OnlyTimed), (1, Checked), (2, Checked), (2, OnlyTimed), (3, OnlyTimed)]);
        assert_eq!((counts.inputs, counts.checked, counts.only_timed), (3, 2, 1));
    }

    #[test]
    fn an_earlier_search_adds_what_it_compared_or_timed() {
        let mut counts = counted(&[(1, OnlyTimed), (2, Checked)]);
        counts.include(&counted(&[(1, Checked), (2, Checked), (3, OnlyTimed), (4, Unchecked)]));
        let Counts { inputs, checked, only_timed, unchecked, .. } = counts;
        assert_eq!((inputs, checked, only_timed, unchecked), (3, 2, 1, 0));
    }
}
