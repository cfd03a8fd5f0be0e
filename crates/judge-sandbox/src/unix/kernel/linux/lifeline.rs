//! A pipe that has the kernel kill a process group when the helper is gone.
//!
//! A program dies with its helper by a request that `fork` clears, so a server's child would not.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;

use crate::unix::kernel::interface::Pid;

/// `libc` does not name it for every C library.
const F_SETSIG: libc::c_int = 10;

pub struct Lifeline {
    _helpers_end: PipeWriter,
}

impl Lifeline {
    /// With the end that the group's leader must hold.
    pub fn new() -> io::Result<(Self, PipeReader)> {
        let (reader, writer) = io::pipe()?;
        Ok((Self { _helpers_end: writer }, reader))
    }

    pub fn tie(end: &PipeReader, group: Pid) {
        // SAFETY: the calls take integers only, and change nothing but this pipe.
        unsafe {
            libc::fcntl(end.as_raw_fd(), libc::F_SETOWN, -group);
            libc::fcntl(end.as_raw_fd(), F_SETSIG, libc::SIGKILL);
            libc::fcntl(end.as_raw_fd(), libc::F_SETFL, libc::O_ASYNC);
        }
    }
}
