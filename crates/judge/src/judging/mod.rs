//! One program on one input gives one outcome.
//!
//! A [`Session`] holds the builder and the workers. A [`Referee`] holds a problem's built checkers,
//! and judges a [`Contestant`] on a [`Case`], or on a list of tests.

mod batch;
mod case;
mod checker;
mod contestant;
mod conversation;
mod data;
mod either_channel;
mod excerpts;
mod explain;
mod hints;
mod interactive;
mod marks;
mod oracle_tests;
mod outcome;
mod precedence;
mod referee;
mod relative;
mod relay;
mod ruling;
mod run;
mod schedule;
mod score;
mod served;
mod session;
mod small_stack;
mod staging;
mod testlib;
mod tool;
mod worker;
mod wrong_channel;

pub use batch::compare;
pub use case::Case;
pub use contestant::{Contestant, Role};
pub use data::Data;
pub use excerpts::Excerpts;
pub use explain::cause_in;
pub use oracle_tests::{Examined, disproof};
pub use outcome::Outcome;
pub use referee::Referee;
pub use relative::rate_against_best;
pub use run::RunOptions;
pub use score::{rounded, score_run};
pub use served::Serving;
pub use session::{Session, Settings};
pub use tool::{ToolCall, run_tool};
pub use worker::Worker;
