//! Inputs that are slow for a reason.
//!
//! An [`InputStyle`] says how to make an input of any size: a style for each fill, and the attacks that
//! overwrite some columns. So it can be tried and improved where inputs are cheap, and then be had at full size.

mod attack;
mod figures;
mod graphs;
mod numbers;
mod queries;
mod strings;
mod style;
mod targets;

pub use style::InputStyle;
pub use targets::Targets;
