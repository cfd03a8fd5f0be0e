//! The judge's end of a server, which runs one program again and again.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use judge_base::{Cancel, IoContext, Result};

use crate::launch::{Confinement, Finished, Service, Turn};
use crate::launcher::Launcher;
use crate::platform::Platform;
use crate::system;

/// A helper with one server. The server shares the position in each of these files.
pub struct Server {
    pub launcher: Launcher,
    pub stdin: File,
    stdout: File,
    trace: File,
    forks: bool,
}

impl Server {
    /// The server itself starts with its first turn.
    pub fn new(scratch: &Path, confinement: Confinement, service: Service) -> Result<Self> {
        let spool = || system::spool().cannot("make a file in", scratch);
        let mut server = Self {
            launcher: Launcher::start(scratch, confinement)?,
            stdin: spool()?,
            stdout: spool()?,
            trace: spool()?,
            forks: service.forks,
        };
        let files = [&server.stdin, &server.stdout, &server.trace];
        server.launcher.platform.keep_server(service, files)?;
        Ok(server)
    }

    /// Runs the program on what `stdin` holds.
    pub fn take_turn(&mut self, turn: Turn, cancel: &Cancel) -> Result<Finished> {
        // A runtime that does not fork has threads that compile beside the run.
        let held = if self.forks { system::hold_core() } else { None };
        let core = held.as_ref().map(|held| held.number());
        self.launcher.order_turn(Turn { core, ..turn })?.wait(cancel)
    }

    /// Sets what the trace holds when the next run starts.
    pub fn write_trace(&mut self, trace: &[u8]) -> io::Result<()> {
        self.trace.rewind()?;
        self.trace.write_all(trace)?;
        self.trace.rewind()
    }

    pub fn read_trace(&mut self, trace: &mut [u8]) -> io::Result<()> {
        self.trace.rewind()?;
        self.trace.read_exact(trace)
    }

    /// What the last run wrote. The next starts with an empty file.
    pub fn take_stdout(&mut self, size: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(size as usize + 1);
        self.stdout.rewind()?;
        (&self.stdout).take(size).read_to_end(&mut bytes)?;
        self.stdout.set_len(0)?;
        self.stdout.rewind()?;
        Ok(bytes)
    }
}
