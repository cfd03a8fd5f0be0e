//! The judge's own process, and those that it leaves running.

use std::os::windows::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use judge_base::files::RealPath;
use judge_base::{Error, Result};
use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Console::{
    GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, GetCurrentProcess, GetCurrentThread, IDLE_PRIORITY_CLASS,
    SetPriorityClass,
};

use super::job::{Job, checked};
use super::processes::thread_time;

/// CPU time grows in steps of this size.
pub const CLOCK_TICK: Duration = Duration::from_micros(15_625);

/// Makes all that the judge starts die with it, and show no error dialog. Call it first of all.
pub fn claim_resources() -> Result<()> {
    // SAFETY: these calls set flags of this process and its handles, and are passed no memory.
    let judge = unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            SetHandleInformation(GetStdHandle(stream), HANDLE_FLAG_INHERIT, 0);
        }
        GetCurrentProcess()
    };
    let job = Job::new(None).and_then(|job| job.add(judge).map(|()| job)).map_err(|cause| {
        Error::judge(format!("cannot make a job object: {cause}"))
            .help("the judge needs Windows 10 or later")
    })?;
    // Closing its handle would kill the judge.
    std::mem::forget(job);
    // A shell keeps the folder as it was typed, in any letter case. Paths are compared with it.
    _ = std::env::current_dir().and_then(|here| std::env::set_current_dir(here.real_path()?));
    Ok(())
}

/// The CPU time that the calling thread has used.
pub fn own_cpu_time() -> Duration {
    // SAFETY: it only gives the constant that stands for this thread.
    thread_time(unsafe { GetCurrentThread() })
}

pub fn take_lowest_priority() {
    // SAFETY: the handle is the constant that stands for this process, and no memory is passed.
    unsafe { SetPriorityClass(GetCurrentProcess(), IDLE_PRIORITY_CLASS) };
}

/// Keeps the console's Ctrl-C from the command. It still ends with the judge.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub fn available_memory() -> Option<u64> {
    let size = size_of::<MEMORYSTATUSEX>() as u32;
    let mut status = MEMORYSTATUSEX { dwLength: size, ..Default::default() };
    // SAFETY: the call writes only `status`, which holds its own size.
    checked(unsafe { GlobalMemoryStatusEx(&mut status) }).ok()?;
    Some(status.ullAvailPhys)
}
