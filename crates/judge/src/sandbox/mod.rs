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

mod channel;
mod folder;
mod helper;
mod launcher;
mod platform;
mod protocol;
mod signals;
mod supervise;

pub use helper::{HELPER_COMMAND, serve};
pub use launcher::{Launcher, Running};
pub use platform::{available_memory, own_wait, spool, stack_ceiling, support};
pub use protocol::{Bounds, Finished, Launch, MOST_PROCESSES};
pub use signals::{SEGMENTATION_FAULT, cancel_on_interrupt, describe_signal};
