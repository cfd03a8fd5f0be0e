//! The names that a source holds, found without knowing its language. There are always too many,
//! which is safe: whatever a program names in its text is among them.

use std::path::{Component, Path, PathBuf};

const LONGEST_PATH: usize = 1024;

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
