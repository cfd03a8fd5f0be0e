//! Pipes that never make the judge wait.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::helper_link::HelperLink;

/// The end to read from, and the end to write to.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

pub fn is_pipe(mut file: &File) -> bool {
    file.stream_position().is_err()
}

/// The judge's end, for [`read_now`], and a program's stdout.
pub fn from_program() -> io::Result<(File, File)> {
    let (reader, stdout) = pipe()?;
    rustix::io::ioctl_fionbio(&reader, true)?;
    Ok((reader, stdout))
}

pub fn read_now(mut reader: &File, buffer: &mut [u8]) -> io::Result<usize> {
    reader.read(buffer)
}

/// The judge's end of a program's stdin.
pub type Outlet = File;

/// A program's stdin, and the judge's end.
pub fn to_program() -> io::Result<(File, Outlet)> {
    let (stdin, writer) = pipe()?;
    rustix::io::ioctl_fionbio(&writer, true)?;
    Ok((stdin, writer))
}

pub use unread_bytes as unheard_bytes;

/// Either end tells how many bytes are in the pipe.
pub fn unread_bytes(end: &File) -> u64 {
    rustix::io::ioctl_fionread(end).unwrap_or(0)
}

/// Waits until a program ends, a reader has bytes or a writer has room. Tells whether a program has ended.
pub fn wait_for_any<'a>(
    programs: impl Iterator<Item = &'a HelperLink>,
    readers: impl Iterator<Item = &'a File>,
    writers: impl Iterator<Item = &'a File>,
    timeout: Duration,
) -> bool {
    let mut sources: Vec<_> = programs.map(|program| PollFd::new(program, PollFlags::IN)).collect();
    let programs = sources.len();
    sources.extend(readers.map(|reader| PollFd::new(reader, PollFlags::IN)));
    sources.extend(writers.map(|writer| PollFd::new(writer, PollFlags::OUT)));
    _ = poll(&mut sources, Timespec::try_from(timeout).ok().as_ref());
    sources[..programs].iter().any(|source| !source.revents().is_empty())
}
