//! A private `/tmp` without root or namespaces, and a record of the files that a program missed.
//!
//! C's `tmpfile` and POSIX semaphores ignore `TMPDIR`, and Landlock cannot allow new files in `/tmp`
//! without opening the old ones too. So the helper carries out such calls itself, on a copy of the
//! path inside the program's folder. That takes a round trip for every call that names a file, so an
//! ordinary helper only watches for a program that creates a file there and stops it. The judge then
//! runs that program again under a redirecting helper.
//!
//! The helper touches nothing outside the program's folder on its behalf: paths have no `..` left,
//! and Landlock keeps a program from making links there. All else goes to the kernel unchanged.

use std::collections::VecDeque;
use std::ffi::{CString, OsString};
use std::fs::{self, File};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use judge_base::files::RealPath;
use rustix::fs::{Access, AtFlags, CWD, Mode, OFlags, RenameFlags};
use rustix::io::Errno;

use super::file_calls::{self, Action};
use super::requests::{Answer, Request, last_errno};
use super::{files, guarded_calls};
use crate::folder::PRIVATE_TMP;
use crate::launch::{FileAccess, MissedFile};

const SHARED_FOLDERS: [&str; 3] = ["/tmp", "/var/tmp", "/dev/shm"];
const MOST_MISSED: usize = 16;
/// How many of the files that it created the helper keeps open, to see them grow without a name.
const MOST_HELD: usize = 32;

/// Answers the file requests of one run.
#[derive(Default)]
pub struct PrivateTmp {
    folder: PathBuf,
    readable: Vec<PathBuf>,
    redirects: bool,
    /// Whether the private folders have been made.
    made: bool,
    held: VecDeque<File>,
    /// The sizes of the unnamed files that are no longer held.
    released_bytes: u64,
    file_access: FileAccess,
}

fn unnamed_size(file: &File) -> u64 {
    file.metadata()
        .ok()
        .filter(|metadata| metadata.nlink() == 0)
        .map_or(0, |metadata| metadata.len())
}

impl PrivateTmp {
    pub fn new(folder: &Path, readable: &[OsString], redirects: bool) -> Self {
        let mut readable: Vec<_> = readable.iter().map(PathBuf::from).collect();
        if redirects {
            // A runtime may follow links to its own files, and they may end under `/tmp`.
            let real: Vec<_> = readable.iter().filter_map(|path| path.real_path().ok()).collect();
            readable.extend(real);
        }
        Self { folder: folder.to_owned(), readable, redirects, ..Self::default() }
    }

    pub fn file_access(&self) -> &FileAccess {
        &self.file_access
    }

    /// Bytes in the temporary files that no listing of the folder shows.
    pub fn unnamed_bytes(&self) -> u64 {
        self.released_bytes + self.held.iter().map(unnamed_size).sum::<u64>()
    }

    pub fn serve(&mut self, request: Request) {
        self.file_access.needs_private_tmp |= !self.redirects && request.number() == libc::SYS_bind;
        let answer = match file_calls::decode(&request) {
            Some((path, action)) => self.decide(&request, &path, &action),
            None if self.redirects => {
                guarded_calls::answer(&request, &self.folder.clone(), |path| self.locate(path))
                    .unwrap_or(Answer::Proceed)
            }
            None => Answer::Proceed,
        };
        // A program that is about to be run again must not go on to fail in some other way.
        if !self.file_access.needs_private_tmp {
            request.answer(answer);
        }
    }

    fn decide(&mut self, request: &Request, path: &Path, action: &Action) -> Answer {
        let second_path = match action {
            Action::Link { to } | Action::Rename { to, .. } => Some(to.as_path()),
            _ => None,
        };
        let ours = self.is_shared(path)
            || second_path.is_some_and(|to| self.is_shared(to))
            || action.makes_unnamed_file() && path.starts_with(&self.folder);
        if ours && self.redirects {
            let done = self.carry_out(request, path, action);
            if done == Err(Errno::NOENT) {
                self.note_if_missed(path, action);
            }
            return done.map_or_else(Answer::Fail, Answer::Return);
        }
        if ours && action.creates() {
            self.file_access.needs_private_tmp = true;
        } else {
            self.note_if_missed(path, action);
        }
        Answer::Proceed
    }

    fn allowed(&self) -> impl Iterator<Item = &Path> {
        let granted = self.readable.iter().chain([&self.folder]).map(PathBuf::as_path);
        granted.chain(files::always_readable())
    }

    /// Whether a path lies in a shared temporary folder, and is not on the way to the program's
    /// own files, which may be kept there too.
    fn is_shared(&self, path: &Path) -> bool {
        let leads_to_own = |other: &Path| path.starts_with(other) || other.starts_with(path);
        SHARED_FOLDERS.iter().any(|shared| {
            path == Path::new(shared)
                || path.starts_with(shared) && !self.allowed().any(leads_to_own)
        })
    }

    /// Where a path really is. It is always inside the program's folder.
    fn locate(&mut self, path: &Path) -> Result<PathBuf, Errno> {
        if path.starts_with(&self.folder) {
            return Ok(path.to_owned());
        }
        if !self.is_shared(path) {
            return Err(Errno::ACCESS);
        }
        let private = |path: &Path| {
            self.folder.join(PRIVATE_TMP).join(path.strip_prefix("/").unwrap_or(path))
        };
        if !self.made {
            for shared in SHARED_FOLDERS {
                fs::create_dir_all(private(Path::new(shared)))
                    .map_err(|cause| Errno::from_io_error(&cause).unwrap_or(Errno::IO))?;
            }
            self.made = true;
        }
        Ok(private(path))
    }

    fn carry_out(&mut self, request: &Request, path: &Path, action: &Action) -> Result<i64, Errno> {
        let path = self.locate(path)?;
        match *action {
            Action::Open { flags, mode } => return self.open(request, &path, flags, mode),
            Action::MakeFolder { mode } => rustix::fs::mkdir(path, permissions(mode))?,
            Action::Remove { flags } => {
                rustix::fs::unlinkat(CWD, path, AtFlags::from_bits_retain(flags as u32))?;
            }
            Action::Link { ref to } => rustix::fs::link(path, self.locate(to)?)?,
            Action::Rename { ref to, flags } => {
                let flags = RenameFlags::from_bits_retain(flags) & !RenameFlags::WHITEOUT;
                rustix::fs::renameat_with(CWD, path, CWD, self.locate(to)?, flags)?;
            }
            Action::Stat { buffer } => request.write(buffer, &raw_status(&path, None)?)?,
            Action::Statx { mask, buffer } => {
                request.write(buffer, &raw_status(&path, Some(mask))?)?;
            }
            Action::Access { mode } => rustix::fs::access(path, Access::from_bits_retain(mode))?,
            Action::ReadLink => return rustix::fs::lstat(path).and(Err(Errno::INVAL)),
        }
        Ok(0)
    }

    fn open(&mut self, request: &Request, path: &Path, raw: i32, mode: u32) -> Result<i64, Errno> {
        let asked = OFlags::from_bits_retain(raw as u32);
        // The kernel hands over no `O_PATH` descriptor.
        let flags = asked.difference(OFlags::PATH) | OFlags::CLOEXEC | OFlags::NOFOLLOW;
        let file = File::from(rustix::fs::open(path, flags, permissions(mode))?);
        let number = request.give(file.as_fd(), None, asked.contains(OFlags::CLOEXEC))?;
        if asked.contains(OFlags::CREATE) || asked.contains(OFlags::TMPFILE) {
            self.hold(&file);
        }
        Ok(number)
    }

    fn hold(&mut self, file: &File) {
        let inode = |file: &File| file.metadata().ok().map(|metadata| metadata.ino());
        if self.held.iter().any(|held| inode(held) == inode(file)) {
            return;
        }
        // A copy of the program's own descriptor would keep its locks alive.
        let link = format!("/proc/self/fd/{}", file.as_raw_fd());
        let reopened = rustix::fs::open(link, OFlags::PATH | OFlags::CLOEXEC, Mode::empty());
        self.held.extend(reopened.map(File::from));
        if self.held.len() > MOST_HELD {
            self.released_bytes += self.held.pop_front().as_ref().map_or(0, unnamed_size);
        }
    }

    fn note_if_missed(&mut self, path: &Path, action: &Action) {
        let is_allowed = |path: &Path| {
            path.starts_with("/dev") || self.allowed().any(|allowed| path.starts_with(allowed))
        };
        if !action.creates() && !matches!(action, Action::Open { .. })
            || self.file_access.missed.len() >= MOST_MISSED
        {
            return;
        }
        let missed = if let Ok(name) = path.strip_prefix(&self.folder) {
            if action.creates() || path.exists() {
                return;
            }
            MissedFile::Absent(name.into())
        } else if is_allowed(path) {
            return;
        } else if action.creates() && path.parent().is_some_and(Path::is_dir) {
            MissedFile::Unwritable(path.into())
        } else if path.is_file() && path.real_path().is_ok_and(|real| !is_allowed(&real)) {
            MissedFile::Unreadable(path.into())
        } else {
            return;
        };
        if !self.file_access.missed.contains(&missed) {
            self.file_access.missed.push(missed);
        }
    }
}

fn permissions(mode: u32) -> Mode {
    Mode::from_bits_retain(mode & 0o777)
}

/// The bytes of the kernel's `stat` structure or, given a mask, of its `statx`.
fn raw_status(path: &Path, statx_mask: Option<u32>) -> Result<Vec<u8>, Errno> {
    const STATX_SIZE: usize = 256;
    const _: () = assert!(size_of::<libc::stat>() <= STATX_SIZE);
    let path = CString::new(path.as_os_str().as_bytes()).map_err(|_| Errno::INVAL)?;
    let mut bytes = vec![0u8; STATX_SIZE];
    let here = libc::AT_FDCWD;
    let buffer = bytes.as_mut_ptr();
    // SAFETY: the path is a C string, and the buffer is as large as either structure. The kernel
    // copies bytes out, so it needs no alignment.
    let result = unsafe {
        match statx_mask {
            Some(mask) => libc::syscall(libc::SYS_statx, here, path.as_ptr(), 0, mask, buffer),
            None => libc::syscall(file_calls::FSTATAT, here, path.as_ptr(), buffer, 0),
        }
    };
    if result < 0 {
        return Err(last_errno());
    }
    if statx_mask.is_none() {
        bytes.truncate(size_of::<libc::stat>());
    }
    Ok(bytes)
}
