//! Adds keys to problem.toml, and changes no byte that is there.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use judge_base::files::{self, RealPath, entry_named};
use judge_base::{Error, IoContext, Result};
use toml::{Spanned, Table, Value};

use crate::config::TomlFile;
use crate::formats::statement_file::Statement;
use crate::problem::{MANIFEST, Problem, statement_in};

const BY_HAND: &str = "add the keys yourself; `judge infer` shows those of [input]";

/// Refuses a problem that has no problem.toml to write to. `step` is what to do instead.
pub fn check_place(problem: &Problem, step: &str) -> Result<()> {
    if !problem.policy.takes_manifest || problem.tests_folder.is_none() {
        let cause = format!("{} is a package or an archive, which is never changed", problem.name);
        return Err(Error::usage(cause).help(step));
    }
    Ok(())
}

pub fn path_in(root: &Path) -> PathBuf {
    entry_named(root, MANIFEST).unwrap_or_else(|| root.join(MANIFEST))
}

/// `tables` are names, each with the lines of its new keys. Gives the path of the file.
pub fn add(root: &Path, tables: &[(&str, String)]) -> Result<PathBuf> {
    let path = path_in(root);
    let with_all = |text: String| {
        tables.iter().try_fold(text, |text, (name, keys)| with_table(&path, &text, name, keys))
    };
    if path.symlink_metadata().is_err() {
        files::create(&path, with_all(String::new())?.as_bytes())?;
        return Ok(path);
    }
    let text = String::from_utf8(fs::read(&path).cannot("read", &path)?)
        .map_err(|_| Error::in_file(&path, "it is not UTF-8").help(BY_HAND))?;
    let changed = with_all(text)?;
    // A link stays a link, and the file keeps its permissions.
    let target = path.real_path().cannot("write", &path)?;
    let permissions = target.metadata().cannot("read", &path)?.permissions();
    if permissions.readonly() {
        return Err(Error::in_file(&path, "it is read-only").help(BY_HAND));
    }
    files::replace(&target, changed.as_bytes())?;
    fs::set_permissions(&target, permissions).cannot("write", &path)?;
    Ok(path)
}

fn with_table(path: &Path, text: &str, name: &str, keys: &str) -> Result<String> {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let body = text.trim_start_matches('\u{feff}');
    let manifest: HashMap<String, Spanned<Value>> = TomlFile::new(path, body.into()).parse()?;
    let heading = manifest.get(name).map(|table| text.len() - body.len() + table.span().start);
    let below = heading.and_then(|at| Some(at + text[at..].find('\n')? + 1));
    let (before, after) = text.split_at(below.unwrap_or(text.len()));
    let mut added = String::new();
    if !body.is_empty() && !before.ends_with('\n') {
        added.push('\n');
    }
    if heading.is_none() {
        added += &format!("{}[{name}]\n", if body.trim().is_empty() { "" } else { "\n" });
    }
    added += keys;
    let changed = [before, &added.replace('\n', line_end), after].concat();
    match changed.trim_start_matches('\u{feff}').parse::<Table>() {
        Ok(_) => Ok(changed),
        Err(_) => {
            Err(Error::in_file(path, format!("its `{name}` cannot take more keys")).help(BY_HAND))
        }
    }
}

/// Keeps a statement in the problem's folder, unless it has one. Gives the new file's path.
pub fn keep_statement(root: &Path, statement: &Statement) -> Result<Option<PathBuf>> {
    let path = root.join(statement.file_name());
    let is_new = statement_in(root).is_none() && files::create(&path, statement.text.as_bytes())?;
    Ok(is_new.then_some(path))
}
