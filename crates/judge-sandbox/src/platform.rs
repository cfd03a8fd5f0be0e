//! The seam between the sandbox and an operating system: launch, then sample, stop or wait.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use judge_base::{Error, Result};

use crate::launch::{Confinement, Finished, Launch, Sample, Service, Turn};

pub enum State {
    /// It has a sample if one was asked for.
    Running(Option<Sample>),
    /// The program and all its descendants are gone. An error means that it has no verdict.
    Ended(Result<Box<Finished>>),
}

/// Runs one program at a time, and holds it to its bounds. Dropping it kills that program.
pub trait Platform: Sized {
    /// Each program will start in `folder`.
    fn open(folder: &Path, confinement: Confinement) -> Result<Self>;
    /// With no `stdout`, the program's is merged into its stderr.
    fn launch(&mut self, launch: Launch, stdin: &File, stdout: Option<&File>) -> Result<()>;
    fn sample(&mut self) -> State;
    /// Kills the program, and waits until it is gone.
    fn stop(&mut self) -> State;
    fn wait(&mut self, timeout: Duration) -> State;

    /// For the programs that are launched from now on. None if the processor cannot count for us.
    fn count_instructions(&self) -> Option<InstructionCounter> {
        None
    }

    /// Takes a server's stdin, stdout and trace. From then on, turns take the place of launches.
    fn keep_server(&mut self, _service: Service, _files: [&File; 3]) -> Result<()> {
        Err(no_servers())
    }

    fn order_turn(&mut self, _turn: Turn) -> Result<()> {
        Err(no_servers())
    }
}

/// A core that the calling thread is bound to, until this is dropped.
pub trait HeldCore {
    fn number(&self) -> usize;
}

/// It gives the count so far.
pub type InstructionCounter = Box<dyn FnMut() -> Option<u64>>;

fn no_servers() -> Error {
    Error::judge("this system has no servers")
}
