//! One program from its start to the end of its last descendant.
//!
//! Polling only decides when to stop a program. Verdicts come from the final measurements, since a
//! program that ends between two polls may still be over a limit.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::windows::io::AsRawHandle;
use std::path::PathBuf;
use std::process::Child;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use judge_base::{Usage, locked};
use wait_timeout::ChildExt;

use super::crash::{Crash, ending_of};
use super::files::is_on_full_disk;
use super::job::{Job, STOPPED};
use super::own_process::CLOCK_TICK;
use super::processes::{self, Processes};
use crate::folder;
use crate::kept_stderr::KeptStderr;
use crate::launch::{Ending, Exceeded, Finished, MOST_PROCESSES, Sample, Turn};
use crate::pause::Stopwatch;

const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// A program is asleep when it has used no CPU time for this long.
const ASLEEP: Duration = CLOCK_TICK.saturating_mul(6);
/// Past its wall limit, a program goes on while it uses one such part of a core: it may be waiting for one.
const WORKING_PART: u32 = 16;
/// However crowded the machine, a program gets at most this many times its wall limit.
const MOST_PATIENCE: u32 = 30;

/// What the judge shares with the thread that watches a program.
pub struct Control {
    job: Job,
    stopped: OnceLock<Exceeded>,
    sample: Mutex<Sample>,
}

impl Control {
    pub fn new(job: Job) -> Arc<Self> {
        let sample = Mutex::new(Sample { busy: true, ..Sample::default() });
        Arc::new(Self { job, stopped: OnceLock::new(), sample })
    }

    pub fn stop(&self, reason: Exceeded) {
        _ = self.stopped.set(reason);
        self.job.kill();
    }

    pub fn sample(&self) -> Sample {
        *locked(&self.sample)
    }
}

/// A program that was started suspended.
pub struct Subject {
    pub child: Child,
    pub terms: Turn,
    pub folder: PathBuf,
    pub stdout: Option<File>,
}

/// No program is left suspended after an error.
impl Drop for Subject {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

struct Run<'a> {
    control: &'a Control,
    subject: Subject,
    processes: Processes,
    stopwatch: Stopwatch,
    usage: Usage,
    /// When its CPU time last grew.
    last_worked: Duration,
    /// The wall time and the CPU time when its present span of the wall limit began.
    span_start: (Duration, Duration),
}

pub fn supervise(control: &Control, subject: Subject, stderr: PipeReader) -> io::Result<Finished> {
    control.job.add(subject.child.as_raw_handle())?;
    let reader = thread::Builder::new().spawn(|| read_all(stderr))?;
    let mut run = Run {
        control,
        subject,
        processes: Processes::default(),
        stopwatch: Stopwatch::start(),
        usage: Usage::default(),
        last_worked: Duration::ZERO,
        span_start: Default::default(),
    };
    run.processes.note(&[run.subject.child.id()], true);
    let code = processes::resume(run.subject.child.as_raw_handle()).and_then(|()| run.watch());
    run.measure();
    while !control.job.live_processes().is_empty() {
        control.job.kill();
        thread::sleep(Duration::from_millis(1));
    }
    Ok(run.finish(code?, reader.join().unwrap_or_default()))
}

/// With Unix's line ends, which the patterns of the languages expect.
fn read_all(mut pipe: PipeReader) -> Vec<u8> {
    let (mut kept, mut bytes) = (KeptStderr::default(), [0; 16 * 1024]);
    while let Ok(read @ 1..) = pipe.read(&mut bytes) {
        kept.add(&bytes[..read]);
    }
    judge_base::text::without_carriage_returns(&kept.take())
}

impl Run<'_> {
    /// Gives the exit code of the first process.
    fn watch(&mut self) -> io::Result<u32> {
        loop {
            // The judge may have asked for that before the program was in its job.
            if self.control.stopped.get().is_some() {
                self.control.job.kill();
            }
            if let Some(status) = self.subject.child.wait_timeout(POLL_INTERVAL)? {
                return Ok(status.code().unwrap_or_default() as u32);
            }
            if let Some(exceeded) = self.check_bounds() {
                self.control.stop(exceeded);
            }
        }
    }

    /// Gives the number of its processes.
    fn measure(&mut self) -> usize {
        let (live, accounted) = (self.control.job.live_processes(), self.control.job.cpu_time());
        // New threads matter only while the job's own account shows nothing.
        self.processes.note(&live, accounted.is_zero());
        let cpu = accounted.max(self.processes.cpu_time());
        self.usage.wall = self.stopwatch.read();
        if cpu > self.usage.cpu {
            (self.usage.cpu, self.last_worked) = (cpu, self.usage.wall);
        }
        self.usage.memory = self.usage.memory.max(self.processes.memory());
        let busy = self.usage.wall < self.last_worked + ASLEEP;
        *locked(&self.control.sample) =
            Sample { cpu: self.usage.cpu, waited: Duration::ZERO, busy };
        live.len()
    }

    fn measure_output(&mut self) -> folder::Contents {
        let Subject { terms, folder, stdout, .. } = &self.subject;
        let contents = folder::contents(folder, terms.staged_entries);
        let stdout = stdout.as_ref().and_then(|file| file.metadata().ok());
        let written = contents.bytes.saturating_sub(terms.staged);
        let written = written.saturating_add(stdout.map_or(0, |file| file.len()));
        self.usage.output = self.usage.output.max(written);
        contents
    }

    fn check_bounds(&mut self) -> Option<Exceeded> {
        let bounds = self.subject.terms.bounds;
        // The stack is as large as the memory limit. One more poll lets an endless recursion reach
        // its end, and so be named.
        let was_over_memory = self.usage.memory > bounds.memory;
        let processes = self.measure();
        self.measure_output();
        if was_over_memory {
            Some(Exceeded::Memory)
        } else if self.usage.cpu > bounds.cpu {
            Some(Exceeded::Cpu)
        } else if processes > MOST_PROCESSES {
            Some(Exceeded::Processes)
        } else if self.usage.output > bounds.output {
            Some(Exceeded::Output)
        } else {
            self.is_out_of_patience(bounds.wall).then_some(Exceeded::Wall)
        }
    }

    fn is_out_of_patience(&mut self, limit: Duration) -> bool {
        let (Usage { wall, cpu, .. }, (wall_before, cpu_before)) = (self.usage, self.span_start);
        if wall <= wall_before + limit {
            return false;
        }
        self.span_start = (wall, cpu);
        let is_working =
            cpu - cpu_before > limit / WORKING_PART && wall < self.last_worked + limit / 4;
        !is_working || wall > limit * MOST_PATIENCE
    }

    fn finish(mut self, code: u32, stderr: Vec<u8>) -> Finished {
        let contents = self.measure_output();
        self.usage.cpu = self.usage.cpu.max(self.control.job.cpu_time());
        let ending = match self.control.stopped.get() {
            Some(reason) if code == STOPPED => Ending::Stopped(*reason),
            _ => ending_of(code, &stderr),
        };
        let has_written = self.usage.output > 0 || ending != Ending::Code(0);
        Finished {
            ending,
            usage: self.usage,
            stderr,
            deep_stack: false,
            stack_overflow: ending == Ending::Crashed(Crash::STACK_OVERFLOW),
            files: contents.names,
            file_access: Default::default(),
            // Its stdout is a file in the user's temporary folder.
            disk_full: has_written
                && [&self.subject.folder, &std::env::temp_dir()]
                    .into_iter()
                    .any(|folder| is_on_full_disk(folder)),
            pause: self.stopwatch.pause(),
            bounds: self.subject.terms.bounds,
        }
    }
}
