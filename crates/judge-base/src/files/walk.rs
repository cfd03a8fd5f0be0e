//! Walking a folder, with each folder before what it holds and names in order.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names::{is_litter, name_of};
use crate::{Error, IoContext, Result};

/// The most files in one program.
const MOST_FILES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A link to nothing, or to a folder that is being walked.
    DeadLink,
    /// A device, a pipe, a socket, or a link that is not followed.
    Other,
}

#[derive(Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub kind: Kind,
    /// The root's is 0.
    pub depth: usize,
}

impl Entry {
    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    pub fn is_litter(&self) -> bool {
        is_litter(&self.name())
    }
}

/// Gives the root first. An unreadable folder is an error, after which the walk can go on.
pub struct Walk<'a> {
    root: PathBuf,
    inner: walkdir::IntoIter,
    is_unwanted: Box<dyn Fn(&Entry) -> bool + 'a>,
}

impl<'a> Walk<'a> {
    /// Follows links.
    pub fn new(root: &Path) -> Self {
        Self::start(root, true)
    }

    /// For a folder that a program has written, where a link could lead anywhere.
    pub fn without_links(root: &Path) -> Self {
        Self::start(root, false)
    }

    fn start(root: &Path, follow_links: bool) -> Self {
        let inner = WalkDir::new(root).follow_links(follow_links).sort_by_file_name().into_iter();
        Self { root: root.to_owned(), inner, is_unwanted: Box::new(|_| false) }
    }

    /// Leaves out these entries, with all that is below them. The root is never left out.
    pub fn skipping(self, is_unwanted: impl Fn(&Entry) -> bool + 'a) -> Self {
        Self { is_unwanted: Box::new(is_unwanted), ..self }
    }

    /// Leaves out what is below the folder that was given last.
    pub fn skip_folder(&mut self) {
        self.inner.skip_current_dir();
    }

    fn read(&self, found: Result<walkdir::DirEntry, walkdir::Error>) -> Result<Entry> {
        match found {
            Ok(found) => {
                let kind = match found.file_type() {
                    file_type if file_type.is_file() => Kind::File,
                    file_type if file_type.is_dir() => Kind::Folder,
                    _ => Kind::Other,
                };
                Ok(Entry { kind, depth: found.depth(), path: found.into_path() })
            }
            Err(error) => {
                let path = error.path().unwrap_or(&self.root).to_owned();
                let is_loop = error.loop_ancestor().is_some();
                if is_loop || path.is_symlink() && !path.exists() {
                    return Ok(Entry { path, kind: Kind::DeadLink, depth: error.depth() });
                }
                Err(error).cannot("read", &path)
            }
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        loop {
            let found = self.inner.next()?;
            match self.read(found) {
                Ok(entry) if entry.depth > 0 && (self.is_unwanted)(&entry) => {
                    if entry.kind == Kind::Folder {
                        self.skip_folder();
                    }
                }
                other => return Some(other),
            }
        }
    }
}

/// The files of a program: a file itself, or those below a folder, without litter. A link to
/// nothing is left out, so that it breaks only a build that needs it.
pub fn files_of(program: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in Walk::new(program).skipping(Entry::is_litter) {
        let entry = entry?;
        if entry.kind == Kind::File {
            files.push(entry.path);
        }
        if files.len() > MOST_FILES {
            let cause = format!("it holds more than {MOST_FILES} files, too many for one program");
            return Err(Error::in_file(program, cause)
                .help("name the source file instead, or move what is not needed out of it"));
        }
    }
    Ok(files)
}
