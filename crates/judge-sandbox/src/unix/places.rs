//! Where this kind of system keeps things.

use std::path::{Path, PathBuf};

/// The folders that hold every file.
pub const ROOTS: [&str; 1] = ["/"];
/// It gives nothing to read.
pub const NULL_DEVICE: &str = "/dev/null";
/// It lists the shared libraries of an executable.
pub const LDD: Option<&str> = Some("/usr/bin/ldd");
/// The temporary folder of a user who names no other.
pub(super) const TEMPORARY: &str = "/tmp";
/// Where the C library has its headers, and where a user installs more.
pub const STANDARD_HEADERS: [&str; 1] = ["/usr/include"];
pub const LOCAL_HEADERS: [&str; 1] = ["/usr/local/include"];

/// A program that every system has, and that succeeds on an empty input.
pub fn shell() -> PathBuf {
    "/bin/sh".into()
}

fn is_in_any(path: &Path, folders: &[&str]) -> bool {
    folders.iter().any(|folder| path.starts_with(folder))
}

/// Every confined program may read these.
pub fn is_system_library(path: &Path) -> bool {
    is_in_any(path, &["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/nix/store", "/gnu/store"])
}

/// Whether it belongs to the system, or to a compiler with a prefix of its own, as conda and
/// Homebrew install it.
pub fn is_system_header(path: &Path) -> bool {
    let of_compiler = ["/lib/gcc/", "/lib/clang/", "/include/c++/", "/sysroot/usr/"];
    is_in_any(path, &[STANDARD_HEADERS[0], "/usr/lib", "/Library", "/Applications", "/nix/store"])
        || of_compiler.iter().any(|folders| path.to_string_lossy().contains(folders))
}

/// Such a path names no stored file.
pub fn is_device(path: &Path) -> bool {
    is_in_any(path, &["/dev", "/proc", "/sys"])
}

/// Whether it stands for something that the caller has opened.
pub fn is_open_stream(path: &Path) -> bool {
    is_in_any(path, &["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"])
}

/// The place of an absolute path in a folder that mirrors the whole file system.
pub fn mirrored(path: &Path, mirror: &Path) -> PathBuf {
    mirror.join(path.strip_prefix("/").unwrap_or(path))
}

/// The path that a place in such a mirror stands for. Any other absolute path stays as it is.
pub fn unmirrored(place: &Path, mirror: &Path) -> PathBuf {
    Path::new("/").join(place.strip_prefix(mirror).unwrap_or(place))
}

/// The same file for a tool that may not read every spelling of a path. Here all tools do.
pub fn in_ascii(path: &Path) -> PathBuf {
    path.to_owned()
}

/// The usual spelling of a path that such a tool has written.
pub fn in_full(path: &Path) -> PathBuf {
    path.to_owned()
}
