//! Reads a sample as far as a sketch goes.

use super::step::{Entry, Positions, Sketch, Slot, Step, Times};
use crate::wording::{Expr, Name};

/// A sample's lines, each as its tokens.
pub type Rows<'a> = Vec<Vec<&'a str>>;

/// What may end a row that has no count.
pub const ROW_MARKS: [&str; 2] = ["-1", "0"];
/// These too may end lines that have no count.
const LINE_MARKS: [&str; 4] = ["#", "*", ".", "END"];

/// Where reading stopped.
#[derive(Clone, Debug)]
pub struct Halt<'a> {
    pub rest: &'a [Vec<&'a str>],
    /// Whether an open repeat has no rows in this sample, which then shows nothing of them.
    pub is_skipped: bool,
    /// How often the innermost open repeat is read.
    pub rounds: usize,
    /// The last whole number of each name, by its label.
    values: Vec<(String, i128)>,
    row: i128,
}

pub fn rows(sample: &str) -> Rows<'_> {
    sample.trim_end().lines().map(|line| line.split_whitespace().collect()).collect()
}

/// A repeat up to a line such as `0 0`, if every sample ends with that.
pub fn end_mark(samples: &[Rows]) -> Option<Times> {
    let last = samples.first()?.last()?;
    let is_mark = last.iter().all(|token| ROW_MARKS.contains(token) || LINE_MARKS.contains(token))
        && samples.iter().all(|rows| rows.last() == Some(last));
    is_mark.then(|| Times::UntilLine(last.iter().map(|token| (*token).to_owned()).collect()))
}

/// Of a repeat that is still open, only the first round is read.
pub fn read<'a>(sketch: &Sketch, sample: &'a [Vec<&'a str>]) -> Option<Halt<'a>> {
    let mut halt = Halt { rest: sample, is_skipped: false, rounds: 1, values: Vec::new(), row: 1 };
    halt.steps(&sketch.steps, sketch.open)?;
    Some(halt)
}

impl<'a> Halt<'a> {
    pub fn next_line(&self) -> Option<&'a [&'a str]> {
        self.rest.first().filter(|_| !self.is_skipped).map(Vec::as_slice)
    }

    pub fn value(&self, expr: &Expr) -> Option<i128> {
        expr.value(&|name| self.named(name))
    }

    fn named(&self, name: &Name) -> Option<i128> {
        if name.stem == "i" && name.sub.is_empty() {
            return Some(self.row);
        }
        let find = |label: &str| {
            self.values.iter().rev().find(|(value, _)| value == label).map(|(_, value)| *value)
        };
        let factors = name.factors(|label| find(label).is_some())?;
        factors.iter().try_fold(1_i128, |product, label| product.checked_mul(find(label)?))
    }

    fn count(&self, positions: &Positions) -> Option<usize> {
        self.value(&positions.count())?.try_into().ok()
    }

    fn steps(&mut self, steps: &[Step], open: usize) -> Option<()> {
        for (place, step) in steps.iter().enumerate() {
            match step {
                Step::Line(slots) => self.line(slots)?,
                Step::OneOf(forms) => self.one_of(forms)?,
                Step::Repeat(times, body) if open > 0 && place + 1 == steps.len() => {
                    self.first_round(times, body, open - 1)?;
                }
                Step::Repeat(times, body) => self.repeat(times, body)?,
            }
        }
        Some(())
    }

    fn first_round(&mut self, times: &Times, body: &[Step], open: usize) -> Option<()> {
        self.rounds = self.rest.len();
        if let Times::Counted(positions) = times {
            let count = self.count(positions).filter(|count| *count <= self.rest.len() + 1)?;
            (self.is_skipped, self.rounds) = (count == 0, count);
            self.row = self.value(&positions.first)?;
        }
        if self.is_skipped { Some(()) } else { self.steps(body, open) }
    }

    fn repeat(&mut self, times: &Times, body: &[Step]) -> Option<()> {
        let outer_row = self.row;
        let (first, count) = match times {
            Times::Counted(positions) => (self.value(&positions.first)?, self.count(positions)?),
            _ => (1, usize::MAX),
        };
        let mut empty_rounds = 0;
        for round in 0..count {
            match times {
                Times::UntilEnd if self.rest.is_empty() => break,
                Times::UntilLine(last) if self.rest.first()? == last => {
                    self.rest = &self.rest[1..];
                    break;
                }
                _ => {}
            }
            let before = self.rest.len();
            self.row = first.checked_add(round as i128)?;
            self.steps(body, 0)?;
            empty_rounds += usize::from(self.rest.len() == before);
            if empty_rounds > 2 {
                return None;
            }
        }
        self.row = outer_row;
        Some(())
    }

    fn one_of(&mut self, forms: &[Vec<Slot>]) -> Option<()> {
        let tokens = self.rest.first()?;
        forms.iter().find_map(|form| self.tokens(form, tokens))?;
        self.rest = &self.rest[1..];
        Some(())
    }

    fn line(&mut self, slots: &[Slot]) -> Option<()> {
        let is_empty = |slot: &Slot| {
            slot.positions().is_some_and(|positions| self.count(positions) == Some(0))
        };
        let is_left_out = self.rest.first().is_none_or(|tokens| !tokens.is_empty());
        if !slots.is_empty() && is_left_out && slots.iter().all(is_empty) {
            return Some(());
        }
        let (tokens, rest) = self.rest.split_first()?;
        self.tokens(slots, tokens)?;
        self.rest = rest;
        Some(())
    }

    fn tokens(&mut self, slots: &[Slot], mut tokens: &[&str]) -> Option<()> {
        for (place, slot) in slots.iter().enumerate() {
            let taken = match slot {
                Slot::Literal(word) => (tokens.first()? == word).then_some(1)?,
                Slot::Value(entry) if entry.has_spaces => tokens.len().max(1),
                Slot::Value(entry) => self.keep(entry, tokens.first()?).map(|()| 1)?,
                Slot::List(_, positions) => self.count(positions)?,
                Slot::Rest(_) => tokens.len().checked_sub(slots.len() - place - 1)?,
            };
            tokens = tokens.get(taken..)?;
        }
        tokens.is_empty().then_some(())
    }

    fn keep(&mut self, entry: &Entry, token: &str) -> Option<()> {
        let length = token.len() as i128;
        match entry.length.as_ref().map(|expr| (self.value(expr), expr.as_name())) {
            Some((Some(wanted), _)) => return (wanted == length).then_some(()),
            Some((None, None)) => return None,
            _ => {}
        }
        let label = entry.name.label();
        self.values.retain(|(value, _)| *value != label);
        self.values.extend(token.parse().ok().map(|value| (label, value)));
        Some(())
    }
}
