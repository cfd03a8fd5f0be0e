//! Which runs a server may take at all.

use std::sync::LazyLock;

/// On a larger input a program's start matters little, and its real time and memory matter much.
pub const QUICK_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    Never,
    WhenReady,
    /// It waits for servers and audits nothing, so that they can be tested.
    Always,
}

pub static POLICY: LazyLock<Policy> =
    LazyLock::new(|| match std::env::var("JUDGE_QUICK_RUNS").as_deref() {
        _ if !judge_sandbox::can_serve() => Policy::Never,
        Ok("never") => Policy::Never,
        Ok("always") => Policy::Always,
        _ => Policy::WhenReady,
    });

pub fn may_fork() -> bool {
    *POLICY != Policy::Never
}
