//! The work on files that the standard library offers only in Unix terms.

use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, FileExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use judge_base::units::MIB;

use super::places::TEMPORARY;

pub const CAN_READ_WHILE_WRITTEN: bool = true;

/// What tells one state of a file from another without reading it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    identity: u64,
    size: u64,
    modified: Option<SystemTime>,
    /// When its content, name or permissions last changed. No program can set this back.
    pub changed: SystemTime,
}

impl Stamp {
    pub fn of(file: &Metadata) -> Self {
        let changed =
            UNIX_EPOCH + Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
        Self { identity: file.ino(), size: file.len(), modified: file.modified().ok(), changed }
    }
}

/// A number that changes with the file's kind and permissions.
pub fn attributes(file: &Metadata) -> u32 {
    file.mode()
}

/// Whether this system can start it.
pub fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.mode() & 0o111 != 0)
}

pub use is_executable as is_marked_executable;

pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o755))
}

pub(crate) fn open_to_owner(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}

pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Reads without moving the file's position, which a program may share.
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(buffer, offset)
}

/// None for a link, a pipe or a device, which a program may have put in a file's place.
pub fn open_regular(path: &Path) -> Option<File> {
    let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
    let file = File::options().read(true).custom_flags(flags).open(path).ok()?;
    file.metadata().ok()?.is_file().then_some(file)
}

/// Opens a file or a folder, to lock it or to set its time.
pub fn open_entry(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Another name for a folder, which any command can be given. None if it needs none, or if there
/// is no place for a link.
///
/// Tools split their arguments at characters that a path may hold: Java and cargo at `:`, rustc at
/// `,`, scripts at spaces. A link with a plain name serves them all, whatever judge.toml runs.
pub fn plain_name(folder: &Path, link_name: &str) -> Option<PathBuf> {
    let is_plain = |path: &Path| {
        let bytes = path.as_os_str().as_encoded_bytes();
        path.is_absolute() && bytes.iter().all(|b| b.is_ascii_alphanumeric() || b"/._-".contains(b))
    };
    let link_in = |place: &PathBuf| {
        // Programs are run through the link, so no other user may be able to replace it.
        let link = private_folder(place)?.join(link_name);
        _ = symlink(folder, &link);
        fs::read_link(&link).is_ok_and(|target| target == folder).then_some(link)
    };
    if is_plain(folder) {
        return None;
    }
    [std::env::temp_dir(), TEMPORARY.into()]
        .iter()
        .filter(|place| is_plain(place))
        .find_map(link_in)
}

/// In bytes. None if the disk does not tell.
pub(crate) fn free_space(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// A folder in `place` that no other user can change.
fn private_folder(place: &Path) -> Option<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let folder = place.join(format!("judge-{user}"));
    _ = DirBuilder::new().mode(0o700).create(&folder);
    let made = fs::symlink_metadata(&folder).ok()?;
    (made.is_dir() && made.uid() == user && made.mode() & 0o022 == 0).then_some(folder)
}

/// Whether the folder's disk can take no new file or, if the folder is `used`, no more data.
pub(super) fn is_on_full_disk(folder: &Path, used: bool) -> bool {
    let Ok(disk) = rustix::fs::statvfs(folder) else { return false };
    let free = if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
    // A file system refuses a write while it still reports a little room.
    let slack = (disk.f_blocks / 1024).min(4 * MIB / disk.f_frsize.max(1));
    disk.f_files > 0 && disk.f_favail == 0 || used && disk.f_blocks > 0 && free <= slack
}
