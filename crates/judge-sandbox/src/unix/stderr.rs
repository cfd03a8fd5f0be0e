//! The start and the end of a program's stderr.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};

const KEPT_START: usize = 16 * 1024;
/// testlib's verdict comes last, before a message of up to 32,000 bytes.
const KEPT_END: usize = 32 * 1024;
pub const KEPT_STDERR: usize = KEPT_START + KEPT_END;

pub struct Stderr {
    pipe: PipeReader,
    kept: Vec<u8>,
    cut: bool,
}

impl Stderr {
    pub fn new(pipe: PipeReader) -> io::Result<Self> {
        // A server, or a process that escaped the group, holds the pipe open, so reads never wait.
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self { pipe, kept: Vec::new(), cut: false })
    }

    pub fn read_some(&mut self) -> usize {
        let mut bytes = [0; 16 * 1024];
        let read = self.pipe.read(&mut bytes).unwrap_or(0);
        self.kept.extend_from_slice(&bytes[..read]);
        if self.kept.len() > KEPT_STDERR {
            self.kept.drain(KEPT_START..self.kept.len() - KEPT_END);
            self.cut = true;
        }
        read
    }

    /// What has come since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        for _ in 0..64 {
            if self.read_some() == 0 {
                break;
            }
        }
        if std::mem::take(&mut self.cut) {
            self.kept.splice(KEPT_START..KEPT_START, "\n…\n".bytes());
        }
        std::mem::take(&mut self.kept)
    }
}

impl AsFd for Stderr {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.pipe.as_fd()
    }
}
