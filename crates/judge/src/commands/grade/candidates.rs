//! Which of an entrant's sources for one problem is the solution, and which are its helpers.
//!
//! A name alone never takes a file out: it only gives way to another file that is a program. Where
//! two programs are left, both are given, and the entry is ambiguous.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use judge_base::files::{name_of, stem_of, words_in_name};
use judge_syntax::{Dialect, has_main, pattern, prints, runs_by_itself};

use super::copies::{folder_numbers, is_backup, is_named_old, original_stem, precedence};
use super::hand_in::HandedIn;
use super::matching::{Matcher, Target, folded, stem};
use crate::compile::{MAIN_NAMES, starts_among, text_in, words};

type Files<'f> = Vec<&'f HandedIn>;

const CHECKS: &str = r"(?i)assert|unittest|pytest|doctest|junit|\bexpect\b";

fn has_test_word(name: &str) -> bool {
    words_in_name(name.as_ref())
        .iter()
        .any(|word| ["test", "tests", "tester"].contains(&word.as_str()))
}

/// Whether it has a name that people give to a file in which they try something out.
fn is_scratch(file: &HandedIn) -> bool {
    let names = r"^(?:(?:my)?test|scratch|debug|check|stress|brute|te?mp|연습|테스트)\d*$";
    pattern(names).is_match(&stem(file))
}

fn has_main_name(file: &HandedIn) -> bool {
    MAIN_NAMES.contains(&stem(file).as_str())
}

fn holds(files: &[&HandedIn], file: &HandedIn) -> bool {
    files.iter().any(|other| other.path == file.path)
}

impl Matcher<'_> {
    /// The sources that are named like a problem or else, if there is none, lie in a folder that is.
    /// Those that only help another one there are left out.
    pub fn candidates<'f>(&self, files: &'f [HandedIn], problem: usize) -> Files<'f> {
        let target = &self.problems[problem];
        let mut all: Files =
            files.iter().filter(|file| self.problem_of(file) == Some(problem)).collect();
        if all.len() < 2 {
            return all;
        }
        let is_blank = |file: &HandedIn| self.code(file).is_some_and(|code| code.trim().is_empty());
        if !all.iter().all(|file| is_blank(file)) {
            all.retain(|file| !is_blank(file));
        }
        let is_elsewhere =
            |file: &HandedIn| self.by_folder(file).is_some_and(|other| other != problem);
        all = self.without(all, target, |file, _| is_backup(file) || is_elsewhere(file));
        if let Some(both) = self.solution_or_test(&all, target) {
            return both;
        }
        all = self.without(all, target, |file, all| self.is_harness(file, target, all));
        if self.takes_latest {
            let latest = all.iter().map(|file| folder_numbers(file)).max();
            all.retain(|file| Some(folder_numbers(file)) == latest);
        }
        let all = self.without_superseded(self.without_copies_of_helpers(all));
        let mut found: Files =
            all.iter().copied().filter(|file| self.is_named_like_a_problem(&stem(file))).collect();
        if !target.brings_main && all.len() > found.len() {
            let starts = self.starts(&all);
            let only_main_starts = starts.iter().all(|file| stem(file) == "main");
            if found.is_empty() && !starts.iter().any(|file| has_main_name(file)) {
                // Another file may import the solution only to try it out.
                found = all.clone();
                found.retain(|file| holds(&starts, file) || self.runs_by_itself(file));
            } else if found.is_empty()
                || only_main_starts && !found.iter().any(|file| holds(&starts, file))
            {
                found = starts;
            } else {
                // A name settles it within one folder, but another folder may hold another version.
                let is_apart = |start: &&HandedIn| {
                    has_main_name(start)
                        && self.is_program(start, &all)
                        && found.iter().all(|file| file.path.parent() != start.path.parent())
                };
                let others: Files = starts.into_iter().filter(is_apart).collect();
                found.extend(others);
            }
        }
        if found.is_empty() { all } else { found }
    }

    fn runs_by_itself(&self, file: &HandedIn) -> bool {
        let code = Dialect::of(&file.path).zip(self.code(file));
        code.is_some_and(|(dialect, code)| runs_by_itself(dialect, &code))
    }

    fn text(&self, file: &HandedIn) -> String {
        text_in(&file.path, self.config.encoding)
    }

    /// It has no comments. None in a language that only judge.toml knows.
    fn code(&self, file: &HandedIn) -> Option<String> {
        Some(Dialect::of(&file.path)?.code(&self.text(file)))
    }

    fn names(&self, file: &HandedIn, other: &HandedIn) -> bool {
        let name = stem(other);
        file.path != other.path && words(&self.text(file)).any(|word| folded(word) == name)
    }

    /// Whether it has a main or, if it is a script, prints or calls another of these files.
    fn is_program(&self, file: &HandedIn, among: &[&HandedIn]) -> bool {
        let Some((dialect, code)) = Dialect::of(&file.path).zip(self.code(file)) else {
            return true;
        };
        match dialect.is_script() {
            true => prints(&code) || among.iter().any(|other| self.names(file, other)),
            false => has_main(dialect, &code),
        }
    }

    /// Leaves out those that give way, if one of the others is a program.
    fn without<'f>(
        &self,
        all: Files<'f>,
        target: &Target,
        gives_way: impl Fn(&HandedIn, &[&HandedIn]) -> bool,
    ) -> Files<'f> {
        let others: Files = all.iter().copied().filter(|file| !gives_way(file, &all)).collect();
        let has_program =
            others.iter().any(|file| target.brings_main || self.is_program(file, &others));
        if has_program { others } else { all }
    }

    /// A `test.py` that checks nothing may be the solution as well as a program of any other name.
    fn solution_or_test<'f>(&self, all: &[&'f HandedIn], target: &Target) -> Option<Files<'f>> {
        let test = self.starts(all).into_iter().find(|file| {
            is_scratch(file) && !target.brings_main && !self.is_named_like_a_problem(&stem(file))
        })?;
        let others: Files = all.iter().copied().filter(|file| file.path != test.path).collect();
        let programs: Files = self
            .starts(&others)
            .into_iter()
            .filter(|file| self.is_program(file, &others))
            .collect();
        let [program] = programs[..] else { return None };
        let is_settled = has_main_name(program)
            || self.is_named_like_a_problem(&stem(program))
            || has_test_word(&test.label) && pattern(CHECKS).is_match(&self.text(test));
        (self.is_program(test, all) && !is_settled).then(|| vec![program, test])
    }

    /// Whether it is an entrant's own test, a copy of the grader, or what an editor has left.
    fn is_harness(&self, file: &HandedIn, target: &Target, all: &[&HandedIn]) -> bool {
        let folders =
            file.label.rsplit_once('/').unwrap_or_default().0.split_once('/').unwrap_or_default().1;
        let mut inner_folders =
            folders.rsplit('/').take_while(|folder| !self.is_named_like_a_problem(folder));
        if inner_folders.any(has_test_word) {
            return true;
        } else if self.is_named_like_a_problem(&stem(file)) {
            return false;
        }
        // `add_test.c` may well be the solution of `add`, unless it calls another source.
        let is_rival = || {
            words_in_name(file.label.as_ref()).contains(&target.name)
                && !all.iter().any(|other| self.names(file, other))
        };
        let is_whole_main = |other: &HandedIn| {
            has_main_name(other)
                && (self.runs_by_itself(other)
                    || !self.names(file, other) && self.is_program(other, &[]))
        };
        has_test_word(&file.label) && !is_rival()
            || is_scratch(file) && all.iter().any(|other| is_whole_main(other))
            || target.grader_files.contains(&name_of(&file.path))
            || stem(file) == "tempcoderunnerfile"
    }

    /// A copy of a module would pass for a program, since nothing imports it.
    fn without_copies_of_helpers<'f>(&self, mut all: Files<'f>) -> Files<'f> {
        let starts = self.starts(&all);
        let is_module = |file: &HandedIn| {
            Dialect::of(&file.path).is_some_and(Dialect::is_script) && !holds(&starts, file)
        };
        let modules: Vec<_> =
            all.iter().filter(|file| is_module(file)).map(|file| stem(file)).collect();
        all.retain(|file| {
            let stem = stem(file);
            original_stem(&stem) == stem
                || !modules.iter().any(|module| module == original_stem(&stem))
        });
        all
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

    /// The sources beside `main` that have to be linked with it if it needs them: first one of each
    /// file that has copies, and then all, since `part (2).c` may be no copy.
    pub fn helpers(&self, files: &[HandedIn], main: &HandedIn) -> Vec<Vec<PathBuf>> {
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
        let mut beside: Files = files.iter().filter(is_beside).collect();
        let starts = self.starts(&beside);
        beside.retain(|file| file.path != main.path && !holds(&starts, file));
        let paths = |files: Files| files.iter().map(|file| file.path.clone()).collect();
        let mut current = self.without_superseded(beside.clone());
        current.retain(|file| !is_named_old(&file.label));
        let mut choices: Vec<Vec<_>> = vec![paths(current), paths(beside)];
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
