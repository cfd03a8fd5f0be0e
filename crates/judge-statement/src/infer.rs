//! Tries the outlines of a statement against its samples, and reports on the best.

use std::collections::BTreeSet;

use judge_input::Description;
use judge_input::syntax::{Draft, Syntax};

use crate::claim::{Claim, Source};
use crate::context::Context;
use crate::document::Document;
use crate::inference::{Inference, Inferred};
use crate::observed::Observed;
use crate::outline::Outline;
use crate::queries::Queries;
use crate::referee::Referee;
use crate::sketch::{self, Rows, Sketch};
use crate::tidy::tidied;
use crate::wording::Wording;
use crate::{blocks, formulas, prose, unread, words};

/// How many of the outlines that read the samples are given their constraints.
const MOST_FINALISTS: usize = 3;
/// The layout is drawn from this many of the shortest samples. The others only have to be accepted.
const MOST_SAMPLES: usize = 6;
/// How many lines are searched for the words that start queries.
const MOST_LINES: usize = 500;

/// A description that accepts every sample, if the text gives a layout that does.
pub fn infer(document: &Document, samples: &[&str]) -> Option<Inference> {
    let wording = Wording::of(document);
    let outlines = outlines(&wording, samples);
    let finalists =
        outlines.iter().filter_map(|outline| Some((outline, Observed::of(outline, samples)?)));
    let mut best: Option<(usize, Inference)> = None;
    for (outline, observed) in finalists.take(MOST_FINALISTS) {
        let context = Context { wording: &wording, outline, observed: &observed };
        let Some((refuted, inference)) = described(context, samples) else { continue };
        if best.as_ref().is_none_or(|(fewest, _)| refuted < *fewest) {
            best = Some((refuted, inference));
        }
        if refuted == 0 {
            break;
        }
    }
    best.map(|(_, inference)| inference)
}

/// Those of the format blocks, or else those of the prose, that read the samples.
fn outlines(wording: &Wording, samples: &[&str]) -> Vec<Outline> {
    let mut rows: Vec<Rows> = samples.iter().map(|sample| sketch::rows(sample)).collect();
    rows.sort_by_key(Vec::len);
    rows.truncate(MOST_SAMPLES);
    let lines = rows.iter().flatten().take(MOST_LINES);
    let first_tokens: Vec<_> = lines.filter_map(|line| line.first().copied()).collect();
    let queries = Queries::of(wording, &first_tokens);
    let reads = |other: &Sketch| {
        rows.iter().all(|rows| sketch::read(other, rows).is_some_and(|halt| halt.rest.is_empty()))
    };
    let mut sketches = blocks::sketches(wording, &queries.forms);
    sketches.retain(reads);
    sketches.truncate(1);
    sketches.iter_mut().for_each(|sketch| sketch.spans.extend(queries.spans.iter().cloned()));
    if sketches.is_empty() {
        sketches = prose::sketches(wording, &rows, &queries);
    }
    sketches.iter().filter_map(|sketch| sketch.outline(wording)).collect()
}

fn claims(context: Context) -> Vec<Claim> {
    let mut claims = context.outline.claims.clone();
    claims.extend(formulas::claims(context));
    claims.extend(words::claims(context, &claims));
    claims.sort_by_key(|claim| match &claim.source {
        Source::Picture(_) => (0, 0),
        Source::Words(span) if is_aside(context, &claim.source) => (usize::MAX - 1, span.sentence),
        Source::Words(span) => (span.sentence + 1, span.pieces.start),
        Source::Samples => (usize::MAX, 0),
    });
    claims
}

/// Whether the words are not in a section about the input, and so may well mean something else.
fn is_aside(context: Context, source: &Source) -> bool {
    match source {
        Source::Words(span) => !context.wording.sentences[span.sentence].is_about_input(),
        Source::Picture(_) => false,
        Source::Samples => true,
    }
}

/// How many claims had to be dropped under this outline, and what is left.
fn described(context: Context, samples: &[&str]) -> Option<(usize, Inference)> {
    let claims = claims(context);
    let ruling = Referee { context, samples }.rule(&claims)?;
    let mut spans = context.outline.spans.clone();
    let mut sentences: BTreeSet<usize> = context.outline.unread.clone();
    let mut pictures = Vec::new();
    let mut notes = Vec::new();
    for (claim, kept) in claims.iter().zip(&ruling.kept) {
        match (&claim.source, kept) {
            (Source::Words(span), Some(_)) => spans.push(span.clone()),
            (source, None) if is_aside(context, source) => {}
            (Source::Words(span), None) => sentences.extend([span.sentence]),
            (Source::Picture(text), None) => pictures.push(text.clone()),
            _ => {}
        }
        notes.extend(kept.and_then(|reading| reading.note.clone()));
    }
    let refuted = sentences.len() + pictures.len();
    let text = |sentence: usize| {
        context.wording.sentences.get(sentence).map(|sentence| sentence.text.clone())
    };
    let stated =
        ruling.description.draft().constraints.into_iter().map(|constraint| constraint.syntax);
    let sources = ruling.sources.iter().map(|source| match source {
        Source::Words(span) => text(span.sentence),
        Source::Picture(text) => Some(text.clone()),
        Source::Samples => None,
    });
    let constraints = tidied(stated.zip(sources).collect());
    let format = Draft::new(context.outline.blocks.iter().cloned());
    let draft = constraints.iter().map(|(node, _)| node.clone()).fold(format, Draft::require);
    let inferred = |(node, source): (Syntax, _)| Inferred { text: node.to_string(), source };
    let constraints: Vec<_> = constraints.into_iter().map(inferred).collect();
    let stated: Vec<_> = constraints.iter().map(|constraint| constraint.text.as_str()).collect();
    sentences.extend(unread::sentences(context, &spans, &stated));
    let inference = Inference {
        constraints,
        description: Description::build(draft).ok()?,
        format_guessed: context.outline.is_guessed,
        unread: each_once(pictures.into_iter().chain(sentences.into_iter().filter_map(text))),
        notes: each_once(notes),
    };
    Some((refuted, inference))
}

fn each_once(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    texts.into_iter().filter(|text| seen.insert(text.clone())).collect()
}
