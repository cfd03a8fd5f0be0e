//! Reasoning about bounds: what each value may be, given those already chosen.

mod ambiguity;
mod counts;
mod fill;
mod implied;
mod interval;
mod narrow;
mod overall;
mod plan;
mod planner;
mod ranges;
mod strategy;
mod tables;

pub use fill::{Action, Fill, Graph, SharedSum, Size, Strategy};
pub use interval::Interval;
pub use narrow::{Fact, Narrower};
pub use plan::{Plan, outer_bounds};
pub use ranges::Ranges;
