//! Other tools' packages, read into the same `Problem`. Runs nothing.

mod cms;
mod find;
mod foreign;
mod icpc;
mod languages;
mod left_out;
mod library_checker;
mod package;
mod polygon;
#[cfg(test)]
mod released_generator;
pub mod statement_file;
mod submissions;
mod yaml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use cms::unlisted_tasks;
pub use find::{Format, find_all, find_inside, format_of};
pub use left_out::left_out;
pub use submissions::{Submissions, find_submissions, names_its_tests, solutions_in};

use crate::cache::Cache;
use crate::config::Config;
use crate::model::ProgramRef;
use crate::problem::{self, Overrides, Problem};
use judge_base::files::name_of;
use judge_base::text::{shown, some_of};
use judge_base::{Error, Result};

/// Reads a folder, an archive or the problem of a submission, given by its absolute path.
pub fn open(
    path: &Path,
    overrides: &Overrides,
    config: &Config,
    cache: &Cache,
) -> Result<Arc<Problem>> {
    let archived = problem::is_archive(path);
    if !archived && path.is_file() {
        return Ok(submissions::read(path, config, cache)?.finish(overrides));
    }
    let name = if archived { path.file_stem() } else { path.file_name() };
    let name = name.unwrap_or(path.as_os_str()).to_string_lossy();
    let root = if archived { problem::unpack(path, config, cache)? } else { path.to_owned() };
    let blank = Problem::new(&name, &root, config.limits);
    let mut problem = match format_of(&root) {
        Some(Format::Icpc) => icpc::read(blank, config, cache)?,
        Some(Format::Polygon) => polygon::read(blank, config)?,
        Some(Format::LibraryChecker) => library_checker::read(blank, cache)?,
        Some(Format::Cms) => cms::read(blank, config)?,
        Some(Format::Native) => problem::load(&name, &root, config, cache)?,
        None => {
            cms::refuse_missing_task(&root)?;
            refuse_contest(path, &root)?;
            let mut problem = problem::load(&name, &root, config, cache)?;
            if let Some(solution) = &overrides.solution
                && !foreign::is_package(&root)
            {
                problem::choose_tests(&mut problem, solution, config, cache)?;
            }
            foreign::account_for_settings(&mut problem, config, overrides.checker.is_some())?;
            problem
        }
    };
    if archived {
        problem.tests_folder = None;
    }
    Ok(problem.finish(overrides))
}

/// A folder of packages is not one problem that has all their tests.
fn refuse_contest(path: &Path, root: &Path) -> Result<()> {
    let folders = package::entries(root)?.into_iter().filter(|entry| entry.is_dir());
    let is_package = |folder: &PathBuf| match format_of(folder) {
        Some(format) => format != Format::Native,
        None => foreign::is_package(folder),
    };
    let packages: Vec<_> = folders.filter(is_package).map(|folder| name_of(&folder)).collect();
    if packages.len() < 2 {
        return Ok(());
    }
    let cause = format!("{} holds several problems: {}", shown(path), some_of(&packages, 5));
    Err(Error::usage(cause).help("name one of them, or check them all with `judge ci`"))
}

/// A user's solution as the problem's own judge would build it.
pub fn submit(
    problem: &Problem,
    solution: ProgramRef,
    config: &Config,
    cache: &Cache,
) -> Result<ProgramRef> {
    if let Some(submission) = problem.submission.as_ref().filter(|known| known.is_same(&solution)) {
        return Ok(ProgramRef { label: solution.label, ..submission.clone() });
    }
    let format = format_of(&problem.root).unwrap_or(Format::Native);
    if format == Format::Native || solution.path().is_none_or(|path| !path.exists()) {
        return Ok(problem.as_solution(solution));
    }
    // A package's programs are labelled by their path, even when they are built from a copy.
    let mut packaged = problem.expectations.iter().map(|expectation| &expectation.program);
    if let Some(packaged) =
        packaged.find(|program| ProgramRef::parse(&program.label, &problem.root).is_same(&solution))
    {
        return Ok(ProgramRef { label: solution.label, ..packaged.clone() });
    }
    match format {
        Format::Icpc => icpc::submit(problem, solution, config, cache),
        Format::Polygon => Ok(polygon::submit(problem, solution, config)),
        Format::LibraryChecker => Ok(library_checker::submit(solution, config)),
        Format::Cms => Ok(cms::submit(problem, solution, config)),
        Format::Native => Ok(solution),
    }
}
