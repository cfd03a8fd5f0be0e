//! Builds inputs by following a plan.
//!
//! Each value starts as a *wish*, and becomes the nearest value that the constraints allow. Wishes
//! come from a random style, or from an edited copy of an earlier input: so the code that generates
//! also mends the inputs that shrinking and mutation have cut about.
//!
//! `generator` takes the steps of the plan, and `groups` hands each group of a column to its
//! strategy: `numbers`, `text`, `brackets`, `graphs`, `figures`, `regions` or `sequence`. A strategy
//! makes wishes and knows nothing of the others.
//! `values` and `tuples` turn wishes into allowed values, with the help of the `solver`.
//!
//! Stored tests depend on every random number that this code takes; `tuning` says what may change.

mod attempt;
mod brackets;
mod column;
mod disjoint;
mod figure_shapes;
mod figures;
mod generator;
mod graph_shapes;
mod graphs;
mod groups;
mod numbers;
mod regions;
mod reuse;
mod running_sum;
mod sequence;
mod shape;
mod sizes;
mod skeletons;
mod solver;
mod style;
mod subsets;
mod sums;
mod text;
pub mod tuning;
mod tuples;
mod values;

pub use generator::Generator;
pub use reuse::{Cut, Edit};
pub use shape::{Cases, FillStyle, Lean, Shape, Sizes};
