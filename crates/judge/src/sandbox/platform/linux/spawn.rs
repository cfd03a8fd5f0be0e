//! The launch itself: `clone` in the manner of `vfork`, a few system calls, then `exec`.

use std::ffi::{CString, OsString, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, setrlimit};

use super::syscalls::{Password, SignalFilter};
use super::{Launch, Pid};

const CHILD_STACK: usize = 64 * 1024;

pub struct Spawner {
    folder: CString,
    env: Vec<CString>,
    password: Password,
    signal_filter: Option<SignalFilter>,
    stack: Box<[MaybeUninit<u128>]>,
}

/// Everything that the child needs, made beforehand because the child must not allocate.
struct Plan<'a> {
    launch: &'a Launch,
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
    folder: &'a CString,
    stdio: [RawFd; 3],
    limits: [(Resource, Rlimit); 3],
    ruleset: Option<RawFd>,
    password: Password,
    signal_filter: Option<&'a mut SignalFilter>,
    /// Written by the child when it cannot become the program.
    failure: Option<io::Error>,
}

fn assignment((name, value): &(OsString, OsString)) -> io::Result<CString> {
    Ok(CString::new([name.as_bytes(), b"=", value.as_bytes()].concat())?)
}

fn pointers<'a>(strings: impl Iterator<Item = &'a CString>) -> Vec<*const c_char> {
    strings.map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

impl Spawner {
    pub fn new(
        folder: &Path,
        env: Vec<(OsString, OsString)>,
        password: Password,
        signal_filter: Option<SignalFilter>,
    ) -> io::Result<Self> {
        Ok(Self {
            folder: CString::new(folder.as_os_str().as_bytes())?,
            env: env.iter().map(assignment).collect::<io::Result<_>>()?,
            password,
            signal_filter,
            stack: Box::new_uninit_slice(CHILD_STACK / size_of::<u128>()),
        })
    }

    pub fn spawn(
        &mut self,
        launch: &Launch,
        stdio: [BorrowedFd; 3],
        ruleset: Option<RawFd>,
    ) -> io::Result<Pid> {
        let argv = launch.argv.iter().map(|word| CString::new(word.as_bytes()));
        let argv = argv.collect::<Result<Vec<_>, _>>()?;
        let extra = launch.env.iter().map(assignment).collect::<io::Result<Vec<_>>>()?;
        let inherited = self.env.iter().filter(|entry| {
            let name = entry.as_bytes().split(|&byte| byte == b'=').next();
            !launch.env.iter().any(|(replaced, _)| name == Some(replaced.as_bytes()))
        });
        let cwd = launch.cwd.as_ref().map(|cwd| CString::new(cwd.as_bytes())).transpose()?;
        let mut plan = Plan {
            launch,
            argv: pointers(argv.iter()),
            env: pointers(inherited.chain(&extra)),
            folder: cwd.as_ref().unwrap_or(&self.folder),
            stdio: stdio.map(|fd| fd.as_raw_fd()),
            limits: super::super::resource_limits(&launch.bounds),
            ruleset,
            password: self.password,
            signal_filter: self.signal_filter.as_mut(),
            failure: None,
        };
        let mut attempts = 0;
        loop {
            let top = self.stack.as_mut_ptr_range().end.cast();
            let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
            // SAFETY: CLONE_VFORK suspends this, the only thread, until the child has called `exec`
            // or exited, so the child alone uses `plan` and the aligned stack, and both outlive it.
            let pid = unsafe { libc::clone(become_program, top, flags, (&raw mut plan).cast()) };
            if pid < 0 {
                return Err(io::Error::last_os_error());
            }
            let Some(failure) = plan.failure.take() else { return Ok(pid) };
            // SAFETY: a null status pointer is allowed.
            unsafe { libc::waitpid(pid, std::ptr::null_mut(), 0) };
            // A file that one of the judge's threads has just written stays busy while a process
            // that another thread forked at that moment has yet to `exec`.
            attempts += 1;
            if failure.raw_os_error() != Some(libc::ETXTBSY) || attempts == 50 {
                return Err(failure);
            }
            std::thread::sleep(Duration::from_millis(4));
        }
    }
}

extern "C" fn become_program(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its own `Plan` and is suspended, so this is the only reference.
    let plan = unsafe { &mut *plan.cast::<Plan>() };
    plan.failure = plan.exec().err();
    127
}

impl Plan<'_> {
    /// Returns only on failure. An `io::Error` made from `errno` allocates nothing.
    fn exec(&mut self) -> io::Result<()> {
        let check = |result: i64| if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) };
        check(self.password.lead_new_group())?;
        for (resource, limit) in self.limits {
            setrlimit(resource, limit)?;
        }
        // SAFETY: these calls change only this process. Each pointer is to a local, to a C string
        // or to a null-terminated array of them that `spawn` keeps alive.
        unsafe {
            for (target, source) in (0..).zip(self.stdio) {
                check(libc::dup2(source, target).into())?;
            }
            check(libc::chdir(self.folder.as_ptr()).into())?;
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            let mut none = std::mem::zeroed();
            libc::sigemptyset(&mut none);
            libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
            // The system may refuse either of these two, and the program can run without.
            if self.launch.fixed_addresses {
                libc::personality(libc::ADDR_NO_RANDOMIZE as _);
            }
            if self.launch.trace_faults {
                self.password.ptrace(libc::PTRACE_TRACEME as _, 0, 0);
            }
            if let Some(filter) = &mut self.signal_filter {
                check(if filter.apply(libc::getpid()) { 0 } else { -1 })?;
            }
            if let Some(ruleset) = self.ruleset {
                check(libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0))?;
            }
            check(libc::execve(self.argv[0], self.argv.as_ptr(), self.env.as_ptr()).into())
        }
    }
}
