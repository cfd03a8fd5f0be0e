//! `judge infer --write`: adds `[input]` to problem.toml, and changes no byte that is there.

use std::fs;
use std::path::{Path, PathBuf};

use judge_base::files::{self, entry_named};
use judge_base::text::shown;
use judge_base::{Error, IoContext, Result};
use serde::Deserialize;
use toml::{Spanned, Table};

use crate::config::TomlFile;
use crate::formats::statement_file::Statement;
use crate::model::infer::Infer;
use crate::problem::{MANIFEST, Problem, statement_in};

#[derive(Deserialize)]
struct Manifest {
    input: Option<Spanned<Table>>,
}

/// Refuses a problem whose `[input]` cannot be written.
pub fn check_place(problem: &Problem) -> Result<()> {
    if !problem.policy.takes_manifest || problem.tests_folder.is_none() {
        let cause = format!("{} is a package or an archive, which is never changed", problem.name);
        return Err(Error::usage(cause).help("leave out `--write`; `stress` infers [input] itself"));
    }
    if problem.input.is_some() {
        let cause =
            format!("{} has an [input] already, which is kept", shown(&path_in(&problem.root)));
        return Err(
            Error::usage(cause).help("leave out `--write` to compare the two, or remove it")
        );
    }
    Ok(())
}

fn path_in(root: &Path) -> PathBuf {
    entry_named(root, MANIFEST).unwrap_or_else(|| root.join(MANIFEST))
}

/// Gives the path of the file.
pub fn write(root: &Path, infer: &Infer) -> Result<PathBuf> {
    let path = path_in(root);
    if path.symlink_metadata().is_err() {
        files::create(&path, format!("[input]\n{}", infer.keys()).as_bytes())?;
        return Ok(path);
    }
    let by_hand = "leave out `--write`, and paste the table in yourself";
    let text = String::from_utf8(fs::read(&path).cannot("read", &path)?)
        .map_err(|_| Error::in_file(&path, "it is not UTF-8").help(by_hand))?;
    let changed = with_table(&path, &text, infer)?;
    if changed.trim_start_matches('\u{feff}').parse::<Table>().is_err() {
        return Err(Error::in_file(&path, "its `input` cannot take more keys").help(by_hand));
    }
    // A link stays a link, and the file keeps its permissions.
    let target = path.canonicalize().cannot("write", &path)?;
    let permissions = target.metadata().cannot("read", &path)?.permissions();
    if permissions.readonly() {
        return Err(Error::in_file(&path, "it is read-only").help(by_hand));
    }
    files::replace(&target, changed.as_bytes())?;
    fs::set_permissions(&target, permissions).cannot("write", &path)?;
    Ok(path)
}

fn with_table(path: &Path, text: &str, infer: &Infer) -> Result<String> {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let body = text.trim_start_matches('\u{feff}');
    let manifest: Manifest = TomlFile::new(path, body.into()).parse()?;
    // A table that names only a validator gets the keys below its heading.
    let heading = manifest.input.map(|table| text.len() - body.len() + table.span().start);
    let below = heading.and_then(|at| Some(at + text[at..].find('\n')? + 1));
    let (before, after) = text.split_at(below.unwrap_or(text.len()));
    let mut added = String::new();
    if !body.is_empty() && !before.ends_with('\n') {
        added.push('\n');
    }
    if heading.is_none() {
        added += if body.trim().is_empty() { "[input]\n" } else { "\n[input]\n" };
    }
    added += &infer.keys();
    Ok([before, &added.replace('\n', line_end), after].concat())
}

/// Keeps a statement in the problem's folder, unless it has one. Gives the new file's path.
pub fn keep_statement(root: &Path, statement: &Statement) -> Result<Option<PathBuf>> {
    let path = root.join(statement.file_name());
    let is_new = statement_in(root).is_none() && files::create(&path, statement.text.as_bytes())?;
    Ok(is_new.then_some(path))
}
