//! What differs among Unix systems.
//!
//! `linux` has the fast launch, exact polling and confinement. `posix` needs only POSIX and serves
//! macOS; setting `JUDGE_PLAIN_UNIX` selects it on Linux too.

pub mod children;
pub mod interface;
#[cfg(target_os = "linux")]
mod linux;
mod posix;
mod setup;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use crate::launch::{Confinement, Support};
use crate::platform::{HeldCore, InstructionCounter};
use interface::{Kernel, System};
pub use setup::is_passed_on;

static SYSTEM: LazyLock<System> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    if std::env::var_os("JUDGE_PLAIN_UNIX").is_none() {
        return linux::SYSTEM;
    }
    posix::SYSTEM
});

/// Turns the calling process into a helper that runs programs in `folder`.
pub fn open(folder: &Path, confinement: Confinement) -> io::Result<Box<dyn Kernel>> {
    (SYSTEM.open)(folder, confinement)
}

/// Whether this system has servers, and room for them.
pub fn can_serve() -> bool {
    SYSTEM.has_servers && super::ulimits::have_room_for_servers()
}

pub fn support() -> Support {
    (SYSTEM.support)()
}

/// A new file with no name, in memory where the system allows.
pub fn spool() -> io::Result<File> {
    (SYSTEM.spool)()
}

/// Binds the calling thread to a core of its own, if there is one.
pub fn hold_core() -> Option<Box<dyn HeldCore>> {
    (SYSTEM.hold_core)()
}

/// For the programs that the process `helper` starts from now on.
pub fn count_instructions(helper: u32) -> Option<InstructionCounter> {
    (SYSTEM.count_instructions)(helper)
}

pub fn available_memory() -> Option<u64> {
    (SYSTEM.available_memory)()
}

/// How long the calling thread has waited for a free core since it began.
pub fn own_wait() -> Duration {
    (SYSTEM.own_wait)()
}

/// Whether the user is within `spare` processes and threads of `limit`.
pub fn lacks_tasks(limit: u64, spare: u64) -> bool {
    (SYSTEM.lacks_tasks)(limit, spare)
}
