//! The names that a source holds, found without knowing its language. There are always too many,
//! which is safe: whatever a program names in its text is among them.

use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use judge_base::text::decoded;

use super::kind::LARGEST_SOURCE;

const LONGEST_PATH: usize = 1024;

/// Empty for a file that is binary, too large to be a source, or unreadable.
pub fn text_of(file: &Path) -> String {
    let fits = fs::metadata(file).is_ok_and(|own| own.is_file() && own.len() <= LARGEST_SOURCE);
    let saved = if fits { fs::read(file).unwrap_or_default() } else { Vec::new() };
    let mut bytes = Vec::new();
    _ = decoded(&saved[..]).read_to_end(&mut bytes);
    if bytes.contains(&0) {
        return String::new();
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// What lies between any two quotes of a line.
pub fn quoted(text: &str) -> impl Iterator<Item = &str> {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let inner = text.lines().filter_map(|line| line.split_once(QUOTES)?.1.rsplit_once(QUOTES));
    let pieces = inner.flat_map(|(inner, _)| inner.split(QUOTES));
    pieces.filter(|piece| (1..LONGEST_PATH).contains(&piece.len()))
}

/// `path` from `folder`, without `.` and `..`.
pub fn resolve(folder: &Path, path: &str) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in folder.join(path).components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            Component::CurDir => {}
            part => resolved.push(part),
        }
    }
    resolved
}

/// A file's folder and those just above it, from which a program builds paths. Never the root.
pub fn folders_near(file: &Path) -> impl Iterator<Item = &Path> {
    file.ancestors().skip(1).take(4).filter(|folder| folder.parent().is_some())
}
