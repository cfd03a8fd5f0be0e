//! How a program reads its input, token by token. Its text tells this, and the samples tell where
//! the lines end.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reads {
    pub steps: Vec<Read>,
    /// The size of the smallest array that a value counts the elements of, or that holds a word.
    pub capacities: BTreeMap<ValueId, i128>,
}

/// Numbers the places at which a program reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ValueId(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub enum Read {
    Value(Target),
    /// The rest of the line, split at its spaces.
    Split(Target),
    /// A loop has no count if it ends on something else, such as the end of the input.
    Repeat(Option<Count>, Vec<Read>),
    Either(Vec<Branch>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub id: ValueId,
    /// The variable that is read into. It is empty if there is none.
    pub name: String,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Holds {
    #[default]
    Unknown,
    Number,
    Word,
    Character,
    /// A whole line, which may have spaces.
    Line,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// What its condition compares a value with.
    pub literal: Option<String>,
    pub steps: Vec<Read>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factor {
    Value(ValueId),
    /// The round of the loop around it, counted from 1.
    Row,
}

/// A polynomial. Each product of factors has its coefficient, which is never 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Count(BTreeMap<Vec<Factor>, i128>);

impl Count {
    /// A count with more terms or factors is no count of anything in an input.
    const MOST_PARTS: usize = 4;

    pub fn constant(value: i128) -> Count {
        Count((value != 0).then(|| (Vec::new(), value)).into_iter().collect())
    }

    pub fn of(factor: Factor) -> Count {
        Count(BTreeMap::from([(vec![factor], 1)]))
    }

    /// The constant term comes last.
    pub fn terms(&self) -> impl Iterator<Item = (&[Factor], i128)> {
        self.0.iter().rev().map(|(factors, coefficient)| (&factors[..], *coefficient))
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.0.keys().all(Vec::is_empty).then(|| self.0.values().sum())
    }

    /// The value that it is, but for a constant that is added.
    pub fn as_value(&self) -> Option<ValueId> {
        match self.terms().filter(|(factors, _)| !factors.is_empty()).collect::<Vec<_>>()[..] {
            [([Factor::Value(id)], 1)] => Some(*id),
            _ => None,
        }
    }

    pub fn plus(&self, other: &Count) -> Option<Count> {
        Count::sum(self.0.clone().into_iter().chain(other.0.clone()).map(Some))
    }

    pub fn minus(&self, other: &Count) -> Option<Count> {
        self.plus(&other.times(&Count::constant(-1))?)
    }

    pub fn times(&self, other: &Count) -> Option<Count> {
        let pairs = self.terms().flat_map(|left| other.terms().map(move |right| (left, right)));
        Count::sum(pairs.map(|((some, left), (others, right))| {
            Some(([some, others].concat(), left.checked_mul(right)?))
        }))
    }

    fn sum(terms: impl Iterator<Item = Option<(Vec<Factor>, i128)>>) -> Option<Count> {
        let mut sum = BTreeMap::new();
        for term in terms {
            let (mut factors, coefficient) = term?;
            factors.sort();
            let total: &mut i128 = sum.entry(factors).or_default();
            *total = total.checked_add(coefficient)?;
        }
        sum.retain(|_, coefficient| *coefficient != 0);
        let parts = sum.keys().map(Vec::len).chain([sum.len()]).max();
        (parts <= Some(Self::MOST_PARTS)).then_some(Count(sum))
    }
}
