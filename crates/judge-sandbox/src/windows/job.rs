//! A job object: processes that are limited, counted and killed together.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::ptr::{from_mut, from_ref, null, null_mut};
use std::time::Duration;

use judge_base::units::MIB;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_JOB_MEMORY,
    JOB_OBJECT_LIMIT_JOB_TIME, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};

use crate::launch::{Bounds, MOST_PROCESSES};

/// Windows counts time in units of this many nanoseconds.
pub const TIME_UNIT: u64 = 100;
/// The exit code of a process that the judge has killed. It spells JUDG.
pub const STOPPED: u32 = 0x4A55_4447;
const MOST_ACTIVE: usize = MOST_PROCESSES + 8;
/// A job's limit counts memory that was allocated and never touched, and the verdict does not.
const UNTOUCHED: u64 = 4096 * MIB;

pub struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for every process.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_ACTIVE],
}

/// For a call that tells of failure by zero.
pub fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

impl Job {
    /// Its processes die when it is dropped. Polling stops a program first; the limits are a backstop.
    pub fn new(bounds: Option<&Bounds>) -> io::Result<Self> {
        // SAFETY: null asks for a job with no name, whose handle is new and is not inherited.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = Self(handle.try_into().map_err(|_| io::Error::last_os_error())?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let basic = &mut limits.BasicLimitInformation;
        basic.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        if let Some(bounds) = bounds {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
                | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
                | JOB_OBJECT_LIMIT_JOB_TIME
                | JOB_OBJECT_LIMIT_JOB_MEMORY;
            basic.ActiveProcessLimit = MOST_ACTIVE as u32;
            let time = (bounds.cpu + Duration::from_secs(2)).as_nanos() / u128::from(TIME_UNIT);
            basic.PerJobUserTimeLimit = time.try_into().unwrap_or(i64::MAX);
            let memory = bounds.memory.saturating_mul(3).saturating_add(UNTOUCHED);
            limits.JobMemoryLimit = memory.try_into().unwrap_or(usize::MAX);
        }
        // SAFETY: the structure is the one of this class, and its size is passed with it.
        checked(unsafe {
            SetInformationJobObject(
                job.0.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                from_ref(&limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(job)
    }

    pub fn add(&self, process: RawHandle) -> io::Result<()> {
        // SAFETY: the call touches no memory of ours, and fails on a handle that is not a process.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open, and no memory is passed.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), STOPPED) };
    }

    /// Leaves `answer` as it is if the query fails.
    ///
    /// # Safety
    ///
    /// `T` must be the structure of `class`.
    unsafe fn query<T>(&self, class: i32, answer: &mut T) {
        let (job, size) = (self.0.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: at most `size` bytes are written, and the caller vouches for their type.
        unsafe { QueryInformationJobObject(job, class, from_mut(answer).cast(), size, null_mut()) };
    }

    /// That of all its processes, ended ones too. Wine gives zero.
    pub fn cpu_time(&self) -> Duration {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: it is the structure of this class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut account) };
        Duration::from_nanos((account.TotalUserTime + account.TotalKernelTime) as u64 * TIME_UNIT)
    }

    pub fn live_processes(&self) -> Vec<u32> {
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; MOST_ACTIVE] };
        // SAFETY: it is the structure of this class, whose last field may be longer.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids.iter().take(list.listed as usize).map(|id| *id as u32).collect()
    }
}
