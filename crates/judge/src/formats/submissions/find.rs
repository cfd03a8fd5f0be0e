//! Finding the submissions below a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use judge_base::Message;
use judge_base::files::{Entry, Kind, RealPath, Walk};
use judge_base::text::shown;

use super::marks::Marks;
use super::{cargo_compete, own_tests};
use crate::cache::Cache;
use crate::config::Config;
use crate::formats::find::format_of;
use crate::formats::foreign;
use crate::problem::NOT_TESTS;

const MOST_DEPTH: usize = 12;

#[derive(Default)]
pub struct Submissions {
    /// They are in natural order.
    pub sources: Vec<PathBuf>,
    /// The folders whose tests belong to one of them.
    pub homes: Vec<PathBuf>,
    /// One for each file that looks like one, and cannot be judged.
    pub left_out: Vec<Message>,
}

/// Those at or below `root`, outside all described problems. A solution that only has tests beside it
/// counts where `takes_unmarked` says so of its folder.
pub fn find_submissions(
    root: &Path,
    takes_unmarked: &dyn Fn(&Path) -> bool,
    config: &Config,
    cache: &Cache,
) -> Submissions {
    let is_unwanted = |entry: &Entry| {
        let name = entry.name();
        let is_foreign = || {
            name != "problems" && NOT_TESTS.contains(&&*name)
                || entry.path == cache.root
                || config.packages.contains(&entry.path)
        };
        entry.depth > 0
            && (entry.is_litter()
                || entry.depth > MOST_DEPTH
                || entry.kind == Kind::Folder && is_foreign())
    };
    let (mut sources, mut homes) = (HashSet::new(), Vec::new());
    let (mut solved, mut marked, mut unmarked, mut left_out) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut walk = Walk::new(root).skipping(is_unwanted);
    while let Some(entry) = walk.next() {
        let Ok(Entry { path, kind, .. }) = entry else { continue };
        if kind == Kind::Folder {
            let solutions = own_tests::solutions_in(&path, config);
            if format_of(&path).is_some() || !solutions.is_empty() && foreign::is_package(&path) {
                walk.skip_folder();
            } else if !solutions.is_empty() && takes_unmarked(&path) {
                solved.push((path, solutions));
            }
        } else if let Some(suite) = cargo_compete::suite_of(&path) {
            homes.extend(suite.parent().map(Path::to_owned));
            sources.insert(path);
        } else if let Some(marks) = config.language_of(&path).and_then(|_| Marks::of(&path)) {
            let cases = marks.get("LOCALCASE").map(|cases| path.with_file_name("").join(cases));
            homes.extend(cases.and_then(|cases| cases.real_path().ok()));
            marked.push(path);
        } else if let Some(lack) = cargo_compete::lack_of(&path) {
            left_out.push(Message::new(format!("{} was not judged: {lack}", shown(&path))));
        } else {
            unmarked.push(path);
        }
    }
    // In a library, a source with no mark is a module, whatever lies beside it.
    let in_library: HashSet<_> =
        marked.iter().flat_map(|source| source.ancestors().skip(2)).collect();
    for (folder, solutions) in
        solved.into_iter().filter(|(folder, _)| !in_library.contains(&**folder))
    {
        sources.extend(solutions);
        homes.push(folder);
    }
    let is_meant =
        |file: &&PathBuf| !marked.is_empty() && !sources.contains(*file) && Marks::are_meant(file);
    left_out.extend(unmarked.iter().filter(is_meant).map(|file| {
        let lack = if config.language_of(file).is_some() {
            "it has no mark that names its tests"
        } else {
            "its language is not known"
        };
        Message::new(format!("{} was not judged: {lack}", shown(file)))
            .help(super::marks::HOW_TO_MARK)
    }));
    sources.extend(marked);
    let mut sources: Vec<_> = sources.into_iter().collect();
    sources
        .sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b)));
    Submissions { sources, homes, left_out }
}
