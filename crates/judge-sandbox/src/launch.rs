//! What a launch asks for, and what comes of it.

use std::ffi::OsString;
use std::time::Duration;

use judge_base::{Limits, Usage};
use serde::{Deserialize, Serialize};

use crate::pause::Pause;
use crate::system::Crash;

/// A program with more live processes than this is stopped. Threads do not count.
pub const MOST_PROCESSES: usize = 64;

/// What a helper does to all the programs that it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    Off,
    /// Stops a program that creates a file in `/tmp`: see [`FileAccess::needs_private_tmp`].
    On,
    /// Gives each program a private `/tmp`, and sees every file that it opens. Slower.
    WithPrivateTmp,
}

impl Confinement {
    pub const ALL: [Self; 3] = [Self::Off, Self::On, Self::WithPrivateTmp];

    /// Its name on the helper's command line.
    pub fn argument(self) -> &'static str {
        match self {
            Self::Off => "unconfined",
            Self::On => "confined",
            Self::WithPrivateTmp => "private-tmp",
        }
    }
}

/// Which parts of the confinement this system has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Support {
    pub files: bool,
    pub network: bool,
    pub signals: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bounds {
    pub cpu: Duration,
    /// Time spent waiting for a free core is not held against it.
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
}

impl From<Limits> for Bounds {
    fn from(limits: Limits) -> Self {
        let Limits { time, memory, output } = limits;
        Self { cpu: time, wall: limits.wall(), memory, stack: memory, output }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The first word is an absolute path.
    pub argv: Vec<OsString>,
    /// Added to the environment.
    pub env: Vec<(OsString, OsString)>,
    /// What a confined program may read besides the system's folders and its own.
    pub readable: Vec<OsString>,
    /// For a helper that confines nothing: the program reads only `readable` and its own folder.
    pub limits_reading: bool,
    /// The working folder, if it is not the scratch folder.
    pub cwd: Option<OsString>,
    pub bounds: Bounds,
    /// Bytes that the judge put into the folder, which are not the program's output.
    pub staged: u64,
    /// How many files and folders those are.
    pub staged_entries: usize,
    /// Turns off address randomisation, which changes hashes and can keep sanitizers from starting.
    pub fixed_addresses: bool,
    /// Watches for a bad memory access, to tell whether the stack overflowed.
    pub trace_faults: bool,
    /// What built the first word, which is then a file of the cache. Windows finds DLLs beside it.
    pub compiler: Option<OsString>,
}

impl Launch {
    pub fn new(argv: Vec<OsString>, bounds: Bounds) -> Self {
        Self {
            argv,
            env: Vec::new(),
            readable: Vec::new(),
            limits_reading: false,
            cwd: None,
            bounds,
            staged: 0,
            staged_entries: 0,
            fixed_addresses: false,
            trace_faults: false,
            compiler: None,
        }
    }
}

/// How to start a server.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Service {
    pub launch: Launch,
    /// Otherwise the runs take place in the server's own process.
    pub forks: bool,
}

/// The terms of one run. Its fields mean what those of a launch do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Turn {
    pub bounds: Bounds,
    pub staged: u64,
    pub staged_entries: usize,
    pub is_traced: bool,
    /// The core that the judge's thread is bound to meanwhile.
    pub core: Option<usize>,
}

impl From<&Launch> for Turn {
    fn from(launch: &Launch) -> Self {
        let Launch { bounds, staged, staged_entries, .. } = *launch;
        Self { bounds, staged, staged_entries, is_traced: false, core: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Code(i32),
    /// The system ended it, and the judge did not ask for that.
    Crashed(Crash),
    Stopped(Exceeded),
}

/// Why the judge stopped a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exceeded {
    Cpu,
    Wall,
    Memory,
    Output,
    Processes,
    /// No limit: its result was no longer needed.
    Aborted,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    /// The start and the end of stderr.
    pub stderr: Vec<u8>,
    /// The stack was seen past half of its limit.
    pub deep_stack: bool,
    /// A traced program crashed at the end of its stack.
    pub stack_overflow: bool,
    /// Some of what the program left in its folder.
    pub files: Vec<OsString>,
    pub file_access: FileAccess,
    /// It had files on a disk with no room left.
    pub disk_full: bool,
    pub pause: Option<Pause>,
    /// Those of its launch.
    pub bounds: Bounds,
}

impl Finished {
    /// Whether a pause may be why it ran out of time, so that after this many `repeats` it
    /// deserves another.
    pub fn timed_out_in_pause(&self, repeats: u32) -> bool {
        matches!(self.ending, Ending::Stopped(Exceeded::Wall | Exceeded::Cpu))
            && self.pause.is_some_and(|pause| repeats < pause.repeats())
    }
}

/// What a confined program's calls showed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FileAccess {
    /// It was stopped early, and must run again under [`Confinement::WithPrivateTmp`].
    pub needs_private_tmp: bool,
    /// The first few.
    pub missed: Vec<MissedFile>,
}

/// A file that a program tried to open, in vain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MissedFile {
    /// It exists, but the sandbox refused it.
    Unreadable(OsString),
    Unwritable(OsString),
    /// A name in the program's own folder, where there is no such file.
    Absent(OsString),
}

/// A look at a program that is still running.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sample {
    pub cpu: Duration,
    /// How long it has waited for a free core.
    pub waited: Duration,
    /// Whether any of its threads is awake.
    pub busy: bool,
}
