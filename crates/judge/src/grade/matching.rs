//! Which of an entrant's files is for which problem. Nothing is guessed.

use std::fs;
use std::path::Path;

use super::entrants::{HandedIn, composed};
use crate::config::Config;
use crate::files::stem_of;
use crate::model::text::nearest;

/// What two names are compared by.
pub fn folded(name: &str) -> String {
    composed(name).to_lowercase()
}

pub struct Matcher<'a> {
    config: &'a Config,
    /// The problems' names, folded.
    names: Vec<String>,
}

impl<'a> Matcher<'a> {
    pub fn new<'n>(config: &'a Config, names: impl Iterator<Item = &'n str>) -> Self {
        Self { config, names: names.map(folded).collect() }
    }

    fn is_source(&self, file: &HandedIn) -> bool {
        self.config.language_of(&file.path).is_some()
    }

    fn problem_named(&self, name: &str) -> Option<usize> {
        let name = folded(name);
        self.names.iter().position(|own| *own == name)
    }

    fn by_stem(&self, file: &HandedIn) -> Option<usize> {
        self.problem_named(&stem_of(&file.path))
    }

    /// The first part of a label is the entrant, and the last is the file.
    fn by_folder(&self, file: &HandedIn) -> Option<usize> {
        let mut folders =
            file.label.split('/').skip(1).collect::<Vec<_>>().into_iter().rev().skip(1);
        folders.find_map(|name| self.problem_named(name.strip_suffix(".zip").unwrap_or(name)))
    }

    /// The sources that are named like a problem or else, if there is none, lie in a folder that is.
    pub fn candidates<'f>(&self, files: &'f [HandedIn], problem: usize) -> Vec<&'f HandedIn> {
        let sources = || files.iter().filter(|file| self.is_source(file));
        let mut found: Vec<_> = sources().filter(|it| self.by_stem(it) == Some(problem)).collect();
        if found.is_empty() {
            let is_in_it =
                |it: &&HandedIn| self.by_stem(it).or(self.by_folder(it)) == Some(problem);
            found.extend(sources().filter(is_in_it));
        }
        found
    }

    /// For a file that is no candidate. It goes after the file's name.
    pub fn why_unmatched(&self, file: &HandedIn) -> String {
        if !self.is_source(file) {
            return "is not a source file in a known language".into();
        }
        let stem = folded(&stem_of(&file.path));
        match nearest(&stem, self.names.iter().map(String::as_str)) {
            Some(near) => format!("is named like no problem; if it is for {near}, rename it"),
            None => "is named like no problem".into(),
        }
    }
}

/// Copies of one file leave no doubt about what was meant.
pub fn are_all_alike(files: &[&HandedIn]) -> bool {
    let content = |path: &Path| Some((path.extension()?.to_owned(), fs::read(path).ok()?));
    files.windows(2).all(|pair| {
        content(&pair[0].path).is_some_and(|first| Some(first) == content(&pair[1].path))
    })
}
