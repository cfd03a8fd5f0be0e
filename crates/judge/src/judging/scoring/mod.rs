//! From verdicts to points.

pub mod marks;
pub mod relative;
pub mod score;
