//! A program's scratch folder: what is in it, and emptying it.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use walkdir::WalkDir;

/// A program that makes more files than this has exceeded its output limit.
const MOST_FILES: usize = 2000;

#[derive(Default)]
pub struct Contents {
    pub bytes: u64,
    /// The first few names.
    pub names: Vec<OsString>,
}

pub fn contents(folder: &Path) -> Contents {
    let mut contents = Contents::default();
    for (seen, entry) in WalkDir::new(folder).min_depth(1).into_iter().flatten().enumerate() {
        if seen >= MOST_FILES {
            contents.bytes = u64::MAX;
            break;
        }
        if entry.file_type().is_file() {
            let size = entry.metadata().map_or(0, |metadata| metadata.len());
            contents.bytes = contents.bytes.saturating_add(size);
        }
        if entry.depth() == 1 && contents.names.len() < 16 {
            contents.names.push(entry.file_name().to_owned());
        }
    }
    contents
}

/// Removes everything inside. The folder itself stays, since the confinement rules name its inode.
pub fn empty(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if !entry.file_type()?.is_dir() {
            fs::remove_file(path)?;
        } else if fs::remove_dir_all(&path).is_err() {
            // The program may have made folders that their owner cannot list.
            fs::set_permissions(&path, fs::Permissions::from_mode(0o700))?;
            empty(&path)?;
            fs::remove_dir(path)?;
        }
    }
    Ok(())
}
