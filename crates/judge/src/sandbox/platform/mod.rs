//! The one seam between the sandbox and the operating system.
//!
//! `linux` has the fast launch, exact polling and confinement. `unix` needs only POSIX and serves
//! macOS; setting `JUDGE_PLAIN_UNIX` selects it on Linux too.

#[cfg(target_os = "linux")]
mod linux;
mod unix;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit};

use super::protocol::{Bounds, Launch, Sample};
use crate::model::Ending;

pub type Pid = libc::pid_t;

/// The live processes of one group.
#[derive(Default)]
pub struct Survey {
    pub cpu: Duration,
    pub memory: u64,
    pub stack: u64,
    pub processes: usize,
}

/// What the helper needs from a system.
pub trait Platform {
    /// Starts the program as the leader of a new process group.
    fn spawn(&mut self, launch: &Launch, stdio: [BorrowedFd; 3]) -> io::Result<Pid>;
    /// Readable after a child has changed state.
    fn child_events(&self) -> BorrowedFd<'_>;
    fn poll_interval(&self) -> Duration;
    fn survey(&mut self, group: Pid) -> Survey;
    /// The resident size of the largest stack other than the main thread's. Too slow for polling.
    fn thread_stack(&self, _pid: Pid) -> u64 {
        0
    }
    fn sample(&mut self, group: Pid) -> Sample;
    /// Kills the group and, with `strays`, the helper's children that have left it.
    fn kill(&self, group: Pid, strays: bool);
    /// Lets a traced program go on, and tells whether it paused because its stack overflowed.
    fn resume(&self, _pid: Pid, _signal: i32, _stack: u64) -> bool {
        false
    }
}

/// Which parts of the confinement this system has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Support {
    pub files: bool,
    pub network: bool,
    pub signals: bool,
}

/// The entry points of one implementation.
struct System {
    open: fn(&Path, bool) -> io::Result<Box<dyn Platform>>,
    support: fn() -> Support,
    spool: fn() -> io::Result<File>,
    available_memory: fn() -> Option<u64>,
    own_wait: fn() -> Duration,
}

static SYSTEM: LazyLock<System> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    if std::env::var_os("JUDGE_PLAIN_UNIX").is_none() {
        return linux::SYSTEM;
    }
    unix::SYSTEM
});

/// Turns the calling process into a helper that runs programs in `folder`.
pub fn open(folder: &Path, confined: bool) -> io::Result<Box<dyn Platform>> {
    (SYSTEM.open)(folder, confined)
}

pub fn support() -> Support {
    (SYSTEM.support)()
}

/// A new file with no name, in memory where the system allows.
pub fn spool() -> io::Result<File> {
    (SYSTEM.spool)()
}

pub fn available_memory() -> Option<u64> {
    (SYSTEM.available_memory)()
}

/// How long the calling thread has waited for a free core since it began.
pub fn own_wait() -> Duration {
    (SYSTEM.own_wait)()
}

/// The largest stack that the system grants.
pub fn stack_ceiling() -> u64 {
    getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX)
}

/// The environment that every program of a helper starts from. A confined one sees no secrets.
fn base_environment(folder: &Path, confined: bool) -> Vec<(OsString, OsString)> {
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
fn resource_limits(bounds: &Bounds) -> [(Resource, Rlimit); 3] {
    let wanted = [
        (Resource::Stack, bounds.stack.max(1 << 20) & !0xffff),
        (Resource::Fsize, bounds.output + 1),
        (Resource::Cpu, bounds.cpu.as_secs() + 2),
    ];
    wanted.map(|(resource, value)| {
        let maximum = getrlimit(resource).maximum;
        (resource, Rlimit { current: Some(value.min(maximum.unwrap_or(u64::MAX))), maximum })
    })
}

pub enum Reaped {
    Ended {
        pid: Pid,
        ending: Ending,
        cpu: Duration,
        memory: u64,
    },
    /// A traced child got a signal.
    Paused {
        pid: Pid,
        signal: i32,
    },
    StillRunning,
    NoChildren,
}

/// Collects one child, if one is ready, with what it and the children that it reaped have used.
pub fn reap() -> Reaped {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the types that `wait4` writes.
    let pid = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage) };
    let ending = match pid {
        0 => return Reaped::StillRunning,
        ..0 => return Reaped::NoChildren,
        _ if libc::WIFSTOPPED(status) => {
            return Reaped::Paused { pid, signal: libc::WSTOPSIG(status) };
        }
        _ if libc::WIFSIGNALED(status) => Ending::Signal(libc::WTERMSIG(status)),
        _ => Ending::Code(libc::WEXITSTATUS(status)),
    };
    let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let memory = usage.ru_maxrss as u64 * unit;
    Reaped::Ended { pid, ending, cpu: time(usage.ru_utime) + time(usage.ru_stime), memory }
}

fn kill_group(group: Pid) {
    if let Some(group) = rustix::process::Pid::from_raw(group) {
        _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}
