//! What a program starts with on every system: its environment and the kernel's limits.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use rustix::process::{Resource, Rlimit, getrlimit};

use crate::launch::Bounds;
use crate::unix::ulimits::stack_ceiling;

/// Whether a confined program is given a variable of this name.
pub fn is_passed_on(name: &OsStr) -> bool {
    ["HOME", "LD_LIBRARY_PATH", "TMPDIR", "PATH", "LANG"].iter().any(|passed| name == *passed)
}

/// The environment that every program of a helper starts from. A confined one sees no secrets.
pub fn base_environment(folder: &Path, confined: bool) -> Vec<(OsString, OsString)> {
    let kept = |name: &OsString| !confined || name == "HOME" || name == "LD_LIBRARY_PATH";
    let mut env: Vec<_> = std::env::vars_os().filter(|(n, _)| kept(n) && n != "TMPDIR").collect();
    env.push(("TMPDIR".into(), folder.into()));
    if confined {
        env.push(("PATH".into(), "/usr/local/bin:/usr/bin:/bin".into()));
        env.push(("LANG".into(), "C.UTF-8".into()));
    }
    env
}

/// The kernel's own limits for a launch. The one on CPU time counts whole seconds: a backstop.
/// There is none on address space, which would turn MLE into a crash and stop the JVM starting.
pub fn resource_limits(bounds: &Bounds) -> [(Resource, Rlimit); 3] {
    let wanted = [
        (Resource::Stack, bounds.stack.min(stack_ceiling()).max(1 << 20) & !0xffff),
        (Resource::Fsize, bounds.output.saturating_add(1)),
        (Resource::Cpu, bounds.cpu.as_secs() + 2),
    ];
    wanted.map(|(resource, value)| {
        let maximum = getrlimit(resource).maximum;
        (resource, Rlimit { current: Some(value.min(maximum.unwrap_or(u64::MAX))), maximum })
    })
}
