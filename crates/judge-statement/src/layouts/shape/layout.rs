//! The layouts that samples are tried against, and how one reads a sample.

use std::ops::Range;

/// A sample's lines, each as its tokens.
pub type Lines<'a> = [Vec<&'a str>];

/// Names are numbered in the order in which the layout has them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub name: usize,
    pub change: Change,
}

/// How a count comes from the value of a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Plus(i64),
    Double,
    /// The value must be even.
    Half,
}

impl Count {
    fn of(name: usize) -> Count {
        Count { name, change: Change::Plus(0) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Values(Range<usize>),
    /// The same, of which some rows lack the last.
    Ragged(Range<usize>),
    Array(usize, Count),
    /// A length, and that many values. They have this name and the next.
    Counted(usize),
    /// Single values, any number of others under the last name, and this mark.
    Marked(Range<usize>, &'static str),
    /// Each kind's first token, and the names of the values after it.
    Kinds(Vec<(String, Range<usize>)>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Once(Line),
    Repeat(Count, Line),
}

/// How often the steps are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cases {
    One,
    /// As often as the first line says. That number is name 0.
    Counted,
    UntilEnd,
    /// Until a line of this many zeros.
    UntilZeros(usize),
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub cases: Cases,
    pub steps: Vec<Step>,
    pub names: usize,
}

/// A place in a sample, with the last value of each name.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub rest: &'a Lines<'a>,
    last: Vec<Option<i64>>,
    /// Each name's values so far.
    pub values: Vec<Vec<&'a str>>,
}

impl<'a> Cursor<'a> {
    pub fn new(lines: &'a Lines<'a>) -> Self {
        Self { rest: lines, last: Vec::new(), values: Vec::new() }
    }

    pub fn count(&self, count: Count) -> Option<usize> {
        let value = (*self.last.get(count.name)?)?;
        let changed = match count.change {
            Change::Plus(addend) => value.checked_add(addend),
            Change::Double => value.checked_mul(2),
            Change::Half => (value % 2 == 0).then_some(value / 2),
        };
        usize::try_from(changed?).ok()
    }

    fn keep(&mut self, name: usize, tokens: &[&'a str]) {
        if self.values.len() <= name {
            self.values.resize(name + 1, Vec::new());
            self.last.resize(name + 1, None);
        }
        self.last[name] = tokens.last().and_then(|token| token.parse().ok());
        self.values[name].extend(tokens);
    }

    fn keep_each(&mut self, names: &Range<usize>, tokens: &[&'a str]) -> Option<()> {
        if names.len() != tokens.len() {
            return None;
        }
        names.clone().zip(tokens).for_each(|(name, token)| self.keep(name, &[token]));
        Some(())
    }

    fn line(&mut self, line: &Line) -> Option<()> {
        let (tokens, rest) = self.rest.split_first()?;
        self.rest = rest;
        match line {
            Line::Values(names) => return self.keep_each(names, tokens),
            Line::Ragged(names) => {
                let is_short = tokens.len() < names.len();
                return self.keep_each(&(names.start..names.end - usize::from(is_short)), tokens);
            }
            Line::Array(name, count) if self.count(*count)? == tokens.len() => {
                self.keep(*name, tokens);
            }
            Line::Counted(name) if tokens.first()?.parse() == Ok(tokens.len() - 1) => {
                self.keep(*name, &tokens[..1]);
                self.keep(name + 1, &tokens[1..]);
            }
            Line::Marked(names, mark) => {
                let (singles, rest) = tokens.split_at_checked(names.len() - 1)?;
                let others = rest.strip_suffix(&[*mark]).filter(|others| !others.contains(mark))?;
                self.keep_each(&(names.start..names.end - 1), singles)?;
                self.keep(names.end - 1, others);
            }
            Line::Kinds(kinds) => {
                let (first, others) = tokens.split_first()?;
                return self.keep_each(&kinds.iter().find(|(word, _)| word == first)?.1, others);
            }
            _ => return None,
        }
        Some(())
    }

    pub fn step(&mut self, step: &Step) -> Option<()> {
        match step {
            Step::Once(line) => self.line(line),
            Step::Repeat(count, line) => (0..self.count(*count)?).try_for_each(|_| self.line(line)),
        }
    }

    /// Reads what comes before the first case, and gives the number of cases if that is known.
    pub fn begin(&mut self, cases: Cases) -> Option<Option<usize>> {
        match cases {
            Cases::One => Some(Some(1)),
            Cases::Counted => {
                self.line(&Line::Values(0..1))?;
                self.count(Count::of(0)).filter(|n| *n > 0).map(Some)
            }
            Cases::UntilEnd => Some(None),
            Cases::UntilZeros(_) => {
                self.rest = self.rest.split_last()?.1;
                Some(None)
            }
        }
    }
}

impl Layout {
    /// Each name's values, and the number of cases, if the layout reads the whole sample.
    pub fn read<'a>(&self, lines: &'a Lines<'a>) -> Option<(Vec<Vec<&'a str>>, usize)> {
        let mut cursor = Cursor::new(lines);
        let wanted = cursor.begin(self.cases)?;
        let mut cases = 0;
        while wanted.map_or(!cursor.rest.is_empty(), |wanted| cases < wanted) {
            self.steps.iter().try_for_each(|step| cursor.step(step))?;
            cases += 1;
        }
        cursor.values.resize(self.names, Vec::new());
        cursor.rest.is_empty().then_some((cursor.values, cases))
    }

    /// What gives the lengths of its arrays and repeats.
    pub fn counts(&self) -> Vec<Count> {
        let mut counts = Vec::new();
        for step in &self.steps {
            let (Step::Once(line) | Step::Repeat(_, line)) = step;
            if let Step::Repeat(count, _) = step {
                counts.push(*count);
            }
            match line {
                Line::Array(_, count) => counts.push(*count),
                Line::Counted(name) => counts.push(Count::of(*name)),
                _ => {}
            }
        }
        counts
    }
}

impl Line {
    /// The number of the first name after its own.
    pub fn end(&self) -> usize {
        match self {
            Self::Values(names) | Self::Ragged(names) | Self::Marked(names, _) => names.end,
            Self::Array(name, _) => name + 1,
            Self::Counted(name) => name + 2,
            Self::Kinds(kinds) => kinds.last().map_or(0, |(_, names)| names.end),
        }
    }
}
