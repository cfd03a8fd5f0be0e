//! Calls that are harmless only on what is the program's own: its Unix sockets, which Python's
//! `multiprocessing` needs, and its processes.
//!
//! seccomp cannot read an address, and most kernels' Landlock does not guard sockets. So the kernel
//! never sees an address of the program's. The helper makes the socket itself, always in the
//! program's folder, and puts it in the place of the program's. Under a helper that serves no such
//! calls they are forbidden, and a `bind` has the program run again under one that does.

use std::ffi::OsStr;
use std::fs;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use libc::{AT_FDCWD, c_long};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::net::{AddressFamily, SocketAddrUnix, SocketFlags, SocketType};

use super::procfs;
use super::requests::{Answer, Request};

/// These must never reach the kernel unseen.
pub const CALLS: &[c_long] = &[
    libc::SYS_connect,
    libc::SYS_listen,
    libc::SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

/// None for any other call. `locate` gives the real place in `folder` of a path, or refuses it.
pub fn answer(
    request: &Request,
    folder: &Path,
    mut locate: impl FnMut(&Path) -> Result<PathBuf, Errno>,
) -> Option<Answer> {
    let [first, second, third, ..] = request.arguments();
    let mut place = |path: Option<PathBuf>| locate(&path.ok_or(Errno::PERM)?).or(Err(Errno::PERM));
    let done = match request.number() {
        libc::SYS_bind | libc::SYS_connect => place(socket_path(request, second, third))
            .and_then(|path| replace_socket(request, first as i32, &path, folder)),
        // A socket listens from when it is bound.
        libc::SYS_listen => Ok(()),
        libc::SYS_fchmodat => {
            place(request.path(first as i32, second)).and_then(|path| set_mode(&path, third))
        }
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod => {
            place(request.path(AT_FDCWD, first)).and_then(|path| set_mode(&path, second))
        }
        libc::SYS_kill => return Some(allow_signal(request, first as i32)),
        _ => return None,
    };
    Some(done.map_or_else(Answer::Fail, |()| Answer::Return(0)))
}

/// An abstract name becomes a file in the private `/tmp`, so that it is private too.
fn socket_path(request: &Request, address: u64, length: u64) -> Option<PathBuf> {
    let bytes = request.read(address, (length as usize).min(size_of::<libc::sockaddr_un>()))?;
    match bytes.strip_prefix(&(libc::AF_UNIX as u16).to_ne_bytes())? {
        [0, name @ ..] => {
            let name = name.escape_ascii().to_string().replace('/', "\\s");
            Some(format!("/tmp/@{name}").into())
        }
        name => {
            let name = name.split(|&byte| byte == 0).next().filter(|name| !name.is_empty())?;
            request.resolve(AT_FDCWD, Path::new(OsStr::from_bytes(name)))
        }
    }
}

fn replace_socket(request: &Request, number: i32, path: &Path, folder: &Path) -> Result<(), Errno> {
    let flags = procfs::descriptor_flags(request.pid(), number).ok_or(Errno::BADF)?;
    let socket = open_socket(path, folder, request.number() == libc::SYS_bind)?;
    rustix::fs::fcntl_setfl(&socket, flags & OFlags::NONBLOCK)?;
    request.give(socket.as_fd(), Some(number), flags.contains(OFlags::CLOEXEC)).map(drop)
}

/// The helper must not wait, so the socket does not block, and a listener has the longest queue.
fn open_socket(path: &Path, folder: &Path, listens: bool) -> Result<OwnedFd, Errno> {
    // An address holds 108 bytes. The program starts in its folder, so it can use the short one too.
    let address = SocketAddrUnix::new(path).or_else(|_| {
        rustix::process::chdir(folder)?;
        SocketAddrUnix::new(path.strip_prefix(folder).or(Err(Errno::PERM))?)
    })?;
    let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
    let socket = rustix::net::socket_with(AddressFamily::UNIX, SocketType::STREAM, flags, None)?;
    if listens {
        rustix::net::bind(&socket, &address)?;
        rustix::net::listen(&socket, i32::MAX)?;
    } else {
        rustix::net::connect(&socket, &address)?;
    }
    Ok(socket)
}

fn set_mode(path: &Path, mode: u64) -> Result<(), Errno> {
    if !fs::symlink_metadata(path).is_ok_and(|metadata| metadata.file_type().is_socket()) {
        return Err(Errno::PERM);
    }
    rustix::fs::chmod(path, Mode::from_bits_retain(mode as u32 & 0o777))
}

/// A confined process cannot leave its group, so the group is the program.
fn allow_signal(request: &Request, target: i32) -> Answer {
    let group = match target {
        0 => return Answer::Proceed,
        1.. => procfs::group_of(target),
        _ => target.checked_neg(),
    };
    match group {
        None => Answer::Fail(Errno::SRCH),
        _ if group == procfs::group_of(request.pid()) => Answer::Proceed,
        _ => Answer::Fail(Errno::PERM),
    }
}
