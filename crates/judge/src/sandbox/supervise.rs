//! One program from launch to the last reaped descendant, inside the helper.
//!
//! Polling only decides when to stop a program. Verdicts come from the final measurements, since a
//! program that ends between two polls may still be over a limit.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::channel::Channel;
use super::folder;
use super::platform::{Pid, Platform, Reaped, reap};
use super::protocol::{Finished, Launch, MOST_PROCESSES, Reply, Request};
use crate::model::{Ending, Exceeded, Usage};

/// Bytes kept of each end of stderr.
const KEPT: usize = 16 * 1024;
/// However crowded the machine, a program gets at most this many times its wall limit.
const MOST_PATIENCE: u32 = 30;

pub fn supervise(
    platform: &mut dyn Platform,
    channel: &mut Channel,
    launch: &Launch,
    streams: &[OwnedFd],
    folder: &Path,
) -> io::Result<Finished> {
    let (pipe, stderr) = io::pipe()?;
    let stdin = streams.first().ok_or(Errno::BADF)?.as_fd();
    let stdout = streams.get(1).map_or(stderr.as_fd(), AsFd::as_fd);
    let started = Instant::now();
    let pid = platform.spawn(launch, [stdin, stdout, stderr.as_fd()])?;
    let mut run = Run {
        platform,
        launch,
        folder,
        stdout: streams.get(1),
        pid,
        started,
        usage: Usage::default(),
        polled_cpu: Duration::ZERO,
        deep_stack: false,
        stack_overflow: false,
        stopped: None,
        stderr: Stderr { pipe: OwnedFd::from(pipe).into(), kept: Vec::new(), cut: false },
    };
    let ending = run.watch(channel);
    run.usage.wall = started.elapsed();
    run.clear_away();
    drop(stderr);
    run.finish(ending?)
}

struct Stderr {
    pipe: File,
    kept: Vec<u8>,
    cut: bool,
}

impl Stderr {
    fn read_some(&mut self) -> usize {
        let mut bytes = [0; KEPT];
        let read = self.pipe.read(&mut bytes).unwrap_or(0);
        self.kept.extend_from_slice(&bytes[..read]);
        if self.kept.len() > 2 * KEPT {
            self.kept.drain(KEPT..self.kept.len() - KEPT);
            self.cut = true;
        }
        read
    }

    fn finish(mut self) -> io::Result<Vec<u8>> {
        // A process that escaped the group could hold the pipe open, so this never waits.
        rustix::io::ioctl_fionbio(&self.pipe, true)?;
        for _ in 0..64 {
            if self.read_some() == 0 {
                break;
            }
        }
        if self.cut {
            self.kept.splice(KEPT..KEPT, "\n…\n".bytes());
        }
        Ok(self.kept)
    }
}

struct Run<'a> {
    platform: &'a mut dyn Platform,
    launch: &'a Launch,
    folder: &'a Path,
    stdout: Option<&'a OwnedFd>,
    pid: Pid,
    started: Instant,
    /// Its `cpu` is that of the processes reaped so far.
    usage: Usage,
    polled_cpu: Duration,
    deep_stack: bool,
    stack_overflow: bool,
    stopped: Option<Exceeded>,
    stderr: Stderr,
}

impl Run<'_> {
    /// Returns when the first process has ended.
    fn watch(&mut self, channel: &mut Channel) -> io::Result<Ending> {
        let mut next_check = self.started + self.platform.poll_interval();
        loop {
            let timeout = next_check.saturating_duration_since(Instant::now());
            let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
            let sources = [self.platform.child_events(), self.stderr.pipe.as_fd(), channel.as_fd()];
            let mut sources = sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
            if !channel.is_pending() {
                poll(&mut sources, Some(&timeout))
                    .or_else(|e| if e == Errno::INTR { Ok(0) } else { Err(e) })?;
            }
            let [child, stderr, request] = sources.map(|fd| !fd.revents().is_empty());
            if stderr {
                self.stderr.read_some();
            }
            if child {
                _ = rustix::io::read(self.platform.child_events(), &mut [0; 512]);
                if let Some(ending) = self.reap_ready() {
                    return Ok(ending);
                }
            }
            if request || channel.is_pending() {
                match channel.receive()? {
                    Some(Request::Sample) => {
                        let sample = self.platform.sample(self.pid);
                        channel.send(&Reply::Sample(sample), &[])?;
                    }
                    Some(_) => self.stop(Exceeded::Aborted),
                    None => return Err(io::ErrorKind::UnexpectedEof.into()),
                }
            }
            if Instant::now() >= next_check {
                if let Some(exceeded) = self.check_bounds() {
                    self.stop(exceeded);
                }
                next_check = Instant::now() + self.platform.poll_interval();
            }
        }
    }

    fn account(&mut self, cpu: Duration, memory: u64) {
        self.usage.cpu += cpu;
        self.usage.memory = self.usage.memory.max(memory);
    }

    fn reap_ready(&mut self) -> Option<Ending> {
        loop {
            match reap() {
                Reaped::Ended { pid, ending, cpu, memory } => {
                    self.account(cpu, memory);
                    if pid == self.pid {
                        return Some(ending);
                    }
                }
                Reaped::Paused { pid, signal } => {
                    self.stack_overflow |=
                        self.platform.resume(pid, signal, self.launch.bounds.stack);
                }
                Reaped::StillRunning | Reaped::NoChildren => return None,
            }
        }
    }

    fn check_bounds(&mut self) -> Option<Exceeded> {
        let bounds = self.launch.bounds;
        let survey = self.platform.survey(self.pid);
        self.polled_cpu = self.polled_cpu.max(self.usage.cpu + survey.cpu);
        self.usage.memory = self.usage.memory.max(survey.memory);
        self.deep_stack |= survey.stack > bounds.stack / 2;
        let elapsed = self.started.elapsed();
        if survey.memory > bounds.memory {
            self.deep_stack |= self.platform.thread_stack(self.pid) > bounds.stack / 2;
            Some(Exceeded::Memory)
        } else if self.polled_cpu > bounds.cpu {
            Some(Exceeded::Cpu)
        } else if survey.processes > MOST_PROCESSES {
            Some(Exceeded::Processes)
        } else if self.measure_output(&folder::contents(self.folder)) > bounds.output {
            Some(Exceeded::Output)
        } else if elapsed > bounds.wall
            && (elapsed > bounds.wall * MOST_PATIENCE
                || elapsed > bounds.wall + self.platform.sample(self.pid).waited)
        {
            Some(Exceeded::Wall)
        } else {
            None
        }
    }

    fn measure_output(&mut self, contents: &folder::Contents) -> u64 {
        let stdout = self.stdout.and_then(|fd| rustix::fs::fstat(fd).ok()).map_or(0, |s| s.st_size);
        let written = contents.bytes.saturating_sub(self.launch.staged);
        self.usage.output = self.usage.output.max(written.saturating_add(stdout as u64));
        self.usage.output
    }

    fn stop(&mut self, reason: Exceeded) {
        self.stopped.get_or_insert(reason);
        self.platform.kill(self.pid, false);
    }

    /// Kills and reaps whatever is left, adding its time to the total.
    fn clear_away(&mut self) {
        self.platform.kill(self.pid, false);
        loop {
            match reap() {
                Reaped::Ended { cpu, memory, .. } => self.account(cpu, memory),
                Reaped::NoChildren => return,
                Reaped::StillRunning | Reaped::Paused { .. } => {
                    self.platform.kill(self.pid, true);
                    std::thread::sleep(Duration::from_micros(500));
                }
            }
        }
    }

    fn finish(mut self, ending: Ending) -> io::Result<Finished> {
        let contents = folder::contents(self.folder);
        self.measure_output(&contents);
        // The kernel forgets the time of children whose parent ignores SIGCHLD; the polls saw it.
        self.usage.cpu = self.usage.cpu.max(self.polled_cpu);
        let ending = match (ending, self.stopped) {
            (Ending::Signal(libc::SIGKILL), Some(reason)) => Ending::Stopped(reason),
            (Ending::Signal(libc::SIGXCPU), _) => Ending::Stopped(Exceeded::Cpu),
            (Ending::Signal(libc::SIGXFSZ), _) => Ending::Stopped(Exceeded::Output),
            _ => ending,
        };
        Ok(Finished {
            ending,
            usage: self.usage,
            stderr: self.stderr.finish()?,
            deep_stack: self.deep_stack,
            stack_overflow: self.stack_overflow,
            files: contents.names,
        })
    }
}
