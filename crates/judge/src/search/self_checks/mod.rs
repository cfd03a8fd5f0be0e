//! Holding a program against itself.

pub mod case_outputs;
pub mod checks;
pub mod hash_order;
pub mod log;
pub mod undefined;
