//! A server, as the helper keeps it: a process that runs one program again and again.
//!
//! ```text
//! judge ── turn ── helper ── order ── server ── a child for each order, if it forks
//!       ── finished ──    ── report ──
//! ```
//!
//! A server is launched and confined like any program, and its runs are polled like any. Its stdin
//! and stdout are files that the judge fills and empties between runs. It has four more descriptors:
//!
//! | Number | Is |
//! |---|---|
//! | 3 | A pipe of orders, one byte each: `r` for a run, `t` for a traced one |
//! | 4 | A pipe for a [`Report`], once when the server is ready and once after each run |
//! | 5 | The file for a run's trace |
//! | 6 | A pipe that kills the process group when the helper is gone |
//!
//! A server that is spent, stopped or old is killed with its whole group, and the next turn starts
//! another. With age it is replaced so that its hash seeds and addresses do not stay the same.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::io::Errno;

use super::channel::Channel;
use super::kernel::children::ending_of;
use super::kernel::interface::{Kernel, Pid};
use super::stderr::Stderr;
use super::supervise::{End, Run, Served, Subject, clear_away};
use crate::launch::{Bounds, Ending, Finished, Service, Turn};

/// The CPU and wall time that a server gets to become ready.
const TO_START: Duration = Duration::from_secs(10);
/// A server that forks is replaced after this many times as long as it took to start.
const LIFE_PER_START: u32 = 100;
const SHORTEST_LIFE: Duration = Duration::from_millis(500);
const LONGEST_LIFE: Duration = Duration::from_secs(20);
/// After this many, a server that needs a start for every other run is given up.
const FREE_STARTS: u64 = 4;

/// On the pipe it is four little-endian 64-bit numbers, in this order.
struct Report {
    /// As a status of `wait`.
    ending: Ending,
    /// In microseconds, and in KiB. Both are zero unless the server forks.
    cpu: Duration,
    memory: u64,
    /// The run has left a process or a thread behind.
    is_spent: bool,
}

impl Report {
    fn read(mut pipe: &PipeReader) -> io::Result<Self> {
        let mut words = [[0; 8]; 4];
        // One write of this size arrives whole, and a second read could wait for ever.
        if pipe.read(words.as_flattened_mut())? != size_of_val(&words) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let [status, cpu, memory, is_spent] = words.map(u64::from_le_bytes);
        Ok(Self {
            ending: ending_of(status as i32),
            cpu: Duration::from_micros(cpu),
            memory: memory.saturating_mul(1024),
            is_spent: is_spent != 0,
        })
    }
}

struct Process {
    pid: Pid,
    orders: PipeWriter,
    reports: PipeReader,
    stderr: Stderr,
    /// So that the pipe never reports its end, as a launch's does not.
    _servers_stderr: PipeWriter,
    retires: Instant,
    core: Option<usize>,
}

pub struct Keeper {
    service: Service,
    /// Stdin, stdout and the trace.
    files: [OwnedFd; 3],
    process: Option<Process>,
    starts: u64,
    turns: u64,
}

impl Keeper {
    pub fn new(service: Service, files: Vec<OwnedFd>) -> io::Result<Self> {
        let files = files.try_into().map_err(|_| Errno::BADF)?;
        Ok(Self { service, files, process: None, starts: 0, turns: 0 })
    }

    /// Fails if the server does not start, or ends of its own accord.
    pub fn take_turn(
        &mut self,
        kernel: &mut dyn Kernel,
        channel: &mut Channel,
        turn: &Turn,
        folder: &Path,
    ) -> io::Result<Finished> {
        self.turns += 1;
        let finished = self.order_run(kernel, channel, turn, folder);
        if finished.is_err()
            || self.process.as_ref().is_some_and(|process| process.retires < Instant::now())
        {
            self.dismiss(kernel);
        }
        finished
    }

    pub fn dismiss(&mut self, kernel: &mut dyn Kernel) {
        if let Some(process) = self.process.take() {
            clear_away(kernel, process.pid);
        }
    }

    fn order_run(
        &mut self,
        kernel: &mut dyn Kernel,
        channel: &mut Channel,
        turn: &Turn,
        folder: &Path,
    ) -> io::Result<Finished> {
        if self.process.is_none() {
            self.start(kernel, channel, turn, folder)?;
        }
        if let Some((process, core)) = self.process.as_mut().zip(turn.core)
            && process.core != Some(core)
        {
            process.core = Some(core);
            kernel.move_to_core(process.pid, core);
        }
        let order: &[u8] = if turn.is_traced { b"t" } else { b"r" };
        self.await_report(kernel, channel, turn, folder, Some(order))
    }

    fn start(
        &mut self,
        kernel: &mut dyn Kernel,
        channel: &mut Channel,
        turn: &Turn,
        folder: &Path,
    ) -> io::Result<()> {
        self.starts += 1;
        if self.starts > FREE_STARTS + self.turns / 2 {
            return Err(io::Error::other("its server does not last"));
        }
        let (servers_orders, orders) = io::pipe()?;
        let (reports, servers_reports) = io::pipe()?;
        let (stderr, servers_stderr) = io::pipe()?;
        let stderr = Stderr::new(stderr)?;
        let [stdin, stdout, trace] = self.files.each_ref().map(AsFd::as_fd);
        let pipes = [servers_stderr.as_fd(), servers_orders.as_fd(), servers_reports.as_fd()];
        let started = Instant::now();
        let streams = [stdin, stdout, pipes[0], pipes[1], pipes[2], trace];
        let pid = kernel.spawn_server(&self.service.launch, streams)?;
        drop(servers_orders);
        let retires = started + LONGEST_LIFE;
        self.process = Some(Process {
            pid,
            orders,
            reports,
            stderr,
            _servers_stderr: servers_stderr,
            retires,
            core: None,
        });

        let bounds = Bounds { cpu: TO_START, wall: TO_START, ..turn.bounds };
        self.await_report(kernel, channel, &Turn { bounds, ..*turn }, folder, None)?;
        let process = self.process.as_mut().ok_or(Errno::SRCH)?;
        if self.service.forks {
            let life = started.elapsed() * LIFE_PER_START;
            process.retires = started + life.clamp(SHORTEST_LIFE, LONGEST_LIFE);
        }
        Ok(())
    }

    fn await_report(
        &mut self,
        kernel: &mut dyn Kernel,
        channel: &mut Channel,
        turn: &Turn,
        folder: &Path,
        order: Option<&[u8]>,
    ) -> io::Result<Finished> {
        let process = self.process.as_mut().ok_or(Errno::SRCH)?;
        let forks = self.service.forks && order.is_some();
        kernel.begin_turn(process.pid, &self.service.launch, forks);
        let cpu_before = if forks { Duration::ZERO } else { kernel.cpu_time(process.pid) };
        if let Some(order) = order {
            process.orders.write_all(order)?;
        }
        let subject = Subject {
            pid: process.pid,
            terms: *turn,
            stdout: Some(&self.files[1]),
            stderr: &mut process.stderr,
            served: Some(Served { reports: process.reports.as_fd(), forks, cpu_before }),
        };
        let mut run = Run::new(kernel, subject, folder);
        let (ending, goes_on) = match run.watch(channel)? {
            End::Reported => {
                let report = Report::read(&process.reports)?;
                run.account_for_turn(report.cpu, report.memory);
                (report.ending, !report.is_spent && !run.has_killed_group())
            }
            End::Exited(ending) if run.has_killed_group() => (ending, false),
            End::Exited(_) => return Err(io::Error::other("its server has ended")),
        };
        if !goes_on {
            clear_away(run.kernel(), process.pid);
        }
        let finished = run.finish(ending);
        if !goes_on {
            self.process = None;
        }
        Ok(finished)
    }
}
