//! One program from launch to the last reaped descendant, inside the helper.
//!
//! Polling only decides when to stop a program. Verdicts come from the final measurements, since a
//! program that ends between two polls may still be over a limit.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::time::{Duration, Instant};

use judge_base::Usage;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::FileType;
use rustix::io::Errno;

use super::channel::Channel;
use super::files;
use super::kernel::children::{Reaped, reap};
use super::kernel::interface::{Kernel, Pid};
use super::messages::{Reply, Request};
use super::stderr::Stderr;
use crate::folder;
use crate::launch::{Ending, Exceeded, Finished, Launch, MOST_PROCESSES, Turn};
use crate::pause::{Pause, Stopwatch};
use crate::unix::crash::Crash;

/// Wall time granted for each call of the program that waits for the helper.
const PER_FILE_REQUEST: Duration = Duration::from_micros(200);
/// However crowded the machine, a program gets at most this many times its wall limit.
const MOST_PATIENCE: u32 = 30;

pub fn supervise(
    kernel: &mut dyn Kernel,
    channel: &mut Channel,
    launch: &Launch,
    mut streams: Vec<OwnedFd>,
    folder: &Path,
) -> io::Result<Finished> {
    let (pipe, stderr) = io::pipe()?;
    let stdin = streams.first().ok_or(Errno::BADF)?.as_fd();
    let stdout = streams.get(1).map_or(stderr.as_fd(), AsFd::as_fd);
    let mut kept_stderr = Stderr::new(pipe)?;
    let stopwatch = Stopwatch::start();
    let pid = kernel.spawn(launch, [stdin, stdout, stderr.as_fd()])?;
    // A pipe ends only when no copy of its writing end is left.
    if rustix::fs::fstat(stdout).is_ok_and(|stat| FileType::from_raw_mode(stat.st_mode).is_fifo()) {
        streams.truncate(1);
    }
    let subject = Subject {
        pid,
        terms: launch.into(),
        stdout: streams.get(1),
        stderr: &mut kept_stderr,
        served: None,
    };
    let mut run = Run { stopwatch, ..Run::new(kernel, subject, folder) };
    let end = run.watch(channel);
    run.clear_away();
    match end? {
        End::Exited(ending) => Ok(run.finish(ending)),
        End::Reported => Err(io::ErrorKind::InvalidData.into()),
    }
}

/// Kills and reaps whatever is left of a group. Gives its CPU time, and its largest memory.
pub fn clear_away(kernel: &dyn Kernel, group: Pid) -> Usage {
    let mut usage = Usage::default();
    kernel.kill(group, false);
    loop {
        match reap() {
            Reaped::Ended { cpu, memory, .. } => {
                usage.cpu += cpu;
                usage.memory = usage.memory.max(memory);
            }
            Reaped::NoChildren => return usage,
            Reaped::StillRunning | Reaped::Paused { .. } => {
                kernel.kill(group, true);
                std::thread::sleep(Duration::from_micros(500));
            }
        }
    }
}

/// What is watched: a program, or one run of a server.
pub struct Subject<'a> {
    /// The leader of the group.
    pub pid: Pid,
    pub terms: Turn,
    pub stdout: Option<&'a OwnedFd>,
    pub stderr: &'a mut Stderr,
    pub served: Option<Served<'a>>,
}

#[derive(Clone, Copy)]
pub struct Served<'a> {
    /// Readable when the run is over.
    pub reports: BorrowedFd<'a>,
    pub forks: bool,
    /// What surveys show of the time that the server had used before this run.
    pub cpu_before: Duration,
}

pub enum End {
    /// The group's leader has.
    Exited(Ending),
    Reported,
}

/// What needs attention.
#[derive(Default)]
struct Ready {
    child: bool,
    stderr: bool,
    request: bool,
    file_request: bool,
    report: bool,
}

pub struct Run<'a> {
    kernel: &'a mut dyn Kernel,
    subject: Subject<'a>,
    folder: &'a Path,
    stopwatch: Stopwatch,
    /// Whether a poll has found one of its processes stopped by a signal.
    seen_stopped: bool,
    file_requests: u32,
    /// Its `cpu` is that of the processes reaped so far.
    usage: Usage,
    polled_cpu: Duration,
    deep_stack: bool,
    stack_overflow: bool,
    stopped: Option<Exceeded>,
    has_killed_group: bool,
}

impl<'a> Run<'a> {
    pub fn new(kernel: &'a mut dyn Kernel, subject: Subject<'a>, folder: &'a Path) -> Self {
        Self {
            kernel,
            subject,
            folder,
            stopwatch: Stopwatch::start(),
            seen_stopped: false,
            file_requests: 0,
            usage: Usage::default(),
            polled_cpu: Duration::ZERO,
            deep_stack: false,
            stack_overflow: false,
            stopped: None,
            has_killed_group: false,
        }
    }

    pub fn kernel(&self) -> &dyn Kernel {
        self.kernel
    }

    pub fn has_killed_group(&self) -> bool {
        self.has_killed_group
    }

    /// Returns when the first process has ended, or a server has a report.
    pub fn watch(&mut self, channel: &mut Channel) -> io::Result<End> {
        let end = self.await_end(channel);
        self.usage.wall = self.stopwatch.read();
        end
    }

    fn await_end(&mut self, channel: &mut Channel) -> io::Result<End> {
        let mut next_check = Instant::now() + self.kernel.poll_interval();
        loop {
            let timeout = next_check.saturating_duration_since(Instant::now());
            let Ready { child, stderr, request, file_request, report } =
                self.wait_for_events(channel, timeout)?;
            if stderr {
                self.subject.stderr.read_some();
            }
            if file_request {
                self.file_requests = self.file_requests.saturating_add(1);
                if self.kernel.serve_file_request() {
                    self.stop(Exceeded::Aborted);
                }
            }
            if child {
                _ = rustix::io::read(self.kernel.child_events(), &mut [0; 512]);
                if let Some(ending) = self.reap_ready() {
                    return Ok(End::Exited(ending));
                }
            }
            if report {
                return Ok(End::Reported);
            }
            if request {
                match channel.receive()? {
                    Some(Request::Sample) => {
                        let sample = self.kernel.sample(self.subject.pid);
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
                next_check = Instant::now() + self.kernel.poll_interval();
            }
        }
    }

    fn wait_for_events(&self, channel: &Channel, timeout: Duration) -> io::Result<Ready> {
        if channel.is_pending() {
            return Ok(Ready { request: true, ..Ready::default() });
        }
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        let children = self.kernel.child_events();
        let file_requests = self.kernel.file_requests();
        let reports = self.subject.served.map(|served| served.reports);
        let sources = [
            children,
            self.subject.stderr.as_fd(),
            channel.as_fd(),
            file_requests.unwrap_or(children),
            reports.unwrap_or(children),
        ];
        let mut sources = sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        match poll(&mut sources, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(errno) => return Err(errno.into()),
        }
        let [child, stderr, request, file_request, report] = sources.map(|source| source.revents());
        Ok(Ready {
            child: !child.is_empty(),
            stderr: !stderr.is_empty(),
            request: !request.is_empty(),
            // These two also stir when their program has ended.
            file_request: file_requests.is_some() && file_request.contains(PollFlags::IN),
            report: reports.is_some() && report.contains(PollFlags::IN),
        })
    }

    /// Takes the figures of a server's report. One that does not fork has none to give.
    pub fn account_for_turn(&mut self, cpu: Duration, memory: u64) {
        match self.subject.served.filter(|served| !served.forks) {
            Some(served) => {
                let total = self.kernel.cpu_time(self.subject.pid);
                self.account(total.saturating_sub(served.cpu_before), memory);
            }
            None => self.account(cpu, memory),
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
                    // A server's own figures are those of its whole life.
                    if self.subject.served.is_none() {
                        self.account(cpu, memory);
                    }
                    if pid == self.subject.pid {
                        return Some(ending);
                    }
                }
                Reaped::Paused { pid, signal } => {
                    self.stack_overflow |=
                        self.kernel.resume(pid, signal, self.subject.terms.bounds.stack);
                }
                Reaped::StillRunning | Reaped::NoChildren => return None,
            }
        }
    }

    fn check_bounds(&mut self) -> Option<Exceeded> {
        let bounds = self.subject.terms.bounds;
        let half_stack = bounds.stack / 2;
        let survey = self.kernel.survey(self.subject.pid);
        let cpu_before = self.subject.served.map_or(Duration::ZERO, |served| served.cpu_before);
        let cpu = self.usage.cpu + survey.cpu.saturating_sub(cpu_before);
        self.polled_cpu = self.polled_cpu.max(cpu);
        self.usage.memory = self.usage.memory.max(survey.memory);
        self.deep_stack |= survey.stack > half_stack;
        self.seen_stopped |= survey.stopped;
        let elapsed = self.stopwatch.read().saturating_sub(PER_FILE_REQUEST * self.file_requests);
        if survey.memory > bounds.memory {
            self.deep_stack |= self.kernel.thread_stack(self.subject.pid) > half_stack;
            Some(Exceeded::Memory)
        } else if self.polled_cpu > bounds.cpu {
            Some(Exceeded::Cpu)
        } else if survey.processes > MOST_PROCESSES {
            Some(Exceeded::Processes)
        } else if self.measure_output(&self.contents()) > bounds.output {
            Some(Exceeded::Output)
        } else if elapsed > bounds.wall
            && (elapsed > bounds.wall * MOST_PATIENCE
                || elapsed > bounds.wall + self.kernel.sample(self.subject.pid).waited)
        {
            Some(Exceeded::Wall)
        } else {
            None
        }
    }

    fn contents(&self) -> folder::Contents {
        folder::contents(self.folder, self.subject.terms.staged_entries)
    }

    fn measure_output(&mut self, contents: &folder::Contents) -> u64 {
        let stdout =
            self.subject.stdout.and_then(|fd| rustix::fs::fstat(fd).ok()).map_or(0, |s| s.st_size);
        let written = contents.bytes.saturating_sub(self.subject.terms.staged);
        let written = written.saturating_add(self.kernel.unnamed_bytes());
        self.usage.output = self.usage.output.max(written.saturating_add(stdout as u64));
        self.usage.output
    }

    /// A server that forks outlives a run that is out of time, if that run dies at the first try.
    fn stop(&mut self, reason: Exceeded) {
        let forks = self.subject.served.is_some_and(|served| served.forks);
        if forks && reason == Exceeded::Cpu && self.stopped.is_none() {
            self.kernel.kill_turn();
        } else {
            self.kernel.kill(self.subject.pid, false);
            self.has_killed_group = true;
        }
        self.stopped.get_or_insert(reason);
    }

    fn clear_away(&mut self) {
        let Usage { cpu, memory, .. } = clear_away(self.kernel, self.subject.pid);
        self.account(cpu, memory);
    }

    pub fn finish(mut self, ending: Ending) -> Finished {
        let contents = self.contents();
        self.measure_output(&contents);
        // The kernel forgets the time of children whose parent ignores SIGCHLD; the polls saw it.
        self.usage.cpu = self.usage.cpu.max(self.polled_cpu);
        let used_disk = !contents.names.is_empty() || self.kernel.unnamed_bytes() > 0;
        let disk_full = files::is_on_full_disk(self.folder, used_disk);
        let pause = self.stopwatch.pause().or(self.seen_stopped.then_some(Pause::Program));
        let ending = match (ending, self.stopped) {
            (Ending::Crashed(Crash(libc::SIGKILL)), Some(reason)) => Ending::Stopped(reason),
            (Ending::Crashed(Crash(libc::SIGXCPU)), _) => Ending::Stopped(Exceeded::Cpu),
            (Ending::Crashed(Crash(libc::SIGXFSZ)), _) => Ending::Stopped(Exceeded::Output),
            _ => ending,
        };
        Finished {
            ending,
            usage: self.usage,
            stderr: self.subject.stderr.take(),
            deep_stack: self.deep_stack,
            stack_overflow: self.stack_overflow,
            files: contents.names,
            file_access: self.kernel.end_run(),
            disk_full,
            pause,
            bounds: self.subject.terms.bounds,
        }
    }
}
