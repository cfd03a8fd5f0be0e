//! Launches, limits, confines and measures programs. Decides no verdicts.
//!
//! Every system call, signal number, mode bit and fixed path of the judge is in `unix` or `windows`, and
//! so is all `unsafe`. Each has a `Platform`, and the same other names.

mod build_room;
mod folder;
mod kept_stderr;
mod launch;
mod launcher;
mod pause;
mod platform;
mod relay;
mod server;
mod shortage;
mod streams;
#[allow(unsafe_code)]
#[cfg(unix)]
mod unix;
#[allow(unsafe_code)]
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub use build_room::build_shortage;
pub use kept_stderr::KEPT_STDERR;
pub use launch::{
    Bounds, Confinement, Ending, Exceeded, Finished, Launch, MOST_PROCESSES, MissedFile, Sample,
    Service, Turn,
};
pub use launcher::{Launcher, Running};
pub use pause::{Pause, Stopwatch};
pub use relay::Relay;
pub use server::Server;
pub use shortage::Shortage;
pub use streams::{bytes_read, filled_pipe, was_read};
pub use system::{
    CLOCK_TICK, Crash, END_OF_INPUT, HELPER_COMMAND, Keyboard, address_space, available_memory,
    can_serve, cancel_on_interrupt, cause_of_stack_ceiling, check_complaints, check_own_cpu,
    check_ulimits, claim_resources, detach, files, hand_over, is_passed_on, main_stack_of,
    out_of_resources, own_cpu_time, own_wait, places, ready_to_start, serve, spool, stack_ceiling,
    stack_limit, support, take_lowest_priority,
};
