//! How checkers and interactors are called in each protocol.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge_base::{Cancel, Result};
use judge_sandbox::{Launch, Launcher};

use super::ruling::{CheckerRun, Ruling, ToolRole};
use crate::compile::Program;
use crate::judging::case::Case;
use crate::judging::data::Data;
use crate::judging::execute::batch::written_file;
use crate::judging::execute::staging::Staged;
use crate::judging::execute::tool::{self, ToolRun};
use crate::problem::{Problem, Protocol};

/// The files of one test as its checkers and its interactor see them.
pub struct CheckerFolder<'a> {
    pub problem: &'a Problem,
    case: &'a Case,
    path: PathBuf,
    staged: Staged,
}

impl<'a> CheckerFolder<'a> {
    /// Writes the input and the answer into the launcher's folder. Feedback from earlier passes stays.
    pub fn fill(problem: &'a Problem, case: &'a Case, launcher: &mut Launcher) -> Result<Self> {
        let mut staged = Staged::default();
        staged.write(launcher, "input", &case.input)?;
        staged.write(launcher, "answer", &case.answer.clone().unwrap_or(Vec::new().into()))?;
        staged.make_folder(launcher, Path::new("feedback"))?;
        Ok(Self { problem, case, path: launcher.folder().to_owned(), staged })
    }

    /// The same for a checker and an interactor: in testlib the one reads the file that the other writes.
    pub fn launch(
        &mut self,
        role: ToolRole,
        program: &Program,
        launcher: &mut Launcher,
    ) -> Result<Launch> {
        let names: &[&str] = match self.problem.check.protocol {
            Protocol::Testlib => &["input", "output", "answer"],
            Protocol::Icpc => &["input", "answer", "feedback/"],
            Protocol::Cms => &["input", "answer", "output"],
            Protocol::Cph => &["input", "output"],
        };
        let mut args: Vec<_> =
            names.iter().map(|name| self.path.join(name).into_os_string()).collect();
        // testlib's interactors fail on any further argument.
        if role == ToolRole::Checker || self.problem.check.protocol == Protocol::Icpc {
            args.extend(self.case.settings.checker_args.iter().map(OsString::from));
        }
        let mut launch = tool::launch(program, self.problem.check.limits, args);
        if !program.own_files.is_empty() {
            // Its files may have the same names as the test's, or as another checker's.
            let checkers = &self.problem.check.checkers;
            let place = checkers.iter().position(|checker| checker.label == program.label());
            let subfolder = format!("{role}-{}", place.unwrap_or(0));
            self.staged.copy_own_files(launcher, program, subfolder.as_ref(), None)?;
            launch.cwd = Some(self.path.join(subfolder).into());
        }
        Ok(self.staged.exempt(launch))
    }

    /// What a testlib interactor left for the checker.
    pub fn result_file(&self) -> Result<Data> {
        let file = written_file(&self.path.join("output"));
        Ok(file.map(|file| file.bytes()).transpose()?.unwrap_or_default().into())
    }

    pub fn check(
        &mut self,
        checker: &Program,
        output: &Data,
        launcher: &mut Launcher,
        cancel: &Cancel,
    ) -> Result<Ruling> {
        let mut stdin = None;
        match self.problem.check.protocol {
            Protocol::Icpc => stdin = Some(output),
            _ => self.staged.write(launcher, "output", output)?,
        }
        let launch = self.launch(ToolRole::Checker, checker, launcher)?;
        let (finished, stdout) = tool::run_in(launcher, launch, stdin, cancel)?;
        self.ruling(ToolRole::Checker, checker, ToolRun::new(checker, &finished, stdout)?)
    }

    pub fn ruling(&self, role: ToolRole, program: &Program, run: ToolRun) -> Result<Ruling> {
        let feedback = &self.path.join("feedback");
        CheckerRun { problem: self.problem, role, program, run, feedback }.ruling()
    }
}
