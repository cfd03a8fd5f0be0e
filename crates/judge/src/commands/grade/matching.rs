//! Which of an entrant's files is for which problem. Nothing is guessed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use judge_base::files::{UNREAD_BYTE, name_of, stem_of, words_in_name};
use judge_base::text::nearest;
use judge_syntax::Dialect;

use super::copies::{folder_numbers, original_stem, precedence, without_copy_number};
use super::hand_in::{HandedIn, composed};
use crate::compile::{is_whole_program, starts_among, text_in, text_of, words};
use crate::config::{Config, NAME_THE_ENCODING};
use crate::problem::Problem;

/// What two names are compared by.
pub fn folded(name: &str) -> String {
    composed(name).to_lowercase()
}

fn stem(file: &HandedIn) -> String {
    folded(&stem_of(file.label.as_ref()))
}

fn has_test_word(name: &str) -> bool {
    words_in_name(name.as_ref())
        .iter()
        .any(|word| ["test", "tests", "tester"].contains(&word.as_str()))
}

/// Whether it holds nothing but comments.
fn is_blank(file: &HandedIn) -> bool {
    Dialect::of(&file.path)
        .is_some_and(|dialect| dialect.code(&text_of(&file.path)).trim().is_empty())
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
            let graders =
                additions.graders.iter().flat_map(|graders| graders.files.values().flatten());
            let grader_files: Vec<_> =
                graders.chain(&additions.linked).map(|grader| name_of(grader)).collect();
            let misread = |encoding: &'static Encoding| {
                str::from_utf8(&encoding.encode(name).0).ok().map(folded)
            };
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
            self.problems.iter().position(|target| {
                target.name == name || target.misread_name.as_deref() == Some(name)
            })
        };
        find(&name).or_else(|| find(original_stem(&name)))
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
        let target = &self.problems[problem];
        let mut all: Vec<_> =
            files.iter().filter(|file| self.problem_of(file) == Some(problem)).collect();
        if !all.iter().copied().all(is_blank) {
            all.retain(|file| !is_blank(file));
        }
        // Without another solution, the one called `test.py` is the solution.
        let others: Vec<_> =
            all.iter().copied().filter(|file| !self.is_harness(file, target, &all)).collect();
        if others.iter().any(|file| target.brings_main || is_whole_program(&file.path)) {
            all = others;
        }
        if self.takes_latest {
            let latest = all.iter().map(|file| folder_numbers(file)).max();
            all.retain(|file| Some(folder_numbers(file)) == latest);
        }
        // A copy of a helper would pass for a program, since nothing imports it.
        let starts = self.starts(&all);
        let helpers = all.iter().filter(|file| starts.iter().all(|start| start.path != file.path));
        let helpers: Vec<_> = helpers.map(|file| stem(file)).collect();
        all.retain(|file| {
            let stem = stem(file);
            let original = original_stem(&stem);
            original == stem
                || self.is_named_like_a_problem(original)
                || !helpers.iter().any(|helper| helper == original)
                || is_whole_program(&file.path)
        });
        let all = self.without_superseded(all);
        let mut found: Vec<_> =
            all.iter().copied().filter(|file| self.is_named_like_a_problem(&stem(file))).collect();
        if !target.brings_main && all.len() > found.len() {
            let starts = self.starts(&all);
            let is_start = |file: &&HandedIn| starts.iter().any(|start| start.path == file.path);
            let only_main_starts = starts.iter().all(|file| stem(file) == "main");
            if found.is_empty() || only_main_starts && !found.iter().any(is_start) {
                found = starts;
            }
        }
        if found.is_empty() { all } else { found }
    }

    /// Whether it is an entrant's own test, a copy of the grader, or what an editor has left.
    fn is_harness(&self, file: &HandedIn, target: &Target, all: &[&HandedIn]) -> bool {
        let mut inner_folders = file
            .label
            .rsplit('/')
            .skip(1)
            .take_while(|folder| !self.is_named_like_a_problem(folder));
        let is_in_problems_folder = self.by_folder(file).is_some();
        if is_in_problems_folder && inner_folders.any(has_test_word) {
            return true;
        } else if self.is_named_like_a_problem(&stem(file)) {
            return false;
        }
        // `add_test.c` may well be the solution of `add`, unless it calls another source.
        let is_rival = || {
            let text = text_in(&file.path, self.config.encoding);
            let is_called = |other: &&HandedIn| {
                other.path != file.path && words(&text).any(|word| folded(word) == stem(other))
            };
            words_in_name(file.label.as_ref()).contains(&target.name) && !all.iter().any(is_called)
        };
        has_test_word(&file.label) && !is_rival()
            || target.grader_files.contains(&name_of(&file.path))
            || stem(file) == "tempcoderunnerfile"
    }

    /// Leaves one of `add.py` and `add (1).py`, unless nothing tells which.
    fn without_superseded<'f>(&self, files: Vec<&'f HandedIn>) -> Vec<&'f HandedIn> {
        let stems: Vec<_> = files.iter().map(|file| stem(file)).collect();
        let mut best = BTreeMap::new();
        for stem in &stems {
            let highest = best.entry(original_stem(stem)).or_default();
            *highest = precedence(stem, self.takes_latest).max(*highest);
        }
        let is_best =
            |stem: &String| best[original_stem(stem)] == precedence(stem, self.takes_latest);
        files
            .into_iter()
            .zip(&stems)
            .filter(|(_, stem)| is_best(stem))
            .map(|(file, _)| file)
            .collect()
    }

    fn starts<'f>(&self, files: &[&'f HandedIn]) -> Vec<&'f HandedIn> {
        let paths: Vec<_> = files.iter().map(|file| file.path.clone()).collect();
        let starts = starts_among(self.config, &paths);
        files.iter().copied().filter(|file| starts.contains(&&file.path)).collect()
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
        let beside = self.without_superseded(files.iter().filter(is_beside).collect());
        let starts = self.starts(&beside);
        let is_helper =
            |path: &PathBuf| *path != main.path && starts.iter().all(|start| start.path != *path);
        beside.iter().map(|file| file.path.clone()).filter(is_helper).collect()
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
        let mut unused: Vec<_> = files.iter().map(|file| &*file.path).collect();
        unused.retain(|file| {
            *file != main.path && file.starts_with(folder) && Dialect::of(file).is_some()
        });
        let mut content = BTreeMap::new();
        let mut waiting = [self.helpers(files, main), vec![main.path.clone()]].concat();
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

    /// Whether it could be for a problem, if only its name could be read.
    pub fn may_be_misnamed(&self, file: &HandedIn) -> bool {
        self.is_source(file)
            && file.label.split('/').skip(1).any(|part| part.contains(UNREAD_BYTE))
            && self.problems.iter().any(|problem| !problem.name.is_ascii())
    }

    /// For a file that is no candidate. It goes after the file's name.
    pub fn why_unmatched(&self, file: &HandedIn) -> String {
        if !self.is_source(file) && Dialect::of(&file.path).is_some() {
            return "is a header, which is judged only as part of a program".into();
        } else if !self.is_source(file) {
            return "is not a source file in a known language".into();
        } else if self.may_be_misnamed(file) {
            return format!("has a name that is not UTF-8; {NAME_THE_ENCODING}");
        } else if let Some(problem) = self.problem_of(file) {
            let name = &self.problems[problem].name;
            let is_numbered =
                without_copy_number(&stem(file)).1 > 0 || !folder_numbers(file).is_empty();
            return match !is_numbered || self.takes_latest {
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
