//! gen/GEN: a line for each test, and `#ST:` where a subtask starts.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use judge_base::{Error, Result};
use judge_syntax::pattern;

use crate::config::read_text;

/// What is surely meant as a command, but lacks its colon or its capitals.
const MISSPELT: &str = r"^(?:ST\s*:?\s*[\d.]+\s*$|(?:COPY|STDEP|STNAME)\s+\S|(?i:st\s*:\s*[\d.]+\s*$|(?:copy|stdep|stname)\s*:\s*\S+\s*$))";

pub enum Input {
    /// The generator's arguments.
    Generated(Vec<String>),
    /// A path in the task.
    Copied(String),
}

#[derive(Default)]
pub struct Subtask {
    pub points: f64,
    /// The places of the tests that are listed under it.
    pub tests: Range<usize>,
    name: Option<String>,
    /// The names after task-maker's `#STDEP:`, where `*` is every subtask.
    depends: Vec<String>,
}

#[derive(Default)]
pub struct GenFile {
    pub inputs: Vec<Input>,
    pub subtasks: Vec<Subtask>,
}

impl GenFile {
    pub fn read(path: &Path) -> Result<Self> {
        let mut file = Self::default();
        let misspelt = pattern(MISSPELT);
        for (number, line) in (1..).zip(read_text(path)?.replace("\r\n", "\n").split(['\n', '\r']))
        {
            let mistake = |(cause, step): (&str, &str)| {
                Error::in_file(path, format!("line {number}: {cause}")).help(step)
            };
            let mut parts = line.split('#');
            let arguments = parts.next().unwrap_or_default().split_whitespace();
            let arguments: Vec<_> = arguments.map(str::to_owned).collect();
            let comment = parts.next().unwrap_or_default();
            let command = comment.trim().split_once(':').map(|(name, rest)| (name, rest.trim()));
            match command.filter(|(name, _)| ["ST", "COPY", "STNAME", "STDEP"].contains(name)) {
                Some(_) if !arguments.is_empty() => {
                    return Err(mistake(("it has both a test and a command", "give each a line")));
                }
                Some((name, rest)) => file.obey(name, rest).map_err(mistake)?,
                None if !arguments.is_empty() => file.add(Input::Generated(arguments)),
                None if misspelt.is_match(comment) => {
                    let cause = format!("CMS would take `#{}` for a comment", comment.trim_end());
                    let step = "write a command like `#ST: 30`, or a space after a comment's `#`";
                    return Err(mistake((&cause, step)));
                }
                None => {}
            }
        }
        let mut wanted = file.subtasks.iter().flat_map(|subtask| &subtask.depends);
        let is_known =
            |name: &String| file.subtasks.iter().any(|subtask| subtask.name.as_ref() == Some(name));
        if let Some(name) = wanted.find(|name| *name != "*" && !is_known(name)) {
            let cause = format!("`#STDEP:` names {name}, and no subtask has that name");
            return Err(Error::in_file(path, cause).help(format!("add `#STNAME: {name}` to one")));
        }
        Ok(file)
    }

    fn add(&mut self, input: Input) {
        self.inputs.push(input);
        self.subtasks.last_mut().into_iter().for_each(|subtask| subtask.tests.end += 1);
    }

    /// A mistake is a cause and a next step.
    fn obey(&mut self, command: &str, rest: &str) -> Result<(), (&'static str, &'static str)> {
        let start = "start the file with a line like `#ST: 0`";
        match (command, self.subtasks.last_mut()) {
            ("COPY", _) => self.add(Input::Copied(rest.to_owned())),
            ("ST", None) if !self.inputs.is_empty() => {
                return Err(("the first subtask starts after a test", start));
            }
            ("ST", _) => {
                let points = rest.parse().ok().filter(|points| (0.0..1e12).contains(points));
                let points = points.ok_or(("`ST:` has no points", "write it like `#ST: 30`"))?;
                let tests = self.inputs.len()..self.inputs.len();
                self.subtasks.push(Subtask { points, tests, ..Subtask::default() });
            }
            (_, None) => return Err(("no subtask has started yet", start)),
            ("STNAME", Some(subtask)) => subtask.name = Some(rest.to_owned()),
            (_, Some(subtask)) => {
                subtask.depends.extend(rest.split_whitespace().map(str::to_owned))
            }
        }
        Ok(())
    }

    /// The places of a subtask's tests, and of the tests of all that it depends on.
    pub fn tests_of(&self, subtask: usize) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        let mut waiting = vec![subtask];
        while let Some(at) = waiting.pop() {
            let is_needed = |other: &usize| {
                let name = self.subtasks[*other].name.as_ref();
                self.subtasks[at].depends.iter().any(|depend| depend == "*" || Some(depend) == name)
            };
            if found.insert(at) {
                waiting.extend((0..self.subtasks.len()).filter(is_needed));
            }
        }
        found.into_iter().flat_map(|at| self.subtasks[at].tests.clone()).collect()
    }
}
