//! seccomp's user notification: a program's call waits until the helper has answered it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::FileExt;
use std::path::{Component, Path, PathBuf};

use rustix::io::Errno;
use seccompiler::BpfProgram;

/// Runs the helper on the core of the program that waits for it. From Linux 6.6.
const SYNC_WAKE_UP: libc::c_ulong = 1;

pub enum Answer {
    /// The kernel carries the call out, under Landlock as always.
    Proceed,
    Return(i64),
    Fail(Errno),
}

pub struct Listener(OwnedFd);

impl Listener {
    /// Puts a filter on the calling process. Allocates nothing, so it may run before `exec`.
    pub fn install(filter: &BpfProgram) -> io::Result<Self> {
        let program = libc::sock_fprog {
            len: filter.len() as u16,
            filter: filter.as_ptr().cast_mut().cast(),
        };
        // From Linux 5.19, a signal need not make the program repeat a call that is being served.
        for flag in [libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, 0] {
            let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | flag;
            // SAFETY: the kernel only reads the instructions, which have its layout and outlive
            // the call. A descriptor that it returns is new, so nothing else owns it.
            unsafe {
                let mode = libc::SECCOMP_SET_MODE_FILTER;
                let fd = libc::syscall(libc::SYS_seccomp, mode, flags, &program);
                if fd >= 0 {
                    libc::ioctl(fd as _, libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, SYNC_WAKE_UP);
                    return Ok(Self(OwnedFd::from_raw_fd(fd as _)));
                }
            }
        }
        Err(io::Error::last_os_error())
    }

    /// Call it only when the listener is readable. None if the caller has died meanwhile.
    pub fn receive(&self) -> Option<Request<'_>> {
        // SAFETY: the structure holds only integers, and the kernel wants it zeroed. The request
        // writes exactly that structure.
        let notice = unsafe {
            let mut notice: libc::seccomp_notif = std::mem::zeroed();
            if libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice) < 0 {
                return None;
            }
            notice
        };
        let memory = File::open(format!("/proc/{}/mem", notice.pid)).ok();
        Some(Request { listener: self, notice, memory })
    }
}

impl From<OwnedFd> for Listener {
    fn from(fd: OwnedFd) -> Self {
        Self(fd)
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// One waiting system call.
pub struct Request<'a> {
    listener: &'a Listener,
    notice: libc::seccomp_notif,
    /// None where the system forbids even a parent to look.
    memory: Option<File>,
}

impl Request<'_> {
    pub fn number(&self) -> libc::c_long {
        self.notice.data.nr.into()
    }

    pub fn arguments(&self) -> [u64; 6] {
        self.notice.data.args
    }

    /// The calling thread.
    pub fn pid(&self) -> libc::pid_t {
        self.notice.pid as libc::pid_t
    }

    /// Up to `length` bytes of the program's memory.
    pub fn read(&self, address: u64, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length];
        let read = self.memory.as_ref()?.read_at(&mut bytes, address).ok()?;
        bytes.truncate(read);
        Some(bytes)
    }

    /// The path at `address`, resolved.
    pub fn path(&self, folder: i32, address: u64) -> Option<PathBuf> {
        let mut bytes = self.read(address, libc::PATH_MAX as usize)?;
        bytes.truncate(memchr::memchr(0, &bytes).filter(|&length| length > 0)?);
        self.resolve(folder, Path::new(&OsString::from_vec(bytes)))
    }

    /// A path made absolute from the descriptor `folder`, without `.` and `..`.
    pub fn resolve(&self, folder: i32, written: &Path) -> Option<PathBuf> {
        let pid = self.notice.pid;
        let mut path = match folder {
            _ if written.is_absolute() => PathBuf::new(),
            libc::AT_FDCWD => fs::read_link(format!("/proc/{pid}/cwd")).ok()?,
            _ => fs::read_link(format!("/proc/{pid}/fd/{folder}")).ok()?,
        };
        for part in written.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = path.pop(),
                _ => path.push(part),
            }
        }
        Some(path)
    }

    pub fn write(&self, address: u64, bytes: &[u8]) -> Result<(), Errno> {
        let memory = File::options().write(true).open(format!("/proc/{}/mem", self.notice.pid));
        // While the call still waits, its process ID cannot have passed to another process.
        let fd = self.listener.0.as_raw_fd();
        // SAFETY: the request only reads the `u64` that the pointer refers to.
        if unsafe { libc::ioctl(fd, libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &self.notice.id) } < 0 {
            return Err(Errno::SRCH);
        }
        memory.and_then(|memory| memory.write_all_at(bytes, address)).map_err(|_| Errno::FAULT)
    }

    /// Gives the program a copy of `file`, in place of the descriptor `replaced` or as a new one,
    /// and tells its number there.
    pub fn give(
        &self,
        file: BorrowedFd,
        replaced: Option<i32>,
        close_on_exec: bool,
    ) -> Result<i64, Errno> {
        let gift = libc::seccomp_notif_addfd {
            id: self.notice.id,
            flags: replaced.map_or(0, |_| libc::SECCOMP_ADDFD_FLAG_SETFD as u32),
            srcfd: file.as_raw_fd() as u32,
            newfd: replaced.unwrap_or(0) as u32,
            newfd_flags: if close_on_exec { libc::O_CLOEXEC as u32 } else { 0 },
        };
        let fd = self.listener.0.as_raw_fd();
        // SAFETY: the request only reads the structure, which is of the type that it names.
        match unsafe { libc::ioctl(fd, libc::SECCOMP_IOCTL_NOTIF_ADDFD, &gift) } {
            ..0 => Err(last_errno()),
            number => Ok(number.into()),
        }
    }

    pub fn answer(self, answer: Answer) {
        let mut reply = libc::seccomp_notif_resp { id: self.notice.id, val: 0, error: 0, flags: 0 };
        match answer {
            Answer::Proceed => reply.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Answer::Return(value) => reply.val = value,
            Answer::Fail(errno) => reply.error = -errno.raw_os_error(),
        }
        // SAFETY: the request only reads the structure, which is of the type that it names.
        unsafe { libc::ioctl(self.listener.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &reply) };
    }
}

pub fn last_errno() -> Errno {
    Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::IO)
}
