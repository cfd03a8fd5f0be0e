//! What has been found in one problem so far, and the exit status that follows from it.

use std::path::{Path, PathBuf};

use judge_base::text::shown;
use judge_base::{Error, ErrorKind, Exit, Message, Result};

use crate::model::verify::{CheckedProblem, Verified};
use crate::model::{Code, Finding, Level, Run};
use crate::problem::MANIFEST;

/// How many findings of one kind are listed before the rest are only counted.
const MOST_OF_A_KIND: usize = 10;

pub struct Audit {
    pub path: PathBuf,
    pub problem: Verified,
    pub runs: Vec<Run>,
    pub exit: Exit,
    findings: Vec<Finding>,
}

impl Audit {
    pub fn new(name: &str, path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            problem: Verified { name: name.to_owned(), path: shown(path), ..Verified::default() },
            runs: Vec::new(),
            exit: Exit::Passed,
            findings: Vec::new(),
        }
    }

    fn push(&mut self, level: Level, code: Code, message: impl Into<Message>) -> &mut Self {
        let manifest = Some(self.path.join(MANIFEST)).filter(|path| path.is_file());
        self.findings.push(Finding::new(&self.problem.name, level, code, message));
        self.about(manifest.as_deref())
    }

    pub fn add(&mut self, level: Level, code: Code, message: impl Into<Message>) -> &mut Self {
        match level {
            Level::Error => self.fail(Exit::Failed, code, message),
            _ => self.push(level, code, message),
        }
    }

    /// An error that gives this exit status.
    pub fn fail(&mut self, exit: Exit, code: Code, message: impl Into<Message>) -> &mut Self {
        self.exit = self.exit.max(exit);
        self.push(Level::Error, code, message)
    }

    /// Points the latest finding at a file, instead of at problem.toml.
    pub fn about(&mut self, file: Option<&Path>) -> &mut Self {
        if let Some((finding, file)) = self.findings.last_mut().zip(file) {
            finding.file = Some(shown(file));
        }
        self
    }

    /// A finding for each message and its file, up to a number that a person would read.
    pub fn add_each(&mut self, level: Level, code: Code, found: Vec<(impl Into<Message>, &Path)>) {
        let more = found.len().saturating_sub(MOST_OF_A_KIND);
        for (message, file) in found.into_iter().take(MOST_OF_A_KIND) {
            let inside = file.starts_with(&self.path).then_some(file);
            self.add(level, code.clone(), message).about(inside);
        }
        if more > 0 {
            self.add(level, code, format!("and {more} more like these"));
        }
    }

    /// Takes over what the problem's reader noticed.
    pub fn adopt(&mut self, findings: Vec<Finding>) {
        for Finding { level, code, message, file, .. } in findings {
            if !self.findings.iter().any(|known| known.code == code && known.message == message) {
                self.add(level, code, message).about(file.as_deref().map(Path::new));
            }
        }
    }

    /// Records an error of the judge as a finding. Only an interruption is passed on.
    pub fn broke(&mut self, error: Error) -> Result<()> {
        let code = match error.kind {
            ErrorKind::Interrupted => return Err(error),
            ErrorKind::Judge => Code::JudgeError,
            ErrorKind::Toolchain => Code::MissingToolchain,
            ErrorKind::Usage | ErrorKind::Problem | ErrorKind::Io => Code::UnreadableProblem,
        };
        self.fail(error.exit(), code, error.message)
            .about(error.file.as_deref().filter(|file| file.is_file()));
        Ok(())
    }

    /// For a check that the others can do without: a missing toolchain skips it, and any other
    /// error is recorded. `what` completes "... : cause".
    pub fn optional<T>(&mut self, what: &str, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => return Ok(Some(value)),
            Err(error) if error.kind == ErrorKind::Toolchain => {
                self.add(Level::Skipped, Code::MissingToolchain, error.message.context(what));
            }
            Err(error) => self.broke(error)?,
        }
        Ok(None)
    }

    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.level == Level::Error).count()
    }

    pub fn close(mut self) -> CheckedProblem {
        self.findings.sort_by_key(|finding| finding.level as u8);
        let problem = Verified { exit_code: self.exit.code(), ..self.problem };
        CheckedProblem { problem, runs: self.runs, findings: self.findings }
    }
}
