//! The best input so far, and the test of a candidate against it.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::description::Description;
use crate::generate::{Edit, Generator, Shape};
use crate::maths::random::Random;
use crate::schema::{Kind, MOST_ROWS, Schema};
use crate::solve::Plan;
use crate::values::data::Data;
use crate::values::write;

/// Shrinking stops when this much effort, and so much more for each row of the input, has gone on
/// edits of which none was worth testing.
const FRUITLESS_EFFORT: usize = 20_000_000;
const FRUITLESS_EFFORT_PER_ROW: usize = 16;

/// What running a candidate showed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trial {
    Fails,
    Passes,
    /// There is no time for more.
    Stop,
}

pub type Test<'a> = dyn FnMut(&[u8]) -> Trial + 'a;

/// The tests asked for a stop, or there is no point in going on.
pub struct Stopped;

/// Smaller is simpler. The fields are in order of importance.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Weight {
    /// Tokens, then the letters in strings.
    length: (usize, usize),
    bytes: usize,
    magnitude: i128,
}

pub struct Shrinker<'a> {
    pub(super) schema: &'a Schema,
    pub(super) plan: &'a Plan,
    pub(super) generator: Generator<'a>,
    pub(super) data: Data,
    text: Vec<u8>,
    pub(super) weight: Weight,
    /// The hashes of the candidates that have been tested.
    pub(super) tried: HashSet<u64>,
    pub(super) random: Random,
}

impl<'a> Shrinker<'a> {
    /// `None` if the description cannot read `input`, or cannot generate.
    pub fn new(description: &'a Description, input: &[u8]) -> Option<Self> {
        let data = description.read(input).ok()?;
        let generator = description.search_generator().ok()?;
        Some(Shrinker {
            schema: generator.schema,
            plan: generator.plan,
            weight: weigh(generator.schema, &data, input),
            generator,
            data,
            text: input.to_vec(),
            tried: HashSet::new(),
            random: Random::new(0),
        })
    }

    /// The rows of the longest list.
    pub(super) fn rows(&self) -> usize {
        (0..self.schema.axes.len()).map(|axis| self.data.rows(axis)).max().unwrap_or(1)
    }

    /// Only a test can say that time is up, so the work between two tests must have an end of its own.
    pub(super) fn go_on(&self) -> Result<(), Stopped> {
        let allowed = FRUITLESS_EFFORT + FRUITLESS_EFFORT_PER_ROW * self.rows();
        let is_over = self.generator.effort.get() > allowed || self.generator.cancel.is_cancelled();
        if is_over { Err(Stopped) } else { Ok(()) }
    }

    /// Mends an edit and tests it. True if it is the new best.
    pub(super) fn attempt(&mut self, edit: &Edit, test: &mut Test) -> Result<bool, Stopped> {
        self.go_on()?;
        let shape = Shape { magnitude: Some(1), ..Shape::within(MOST_ROWS) };
        match self.generator.mend(edit, shape, &mut self.random) {
            Some(data) => self.consider(data, false, test),
            None => Ok(false),
        }
    }

    pub(super) fn consider(
        &mut self,
        data: Data,
        must_be_shorter: bool,
        test: &mut Test,
    ) -> Result<bool, Stopped> {
        let text = write::write(self.schema, &data);
        let weight = weigh(self.schema, &data, &text);
        let simpler = if must_be_shorter {
            weight.length < self.weight.length
        } else {
            (weight, &text) < (self.weight, &self.text)
        };
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        if !simpler || !self.tried.insert(hasher.finish()) {
            return Ok(false);
        }
        self.generator.effort.set(0);
        match test(&text) {
            Trial::Stop => Err(Stopped),
            Trial::Passes => Ok(false),
            Trial::Fails => {
                self.data = data;
                self.text = text;
                self.weight = weight;
                Ok(true)
            }
        }
    }
}

fn weigh(schema: &Schema, data: &Data, text: &[u8]) -> Weight {
    let tokens = text
        .split(|byte| byte.is_ascii_whitespace() || *byte == b',' && schema.arguments.is_some())
        .filter(|token| !token.is_empty())
        .count();
    let mut weight = Weight { length: (tokens, 0), bytes: text.len(), magnitude: 0 };
    for (var, about) in schema.vars.iter().enumerate().filter(|(_, about)| about.kind.is_chosen()) {
        let rows = data.rows(about.axis);
        weight.length.1 += if matches!(about.kind, Kind::Letter { .. }) { rows } else { 0 };
        weight.magnitude = (0..rows).fold(weight.magnitude, |sum, row| {
            sum.saturating_add(data.get(var, row).saturating_abs())
        });
    }
    weight
}
