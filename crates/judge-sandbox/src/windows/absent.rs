//! What Windows has none of: confinement, servers, launch helpers and `ulimit`.

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use judge_base::Result;

use crate::launch::{Bounds, Finished, Support};
use crate::platform::HeldCore;
use crate::shortage::Shortage;

pub const HELPER_COMMAND: &str = "__launch";

pub fn serve(_args: impl Iterator<Item = OsString>) -> ExitCode {
    ExitCode::FAILURE
}

pub fn support() -> Support {
    Support::default()
}

pub fn can_serve() -> bool {
    false
}

pub fn hold_core() -> Option<Box<dyn HeldCore>> {
    None
}

/// Windows does not tell how long a thread has waited for a core.
pub fn own_wait() -> Duration {
    Duration::ZERO
}

pub fn low_limits(_bounds: &Bounds) -> Vec<Shortage> {
    Vec::new()
}

pub fn check_complaints(_finished: &Finished, _stdout: &[u8]) -> Result<()> {
    Ok(())
}

pub fn check_ulimits(_finished: &Finished, _stdout: &[u8]) -> Result<()> {
    Ok(())
}

pub fn check_own_cpu() -> Result<()> {
    Ok(())
}

pub fn address_space() -> u64 {
    u64::MAX
}

pub fn stack_limit() -> u64 {
    u64::MAX
}

/// A stack is only reserved, and takes memory as it grows.
pub fn stack_ceiling() -> u64 {
    u64::MAX
}

pub fn cause_of_stack_ceiling() -> String {
    "Windows".into()
}
