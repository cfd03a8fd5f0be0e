//! The work on files that the standard library offers only in the terms of Windows.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::windows::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::time::{SystemTime, UNIX_EPOCH};

use judge_base::files::{copy_file, files_of, has_extension, places_in};
use judge_base::units::MIB;
use windows_sys::Win32::Foundation::GENERIC_READ;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_ATTRIBUTE_DIRECTORY, FILE_ATTRIBUTE_REPARSE_POINT, FILE_FLAG_BACKUP_SEMANTICS,
    FILE_TYPE_PIPE, FILE_WRITE_ATTRIBUTES, GetDiskFreeSpaceExW, GetFileType,
};

use super::job::checked;
use super::places::{in_ascii, wide};

/// [`read_at`] moves the position that a file shares with a program, so it is for ended programs only.
pub const CAN_READ_WHILE_WRITTEN: bool = false;

/// What tells one state of a file from another without reading it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    /// When it was last written, or made. A copy keeps the time of its content, but is newly made.
    pub changed: SystemTime,
}

impl Stamp {
    pub fn of(file: &Metadata) -> Self {
        let modified = file.modified().ok();
        let changed = modified.max(file.created().ok()).unwrap_or(UNIX_EPOCH);
        Self { size: file.len(), modified, changed }
    }
}

/// A number that changes with the file's kind. Backups and indexers change its other attributes.
pub fn attributes(file: &Metadata) -> u32 {
    file.file_attributes() & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)
}

/// Whether this system can start it.
pub fn is_executable(file: &Path) -> bool {
    has_extension(file, "exe")
}

/// Whether it is to be executable in a package for Unix. No mode tells, so its start does.
pub fn is_marked_executable(file: &Path) -> bool {
    let mut start = [0; 2];
    File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

pub fn make_executable(_file: &Path) -> io::Result<()> {
    Ok(())
}

/// Only the read-only mark can keep an owner out, and the standard library removes past that.
pub(crate) fn open_to_owner(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// A symbolic link needs an administrator, so a folder gets a junction. A file is copied, and so is a
/// folder on a disk that has no junctions. `target` is absolute.
pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    if !target.is_dir() {
        return fs::copy(target, link).map(drop);
    }
    junction::create(target, link).or_else(|_| {
        let copy = |(place, file): (PathBuf, PathBuf)| copy_file(&file, &link.join(place));
        files_of(target)
            .and_then(|files| places_in(target, files).into_iter().try_for_each(copy))
            .map_err(|error| io::Error::other(error.message.text))
    })
}

pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

/// None for a link or a folder, which a program may have put in a file's place. It gives a copy,
/// since the name of an open file may not be free for the next program.
pub fn open_regular(path: &Path) -> Option<File> {
    path.symlink_metadata().ok().filter(Metadata::is_file)?;
    let mut copy = tempfile::tempfile().ok()?;
    io::copy(&mut File::open(path).ok()?, &mut copy).ok().map(|_| copy)
}

/// Opens a file or a folder, to lock it or to set its time.
pub fn open_entry(path: &Path) -> io::Result<File> {
    let open = |access| {
        File::options().access_mode(access).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
    };
    open(GENERIC_READ | FILE_WRITE_ATTRIBUTES).or_else(|_| open(GENERIC_READ))
}

/// Another name for a folder, which any command can be given. None if it needs none.
pub fn plain_name(folder: &Path, _link_name: &str) -> Option<PathBuf> {
    (!folder.as_os_str().is_ascii()).then(|| {
        _ = fs::create_dir_all(folder);
        in_ascii(folder)
    })
}

/// In bytes. None if the disk does not tell.
pub(crate) fn free_space(folder: &Path) -> Option<u64> {
    let (name, mut free) = (wide(folder), 0);
    // SAFETY: `name` ends with a zero, and the call writes only `free`.
    checked(unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, null_mut(), null_mut()) })
        .ok()?;
    Some(free)
}

pub(super) fn is_on_full_disk(folder: &Path) -> bool {
    free_space(folder).is_some_and(|free| free < MIB)
}

pub(crate) fn is_pipe(file: &File) -> bool {
    // SAFETY: the handle is open, and no memory is passed.
    unsafe { GetFileType(file.as_raw_handle()) == FILE_TYPE_PIPE }
}
