//! The files that an entrant's solution is built from, beside its main source.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use judge_base::files::stem_of;
use judge_syntax::Dialect;

use super::candidates::{Files, holds, starts};
use super::hand_in::HandedIn;
use super::matching::Matcher;
use super::names::{has_test_word, is_backup, is_named_old};
use crate::compile::{text_in, words};

impl Matcher<'_> {
    /// The sources that have to be linked with `main` if it needs them. First comes one of each file
    /// beside it, then all of those, since `part (2).c` may be no copy, and then those of other folders.
    pub fn helpers(&self, files: &[HandedIn], main: &HandedIn) -> Vec<Vec<PathBuf>> {
        let dialect = Dialect::of(&main.path);
        if !matches!(dialect, Some(Dialect::C | Dialect::Cpp | Dialect::Go | Dialect::Kotlin)) {
            return Vec::new();
        }
        let is_beside = |file: &&HandedIn| file.path.parent() == main.path.parent();
        let is_in_project = |file: &&HandedIn| {
            self.by_folder(file).is_some()
                && self.by_folder(file) == self.by_folder(main)
                && !is_backup(file)
                && !file
                    .label
                    .split('/')
                    .skip(1)
                    .any(|name| has_test_word(name) || is_named_old(name))
        };
        let may_help = |file: &&HandedIn| {
            (is_beside(file) || is_in_project(file))
                && Dialect::of(&file.path) == dialect
                && self.is_source(file)
                && self
                    .problem_of(file)
                    .is_none_or(|problem| Some(problem) == self.problem_of(main))
        };
        let mut all: Files = files.iter().filter(may_help).collect();
        let starts = starts(&all);
        all.retain(|file| file.path != main.path && !holds(&starts, file));
        let (beside, apart): (Files, Files) = all.into_iter().partition(is_beside);
        let paths = |files: &[&HandedIn]| files.iter().map(|file| file.path.clone()).collect();
        let mut current = self.without_superseded(beside.clone());
        current.retain(|file| !is_named_old(&file.label));
        let mut choices: Vec<Vec<_>> = vec![paths(&current), paths(&beside)];
        if !apart.is_empty() {
            choices.push(paths(&[current, self.without_superseded(apart)].concat()));
        }
        choices.dedup();
        choices
    }

    /// Copies of one program, with all that it names, leave no doubt about what was meant.
    pub fn are_all_alike(&self, files: &[HandedIn], mains: &[&HandedIn]) -> bool {
        mains.windows(2).all(|pair| {
            let [first, second] = [pair[0], pair[1]].map(|main| self.content(files, main));
            first.is_some() && first == second
        })
    }

    /// The bytes of a main source and of the files near it that it may use, by their places.
    fn content(&self, files: &[HandedIn], main: &HandedIn) -> Option<BTreeMap<PathBuf, Vec<u8>>> {
        let folder = main.path.parent()?;
        let folder = if folder.ends_with("src") { folder.parent()? } else { folder };
        let mut unused: Vec<_> = files.iter().map(|file| &*file.path).collect();
        unused.retain(|file| {
            *file != main.path && file.starts_with(folder) && Dialect::of(file).is_some()
        });
        let mut content = BTreeMap::new();
        let mut waiting = self.helpers(files, main).into_iter().next().unwrap_or_default();
        waiting.push(main.path.clone());
        while let Some(file) = waiting.pop() {
            let text = text_in(&file, self.config.encoding);
            let is_named = |other: &mut &Path| {
                let name = stem_of(other);
                self.problem_named(&name).is_none() && words(&text).any(|word| word == name)
            };
            waiting.extend(unused.extract_if(.., is_named).map(Path::to_owned));
            let place = if file == main.path {
                file.extension()?.as_ref()
            } else {
                file.strip_prefix(folder).ok()?
            };
            content.insert(place.to_owned(), fs::read(&file).ok()?);
        }
        Some(content)
    }
}
