//! What a folder holds, by name.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use crate::{IoContext, Result};

/// Marks a byte of a name that could not be read as text.
pub const UNREAD_BYTE: char = char::REPLACEMENT_CHARACTER;

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The words of a file's name before its extension, in lower case. `myTest_2.py` has `my` and `test`.
pub fn words_in_name(path: &Path) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in stem_of(path).chars() {
        if follows_lower_case && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        follows_lower_case = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Each of the files that lie in `folder`, after its place there.
pub fn places_in(folder: &Path, files: Vec<PathBuf>) -> Vec<(PathBuf, PathBuf)> {
    let placed = |file: PathBuf| Some((file.strip_prefix(folder).ok()?.to_owned(), file));
    files.into_iter().filter_map(placed).collect()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|part| part.eq_ignore_ascii_case(extension))
}

/// What editors and file managers leave behind, and hidden files.
pub fn is_litter(name: &str) -> bool {
    const ENDINGS: [&str; 7] = ["~", ".swp", ".swo", ".bak", ".orig", ".tmp", ":zone.identifier"];
    let name = name.to_lowercase();
    name.starts_with(['.', '#'])
        || ENDINGS.iter().any(|end| name.ends_with(end))
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// An entry of `folder` with this name in any letter case, the exact one first.
pub fn entry_named(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let mut entries = fs::read_dir(folder).ok()?.flatten();
    entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path())
}

/// What a folder holds, in lexicographic order and without litter.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).cannot("read", folder)? {
        let path = entry.cannot("read", folder)?.path();
        if !is_litter(&name_of(&path)) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// A file's name as text. Where it is neither UTF-8 nor in `encoding`, each byte that cannot be read
/// becomes U+FFFD and its number, so that two names stay apart.
pub fn decoded_name(bytes: &[u8], encoding: Option<&'static Encoding>) -> String {
    let decoded = encoding
        .and_then(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes));
    if let Some(name) = decoded.as_deref().or(str::from_utf8(bytes).ok()) {
        return name.to_owned();
    }
    // In Shift-JIS, GBK and Big5, the second byte of a letter may be a backslash.
    let spelt = |(at, &byte): (usize, &u8)| match byte {
        b'\\' if at > 0 && !bytes[at - 1].is_ascii() => format!("{UNREAD_BYTE}5C"),
        0x80.. => format!("{UNREAD_BYTE}{byte:02X}"),
        _ => char::from(byte).into(),
    };
    bytes.iter().enumerate().map(spelt).collect()
}

/// The first of `name`, `name-2`, `name-3` and so on that is free.
pub fn free_name(name: &str, is_free: impl FnMut(&String) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

/// Whether Windows takes it for a device, as it does `con` and `aux.cpp`.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    )
}

/// The nearest name that a file can have on every system.
pub fn portable_name(name: &str) -> String {
    let mut name = name.replace(|c: char| c.is_ascii_control() || r#"<>:"/\|?*"#.contains(c), "_");
    if is_device_name(&name) {
        name.insert(name.find('.').unwrap_or(name.len()), '_');
    }
    if name.ends_with(['.', ' ']) && name != "." && name != ".." {
        name.push('_');
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_portable_name_is_no_device_and_no_stream() {
        let names = ["con", "AUX.cpp", "com1.in", "a:b?", "end.", "contest", "com10", "..", "풀이"];
        let portable =
            ["con_", "AUX_.cpp", "com1_.in", "a_b_", "end._", "contest", "com10", "..", "풀이"];
        assert_eq!(names.map(portable_name), portable);
    }
}
