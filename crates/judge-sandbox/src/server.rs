//! The judge's end of a server. `service` has the design.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::AsFd;
use std::path::Path;

use judge_base::{Cancel, IoContext, Result};

use crate::launcher::Launcher;
use crate::platform;
use crate::protocol::{Confinement, Finished, Service, Turn};
use crate::ulimits::Ulimit;

/// Servers take processes and descriptors that plain launches must never lack.
const PLENTY: u64 = 4096;

/// Whether this system has servers, and room for them.
pub fn can_serve() -> bool {
    let is_roomy = |limit: Ulimit| match limit {
        Ulimit::OpenFiles | Ulimit::Processes => limit.hard() >= PLENTY,
        Ulimit::Stack => true,
        _ => limit.hard() == u64::MAX,
    };
    platform::has_servers() && Ulimit::ALL.into_iter().all(is_roomy)
}

/// A helper with one server. The server shares the position in each of these files.
pub struct Server {
    pub launcher: Launcher,
    pub stdin: File,
    stdout: File,
    pub trace: File,
    forks: bool,
}

impl Server {
    /// The server itself starts with its first turn.
    pub fn new(scratch: &Path, confinement: Confinement, service: Service) -> Result<Self> {
        let spool = || platform::spool().cannot("make a file in", scratch);
        let mut server = Self {
            launcher: Launcher::start_with(scratch, confinement)?,
            stdin: spool()?,
            stdout: spool()?,
            trace: spool()?,
            forks: service.forks,
        };
        let files = [&server.stdin, &server.stdout, &server.trace].map(AsFd::as_fd);
        server.launcher.keep_server(service, files)?;
        Ok(server)
    }

    /// Runs the program on what `stdin` holds.
    pub fn take_turn(&mut self, turn: Turn, cancel: &Cancel) -> Result<Finished> {
        // A runtime that does not fork has threads that compile beside the run.
        let held = if self.forks { platform::hold_core() } else { None };
        let core = held.as_ref().map(|held| held.number());
        self.launcher.order_turn(Turn { core, ..turn })?.wait(cancel)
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
