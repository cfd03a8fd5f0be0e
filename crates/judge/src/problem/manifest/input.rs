//! `[input]` and further constraints, with a mistake shown at its place in problem.toml.

use judge_base::{Message, Result};
use judge_input::{Description, DescriptionError, OutputForm, Part};

use super::schema::{Check, Input, Text};
use crate::config::TomlFile;
use crate::model::infer::{Doubts, FORMAT};

fn strings(texts: &[Text]) -> Vec<String> {
    texts.iter().map(|text| text.get_ref().clone()).collect()
}

/// Also adds to `warnings` what may not mean what it was meant to.
pub fn parse(
    file: &TomlFile,
    input: &Input,
    warnings: &mut Vec<Message>,
) -> Result<Option<Description>> {
    let constraints = &input.constraints;
    match (&input.format, constraints.first()) {
        (None, None) => Ok(None),
        (None, Some(first)) => Err(file
            .error_at(first.span().start, "[input] has constraints but no format")
            .help("add the lines of the input, like format = \"N M\"")),
        (Some(format), _) => {
            let parsed = Description::parse(format.get_ref(), &strings(constraints));
            Written { file, format: Some(format), constraints }.report(parsed, warnings).map(Some)
        }
    }
}

/// The form of an answer, which is written in the same language.
pub fn output_form(
    file: &TomlFile,
    input: Option<&Description>,
    check: &Check,
) -> Result<Option<OutputForm>> {
    let constraints = &check.output_constraints;
    match (&check.output, input, constraints.first()) {
        (None, _, None) => Ok(None),
        (None, _, Some(first)) => Err(file
            .error_at(first.span().start, "[check] has output_constraints but no output")
            .help("add the values of an answer, like output = \"k; p[k]\"")),
        (Some(format), None, _) => Err(file
            .error_at(format.span().start, "the form of an answer needs [input]")
            .help("add [input], or remove this line")),
        (Some(format), Some(input), _) => {
            let written = Written { file, format: Some(format), constraints };
            let parsed = OutputForm::parse(input, format.get_ref(), &strings(constraints));
            parsed.map(Some).map_err(|error| file.error_at(written.offset(&error), &error.message))
        }
    }
}

/// A guess that the user has changed or removed in `constraints` is no longer one.
pub fn doubts(input: &Input) -> Doubts {
    if input.format.is_none() {
        return Doubts::default();
    }
    let stands = |guess: &&String| *guess == FORMAT || strings(&input.constraints).contains(guess);
    let guessed = input.guessed.iter().filter(stands).cloned().collect();
    Doubts { guessed, unread: input.unread.clone() }
}

pub fn narrow(
    file: &TomlFile,
    description: &Description,
    constraints: &[Text],
    warnings: &mut Vec<Message>,
) -> Result<Description> {
    let parsed = description.narrowed(&strings(constraints));
    Written { file, format: None, constraints }.report(parsed, warnings)
}

/// The strings of problem.toml that a description was read from.
struct Written<'a> {
    file: &'a TomlFile,
    format: Option<&'a Text>,
    constraints: &'a [Text],
}

impl Written<'_> {
    fn report(
        &self,
        parsed: Result<Description, DescriptionError>,
        warnings: &mut Vec<Message>,
    ) -> Result<Description> {
        let description =
            parsed.map_err(|error| self.file.error_at(self.offset(&error), &error.message))?;
        for warning in description.warnings() {
            warnings.push(self.file.message_at(self.offset(warning), &warning.message));
        }
        Ok(description)
    }

    fn offset(&self, error: &DescriptionError) -> usize {
        let text = match error.part {
            Part::Format => self.format,
            Part::Constraint(index) => self.constraints.get(index),
        };
        text.map_or(0, |text| {
            text.span().start + written_offset(&self.file.text[text.span()], error.offset)
        })
    }
}

/// Where the byte at `offset` of a TOML string's value stands in the string as it is written.
fn written_offset(written: &str, offset: usize) -> usize {
    let quote = if written.starts_with("\"\"\"") || written.starts_with("'''") { 3 } else { 1 };
    let mut at = quote + usize::from(written[quote..].starts_with('\n'));
    let mut read = 0;
    while read < offset && at < written.len() {
        let (length, gives) = match written.as_bytes()[at..] {
            [b'\\', b'u', ..] if written.starts_with('"') => {
                let code =
                    written.get(at + 2..at + 6).and_then(|hex| u32::from_str_radix(hex, 16).ok());
                (6, code.and_then(char::from_u32).map_or(1, char::len_utf8))
            }
            [b'\\', ..] if written.starts_with('"') => (2, 1),
            _ => (1, 1),
        };
        at += length;
        read += gives;
    }
    at
}
