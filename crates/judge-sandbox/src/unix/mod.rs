//! The sandbox on Linux and macOS.
//!
//! ```text
//! judge ── control socket ── helper ── program ── its descendants
//!          (one per worker)  (this binary again)  (one process group)
//! ```
//!
//! The judge never starts a measured program itself, because a child inherits its parent's peak
//! memory. A `HelperLink` keeps one small helper alive and sends it a `Launch` with the program's
//! stdin and stdout. The helper owns the stderr pipe, polls the process group against the bounds,
//! reaps every descendant, and answers with a `Finished`. When the control socket closes, for
//! whatever reason, the helper kills the group, removes its scratch folder and exits.
//!
//! A `Server` is a helper that keeps one program ready to run again: see `service`.
//!
//! A run that the machine cut short is an error, not a result: see `shortage`.

mod channel;
mod crash;
pub mod files;
mod helper;
mod helper_link;
mod kernel;
mod keyboard;
mod messages;
mod own_process;
pub mod pipes;
pub mod places;
mod service;
mod shortage;
mod signals;
mod stderr;
mod supervise;
mod ulimits;

pub use crash::Crash;
pub use helper::{HELPER_COMMAND, serve};
pub use helper_link::HelperLink as SystemPlatform;
pub use kernel::{available_memory, can_serve, hold_core, is_passed_on, own_wait, spool, support};
pub use keyboard::{END_OF_INPUT, Keyboard};
pub use own_process::{
    CLOCK_TICK, detach, hand_over, own_cpu_time, ready_to_start, take_lowest_priority,
};
pub use shortage::{check_complaints, check_ulimits, low_limits, out_of_resources};
pub use signals::cancel_on_interrupt;
pub use ulimits::{
    address_space, cause_of_stack_ceiling, check_own_cpu, claim_resources, main_stack_of,
    stack_ceiling, stack_limit,
};
