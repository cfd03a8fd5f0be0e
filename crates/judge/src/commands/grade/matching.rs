//! Which of an entrant's files is for which problem. Nothing is guessed.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use judge_base::files::{UNREAD_BYTE, name_of, stem_of, words_in_name};
use judge_base::text::nearest;
use judge_syntax::Dialect;

use super::hand_in::{HandedIn, composed};
use crate::compile::{is_whole_program, starts_among};
use crate::config::{Config, NAME_THE_ENCODING};
use crate::problem::Problem;

/// What two names are compared by.
pub fn folded(name: &str) -> String {
    composed(name).to_lowercase()
}

/// Splits the number from `add (2)`, as a browser names a later download of `add`.
pub fn without_copy_number(stem: &str) -> (&str, u32) {
    let numbered = || {
        let (name, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
        Some((name.trim_end(), number.parse().ok()?))
    };
    numbered().unwrap_or((stem, 0))
}

/// The number of each part of its path that has one, as the zip or the file may.
fn copy_numbers(file: &HandedIn) -> Vec<u32> {
    let number = |part: &str| without_copy_number(&stem_of(part.as_ref())).1;
    file.label.split('/').skip(1).map(number).filter(|&number| number > 0).collect()
}

fn stem(file: &HandedIn) -> String {
    folded(&stem_of(file.label.as_ref()))
}

fn is_named_as_test(file: &Path) -> bool {
    words_in_name(file).iter().any(|word| ["test", "tests", "tester"].contains(&word.as_str()))
}

/// What a problem's files are known by.
struct Target {
    /// Folded.
    name: String,
    /// Its name in the code page, where those bytes pass for UTF-8 and so are never decoded.
    misread_name: Option<String>,
    /// Whether the problem has the main, so that no entrant's file needs one.
    brings_main: bool,
    /// The names of its grader's files, of which an entrant may have copies.
    grader_files: Vec<String>,
}

pub struct Matcher<'a> {
    config: &'a Config,
    problems: Vec<Target>,
    takes_latest: bool,
}

impl<'a> Matcher<'a> {
    pub fn new<'p>(
        config: &'a Config,
        problems: impl Iterator<Item = &'p Problem>,
        takes_latest: bool,
    ) -> Self {
        let target = |Problem { name, additions, .. }: &Problem| {
            let graders = additions.graders.iter().flat_map(|it| it.files.values().flatten());
            let grader_files: Vec<_> =
                graders.chain(&additions.linked).map(|it| name_of(it)).collect();
            let misread =
                |it: &'static Encoding| str::from_utf8(&it.encode(name).0).ok().map(folded);
            Target {
                name: folded(name),
                misread_name: config.encoding.and_then(misread),
                brings_main: additions.function.is_some() || !grader_files.is_empty(),
                grader_files,
            }
        };
        Self { config, problems: problems.map(target).collect(), takes_latest }
    }

    pub fn is_source(&self, file: &HandedIn) -> bool {
        self.config.language_of(&file.path).is_some()
    }

    fn problem_named(&self, name: &str) -> Option<usize> {
        let name = folded(name);
        let find = |name: &str| {
            self.problems
                .iter()
                .position(|it| it.name == name || it.misread_name.as_deref() == Some(name))
        };
        find(&name).or_else(|| find(without_copy_number(&name).0))
    }

    pub fn is_named_like_a_problem(&self, name: &str) -> bool {
        self.problem_named(name).is_some()
    }

    /// The first part of a label is the entrant, and the last is the file.
    fn by_folder(&self, file: &HandedIn) -> Option<usize> {
        let mut folders =
            file.label.split('/').skip(1).collect::<Vec<_>>().into_iter().rev().skip(1);
        folders.find_map(|name| self.problem_named(name.strip_suffix(".zip").unwrap_or(name)))
    }

    fn problem_of(&self, file: &HandedIn) -> Option<usize> {
        self.problem_named(&stem(file)).or(self.by_folder(file)).filter(|_| self.is_source(file))
    }

    pub fn finds_any(&self, files: &[HandedIn]) -> bool {
        files.iter().any(|file| self.problem_of(file).is_some())
    }

    /// The sources that are named like a problem or else, if there is none, lie in a folder that is.
    /// Those that only help another one there are left out.
    pub fn candidates<'f>(&self, files: &'f [HandedIn], problem: usize) -> Vec<&'f HandedIn> {
        let Target { name, brings_main, grader_files, .. } = &self.problems[problem];
        let mut all: Vec<_> =
            files.iter().filter(|file| self.problem_of(file) == Some(problem)).collect();
        let is_named = |file: &&HandedIn| self.problem_named(&stem(file)).is_some();
        let mut found: Vec<_> = all.iter().copied().filter(is_named).collect();
        // An entrant's own test, or copy of the grader, starts the solution but is not the solution.
        let is_harness = |file: &&HandedIn| {
            !is_named(file)
                && (is_named_as_test(&file.path) || grader_files.contains(&name_of(&file.path)))
        };
        // Without another solution, the one called `test.py` is the solution.
        let is_solution =
            |file: &&HandedIn| !is_harness(file) && (*brings_main || is_whole_program(&file.path));
        if all.iter().any(is_solution) {
            all.retain(|file| !is_harness(file));
        }
        if !brings_main && all.len() > found.len() {
            let paths: Vec<_> = all.iter().map(|file| file.path.clone()).collect();
            let start_paths = starts_among(&paths);
            let is_start = |file: &&HandedIn| start_paths.contains(&&file.path);
            let starts: Vec<_> = all.iter().copied().filter(is_start).collect();
            let only_main_starts = starts.iter().all(|file| stem(file) == "main");
            if found.is_empty() || only_main_starts && !found.iter().any(is_start) {
                found = starts;
            }
        }
        if found.is_empty() {
            found = all;
        }
        if self.takes_latest {
            let latest = found.iter().map(|file| copy_numbers(file)).max();
            found.retain(|file| Some(copy_numbers(file)) == latest);
        } else if found.iter().any(|file| stem(file) == *name) {
            found.retain(|file| stem(file) == *name);
        }
        found
    }

    /// The sources beside `main` that have to be linked with it if it needs them.
    pub fn helpers(&self, files: &[HandedIn], main: &HandedIn) -> Vec<PathBuf> {
        let dialect = Dialect::of(&main.path);
        if !matches!(dialect, Some(Dialect::C | Dialect::Cpp | Dialect::Go | Dialect::Kotlin)) {
            return Vec::new();
        }
        let is_beside = |file: &&HandedIn| {
            file.path.parent() == main.path.parent()
                && Dialect::of(&file.path) == dialect
                && self.is_source(file)
                && self
                    .problem_of(file)
                    .is_none_or(|problem| Some(problem) == self.problem_of(main))
        };
        let beside: Vec<_> = files.iter().filter(is_beside).map(|file| file.path.clone()).collect();
        let starts = starts_among(&beside);
        beside
            .iter()
            .filter(|file| !starts.contains(file) && **file != main.path)
            .cloned()
            .collect()
    }

    /// Whether it could be for a problem, if only its name could be read.
    pub fn may_be_misnamed(&self, file: &HandedIn) -> bool {
        self.is_source(file)
            && file.label.split('/').skip(1).any(|part| part.contains(UNREAD_BYTE))
            && self.problems.iter().any(|problem| !problem.name.is_ascii())
    }

    /// For a file that is no candidate. It goes after the file's name.
    pub fn why_unmatched(&self, file: &HandedIn) -> String {
        if !self.is_source(file) {
            return "is not a source file in a known language".into();
        } else if self.may_be_misnamed(file) {
            return format!("has a name that is not UTF-8; {NAME_THE_ENCODING}");
        } else if let Some(problem) = self.problem_of(file) {
            let name = &self.problems[problem].name;
            return match copy_numbers(file).is_empty() || self.takes_latest {
                true => format!("is not the file that was taken for {name}"),
                false => format!("may be a later copy for {name}, which --latest would take"),
            };
        }
        match nearest(&stem(file), self.problems.iter().map(|problem| problem.name.as_str())) {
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
