//! The tuning of `stress`, `scale`, mutation and shrinking. Change it freely.
//!
//! To retune a table, name it here and take the rest from version 1, as in
//! `graphs: GraphTuning { trees: &[...], ..VERSION_1.graphs }`. A new pattern or shape is a new
//! variant in `tables.rs` that only a table here lists.

use super::tables::Tuning;
use super::version1::VERSION_1;
use crate::maths::decimal::Decimals;

pub const SEARCH: Tuning = Tuning {
    sizes: VERSION_1.sizes,
    values: VERSION_1.values,
    sums: VERSION_1.sums,
    graphs: VERSION_1.graphs,
    minds_partial_rows: false,
    decimals: Decimals::Padded,
    gives_up_early: false,
};

pub const BRIEF_SEARCH: Tuning = Tuning { gives_up_early: true, ..SEARCH };
