//! The entrants in a class's folder, and the files that each has handed in.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::cache::Cache;
use crate::files::{entries, files_of, name_of};
use crate::model::grade::Unmatched;
use crate::model::text::shown;
use crate::model::{Error, ErrorKind, Result};
use crate::problem::{is_archive, unpack, unpack_whole};

pub struct Class {
    pub entrants: Vec<Entrant>,
    pub unmatched: Vec<Unmatched>,
}

#[derive(Default)]
pub struct Entrant {
    pub name: String,
    pub files: Vec<HandedIn>,
    /// Each folder that holds its files, and what the coach knows that folder as.
    pub homes: Vec<(PathBuf, String)>,
    pub unreadable: Vec<Unmatched>,
}

pub struct HandedIn {
    pub path: PathBuf,
    /// Its path from the class's folder, through any zip.
    pub label: String,
}

/// macOS spells a Hangul syllable in a file's name as its separate letters.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// `foreign` are the problems and the reports, which may lie in the same folder.
pub fn read(class: &Path, foreign: &[PathBuf], cache: &Cache) -> Result<Class> {
    let folder = if is_archive(class) { unpack(class, cache)? } else { class.to_owned() };
    let mut paths = entries(&folder)?;
    paths.retain(|path| !foreign.iter().any(|own| own.starts_with(path)));
    let (homes, loose): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| path.is_dir() || is_archive(path));
    if homes.is_empty() {
        return Err(Error::usage(format!("{} has no subfolder and no zip", shown(class)))
            .help("give each entrant one, with a file for each problem, like NAME/PROBLEM.cpp"));
    }
    let short_name = |home: &Path| {
        composed(&name_of(&if home.is_dir() { home.to_owned() } else { home.with_extension("") }))
    };
    let stray = |path: &PathBuf| Unmatched {
        file: composed(&name_of(path)),
        reason: "is in no entrant's folder".into(),
    };
    let mut class = Class { entrants: Vec::new(), unmatched: loose.iter().map(stray).collect() };
    let names: Vec<_> = homes.iter().map(|home| short_name(home)).collect();
    for (home, name) in homes.iter().zip(&names) {
        let label = composed(&name_of(home));
        let mut entrant = Entrant { name: name.clone(), ..Entrant::default() };
        if *name != label && names.iter().filter(|other| *other == name).count() > 1 {
            let reason = format!("is named like {name}, and is graded as another entrant");
            class.unmatched.push(Unmatched { file: label.clone(), reason });
            entrant.name.clone_from(&label);
        }
        entrant.add(home, label, cache)?;
        class.entrants.push(entrant);
    }
    Ok(class)
}

impl Entrant {
    /// Adds a folder or a zip. A folder's own zips are opened too.
    fn add(&mut self, home: &Path, label: String, cache: &Cache) -> Result<()> {
        let is_folder = home.is_dir();
        let root = if is_folder { Ok(home.to_owned()) } else { unpack_whole(home, cache) };
        let (files, root) = match root.and_then(|root| Ok((files_of(&root)?, root))) {
            Ok(found) => found,
            // A cache that cannot be written is not the entrant's fault.
            Err(error) if error.kind == ErrorKind::Io && !is_about(&error, home) => {
                return Err(error);
            }
            Err(error) => {
                let cause = error.message.text.replace(&format!("{}: ", shown(home)), "");
                let reason = format!("was not read: {cause}");
                self.unreadable.push(Unmatched { file: label, reason });
                return Ok(());
            }
        };
        for path in files {
            let place = path.strip_prefix(&root).unwrap_or(&path).to_string_lossy();
            let label = format!("{label}/{}", composed(&place));
            if is_folder && is_archive(&path) {
                self.add(&path, label, cache)?;
            } else {
                self.files.push(HandedIn { path, label });
            }
        }
        self.homes.push((root, label));
        Ok(())
    }

    /// Puts the labels in place of the paths that a compiler or a trace has.
    pub fn with_labels(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (folder, label) in &self.homes {
            for name in [folder.display().to_string(), shown(folder)] {
                text = text.replace(&format!("{name}/"), &format!("{label}/"));
            }
        }
        text
    }
}

fn is_about(error: &Error, home: &Path) -> bool {
    error.file.as_ref().is_some_and(|file| file.starts_with(home))
}
