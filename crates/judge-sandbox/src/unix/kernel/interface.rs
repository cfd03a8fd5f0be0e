//! What a helper needs from a Unix kernel.

use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::time::Duration;

use crate::launch::{Confinement, FileAccess, Launch, Sample, Support};
use crate::platform::{HeldCore, InstructionCounter};

pub type Pid = libc::pid_t;

/// The live processes of one group.
#[derive(Default)]
pub struct Survey {
    pub cpu: Duration,
    pub memory: u64,
    pub stack: u64,
    pub processes: usize,
    /// Whether a signal has stopped any of them.
    pub stopped: bool,
}

/// What the helper needs from a system.
pub trait Kernel {
    /// Starts the program as the leader of a new process group.
    fn spawn(&mut self, launch: &Launch, stdio: [BorrowedFd; 3]) -> io::Result<Pid>;
    /// The same for a server, with its descriptors 0 to 5. It adopts the orphans of its runs.
    fn spawn_server(&mut self, _launch: &Launch, _streams: [BorrowedFd; 6]) -> io::Result<Pid> {
        Err(io::ErrorKind::Unsupported.into())
    }
    /// Starts to watch a server's next run. One that `forks` is itself left out of surveys.
    fn begin_turn(&mut self, _server: Pid, _launch: &Launch, _forks: bool) {}
    /// Binds the helper and its server to a core.
    fn move_to_core(&self, _server: Pid, _core: usize) {}
    /// Kills the processes of that run, and spares the server.
    fn kill_turn(&mut self) {}
    fn cpu_time(&self, _pid: Pid) -> Duration {
        Duration::ZERO
    }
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
    /// Readable while a call of the program that names a file waits for `serve_file_request`.
    fn file_requests(&self) -> Option<BorrowedFd<'_>> {
        None
    }
    /// Tells whether the program must be stopped, to run again with a private `/tmp`.
    fn serve_file_request(&mut self) -> bool {
        false
    }
    /// Bytes in the program's temporary files that have no name.
    fn unnamed_bytes(&self) -> u64 {
        0
    }
    /// Forgets the run's file requests, and tells what they showed.
    fn end_run(&mut self) -> FileAccess {
        FileAccess::default()
    }
}

/// The entry points of one implementation.
pub struct System {
    pub open: fn(&Path, Confinement) -> io::Result<Box<dyn Kernel>>,
    pub has_servers: bool,
    pub support: fn() -> Support,
    pub spool: fn() -> io::Result<File>,
    pub available_memory: fn() -> Option<u64>,
    pub own_wait: fn() -> Duration,
    pub lacks_tasks: fn(u64, u64) -> bool,
    pub count_instructions: fn(u32) -> Option<InstructionCounter>,
    pub hold_core: fn() -> Option<Box<dyn HeldCore>>,
}
