//! Likely reasons for a failure that lie outside the algorithm.

use std::fs;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::batch::Execution;
use super::{Contestant, Data};
use crate::model::text::printable;
use crate::problem::Files;

/// A call that opens a data file by name, in any of the usual languages.
static OPENS_FILE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r#"(?i)(?:open|stream\s*\w*|file\w*|read\w*)\s*[({]\s*["']([\w.-]+\.(?:txt|in|inp))["']"#,
    )
    .ok()
});

fn is_empty(data: &Data) -> bool {
    data.open().is_ok_and(|(_, size)| size == 0)
}

/// `named` is what the problem names, which `--stdio` may have set aside for this contestant.
pub fn wrong_channel(
    execution: &Execution,
    contestant: &Contestant,
    named: &Files,
) -> Option<String> {
    let Files { input, output } = &contestant.files;
    let left: Vec<_> =
        (execution.finished.files.iter().map(|name| printable(name.as_encoded_bytes())))
            .filter(|name| Some(name) != input.as_ref())
            .collect();
    let printed = !is_empty(&execution.stdout);
    let unwritten = execution.output.as_ref().is_none_or(is_empty);
    let use_stdio = "use the files, or pass --stdio to judge it on stdin and stdout";

    if let Some(input) = input.as_ref().filter(|_| execution.read_stdin()) {
        return Some(format!(
            "it read stdin, but this problem's input is the file {input}: {use_stdio}"
        ));
    }
    match (output, left.iter().find(|name| Some(*name) != output.as_ref())) {
        (Some(output), Some(other)) if unwritten => {
            return Some(format!(
                "it wrote {other}, but this problem's output is the file {output}; letter case counts"
            ));
        }
        (Some(output), None) if unwritten && printed => {
            return Some(format!(
                "it printed to stdout, but this problem's output is the file {output}: {use_stdio}"
            ));
        }
        _ => {}
    }
    let remedy = match named == &contestant.files {
        true => "use stdin and stdout, or name the files under [files] in problem.toml",
        false => "leave out --stdio",
    };
    if let (None, Some(file)) = (output, left.first().filter(|_| !printed)) {
        return Some(format!(
            "it wrote the file {file} and printed nothing, but stdout is what is judged: {remedy}"
        ));
    }
    let opened = opened_file(contestant).filter(|_| !execution.read_stdin())?;
    match input {
        None => Some(format!(
            "it seems to read the file {opened}, but the input comes on stdin: {remedy}"
        )),
        Some(input) if opened != *input && opened.eq_ignore_ascii_case(input) => Some(format!(
            "it seems to read {opened}, but the input is the file {input}; letter case counts"
        )),
        Some(_) => None,
    }
}

fn opened_file(contestant: &Contestant) -> Option<String> {
    let program = &contestant.program;
    let source =
        fs::read(program.inputs.first().filter(|_| program.language.run.is_some())?).ok()?;
    let source = String::from_utf8_lossy(&source);
    let name = OPENS_FILE.as_ref()?.captures(&source)?[1].to_owned();
    // Such a call under `#ifndef ONLINE_JUDGE` or `#ifdef LOCAL` is not compiled.
    (!source.contains("ONLINE_JUDGE") && !source.contains("LOCAL")).then_some(name)
}

pub fn refused_by_sandbox(stderr: &str) -> Option<String> {
    ["Permission denied", "Operation not permitted", "EACCES"]
        .iter()
        .any(|words| stderr.contains(words))
        .then(|| {
            "a solution may only use its own folder, and no network; --no-sandbox lifts that"
                .to_owned()
        })
}
