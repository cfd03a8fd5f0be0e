//! One loop that draws inputs, runs them and keeps what is wanted; and shrinking what it finds.
//!
//! - A [`Source`] proposes inputs, and is told how they fared.
//! - An [`Objective`] says how to try an input, and which outcome ends the search.
//! - [`Programs`] runs the solution or an oracle on one input. A [`Host`] lends it, and tells the time.
//!
//! `stress`, `stress --slowest`, `scale` and `harden` are this loop with different sources and objectives.

mod engine;
mod oracles;
mod self_checks;
mod shrink;
mod sources;
#[cfg(test)]
pub mod tests;
pub mod tokens;

pub use engine::counts::Counts;
pub use engine::host::{Host, Programs, Task, Traces, Tracing};
pub use engine::input::{Input, SMALL_BYTES};
pub use engine::objective::{AnyFailure, Objective, SlowRun};
pub use engine::reach::Reach;
pub use engine::real_host::{RealHost, input_name};
pub use engine::screen::{Doubtful, InputDoubt, Screen, Suspicion};
pub use engine::search::{Bounds, Found, Search};
pub use engine::slow_records::SlowInput;
pub use engine::source::{OneInput, Proposal, Source};
pub use engine::trial::Trial;
pub use oracles::oracle::{Answer, Oracle, Oracles, Reply, Urgency};
pub use self_checks::checks::{SelfChecks, Setup};
pub use self_checks::hash_order;
pub use self_checks::log::Doubt;
pub use self_checks::undefined::{Report, Reports};
pub use shrink::shrink;
pub use sources::limits::{LimitTerms, ToLimits};
pub use sources::schedule::Size;
pub use sources::stored_tests::warn_of_tests_outside;
pub use sources::supply::{SourceOptions, Supply};
pub use sources::texts;
