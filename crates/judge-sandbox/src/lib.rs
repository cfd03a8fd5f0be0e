//! Launches, limits, confines and measures programs. Decides no verdicts.
//!
//! Every system call, signal number, mode bit and fixed path of the judge is in `unix`, and so is all
//! `unsafe`. Another system needs a module beside it, with a `Platform` and the same other names.

mod folder;
mod launch;
mod launcher;
mod pause;
mod platform;
mod relay;
mod server;
mod streams;
#[allow(unsafe_code)]
#[cfg(unix)]
mod unix;

#[cfg(unix)]
use unix as system;

pub use launch::{
    Bounds, Confinement, Ending, Exceeded, Finished, Launch, MOST_PROCESSES, MissedFile, Sample,
    Service, Turn,
};
pub use launcher::{Launcher, Running};
pub use pause::{Pause, Stopwatch};
pub use relay::Relay;
pub use server::Server;
pub use streams::{filled_pipe, was_read};
pub use system::{
    Crash, HELPER_COMMAND, KEPT_STDERR, Keyboard, Shortage, address_space, available_memory,
    build_shortage, can_serve, cancel_on_interrupt, cause_of_stack_ceiling, check_complaints,
    check_own_cpu, check_ulimits, claim_resources, detach, files, hand_over, is_passed_on,
    out_of_resources, own_cpu_time, own_wait, places, serve, spool, stack_ceiling, stack_limit,
    support, take_lowest_priority,
};
