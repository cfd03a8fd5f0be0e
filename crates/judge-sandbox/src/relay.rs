//! Carrying what one program says to another.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use crate::launcher::Running;
use crate::system::pipes::{
    Outlet, from_program, read_now, to_program, unheard_bytes, unread_bytes, wait_for_any,
};

/// A speaker is made to wait when this much of what it said is still unheard.
const MOST_PENDING: usize = 1 << 20;

/// One direction. The speaker never meets a closed pipe, and the listener sees the end only on `hang_up`.
pub struct Relay {
    from: Option<File>,
    to: Option<Outlet>,
    pending: Vec<u8>,
    chunk: Vec<u8>,
    pub carried: u64,
    pub lines: usize,
}

impl Relay {
    /// Also gives the speaker's stdout and the listener's stdin.
    pub fn new() -> io::Result<(Self, File, File)> {
        let (from, stdout) = from_program()?;
        let (stdin, to) = to_program()?;
        let relay = Self {
            from: Some(from),
            to: Some(to),
            pending: Vec::new(),
            chunk: vec![0; 1 << 16],
            carried: 0,
            lines: 0,
        };
        Ok((relay, stdout, stdin))
    }

    /// Waits up to `timeout` until a relay has something to move or a program has ended.
    pub fn wait(relays: [&Self; 2], programs: [&mut Running; 2], timeout: Duration) {
        let live = programs.iter().filter(|program| !program.has_ended());
        let with_room = relays.iter().filter(|relay| relay.pending.len() < MOST_PENDING);
        let congested = relays.iter().filter(|relay| relay.is_congested());
        if wait_for_any(
            live.map(|program| &program.launcher.platform),
            with_room.flat_map(|relay| &relay.from),
            congested.flat_map(|relay| &relay.to),
            timeout,
        ) {
            for program in programs {
                program.ended_within(Duration::ZERO);
            }
        }
    }

    /// Moves what can be moved without waiting. Tells whether the speaker had said more.
    pub fn pump(&mut self, overhear: impl FnOnce(&[u8])) -> bool {
        let carried_before = self.carried;
        let passing = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
        };
        if let Some(from) = self.from.as_ref().filter(|_| self.pending.len() < MOST_PENDING) {
            match read_now(from, &mut self.chunk) {
                Ok(read @ 1..) => {
                    overhear(&self.chunk[..read]);
                    self.pending.extend_from_slice(&self.chunk[..read]);
                    self.carried += read as u64;
                    self.lines += memchr::memchr_iter(b'\n', &self.chunk[..read]).count();
                }
                Err(error) if passing(&error) => {}
                _ => self.from = None,
            }
        }
        match self
            .to
            .as_mut()
            .filter(|_| !self.pending.is_empty())
            .map(|to| to.write(&self.pending))
        {
            Some(Ok(written)) => drop(self.pending.drain(..written)),
            Some(Err(error)) if passing(&error) => {}
            Some(Err(_)) => self.hang_up(),
            None => self.pending.clear(),
        }
        self.carried > carried_before
    }

    /// Whether the listener's pipe is full.
    pub fn is_congested(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Whether all that has been said so far has been passed on.
    pub fn is_drained(&self) -> bool {
        self.pending.is_empty() && self.from.as_ref().is_none_or(|from| unread_bytes(from) == 0)
    }

    /// Whether the speaker has closed its end, and the listener has yet to be told.
    pub fn is_over(&self) -> bool {
        self.from.is_none() && self.pending.is_empty() && self.to.is_some()
    }

    /// Whether the listener has read all that was passed on.
    pub fn is_heard(&self) -> bool {
        self.to.as_ref().is_none_or(|to| unheard_bytes(to) == 0)
    }

    /// Bytes that have been said, and that the listener has yet to read.
    pub fn backlog(&self) -> u64 {
        let in_pipe = self.to.as_ref().map_or(0, unheard_bytes);
        in_pipe + self.pending.len() as u64
    }

    pub fn hang_up(&mut self) {
        self.to = None;
        self.pending.clear();
    }
}
