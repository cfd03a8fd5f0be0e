//! `judge gen` for inputs that were typed by hand: the answers that they lack.

use std::path::PathBuf;

use judge_base::files::{NewFiles, has_extension};
use judge_base::text::{count, shown, slashed, some_of};
use judge_base::{Error, Result};

use crate::judging::{Case, Session};
use crate::model::Event;
use crate::prepare::{Answerer, Validators};
use crate::problem::{Problem, Test, answer_name};

/// Each stored input with no answer, and where its answer belongs. Those in archives are left out.
pub fn lacking(problem: &Problem) -> Vec<(&Test, PathBuf)> {
    let mut answers = problem.tests.iter().filter_map(|test| test.answer.as_ref());
    let extension = if answers.any(|path| has_extension(path, "out")) { "out" } else { "ans" };
    let place = |test: &Test| {
        let folder = problem.tests_folder.as_ref()?;
        let input = slashed(test.input.strip_prefix(folder).ok()?.to_str()?.as_ref());
        Some(folder.join(answer_name(&input, extension)?))
    };
    let typed = problem.tests.iter().filter(|test| test.answer.is_none() && test.recipe.is_none());
    typed.filter_map(|test| Some((test, place(test)?))).collect()
}

/// Writes all of them or none, and never over a file.
pub fn write(
    session: &Session,
    problem: &Problem,
    lacking: &[(&Test, PathBuf)],
    validators: &Validators,
    answerer: &Answerer,
) -> Result<()> {
    let answers = session.map(lacking, session.jobs(problem.limits), |worker, (test, _)| {
        session.status(format!("answering {}", test.name));
        let case = Case::of(test, problem);
        if let Some(violation) = validators.violation(worker, &case.input, &test.settings)? {
            return Err(Error::problem(format!("{} is invalid: {violation}", shown(&test.input)))
                .about(&test.input)
                .help("fix it, or write its answer yourself; no typed input got an answer"));
        }
        answerer.answer(worker, &test.name, &case)?.bytes()
    })?;
    let mut files = NewFiles::default();
    let mut written = Vec::new();
    for ((_, path), answer) in lacking.iter().zip(answers) {
        written.extend(files.add(path, answer).then(|| shown(path)));
    }
    files.write()?;
    if !written.is_empty() {
        let note =
            format!("wrote {}: {}", count(written.len(), "missing answer"), some_of(&written, 5));
        session.events.emit(Event::Note(note));
    }
    Ok(())
}
