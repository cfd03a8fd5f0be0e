//! Carries an interactive conversation between two pipes, and remembers its end.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;

use judge_base::text::{clip, printable};
use rustix::event::{PollFd, PollFlags};
use rustix::io::{ioctl_fionbio, ioctl_fionread};

use crate::model::{Speaker, Utterance};

/// A speaker is made to wait when this much of what it said is still unheard.
const MOST_PENDING: usize = 1 << 20;
const KEPT_LINES: usize = 12;
const KEPT_BYTES: usize = 4096;
/// A conversation of up to this many bytes is kept whole.
const SHORT: usize = 64 * 1024;

#[derive(Default)]
pub struct Transcript {
    turns: VecDeque<(Speaker, Vec<u8>)>,
    bytes: usize,
}

impl Transcript {
    fn add(&mut self, from: Speaker, bytes: &[u8]) {
        if self.turns.back().is_none_or(|(last, _)| *last != from) {
            self.turns.push_back((from, Vec::new()));
        }
        self.bytes = self.bytes.saturating_add(bytes.len());
        let is_long = self.bytes > SHORT;
        if is_long {
            self.turns.drain(..self.turns.len().saturating_sub(KEPT_LINES));
        }
        if let Some((_, kept)) = self.turns.back_mut() {
            kept.extend_from_slice(bytes);
            if is_long {
                kept.drain(..kept.len().saturating_sub(KEPT_BYTES));
            }
        }
    }

    pub fn all_lines(&self) -> Option<Vec<Utterance>> {
        if self.bytes > SHORT {
            return None;
        }
        let mut lines = Vec::new();
        for (from, bytes) in &self.turns {
            let text = String::from_utf8_lossy(bytes);
            lines.extend(text.lines().map(|line| Utterance { from: *from, text: line.into() }));
        }
        Some(lines)
    }

    pub fn last_lines(&self) -> Vec<Utterance> {
        let mut lines = Vec::new();
        for (from, bytes) in self.turns.iter().skip(self.turns.len().saturating_sub(KEPT_LINES)) {
            lines.extend(
                printable(bytes)
                    .lines()
                    .map(|line| Utterance { from: *from, text: clip(line, 120) }),
            );
        }
        lines.split_off(lines.len().saturating_sub(KEPT_LINES))
    }
}

/// One direction. The speaker never gets SIGPIPE, and the listener sees the end only on `hang_up`.
pub struct Relay {
    speaker: Speaker,
    from: Option<PipeReader>,
    to: Option<PipeWriter>,
    pending: Vec<u8>,
    chunk: Vec<u8>,
    pub carried: u64,
    pub lines: usize,
}

impl Relay {
    /// Also gives the speaker's stdout and the listener's stdin.
    pub fn new(speaker: Speaker) -> io::Result<(Self, PipeWriter, PipeReader)> {
        let (from, stdout) = io::pipe()?;
        let (stdin, to) = io::pipe()?;
        ioctl_fionbio(&from, true)?;
        ioctl_fionbio(&to, true)?;
        let relay = Self {
            speaker,
            from: Some(from),
            to: Some(to),
            pending: Vec::new(),
            chunk: vec![0; 1 << 16],
            carried: 0,
            lines: 0,
        };
        Ok((relay, stdout, stdin))
    }

    pub fn interests(&self) -> impl Iterator<Item = PollFd<'_>> {
        let from = self.from.as_ref().filter(|_| self.pending.len() < MOST_PENDING);
        let to = self.to.as_ref().filter(|_| !self.pending.is_empty());
        let wanted = [
            from.map(|from| (from.as_fd(), PollFlags::IN)),
            to.map(|to| (to.as_fd(), PollFlags::OUT)),
        ];
        wanted.into_iter().flatten().map(|(fd, flags)| PollFd::from_borrowed_fd(fd, flags))
    }

    /// Moves what can be moved without waiting. Tells whether the speaker had said more.
    pub fn pump(&mut self, transcript: &mut Transcript) -> bool {
        let carried_before = self.carried;
        let passing = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
        };
        if let Some(from) = self.from.as_mut().filter(|_| self.pending.len() < MOST_PENDING) {
            match from.read(&mut self.chunk) {
                Ok(read @ 1..) => {
                    transcript.add(self.speaker, &self.chunk[..read]);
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
        self.pending.is_empty()
            && self.from.as_ref().is_none_or(|from| ioctl_fionread(from).unwrap_or(0) == 0)
    }

    /// Whether the listener has read all that was passed on.
    pub fn is_heard(&self) -> bool {
        self.to.as_ref().is_none_or(|to| ioctl_fionread(to).unwrap_or(0) == 0)
    }

    /// Bytes that have been said, and that the listener has yet to read.
    pub fn backlog(&self) -> u64 {
        let in_pipe = self.to.as_ref().map_or(0, |to| ioctl_fionread(to).unwrap_or(0));
        in_pipe + self.pending.len() as u64
    }

    pub fn hang_up(&mut self) {
        self.to = None;
        self.pending.clear();
    }
}
