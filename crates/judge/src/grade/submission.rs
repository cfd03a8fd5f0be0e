//! One entrant's file for one problem, from its source to its mark.

use std::path::{Path, PathBuf};

use super::entrants::{Entrant, HandedIn};
use super::sheet::Sheet;
use crate::compile::{Program, Purpose, habits_behind};
use crate::formats;
use crate::judging::{Contestant, Role, Session};
use crate::model::grade::{Mark, Status};
use crate::model::text::{clip, shown};
use crate::model::{ProgramRef, Result, Run, Verdict};
use crate::problem::Files;

const LONGEST_REASON: usize = 200;

/// How every submission is treated.
#[derive(Clone, Copy)]
pub struct Terms {
    pub is_lenient: bool,
    /// Whether stdin and stdout take the place of the problems' files.
    pub uses_stdio: bool,
}

pub struct Submission<'a> {
    pub entrant: &'a Entrant,
    pub sheet: &'a Sheet,
    pub file: &'a HandedIn,
}

/// What a build comes to: something to run, or the mark of what cannot be.
pub enum Entry {
    Runnable(Box<Contestant>),
    Marked(Box<Mark>),
}

impl Submission<'_> {
    fn reference(&self, session: &Session, terms: Terms) -> Result<ProgramRef> {
        let named = ProgramRef::parse(&self.file.path, Path::new(""));
        let named = ProgramRef { label: self.file.label.clone(), ..named };
        let problem = self.sheet.prepared.problem();
        let submitted = formats::submit(problem, named, &session.builder.config, &session.cache)?;
        // A whole program would read what the grader keeps from the others.
        Ok(ProgramRef { is_lenient: terms.is_lenient, ..submitted.requiring_grader() })
    }

    pub fn build(&self, session: &Session, terms: Terms) -> Entry {
        let prepared = &self.sheet.prepared;
        let reference = self.reference(session, terms);
        let mark = match reference.and_then(|own| session.builder.build(&own, Purpose::Solution)) {
            Ok(Ok(program)) => {
                let own = Contestant { role: Role::Entrant, ..prepared.contestant(program) };
                let files = if terms.uses_stdio { Files::default() } else { own.files.clone() };
                return Entry::Runnable(Box::new(Contestant { files, ..own }));
            }
            Ok(Err(said)) => {
                let mut run = Run::new(&prepared.problem().name, &self.file.label, prepared.limits);
                if !terms.is_lenient {
                    run.habits = habits_behind(&self.file.path, &said.0);
                }
                self.mark(run.not_started(Verdict::Ce, self.entrant.with_labels(&said.0)), None)
            }
            Err(error) => Mark {
                status: Status::NotJudged,
                files: vec![self.file.label.clone()],
                reason: self.entrant.with_labels(&error.message.in_brief()).replace('\n', " "),
                ..Mark::default()
            },
        };
        Entry::Marked(Box::new(mark))
    }

    /// The score of an optimisation problem is still the raw one.
    pub fn mark(&self, mut run: Run, program: Option<&Program>) -> Mark {
        for stderr in run.tests.iter_mut().filter_map(|test| test.stderr.as_mut()) {
            *stderr = self.entrant.with_labels(stderr);
        }
        let broken = run.tests.iter().find(|test| test.verdict == Verdict::Je);
        let reason = match broken {
            Some(test) => format!("{}: {}", test.name, test.message.replace('\n', " ")),
            None => run.first_error(),
        };
        Mark {
            score: run.score.unwrap_or(0.0),
            verdict: broken.map_or(run.verdict, |test| test.verdict),
            status: Status::Judged,
            files: vec![self.file.label.clone()],
            reason: clip(&reason, LONGEST_REASON),
            notes: program.map(|program| self.notes_on(program)).unwrap_or_default(),
            run: Some(run),
        }
    }

    fn notes_on(&self, program: &Program) -> Vec<String> {
        let notes = program.notes.iter().map(|note| self.entrant.with_labels(&note.text));
        let problem = self.sheet.prepared.problem();
        let own_solutions = problem.all_expectations();
        let is_jurys = |file: &&PathBuf| {
            let used = ProgramRef::parse(file, Path::new(""));
            own_solutions.iter().any(|own| own.program.is_same(&used))
        };
        let borrowed = program.inputs.iter().skip(1).filter(is_jurys);
        notes
            .chain(borrowed.map(|file| format!("it includes the problem's own {}", shown(file))))
            .collect()
    }
}
