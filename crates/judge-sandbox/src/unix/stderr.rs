//! Reading a program's stderr, with no waiting.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};

use crate::kept_stderr::KeptStderr;

pub struct Stderr {
    pipe: PipeReader,
    kept: KeptStderr,
}

impl Stderr {
    pub fn new(pipe: PipeReader) -> io::Result<Self> {
        // A server, or a process that escaped the group, holds the pipe open, so reads never wait.
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self { pipe, kept: KeptStderr::default() })
    }

    pub fn read_some(&mut self) -> usize {
        let mut bytes = [0; 16 * 1024];
        let read = self.pipe.read(&mut bytes).unwrap_or(0);
        self.kept.add(&bytes[..read]);
        read
    }

    /// What has come since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        for _ in 0..64 {
            if self.read_some() == 0 {
                break;
            }
        }
        self.kept.take()
    }
}

impl AsFd for Stderr {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.pipe.as_fd()
    }
}
