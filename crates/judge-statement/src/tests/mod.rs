//! Statements in each style, with the descriptions that they must give.

mod blocks;
mod doubts;
mod english;
mod fuzzing;
mod guarantees;
mod guesses;
mod korean;
mod outputs;
mod programs;
mod properties;

use crate::{Inference, infer, read};

/// `text` has the sections about the input, in Markdown or as a browser copies them.
#[track_caller]
fn inferred(text: &str, sample: &str) -> Inference {
    let ending = match text.contains("## ") {
        true => "\n## Output\nPrint the answer.\n",
        false => "\nOutput\nPrint the answer.\n",
    };
    let document = read(&format!("{text}{ending}")).unwrap();
    let sample = sample.replace(" / ", "\n") + "\n";
    infer(Some(&document), &[&sample], &[])
        .unwrap_or_else(|| panic!("nothing was read from {text}"))
}

/// The format on one line, and each constraint after a `|`.
fn shown(inference: &Inference) -> String {
    let format = inference.description.draft().format_text();
    let format = format
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join("; ")
        .replace("{;", "{")
        .replace("; }", " }");
    inference
        .constraints
        .iter()
        .fold(format, |shown, inferred| format!("{shown} | {}", inferred.text))
}

/// Each row is the text after `start`, a sample with ` / ` between its lines, and the complete description.
#[track_caller]
fn assert_complete(start: &str, rows: &[(&str, &str, &str)]) {
    let mut wrong = Vec::new();
    for (text, sample, expected) in rows {
        let inference = inferred(&format!("{start}{text}"), sample);
        let is_complete = !inference.format_guessed
            && inference.guessed().is_empty()
            && inference.unread.is_empty();
        if shown(&inference) != *expected || !is_complete {
            let doubts = (inference.format_guessed, inference.guessed(), &inference.unread);
            wrong.push(format!(
                "{text}\n  wanted {expected}\n  got    {} {doubts:?}",
                shown(&inference)
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
