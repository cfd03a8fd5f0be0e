//! Naming the chosen tests, and writing them.

use std::path::{Path, PathBuf};

use judge_base::Result;
use judge_base::files::{self, NewFiles};

use crate::cache::{Area, Key};
use crate::judging::{Case, Session};
use crate::problem::Problem;

pub const FOLDER: &str = "hardened";

/// None where tests may not be added: in another tool's package, and while `[input]` has doubts
/// that no validator settles, since an illegal test would fail right solutions.
pub fn own_folder(problem: &Problem) -> Option<&PathBuf> {
    problem.tests_folder.as_ref().filter(|_| problem.open_doubts().is_none())
}

/// The first numbers after those that are taken.
pub fn names(problem: &Problem, count: usize) -> Result<Vec<String>> {
    let folder = problem.tests_folder.as_ref().map(|tests| tests.join(FOLDER));
    let taken =
        folder.filter(|path| path.is_dir()).map(|path| files::entries(&path)).transpose()?;
    let number = |path: &PathBuf| {
        files::name_of(path).split('.').next()?.rsplit('-').next()?.parse::<u32>().ok()
    };
    let last = u64::from(taken.iter().flatten().filter_map(number).max().unwrap_or(0));
    let name = |number: u64| problem.new_test_name(FOLDER, &number.to_string());
    Ok((last + 1..).take(count).map(name).collect())
}

/// All of them or none. Gives the folder that their names start from: that of the problem's tests,
/// or one in the cache.
pub fn write(session: &Session, problem: &Problem, tests: &[(&str, &Case)]) -> Result<PathBuf> {
    let write_in = |folder: &Path| {
        let mut new = NewFiles::default();
        for (name, case) in tests {
            // The answer first, so that no input is ever there without it.
            if let Some(answer) = &case.answer {
                new.add(&folder.join(format!("{name}.ans")), answer.bytes()?);
            }
            new.add(&folder.join(format!("{name}.in")), case.input.bytes()?);
        }
        new.write()
    };
    if let Some(folder) = own_folder(problem) {
        return write_in(folder).map(|()| folder.clone());
    }
    let mut key = Key::default().bytes(FOLDER);
    for data in tests.iter().flat_map(|(_, case)| case.answer.iter().chain([&case.input])) {
        key = key.bytes(data.sha256()?);
    }
    session.cache.folder(Area::Tests, &key.finish(), write_in)
}
