//! Reading a running process group from `/proc`.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use crate::launch::Sample;
use crate::unix::kernel::interface::{Pid, Survey};

/// How seldom several processes' memory is added up while it cannot be over the limit.
const SURVEYS_PER_SUM: u64 = 16;

/// The fields of a `stat` file, numbered as in proc(5).
struct Stat(String);

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let bytes = fs::read(format!("{folder}/stat")).ok()?;
        // The name before the fields may hold anything, brackets too.
        let fields = &bytes[memchr::memrchr(b')', &bytes)? + 1..];
        Some(Self(String::from_utf8_lossy(fields).into_owned()))
    }

    fn field(&self, number: usize) -> &str {
        self.0.split_ascii_whitespace().nth(number - 3).unwrap_or_default()
    }

    fn number(&self, number: usize) -> u64 {
        self.field(number).parse().unwrap_or(0)
    }
}

/// The bytes on a line such as `VmStk:  132 kB`.
fn size_in(path: &str, key: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(key))?;
    Some(value.split_ascii_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

fn word_in(path: &str, index: usize) -> Option<String> {
    Some(fs::read_to_string(path).ok()?.split_ascii_whitespace().nth(index)?.to_owned())
}

fn ids_in(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

pub fn group_of(pid: Pid) -> Option<Pid> {
    // rustix's `getpgid` cannot give the group of a kernel thread, which is 0.
    // SAFETY: takes an integer only.
    let group = unsafe { libc::getpgid(pid) };
    (group >= 0).then_some(group)
}

/// The flags of one of a process's descriptors, with `O_CLOEXEC`.
pub fn descriptor_flags(pid: Pid, descriptor: i32) -> Option<rustix::fs::OFlags> {
    let text = std::fs::read_to_string(format!("/proc/{pid}/fdinfo/{descriptor}")).ok()?;
    let octal = text.lines().find_map(|line| line.strip_prefix("flags:"))?;
    u32::from_str_radix(octal.trim(), 8).ok().map(rustix::fs::OFlags::from_bits_retain)
}

pub fn own_children() -> impl Iterator<Item = Pid> {
    let parent = u64::from(std::process::id());
    ids_in("/proc").filter(move |pid| {
        Stat::read(&format!("/proc/{pid}")).is_some_and(|s| s.number(4) == parent)
    })
}

pub fn available_memory() -> Option<u64> {
    let allowed = word_in("/sys/fs/cgroup/memory.max", 0).and_then(|word| word.parse().ok());
    Some(size_in("/proc/meminfo", "MemAvailable:")?.min(allowed.unwrap_or(u64::MAX)))
}

pub fn tasks_on_system() -> u64 {
    let tasks = word_in("/proc/loadavg", 3).and_then(|word| word.split_once('/')?.1.parse().ok());
    tasks.unwrap_or(1 << 20)
}

/// Whether the user is within `spare` processes and threads of `limit`, which never binds root.
pub fn lacks_tasks(limit: u64, spare: u64) -> bool {
    let user = rustix::process::getuid();
    if user.is_root() || tasks_on_system() + spare < limit {
        return false;
    }
    let is_users = |folder: &String| {
        fs::metadata(folder).is_ok_and(|metadata| metadata.uid() == user.as_raw())
    };
    let processes = ids_in("/proc").map(|pid| format!("/proc/{pid}")).filter(is_users);
    let tasks: u64 = processes.filter_map(|folder| Some(Stat::read(&folder)?.number(20))).sum();
    tasks + spare >= limit
}

/// How long a thread has waited for a free core.
pub fn waited(thread: &str) -> Duration {
    let nanos = word_in(&format!("{thread}/schedstat"), 1).and_then(|word| word.parse().ok());
    Duration::from_nanos(nanos.unwrap_or(0))
}

/// How far below its start the stack pointer of a paused process is.
pub fn stack_depth(pid: Pid) -> Option<u64> {
    let pointer = word_in(&format!("/proc/{pid}/syscall"), 1)?;
    let pointer = u64::from_str_radix(pointer.strip_prefix("0x")?, 16).ok()?;
    Stat::read(&format!("/proc/{pid}"))?.number(28).checked_sub(pointer)
}

/// A thread's stack is the mapping just above a small guard that may not be touched.
pub fn largest_thread_stack(pid: Pid) -> u64 {
    let text = fs::read_to_string(format!("/proc/{pid}/smaps")).unwrap_or_default();
    let mut guard_end = 0;
    let mut is_stack = false;
    let mut largest = 0;
    for line in text.lines() {
        let mut words = line.split_ascii_whitespace();
        let first = words.next().unwrap_or_default();
        let second = words.next().unwrap_or_default();
        if let Some((start, end)) = first.split_once('-') {
            let [start, end] = [start, end].map(|hex| u64::from_str_radix(hex, 16).unwrap_or(0));
            is_stack = start == guard_end;
            guard_end =
                if second == "---p" && end.saturating_sub(start) <= 1 << 16 { end } else { 0 };
        } else if first == "Rss:" && is_stack {
            largest = largest.max(second.parse().unwrap_or(0) * 1024);
        }
    }
    largest
}

/// The time of all threads, to the nanosecond. `stat` only has it in hundredths of a second.
pub fn cpu_time(pid: Pid) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both pointers are to live locals of the types that the calls write.
    let read = unsafe {
        libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[derive(Default)]
pub struct Group {
    leader: Pid,
    /// The leader is a server, and only what it forks counts.
    is_served: bool,
    memory_limit: u64,
    members: Vec<Pid>,
    /// The system's newest process ID when the members were listed.
    newest: Option<String>,
    /// What several processes held together at the previous reading.
    shared_before: u64,
    surveys: u64,
}

impl Group {
    pub fn led_by(leader: Pid, memory_limit: u64, is_served: bool) -> Self {
        Self { leader, is_served, memory_limit, ..Self::default() }
    }

    pub fn members(&mut self) -> &[Pid] {
        self.refresh();
        &self.members
    }

    fn refresh(&mut self) {
        let newest = word_in("/proc/loadavg", 4);
        if newest.is_none() || newest != self.newest {
            let inside = |&pid: &Pid| {
                if pid == self.leader {
                    !self.is_served
                } else {
                    group_of(pid) == Some(self.leader)
                }
            };
            self.members = ids_in("/proc").filter(inside).collect();
            self.newest = newest;
        }
    }

    pub fn survey(&mut self) -> Survey {
        self.refresh();
        let mut survey = Survey::default();
        let mut resident = 0;
        let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;
        for &pid in &self.members {
            let Some(stat) = Stat::read(&format!("/proc/{pid}")) else { continue };
            let reaped = tick * (stat.number(16) + stat.number(17)) as u32;
            survey.cpu += cpu_time(pid).unwrap_or_default() + reaped;
            let of_process = stat.number(24) * rustix::param::page_size() as u64;
            survey.memory = survey.memory.max(of_process);
            resident += of_process;
            survey.stopped |= stat.field(3) == "T";
            survey.processes += usize::from(stat.field(3) != "Z");
        }
        if survey.memory > self.memory_limit / 4 {
            survey.stack = size_in(&format!("/proc/{}/status", self.leader), "VmStk:").unwrap_or(0);
        }
        // Proportional sizes count a shared page once, but take milliseconds to read. They still
        // count it twice while a child of `vfork` borrows its parent's memory, so a sum stands
        // only when two readings agree.
        self.surveys += 1;
        if survey.processes < 2 {
            self.shared_before = 0;
        } else if resident > self.memory_limit || self.surveys.is_multiple_of(SURVEYS_PER_SUM) {
            let share = |pid| size_in(&format!("/proc/{pid}/smaps_rollup"), "Pss:");
            let shared = self.members.iter().filter_map(share).sum::<u64>();
            survey.memory = survey.memory.max(shared.min(self.shared_before));
            self.shared_before = shared;
        }
        survey
    }

    pub fn sample(&mut self) -> Sample {
        self.refresh();
        let mut sample = Sample::default();
        for &pid in &self.members {
            sample.cpu += cpu_time(pid).unwrap_or_default();
            for thread in ids_in(&format!("/proc/{pid}/task")) {
                let folder = format!("/proc/{pid}/task/{thread}");
                sample.waited = sample.waited.max(waited(&folder));
                // A zombie counts as awake: its end has yet to be reported.
                sample.busy |=
                    Stat::read(&folder).is_none_or(|stat| !matches!(stat.field(3), "S" | "T"));
            }
        }
        sample.busy |= self.members.is_empty();
        sample
    }
}
