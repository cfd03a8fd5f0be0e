//! Where this kind of system keeps things, and how it spells paths.

use std::ffi::OsString;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Component, Path, PathBuf, Prefix};

use judge_base::files::{is_device_name, name_of};
use windows_sys::Win32::Storage::FileSystem::{GetLongPathNameW, GetShortPathNameW};

/// Only the confinement asks for the folders that hold every file.
pub const ROOTS: [&str; 0] = [];
/// It gives nothing to read.
pub const NULL_DEVICE: &str = r"\\.\NUL";
/// Nothing lists the libraries of an executable.
pub const LDD: Option<&str> = None;
/// Each compiler keeps its headers to itself.
pub const STANDARD_HEADERS: [&str; 0] = [];
pub const LOCAL_HEADERS: [&str; 0] = [];
/// A file system takes this many letters in a path.
const LONGEST_PATH: usize = 32_768;

/// A program that every system has, and that succeeds on an empty input.
pub fn shell() -> PathBuf {
    std::env::var_os("ComSpec").unwrap_or(r"C:\Windows\System32\cmd.exe".into()).into()
}

pub fn is_system_library(path: &Path) -> bool {
    std::env::var_os("SystemRoot").is_some_and(|system| path.starts_with(system))
}

/// Whether it belongs to a compiler.
pub fn is_system_header(path: &Path) -> bool {
    let parts = [
        r"\lib\gcc\",
        r"\lib\clang\",
        r"\include\c++\",
        r"-mingw32\include\",
        r"\windows kits\",
        r"\vc\tools\",
    ];
    let text = path.to_string_lossy().replace('/', r"\").to_lowercase();
    let has_compiler = |folder: &Path| {
        ["gcc.exe", "clang.exe"].iter().any(|name| folder.with_file_name("bin").join(name).exists())
    };
    parts.iter().any(|part| text.contains(part))
        || path.ancestors().any(|folder| folder.ends_with("include") && has_compiler(folder))
}

/// Such a path names no stored file.
pub fn is_device(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().starts_with(br"\\.\") || is_device_name(&name_of(path))
}

/// Whether it stands for something that the caller has opened.
pub fn is_open_stream(path: &Path) -> bool {
    is_device(path)
}

/// The place of an absolute path in a folder that mirrors the whole file system. `C:\a` is at `C\a`.
pub fn mirrored(path: &Path, mirror: &Path) -> PathBuf {
    let mut place = mirror.to_owned();
    for part in path.components() {
        match part {
            Component::Prefix(prefix) => match prefix.kind() {
                Prefix::Disk(letter) | Prefix::VerbatimDisk(letter) => {
                    place.push(char::from(letter).to_string())
                }
                Prefix::UNC(server, share) | Prefix::VerbatimUNC(server, share) => {
                    place.extend(["UNC".as_ref(), server, share])
                }
                Prefix::Verbatim(_) | Prefix::DeviceNS(_) => place.push("device"),
            },
            Component::RootDir => place.push(""),
            other => place.push(other),
        }
    }
    place
}

/// The path that a place in such a mirror stands for. Any other absolute path stays as it is.
pub fn unmirrored(place: &Path, mirror: &Path) -> PathBuf {
    let (whole, mirror) = (in_full(place), in_full(mirror));
    let Ok(rest) = whole.strip_prefix(mirror) else { return place.to_owned() };
    let mut parts = rest.components();
    match parts.next().map(|drive| drive.as_os_str().to_string_lossy()) {
        Some(drive) if drive == "UNC" => format!(r"\\{}", parts.as_path().display()).into(),
        Some(drive) => Path::new(&format!(r"{drive}:\")).join(parts),
        None => place.to_owned(),
    }
}

pub(super) fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}

type Respelling = unsafe extern "system" fn(*const u16, *mut u16, u32) -> u32;

fn respelt(path: &Path, respell: Respelling) -> Option<PathBuf> {
    let (given, mut answer) = (wide(path), vec![0; LONGEST_PATH]);
    // SAFETY: `given` ends with a zero, and the size of `answer` is passed with it.
    let length = unsafe { respell(given.as_ptr(), answer.as_mut_ptr(), LONGEST_PATH as u32) };
    answer
        .get(..length as usize)
        .filter(|_| length > 0)
        .map(|name| OsString::from_wide(name).into())
}

/// The same file for a tool that reads paths in the system's code page, as MinGW and Java do. A part
/// that is not ASCII gets its short name, where the disk has those.
pub fn in_ascii(path: &Path) -> PathBuf {
    let mut spelt = PathBuf::new();
    for part in path.components() {
        spelt.push(part);
        let short = (!part.as_os_str().is_ascii()).then(|| respelt(&spelt, GetShortPathNameW));
        let Some(name) = short.flatten().map(|short| name_of(&short)) else { continue };
        // A compiler tells the language by the extension, which a short name cuts and puts in capitals.
        match spelt.extension().filter(|_| spelt.is_file()).map(OsString::from) {
            Some(extension) => {
                let other = spelt.with_file_name(name).with_extension(extension);
                spelt = if other.exists() { other } else { spelt };
            }
            None => spelt.set_file_name(name),
        }
    }
    spelt
}

/// The usual spelling of a path that such a tool has written.
pub fn in_full(path: &Path) -> PathBuf {
    let tidy = if path.is_absolute() { std::path::absolute(path).ok() } else { None };
    let tidy = tidy.unwrap_or(path.to_owned());
    let is_short = tidy.as_os_str().as_encoded_bytes().contains(&b'~');
    is_short.then(|| respelt(&tidy, GetLongPathNameW)).flatten().unwrap_or(tidy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_holds_drives_and_shares() {
        let mirror = Path::new(r"D:\cache");
        for (path, place) in [
            (r"C:\a b\c.py", r"D:\cache\C\a b\c.py"),
            (r"\\lab\home\c.py", r"D:\cache\UNC\lab\home\c.py"),
        ] {
            assert_eq!(mirrored(path.as_ref(), mirror), Path::new(place));
            assert_eq!(unmirrored(place.as_ref(), mirror), Path::new(path));
        }
    }
}
