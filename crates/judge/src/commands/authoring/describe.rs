//! Inferring a problem's `[input]`, for `judge infer` and for searches that have none.

use judge_base::text::count;
use judge_base::{Error, Result};
use judge_input::Description;
use judge_statement::{Inference, Inferred, LARGEST_SAMPLE, MOST_SAMPLES, Role};

use crate::formats::statement_file::Statement;
use crate::judging::Case;
use crate::model::infer::{Doubts, FORMAT, Infer};
use crate::model::{Event, Events};
use crate::problem::{Problem, Test, statement_in};

pub struct Described {
    pub description: Description,
    pub report: Infer,
}

/// The inputs of the problem's samples. Where no test is called one, those of its smallest tests.
pub fn samples_of(problem: &Problem) -> Result<Vec<String>> {
    let size = |test: &Test| test.input.metadata().ok().map(|metadata| metadata.len());
    let has_samples = problem.tests.iter().any(|test| test.sample);
    let is_trusted = |test: &&Test| {
        test.sample == has_samples
            && !test.name.starts_with("stress/")
            && size(test).is_some_and(|bytes| bytes <= LARGEST_SAMPLE)
    };
    let mut tests: Vec<_> = problem.tests.iter().filter(is_trusted).collect();
    tests.sort_by_key(|test| size(test));
    let text = |test: &Test| {
        let bytes = Case::of(test, problem).input.bytes()?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    tests.into_iter().take(MOST_SAMPLES).map(text).collect()
}

/// From the samples alone. Every sentence about the input is then unread.
fn guessed(statement: Option<&Statement>, samples: &[&str]) -> Option<Inference> {
    let description = judge_statement::guess(samples)?;
    let draft = description.draft();
    let texts = draft.constraints.iter().map(|constraint| constraint.syntax.to_string());
    let constraints = texts.map(|text| Inferred { text, source: None }).collect();
    let blocks = statement.into_iter().flat_map(|statement| {
        statement.document.blocks(Role::Input).chain(statement.document.blocks(Role::Constraints))
    });
    Some(Inference {
        description,
        constraints,
        format_guessed: true,
        unread: blocks.map(|block| block.text().to_owned()).collect(),
        notes: Vec::new(),
    })
}

/// A description that accepts these samples, and those of the statement.
pub fn describe(statement: Option<&Statement>, mut samples: Vec<String>) -> Result<Described> {
    for sample in
        statement.iter().flat_map(|statement| statement.document.samples()).take(MOST_SAMPLES)
    {
        if !samples.iter().any(|text| text.split_whitespace().eq(sample.input.split_whitespace())) {
            samples.push(sample.input);
        }
    }
    let samples: Vec<_> = samples.iter().map(String::as_str).collect();
    let read =
        statement.and_then(|statement| judge_statement::infer(&statement.document, &samples));
    let inference = read.or_else(|| guessed(statement, &samples));
    let inference = inference.ok_or_else(|| failure(statement, samples.len()))?;
    let format = inference.format_guessed.then_some(FORMAT);
    let guessed = format.into_iter().chain(inference.guessed()).map(String::from).collect();
    let report = Infer {
        statement: statement.map(|statement| statement.name.clone()),
        samples: samples.len(),
        format: inference.description.draft().format_text(),
        constraints: inference.constraints.iter().map(|inferred| inferred.text.clone()).collect(),
        sources: inference.constraints.iter().map(|inferred| inferred.source.clone()).collect(),
        doubts: Doubts { guessed, unread: inference.unread },
        notes: inference.notes,
    };
    Ok(Described { description: inference.description, report })
}

fn failure(statement: Option<&Statement>, samples: usize) -> Error {
    let by_hand = "write [input] in problem.toml";
    let paste = "paste the statement into `judge infer --statement -`";
    match (statement, samples) {
        (None, 0) => Error::usage("there is no statement and no sample to infer [input] from")
            .help(format!("{paste}, or save it as statement.txt")),
        (Some(_), 0) => {
            Error::usage("the statement gives no layout that could be read, and no sample")
                .help(format!("copy it with its samples, or {by_hand}"))
        }
        (None, _) => {
            Error::usage(format!("no layout was found for the {}", count(samples, "sample")))
                .help(format!("{paste}, or {by_hand}"))
        }
        (Some(_), _) => Error::usage("no description was found that accepts every sample")
            .help(format!("check that the samples belong to the statement, or {by_hand}")),
    }
}

/// For a search on a problem with no `[input]`: infers one and shows it. `None` if nothing fits.
pub fn for_search(problem: &Problem, events: &dyn Events) -> Result<Option<Described>> {
    let statement = match statement_in(&problem.root).map(|path| Statement::read(&path)) {
        Some(Err(error)) => {
            events.emit(Event::Warning(error.message));
            None
        }
        read => read.transpose()?,
    };
    let samples = samples_of(problem)?;
    if statement.is_none() && samples.is_empty() {
        return Ok(None);
    }
    match describe(statement.as_ref(), samples) {
        Ok(described) => {
            events.emit(Event::Infer(Box::new(described.report.clone())));
            if statement.is_none() && problem.tests_folder.is_some() && problem.owner.is_none() {
                let command = super::starter::infer_command(&problem.root);
                events.emit(Event::Note(format!(
                    "for the real bounds, paste the statement into `{command}`"
                )));
            }
            Ok(Some(described))
        }
        Err(error) => {
            events.emit(Event::Warning(error.message.context("cannot infer [input]")));
            Ok(None)
        }
    }
}
