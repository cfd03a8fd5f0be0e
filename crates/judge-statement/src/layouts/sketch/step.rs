//! The parts of a sketch.

use std::collections::BTreeSet;

use crate::claims::claim::Span;
use crate::wording::{Expr, Name};

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub steps: Vec<Step>,
    /// How many repeats, each the last step of the one before, still take lines.
    pub open: usize,
    /// The words that only say where values stand.
    pub spans: Vec<Span>,
    /// The sentences about the layout that it does not follow.
    pub unread: BTreeSet<usize>,
    /// Whether the samples decided something that the statement should have.
    pub is_guessed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Line(Vec<Slot>),
    Repeat(Times, Vec<Step>),
    /// One line, in any of these forms.
    OneOf(Vec<Vec<Slot>>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Times {
    Counted(Positions),
    UntilEnd,
    UntilLine(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    Literal(String),
    Value(Entry),
    List(Entry, Positions),
    /// As many values as the other slots of the line leave. Only literals follow it.
    Rest(Entry),
}

/// The first and last index of a list. In them, `i` is the row of the innermost repeat.
#[derive(Clone, Debug, PartialEq)]
pub struct Positions {
    pub first: Expr,
    pub last: Expr,
}

/// A value, or the values of a list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub name: Name,
    pub nouns: Vec<String>,
    pub introduced: Option<Span>,
    /// Whether it is a string, even if its samples look like numbers.
    pub is_text: bool,
    /// Whether a program reads it as a number.
    pub is_number: bool,
    pub has_spaces: bool,
    pub length: Option<Expr>,
    /// Whether only the samples give that length, to what may be a word.
    pub is_length_doubtful: bool,
    /// The size of the array that a program has for what it counts, or for its characters.
    pub capacity: Option<i128>,
}

impl Entry {
    pub fn named(name: Name) -> Entry {
        Entry { name, ..Entry::default() }
    }

    pub fn has_noun(&self, noun: &str) -> bool {
        self.nouns.iter().any(|known| known == noun)
    }
}

impl Times {
    pub fn counted(count: Expr) -> Times {
        Times::Counted(Positions::counted(count))
    }
}

impl Positions {
    pub fn counted(count: Expr) -> Positions {
        Positions { first: Expr::number(1), last: count }
    }

    pub fn count(&self) -> Expr {
        self.last.counted_from(&self.first)
    }
}

impl Slot {
    /// A single value of which only the name is known.
    pub fn named(name: Name) -> Slot {
        Slot::Value(Entry::named(name))
    }
    pub fn positions(&self) -> Option<&Positions> {
        match self {
            Slot::List(_, positions) => Some(positions),
            _ => None,
        }
    }

    pub fn entry(&self) -> Option<&Entry> {
        match self {
            Slot::Literal(_) => None,
            Slot::Value(entry) | Slot::List(entry, _) | Slot::Rest(entry) => Some(entry),
        }
    }
}

impl Sketch {
    /// The steps of each open repeat, after those of the whole input.
    pub fn levels(&self) -> Vec<&[Step]> {
        let mut levels = vec![self.steps.as_slice()];
        while levels.len() <= self.open
            && let Some([.., Step::Repeat(_, body)]) = levels.last()
        {
            levels.push(body);
        }
        levels
    }

    /// How often the innermost open repeat is read, and its lines so far.
    pub fn innermost(&self) -> Option<(&Times, &[Step])> {
        match self.levels().get(self.open.checked_sub(1)?)?.last()? {
            Step::Repeat(times, body) => Some((times, body)),
            _ => None,
        }
    }

    /// Whether a repeat has been opened, and has no line yet.
    pub fn awaits_row(&self) -> bool {
        matches!(self.innermost(), Some((_, [])))
    }

    /// A copy with one more step.
    pub fn with(&self, step: Step) -> Sketch {
        let mut longer = self.clone();
        longer.push(step);
        longer
    }

    /// Adds a step to the innermost open repeat.
    pub fn push(&mut self, step: Step) {
        push(&mut self.steps, self.open, step);
    }

    pub fn for_each_entry(&mut self, change: &mut dyn FnMut(&mut Entry)) {
        visit(&mut self.steps, change, &mut |_| {});
    }

    /// With each name that `rename` answers for replaced, also in the counts.
    pub fn renamed(&self, rename: &dyn Fn(&Name) -> Option<Name>) -> Sketch {
        let mut sketch = self.clone();
        let mut in_entry = |entry: &mut Entry| {
            entry.name = rename(&entry.name).unwrap_or_else(|| entry.name.clone());
            entry.length = entry.length.as_ref().map(|length| length.renamed(rename));
        };
        let mut in_count =
            |positions: &mut Positions| positions.last = positions.last.renamed(rename);
        visit(&mut sketch.steps, &mut in_entry, &mut in_count);
        sketch
    }

    /// With single values in place of each list of a few, which may have had a name for each.
    pub fn with_short_lists_split(&self) -> Sketch {
        Sketch { steps: self.steps.iter().map(split_short_lists).collect(), ..self.clone() }
    }

    pub fn open_repeat(&mut self, times: Times) {
        self.push(Step::Repeat(times, Vec::new()));
        self.open += 1;
    }
}

fn split_short_lists(step: &Step) -> Step {
    let split = |slot: &Slot| {
        let count = slot.positions().and_then(|positions| positions.count().constant());
        let Some((entry, count @ 2..=4)) = slot.entry().zip(count) else {
            return vec![slot.clone()];
        };
        let name = |at| Name::new(&format!("#{}{at}", entry.name.stem.replace('#', "")), "");
        (0..count).map(name).map(Slot::named).collect()
    };
    match step {
        Step::Line(slots) => Step::Line(slots.iter().flat_map(split).collect()),
        Step::Repeat(times, body) => {
            Step::Repeat(times.clone(), body.iter().map(split_short_lists).collect())
        }
        Step::OneOf(_) => step.clone(),
    }
}

fn push(steps: &mut Vec<Step>, depth: usize, step: Step) {
    match steps.last_mut() {
        Some(Step::Repeat(_, body)) if depth > 0 => push(body, depth - 1, step),
        _ => steps.push(step),
    }
}

fn visit(
    steps: &mut [Step],
    in_entry: &mut dyn FnMut(&mut Entry),
    in_count: &mut dyn FnMut(&mut Positions),
) {
    for step in steps {
        let lines = match step {
            Step::Line(slots) => std::slice::from_mut(slots),
            Step::OneOf(forms) => forms,
            Step::Repeat(times, body) => {
                if let Times::Counted(positions) = times {
                    in_count(positions);
                }
                visit(body, in_entry, in_count);
                continue;
            }
        };
        for slot in lines.iter_mut().flatten() {
            if let Slot::List(_, positions) = slot {
                in_count(positions);
            }
            if let Slot::Value(entry) | Slot::List(entry, _) | Slot::Rest(entry) = slot {
                in_entry(entry);
            }
        }
    }
}

/// Every entry, in order.
pub fn entries(steps: &[Step]) -> Vec<&Entry> {
    let mut found = Vec::new();
    for step in steps {
        match step {
            Step::Line(slots) => found.extend(slots.iter().filter_map(Slot::entry)),
            Step::OneOf(forms) => found.extend(forms.iter().flatten().filter_map(Slot::entry)),
            Step::Repeat(_, body) => found.extend(entries(body)),
        }
    }
    found
}
