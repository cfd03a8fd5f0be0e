//! Other tools' packages, read into the same `Problem`. Runs nothing.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::config::{Cache, Config};
use crate::model::{IoContext, Result};
use crate::problem::{self, Format, MANIFEST, Problem};

/// How far below a folder problems are looked for.
const MOST_DEPTH: usize = 4;

/// The format that a folder declares, if it does.
pub fn format_of(folder: &Path) -> Option<Format> {
    folder.join(MANIFEST).is_file().then_some(Format::Native)
}

/// Reads a folder or an archive, given by its absolute path.
pub fn open(path: &Path, config: &Config, cache: &Cache) -> Result<Problem> {
    let archived = problem::is_archive(path);
    let name = if archived { path.file_stem() } else { path.file_name() };
    let name = name.unwrap_or(path.as_os_str()).to_string_lossy();
    let root = if archived { problem::unpack(path, cache)? } else { path.to_owned() };
    let mut problem = problem::load(&name, &root, config.limits, cache)?;
    if archived {
        problem.tests_folder = None;
    }
    Ok(problem)
}

/// Every problem at or below a folder, in natural order.
pub fn find_all(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let mut walk = WalkDir::new(folder).max_depth(MOST_DEPTH).follow_links(true).into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.cannot("read", folder)?;
        let hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        let listed = entry.depth() == 1 && folder.ends_with("problems");
        let is_problem = format_of(entry.path()).is_some()
            || listed && (entry.path().join("tests").is_dir() || problem::is_archive(entry.path()));
        if (hidden || is_problem) && entry.file_type().is_dir() {
            walk.skip_current_dir();
        }
        found.extend((is_problem && !hidden).then(|| entry.into_path()));
    }
    found.sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
    Ok(found)
}
