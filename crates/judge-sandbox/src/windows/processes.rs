//! The time and memory of a job's processes, from their own handles.
//!
//! A handle keeps the figures of a process or a thread after it has ended, and keeps its number
//! from being used again.

use std::collections::HashMap;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::ptr::null_mut;
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, NTSTATUS};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetThreadId, GetThreadTimes, OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_VM_READ,
    ResumeThread, THREAD_QUERY_INFORMATION, THREAD_SUSPEND_RESUME,
};

use super::job::TIME_UNIT;

// The documented way lists every thread of the machine, which takes longer than a small test.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtGetNextThread(
        process: HANDLE,
        thread: HANDLE,
        access: u32,
        attributes: u32,
        flags: u32,
        next: *mut HANDLE,
    ) -> NTSTATUS;
}

fn threads_of(process: RawHandle, access: u32) -> Vec<OwnedHandle> {
    let mut threads: Vec<OwnedHandle> = Vec::new();
    loop {
        let last = threads.last().map_or(null_mut(), AsRawHandle::as_raw_handle);
        let mut next = null_mut();
        // SAFETY: the call writes only `next`, and on success that is a new handle.
        unsafe {
            if NtGetNextThread(process, last, access, 0, 0, &mut next) != 0 {
                return threads;
            }
            threads.push(OwnedHandle::from_raw_handle(next));
        }
    }
}

pub fn thread_time(thread: RawHandle) -> Duration {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the call writes only the four locals.
    unsafe { GetThreadTimes(thread, &mut created, &mut ended, &mut kernel, &mut user) };
    let units =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos((units(kernel) + units(user)) * TIME_UNIT)
}

/// Lets a process go that was started suspended.
pub fn resume(process: RawHandle) -> io::Result<()> {
    let threads = threads_of(process, THREAD_SUSPEND_RESUME);
    let main = threads.first().ok_or(io::ErrorKind::NotFound)?;
    // SAFETY: the handle is open, and no memory is passed.
    match unsafe { ResumeThread(main.as_raw_handle()) } {
        u32::MAX => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Every process and thread that has been seen.
#[derive(Default)]
pub struct Processes {
    processes: HashMap<u32, OwnedHandle>,
    threads: HashMap<u32, (OwnedHandle, Duration)>,
}

impl Processes {
    pub fn note(&mut self, ids: &[u32], with_threads: bool) {
        for &id in ids {
            if !self.processes.contains_key(&id) {
                let access = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ;
                // SAFETY: the call gives a new handle or null.
                let handle = unsafe { HandleOrNull::from_raw_handle(OpenProcess(access, 0, id)) };
                self.processes.extend(handle.try_into().ok().map(|handle| (id, handle)));
            }
            let Some(process) = self.processes.get(&id).filter(|_| with_threads) else { continue };
            for thread in threads_of(process.as_raw_handle(), THREAD_QUERY_INFORMATION) {
                // SAFETY: the handle is open, and no memory is passed.
                let id = unsafe { GetThreadId(thread.as_raw_handle()) };
                self.threads.entry(id).or_insert((thread, Duration::ZERO));
            }
        }
    }

    pub fn cpu_time(&mut self) -> Duration {
        let latest = |(thread, time): &mut (OwnedHandle, Duration)| {
            *time = thread_time(thread.as_raw_handle()).max(*time);
            *time
        };
        self.threads.values_mut().map(latest).sum()
    }

    /// All that is resident now, or the peak of one process if that is more.
    pub fn memory(&self) -> u64 {
        let (mut now, mut peak) = (0, 0);
        for process in self.processes.values() {
            let mut memory = PROCESS_MEMORY_COUNTERS::default();
            let size = size_of_val(&memory) as u32;
            // SAFETY: the call writes only `memory`, whose size is passed with it.
            unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut memory, size) };
            now += memory.WorkingSetSize;
            peak = peak.max(memory.PeakWorkingSetSize);
        }
        now.max(peak) as u64
    }
}
