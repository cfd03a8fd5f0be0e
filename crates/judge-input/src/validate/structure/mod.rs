//! Checks on whole groups: distinct values, graphs, brackets, regions of a grid and polygons.

pub mod brackets;
mod components;
mod entries;
mod figures;
mod graphs;
mod groups;
mod regions;

pub use components::Components;
pub use groups::{check, holds_with_partial_rows};
