//! Which kind of random input a seed gives each number.
//!
//! Small inputs are cheap and find most bugs, so they come first and most often. The extreme shapes
//! follow early, and after them large inputs come just often enough to take about half of the time.

use judge_input::{Cases, Lean, Random, Shape, Sizes};

/// Which inputs to try.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Size {
    Small,
    Large,
    #[default]
    All,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Small(Shape),
    Medium(Shape),
    Large(Shape),
    /// The next of the problem's own generators, in turn.
    Generator(u64),
}

/// How many small inputs come before the first large one.
pub const WARM_UP: u64 = 8;
/// For this many large inputs after that, one step in `EARLY_PERIOD` is large.
const EARLY: u64 = 16;
const EARLY_PERIOD: u64 = 8;
/// A large input costs about as much as one small input for each so many values.
const VALUES_PER_RUN: usize = 5000;

pub const MOST_SMALL_ROWS: usize = 25;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub size: Size,
    pub has_generators: bool,
    /// About how many values the largest input has.
    pub most_values: usize,
}

impl Schedule {
    pub fn step(&self, index: u64, random: &mut Random) -> Step {
        match self.size {
            Size::Small => Step::Small(small(index, random)),
            Size::Large if self.has_generators && index % 4 == 3 => Step::Generator(index / 4),
            Size::Large => {
                Step::Large(large(index - if self.has_generators { index / 4 } else { 0 }, random))
            }
            Size::All => self.mixed(index, random),
        }
    }

    fn mixed(&self, index: u64, random: &mut Random) -> Step {
        let Some(since) = index.checked_sub(WARM_UP) else {
            return Step::Small(small(index, random));
        };
        let period = (self.most_values / VALUES_PER_RUN).clamp(EARLY_PERIOD as usize, 2000) as u64;
        let (round, place, generator_turn) = match since.checked_sub(EARLY * EARLY_PERIOD) {
            None => (
                since / EARLY_PERIOD,
                since % EARLY_PERIOD,
                (since % 16 == 4).then_some(since / 16),
            ),
            // A generator costs as much as dozens of small inputs.
            Some(later) => (
                EARLY + later / period,
                later % period,
                (later % 128 == 101).then_some(EARLY / 2 + later / 128),
            ),
        };
        match generator_turn {
            Some(turn) if self.has_generators => Step::Generator(turn),
            _ if place == 0 => Step::Large(large(round, random)),
            _ if index % 16 == 15 => {
                let rows = random.logarithmic(30, 3000) as usize;
                Step::Medium(Shape {
                    sizes: Sizes::Large,
                    ..with_magnitude(Shape::within(rows), random)
                })
            }
            _ => Step::Small(small(index, random)),
        }
    }
}

pub fn any_small(random: &mut Random) -> Shape {
    small(WARM_UP, random)
}

fn small(index: u64, random: &mut Random) -> Shape {
    if index < 3 {
        let values = if index == 0 { Lean::Low } else { Lean::Uniform };
        return Shape {
            magnitude: Some(3),
            scalars: values,
            lists: values,
            ..Shape::within(index as usize + 1)
        };
    }
    let rows = random.weighted(&[
        (1, 1),
        (2, 2),
        (4, 3),
        (5, 4),
        (5, 5),
        (4, 6),
        (4, 8),
        (3, 10),
        (2, 13),
        (1, 17),
        (1, MOST_SMALL_ROWS),
    ]);
    let shape =
        with_magnitude(Shape::within(if index < WARM_UP { rows.min(5) } else { rows }), random);
    // Plain uniform values are the best at one thing: having no pattern at all.
    let plain = random.one_in(4);
    Shape {
        lists: if plain { Lean::Uniform } else { Lean::Mixed },
        magnitude: shape.magnitude.or((index < WARM_UP).then_some(10)),
        ..shape
    }
}

fn with_magnitude(shape: Shape, random: &mut Random) -> Shape {
    let magnitude = random.weighted(&[
        (9, None),
        (2, Some(2)),
        (3, Some(3)),
        (3, Some(5)),
        (4, Some(10)),
        (3, Some(30)),
        (2, Some(100)),
        (1, Some(1000)),
        (1, Some(100_000)),
    ]);
    Shape { magnitude, outliers: random.one_in(4), ..shape }
}

/// The `round`th large input: first the extremes, then random shapes.
fn large(round: u64, random: &mut Random) -> Shape {
    let many = |lists| Shape { cases: Cases::Many, ..Shape::largest(lists) };
    match round {
        0 => Shape::largest(Lean::Uniform),
        1 => Shape::largest(Lean::High),
        2 => Shape::largest(Lean::Rising),
        3 => many(Lean::Uniform),
        4 => Shape::largest(Lean::Falling),
        5 => Shape::largest(Lean::Low),
        6 => Shape { scalars: Lean::Uniform, ..Shape::largest(Lean::Uniform) },
        7 => many(Lean::Mixed),
        8 => Shape::largest(Lean::Colliding),
        _ => match random.below(4) {
            0 => Shape::largest(Lean::Mixed),
            1 => Shape { scalars: Lean::Mixed, ..Shape::largest(Lean::Mixed) },
            _ => Shape { sizes: Sizes::Large, ..Shape::within(Shape::FULL_ROWS) },
        },
    }
}
