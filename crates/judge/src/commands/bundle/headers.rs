//! C and C++: each of the user's headers takes the place of its `#include`.
//!
//! Conditions are not evaluated, so the bundle means the same under any judge's definitions. Only
//! `__has_include` of one of those headers becomes 1, since the judge has the text and not the file.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use judge_base::Result;
use judge_base::files::RealPath;
use judge_sandbox::places::STANDARD_HEADERS;
use judge_syntax::{Dialect, pattern};
use regex_lite::{Captures, Regex};

use super::reader::{Reader, check_depth};
use crate::compile::header_folders;
use crate::config::Language;

struct Expansion<'a> {
    reader: &'a mut Reader,
    folders: Vec<PathBuf>,
    /// For the file and for each open branch of a condition, the guarded headers that it has.
    branches: Vec<BTreeSet<PathBuf>>,
    /// The macros that stand for `#pragma once` under a condition.
    guards: HashMap<PathBuf, usize>,
    directive: Regex,
    include: Regex,
    text: String,
}

pub fn bundle(reader: &mut Reader, main: &Path, language: &Language) -> Result<String> {
    let mut folders = header_folders(language);
    folders.extend(main.parent().map(Path::to_owned));
    let mut expansion = Expansion {
        reader,
        folders,
        branches: vec![BTreeSet::new()],
        guards: HashMap::new(),
        directive: pattern(r"^\s*#\s*(\w+)\s*(.*?)\s*$"),
        include: pattern(r#"include\s*(?:"([^"]+)"|<([^>]+)>)"#),
        text: String::new(),
    };
    expansion.add(main, 0)?;
    Ok(expansion.text)
}

/// Whether the first two directives and the last are a guard around all the rest.
fn has_guard(directives: &[(&str, &str)]) -> bool {
    let [("ifndef", name), ("define", defined), inner @ .., ("endif", _)] = directives else {
        return false;
    };
    let mut depth = 0;
    let stays_inside = inner.iter().all(|(word, _)| {
        depth += i32::from(word.starts_with("if")) - i32::from(*word == "endif");
        depth > 0 || depth == 0 && !word.starts_with("el")
    });
    stays_inside && defined.split_whitespace().next() == Some(name)
}

impl Expansion<'_> {
    fn find(&self, line: &str, from: &Path) -> Option<PathBuf> {
        let found = self.include.captures(line)?;
        let name = found.get(1).or(found.get(2))?.as_str();
        let beside = from.parent().filter(|_| found.get(1).is_some());
        // The main source's folder is searched after the system's, which has `math.h` too.
        let is_standard = found.get(2).is_some()
            && STANDARD_HEADERS.iter().any(|folder| Path::new(folder).join(name).exists());
        let searched = &self.folders[..self.folders.len() - usize::from(is_standard)];
        let places = beside.into_iter().chain(searched.iter().map(PathBuf::as_path));
        let mut files = places.map(|folder| folder.join(name)).filter(|file| file.is_file());
        // Those who have a copy of this one have it because their compiler lacks it.
        files.next().filter(|_| name != "bits/stdc++.h")?.real_path().ok()
    }

    fn add(&mut self, file: &Path, depth: usize) -> Result<()> {
        check_depth(file, depth)?;
        if self.branches.iter().any(|branch| branch.contains(file)) {
            return Ok(());
        }
        let text = self.reader.read(file)?;
        let code = Dialect::Cpp.code(&text);
        let parts = |line| {
            let found = self.directive.captures(line)?;
            Some((found.get(1)?.as_str(), found.get(2)?.as_str()))
        };
        let directives: Vec<_> = code.lines().map(parts).collect();
        let mut all: Vec<_> = directives.iter().flatten().copied().collect();
        let is_once = all.contains(&("pragma", "once"));
        all.retain(|directive| *directive != ("pragma", "once"));
        let is_guarded = has_guard(&all);
        if let Some(branch) = self.branches.last_mut().filter(|_| is_once || is_guarded) {
            branch.insert(file.to_owned());
        }
        let needs_guard = is_once && (self.branches.len() > 1 || self.guards.contains_key(file));
        if needs_guard {
            let next = self.guards.len() + 1;
            let number = self.guards.entry(file.to_owned()).or_insert(next);
            self.text += &format!("#ifndef BUNDLED_{number}\n#define BUNDLED_{number}\n");
        }
        let outside = self.branches.len();
        let mut is_in_guard = is_guarded;
        for ((line, code), directive) in text.lines().zip(code.lines()).zip(directives) {
            match directive {
                Some(("pragma", "once")) => continue,
                Some(("include", _)) => {
                    if let Some(header) = self.find(line, file) {
                        self.replace_include(line, code, &header, depth)?;
                        continue;
                    }
                }
                Some(("if" | "ifdef" | "ifndef", _)) if is_in_guard => is_in_guard = false,
                Some(("if" | "ifdef" | "ifndef", _)) => self.branches.push(BTreeSet::new()),
                Some((word, _)) if self.branches.len() > outside && word.starts_with("el") => {
                    self.branches.last_mut().into_iter().for_each(BTreeSet::clear);
                }
                Some(("endif", _)) if self.branches.len() > outside => _ = self.branches.pop(),
                _ => {}
            }
            self.text += &self.with_found_headers(line, code, file);
            self.text.push('\n');
        }
        if needs_guard {
            self.text += "#endif\n";
        }
        Ok(())
    }

    fn with_found_headers(&self, line: &str, code: &str, from: &Path) -> String {
        if !code.contains("__has_include") {
            return line.to_owned();
        }
        let question = pattern(r#"__has_include\s*\(\s*("[^"]+"|<[^>]+>)\s*\)"#);
        let answer = |found: &Captures| {
            let is_code = found.get(0).is_some_and(|found| code[found.start()..].starts_with('_'));
            let is_users = self.find(&format!("include {}", &found[1]), from).is_some();
            if is_code && is_users { "(1)".to_owned() } else { found[0].to_owned() }
        };
        question.replace_all(line, answer).into_owned()
    }

    /// A comment on the line is kept, because it may start or end on another.
    fn replace_include(
        &mut self,
        line: &str,
        code: &str,
        header: &Path,
        depth: usize,
    ) -> Result<()> {
        let (start, end) = (code.len() - code.trim_start().len(), code.trim_end().len());
        let keep = |text: &mut String, comment: &str| {
            if !comment.trim().is_empty() {
                *text += &format!("{comment}\n");
            }
        };
        keep(&mut self.text, &line[..start]);
        self.add(header, depth + 1)?;
        keep(&mut self.text, &line[end..]);
        Ok(())
    }
}
