//! The messages between the judge and a launch helper.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::{Ending, Limits, Usage};

/// A program with more live processes than this is stopped. Threads do not count.
pub const MOST_PROCESSES: usize = 64;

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
    /// The working folder, if it is not the scratch folder.
    pub cwd: Option<OsString>,
    pub bounds: Bounds,
    /// Bytes that the judge put into the folder, which are not the program's output.
    pub staged: u64,
    /// Turns off address randomisation, which sanitizers cannot always start under.
    pub fixed_addresses: bool,
    /// Watches for a SIGSEGV, to tell whether the stack overflowed.
    pub trace_faults: bool,
}

impl Launch {
    pub fn new(argv: Vec<OsString>, bounds: Bounds) -> Self {
        Self {
            argv,
            env: Vec::new(),
            readable: Vec::new(),
            cwd: None,
            bounds,
            staged: 0,
            fixed_addresses: false,
            trace_faults: false,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    /// The start and the end of stderr.
    pub stderr: Vec<u8>,
    /// The stack was seen past half of its limit.
    pub deep_stack: bool,
    /// A traced program got a SIGSEGV at the end of its stack.
    pub stack_overflow: bool,
    /// Some of what the program left in its folder.
    pub files: Vec<OsString>,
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

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Comes with stdin and stdout. Without a stdout, the program's goes to its stderr.
    Launch(Launch),
    /// These two are ignored when the program has already ended.
    Abort,
    Sample,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Finished(Finished),
    Sample(Sample),
    Failed(String),
}
