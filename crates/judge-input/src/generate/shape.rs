//! What kind of input to aim for.

use crate::schema::MOST_ROWS;

/// Where in their ranges the sizes of an input lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizes {
    Any,
    /// Mostly at the top.
    Large,
    /// All at the top.
    Largest,
}

/// How an input with several cases divides its size among them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cases {
    Few,
    Many,
    /// One huge case, and then many tiny ones.
    Lopsided,
    Any,
}

/// How values lie in their ranges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lean {
    /// A different style for each name.
    Mixed,
    /// Like `Mixed`, but only styles that differ from seed to seed.
    Varied,
    Uniform,
    High,
    Low,
    Rising,
    Falling,
    /// Falling into one bucket of C++'s hash tables.
    Colliding,
}

/// What one fill is wished to be, in place of the input's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FillStyle {
    pub lean: Lean,
    pub sizes: Sizes,
    /// A size is at most one such part of what it could be. Above 1, the values of a list are at most
    /// one such part of its length.
    pub parts: i128,
    pub seed: u64,
}

/// A wish for an input. The constraints always win over it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// The most values that any one name has in the whole input.
    pub rows: usize,
    pub sizes: Sizes,
    pub cases: Cases,
    /// The largest absolute value of a number that is not a size.
    pub magnitude: Option<i128>,
    /// Whether some names may exceed `magnitude`.
    pub outliers: bool,
    /// For single values, and for those in lists.
    pub scalars: Lean,
    pub lists: Lean,
}

impl Shape {
    /// Keeps an input within tens of megabytes when its description sets no limit on the total size.
    pub const FULL_ROWS: usize = 10_000_000;
    /// A description that gives no input with so few rows is taken to give none.
    pub const FEW_ROWS: usize = 3;

    /// Any input with at most `rows` values of each name.
    pub fn within(rows: usize) -> Self {
        Shape {
            rows,
            sizes: Sizes::Any,
            cases: Cases::Any,
            magnitude: None,
            outliers: false,
            scalars: Lean::Mixed,
            lists: Lean::Mixed,
        }
    }

    /// One case, with every size and single value at its limit.
    pub fn largest(lists: Lean) -> Self {
        Shape {
            sizes: Sizes::Largest,
            cases: Cases::Few,
            scalars: Lean::High,
            lists,
            ..Shape::within(Shape::FULL_ROWS)
        }
    }

    /// A less demanding shape, for after `failures` attempts have failed. Stored tests depend on it.
    pub(super) fn relaxed(mut self, failures: usize) -> Self {
        if failures >= 2 {
            let varied = |lean| {
                if lean == Lean::Varied { lean } else { Lean::Mixed }
            };
            self.scalars = varied(self.scalars);
            self.lists = varied(self.lists);
        }
        match failures {
            4 if self.sizes == Sizes::Largest => self.sizes = Sizes::Large,
            8 => self.sizes = Sizes::Any,
            16 => self.outliers = true,
            _ => {}
        }
        if failures >= 8 && failures.is_multiple_of(4) && self.rows < 1000 {
            self.rows += self.rows / 4 + 1;
        } else if failures >= 8 && failures.is_multiple_of(2) && self.rows >= 1000 {
            // Constraints that are only met by chance are met more often by small inputs.
            self.rows =
                if failures.is_multiple_of(64) { MOST_ROWS } else { (self.rows / 16).max(8) };
        }
        self
    }
}
