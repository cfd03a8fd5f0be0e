//! Pipes that never make the judge wait.
//!
//! An anonymous pipe of Windows always blocks. So the judge looks into one before it reads, and
//! leaves the writing to a thread.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Pipes::PeekNamedPipe;

pub(crate) use super::files::is_pipe;
use super::job::checked;
use super::job_runner::JobRunner;

/// As much as a pipe of Linux holds.
const CAPACITY: u64 = 64 * 1024;
/// A reply usually comes within this time, which is too short to sleep for.
const SPIN: Duration = Duration::from_micros(500);

/// The end to read from, and the end to write to.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedHandle::from(reader).into(), OwnedHandle::from(writer).into()))
}

/// The judge's end, for [`read_now`], and a program's stdout.
pub fn from_program() -> io::Result<(File, File)> {
    pipe()
}

/// It fails once the pipe is empty and has no writer.
fn peek(reader: &File) -> io::Result<u64> {
    let (pipe, mut bytes) = (reader.as_raw_handle(), 0);
    // SAFETY: the call writes only `bytes`, and allows null for all that it is not asked.
    checked(unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut bytes, null_mut()) })?;
    Ok(bytes.into())
}

pub fn read_now(mut reader: &File, buffer: &mut [u8]) -> io::Result<usize> {
    match peek(reader)? {
        0 => Err(io::ErrorKind::WouldBlock.into()),
        _ => reader.read(buffer),
    }
}

pub fn unread_bytes(reader: &File) -> u64 {
    peek(reader).unwrap_or(0)
}

/// The judge's end of a program's stdin. The pipe is closed when this is dropped and all is read.
pub struct Outlet {
    chunks: Sender<Vec<u8>>,
    unheard: Arc<AtomicU64>,
}

/// A program's stdin, and the judge's end.
pub fn to_program() -> io::Result<(File, Outlet)> {
    let (stdin, mut writer) = pipe()?;
    let (chunks, queue) = mpsc::channel::<Vec<u8>>();
    let unheard = Arc::new(AtomicU64::new(0));
    let outlet = Outlet { chunks, unheard: unheard.clone() };
    thread::Builder::new().spawn(move || {
        while let Ok(first) = queue.recv() {
            let bytes: Vec<_> = [first].into_iter().chain(queue.try_iter()).flatten().collect();
            // Flushing a pipe waits until all is read.
            if writer.write_all(&bytes).and_then(|()| writer.sync_all()).is_err() {
                break;
            }
            unheard.fetch_sub(bytes.len() as u64, Ordering::SeqCst);
        }
        drop(queue);
        unheard.store(0, Ordering::SeqCst);
    })?;
    Ok((stdin, outlet))
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let size = CAPACITY.saturating_sub(unheard_bytes(self)).min(bytes.len() as u64);
        if size == 0 {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.unheard.fetch_add(size, Ordering::SeqCst);
        self.chunks.send(bytes[..size as usize].to_vec()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(size as usize)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn unheard_bytes(outlet: &Outlet) -> u64 {
    outlet.unheard.load(Ordering::SeqCst)
}

/// Waits until a program ends, a reader has bytes or a writer has room. Tells whether a program has ended.
pub fn wait_for_any<'a>(
    programs: impl Iterator<Item = &'a JobRunner> + Clone,
    readers: impl Iterator<Item = &'a File> + Clone,
    writers: impl Iterator<Item = &'a Outlet> + Clone,
    timeout: Duration,
) -> bool {
    let started = Instant::now();
    loop {
        let has_ended = programs.clone().any(JobRunner::has_ended);
        if has_ended
            || readers.clone().any(|reader| !matches!(peek(reader), Ok(0)))
            || writers.clone().any(|writer| unheard_bytes(writer) < CAPACITY)
            || started.elapsed() >= timeout
        {
            return has_ended;
        }
        if started.elapsed() < SPIN { thread::yield_now() } else { thread::sleep(SPIN) }
    }
}
