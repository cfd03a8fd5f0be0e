//! One loop that draws inputs, runs them and keeps what is wanted; and shrinking what it finds.
//!
//! - A [`Source`] proposes inputs, and is told how they fared.
//! - An [`Objective`] says how to try an input, and which outcome ends the search.
//! - An [`Executor`] runs one program on one input. Its [`Host`] lends executors and tells the time.
//!
//! `stress`, `stress --slowest`, `scale` and `harden` are this loop with different sources and objectives.

mod budget;
mod candidate;
mod case_outputs;
mod coverage;
mod engine;
mod executor;
mod generated;
mod guide;
pub mod hash_order;
mod job;
mod limits;
mod objective;
mod oracle;
mod plain;
mod quick;
mod quick_program;
mod random;
mod reach;
mod schedule;
mod self_check_log;
mod self_checks;
mod set_aside;
mod shares;
mod shrink;
mod slow_records;
mod slow_source;
mod source;
mod stored_tests;
mod supply;
#[cfg(test)]
mod tests;
pub mod texts;
pub mod tokens;
mod trial;
mod undefined;

pub use candidate::{Input, SMALL_BYTES};
pub use engine::{Bounds, Counts, Found, Search};
pub use executor::{Executor, Host, Task};
pub use job::QUICK_BYTES;
pub use limits::{LimitTerms, ToLimits};
pub use objective::{AnyFailure, Objective, SlowRun};
pub use oracle::{Answer, Oracle, Oracles, Reply, Urgency};
pub use plain::{PlainHost, input_name};
pub use quick::Traces;
pub use quick_program::allows_quick_runs;
pub use reach::Reach;
pub use schedule::Size;
pub use self_check_log::Doubt;
pub use self_checks::{SelfChecks, Setup};
pub use shrink::{shrink, tokens};
pub use slow_records::SlowInput;
pub use source::{OneInput, Proposal, Source};
pub use stored_tests::warn_of_tests_outside;
pub use supply::{SourceOptions, Supply};
pub use trial::{ShortestTrial, Trial};
pub use undefined::Reports;
