//! Telling the formats apart, and finding the problems of a contest.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use judge_base::Result;
use judge_base::files::{Entry, Kind, Walk};
use zip::ZipArchive;

use super::package::resolve;
use super::{cms, foreign};
use crate::cache::Cache;
use crate::config::Config;
use crate::problem::{self, MANIFEST};

/// How far below a folder problems are looked for.
pub const MOST_DEPTH: usize = 4;
const MARKERS: [&str; 6] =
    [MANIFEST, "problem.yaml", "domjudge-problem.ini", "problem.xml", "info.toml", "task.yaml"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Native,
    Icpc,
    Polygon,
    LibraryChecker,
    Cms,
}

/// The format that a folder declares, if it does.
pub fn format_of(folder: &Path) -> Option<Format> {
    if folder.join(MANIFEST).is_file() {
        return Some(Format::Native);
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    let has = |wanted: &str| names.iter().any(|name| name.eq_ignore_ascii_case(wanted));
    if has("problem.yaml") && !foreign::is_hydro_export(folder) || has("domjudge-problem.ini") {
        Some(Format::Icpc)
    } else if has("problem.xml") {
        Some(Format::Polygon)
    } else if has("info.toml") && has("gen") {
        Some(Format::LibraryChecker)
    } else if cms::task_file(folder).is_some() {
        Some(Format::Cms)
    } else {
        // Every key of problem.yaml is optional, and some packages leave the file out.
        (has("submissions") && resolve(folder, "data/secret").is_dir()).then_some(Format::Icpc)
    }
}

/// Whether a zip holds one problem. A broken one may, so it is kept for its error to be shown.
fn is_packed_problem(path: &Path) -> bool {
    let zip = File::open(path).ok().and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
    let Some(zip) = zip else { return true };
    let names = zip.file_names().flatten().map(|name| name.replace('\\', "/").to_lowercase());
    let homes = names.filter_map(|name| {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", &name));
        (MARKERS.contains(&file) && !folder.contains('/')).then(|| folder.to_owned())
    });
    let homes: HashSet<_> = homes.collect();
    homes.len() == 1 || homes.contains("")
}

/// Every problem at or below a folder, in natural order. A CMS contest has those that it lists, in
/// its own order.
pub fn find_all(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let mut walk = Walk::new(folder).skipping(Entry::is_litter);
    while let Some(entry) = walk.next() {
        let Entry { path, kind, depth } = entry?;
        let listed = depth == 1 && folder.ends_with("problems");
        let is_problem = match kind {
            Kind::Folder => format_of(&path).is_some() || listed && path.join("tests").is_dir(),
            _ => problem::is_archive(&path) && (listed || is_packed_problem(&path)),
        };
        let tasks = if kind == Kind::Folder { cms::listed_tasks(&path)? } else { None };
        if kind == Kind::Folder && (is_problem || tasks.is_some() || depth == MOST_DEPTH) {
            walk.skip_folder();
        }
        if let Some(problems) = is_problem.then(|| vec![path.clone()]).or(tasks) {
            found.push((path, problems));
        }
    }
    found.sort_by(|a, b| natord::compare(&a.0.to_string_lossy(), &b.0.to_string_lossy()));
    Ok(found.into_iter().flat_map(|(_, problems)| problems).collect())
}

/// The same for a folder or for a zip of a whole contest. Nothing, for a zip of one problem.
pub fn find_inside(path: &Path, config: &Config, cache: &Cache) -> Result<Vec<PathBuf>> {
    if path.is_dir() {
        find_all(path)
    } else if is_packed_problem(path) {
        Ok(Vec::new())
    } else {
        find_all(&problem::unpack(path, config, cache)?)
    }
}
