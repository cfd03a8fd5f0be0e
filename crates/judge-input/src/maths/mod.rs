//! Exact arithmetic, plane geometry and seeded random numbers.

pub mod decimal;
pub mod geometry;
pub mod operators;
pub mod random;
pub mod row_set;
