//! Checks on a problem, and the timing gates.

mod answers;
mod audit;
mod baseline;
mod changes;
mod checker;
mod counted;
mod examine;
mod inputs;
mod margin;
mod merge;
mod old_version;
mod paired;
mod revision;
mod saved;
mod selection;
mod self_tests;
mod solutions;
mod statement;
mod submission;
mod suggestion;

pub use examine::{Gates, Measure, verify_all};
pub use merge::merge;
pub use selection::{Selection, parse_shard};
