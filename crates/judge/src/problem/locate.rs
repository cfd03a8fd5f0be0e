//! From the PROBLEM argument to a path.

use std::fs;
use std::path::{Path, PathBuf};

use crate::model::text::{nearest, shown, some_of};
use crate::model::{Error, Result};

/// The nearest `problems/` at or above `here`.
pub fn problems_folder(here: &Path) -> Option<PathBuf> {
    here.ancestors().map(|folder| folder.join("problems")).find(|folder| folder.is_dir())
}

/// An existing path, else a name under the nearest `problems/`.
pub fn find(argument: &Path, here: &Path) -> Result<PathBuf> {
    let problems = problems_folder(here);
    let mut places = vec![here.join(argument)];
    if let Some(problems) = &problems {
        places.extend([problems.join(argument), problems.join(argument).with_extension("zip")]);
    }
    if let Some(path) = places.iter().find_map(|path| path.canonicalize().ok()) {
        return Ok(path);
    }
    let names_in = |folder: &Path, files_too: bool| -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let entries = entries.filter(|entry| files_too || entry.path().is_dir());
        let mut names: Vec<_> =
            entries.map(|e| e.file_name().to_string_lossy().into_owned()).collect();
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        names
    };
    let known = problems.as_deref().map(|folder| names_in(folder, false)).unwrap_or_default();
    let parent = argument.parent().unwrap_or(Path::new(""));
    let beside: Vec<_> = names_in(&here.join(parent), true)
        .iter()
        .map(|n| parent.join(n).display().to_string())
        .collect();
    let name = argument.to_string_lossy();
    let step = match (nearest(&name, known.iter().chain(&beside).map(String::as_str)), &problems) {
        (Some(near), _) => format!("did you mean `{near}`?"),
        (None, Some(problems)) if !known.is_empty() => {
            format!("{} has {}", shown(problems), some_of(&known, 8))
        }
        _ => {
            "name a folder or zip that holds tests, or start a problem with `judge new NAME`".into()
        }
    };
    Err(Error::usage(format!("there is no problem or file `{name}`")).help(step))
}
