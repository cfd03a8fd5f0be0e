//! Launches, limits, confines and measures programs. Decides no verdicts. The only `unsafe`.
//!
//! ```text
//! judge ── control socket ── helper ── program ── its descendants
//!          (one per worker)  (this binary again)  (one process group)
//! ```
//!
//! The judge never starts a measured program itself, because a child inherits its parent's peak
//! memory. A [`Launcher`] keeps one small helper alive and sends it a [`Launch`] with the program's
//! stdin and stdout. The helper owns the stderr pipe, polls the process group against the bounds,
//! reaps every descendant, and answers with a [`Finished`]. When the control socket closes, for
//! whatever reason, the helper kills the group, removes its scratch folder and exits.
//!
//! A [`Server`] is a helper that keeps one program ready to run again: see `service`.
//!
//! A run that the machine cut short is an error, not a result: see `shortage`.

#![allow(unsafe_code)]

mod channel;
mod folder;
mod helper;
mod launcher;
mod pause;
mod platform;
mod protocol;
mod server;
mod service;
mod shortage;
mod signals;
mod stderr;
mod supervise;
mod ulimits;

pub use helper::{HELPER_COMMAND, serve};
pub use launcher::{Launcher, Running};
pub use pause::{Pause, Stopwatch};
pub use platform::{available_memory, is_passed_on, own_wait, spool, support};
pub use protocol::{
    Bounds, Confinement, Finished, Launch, MOST_PROCESSES, MissedFile, Sample, Service, Turn,
};
pub use server::{Server, can_serve};
pub use shortage::{check_complaints, check_ulimits, out_of_resources};
pub use signals::{SEGMENTATION_FAULT, cancel_on_interrupt, describe_signal};
pub use stderr::KEPT_STDERR;
pub use ulimits::{Ulimit, check_own_cpu, claim_resources, stack_ceiling, stack_ulimit};
