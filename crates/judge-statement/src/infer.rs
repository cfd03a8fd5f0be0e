//! Tries the outlines of a statement against its samples, and reports on the best.

use std::collections::BTreeSet;

use itertools::Itertools;
use judge_base::reads::Reads;
use judge_input::Description;
use judge_input::syntax::Syntax;

use crate::claims::claim::{Claim, Source, Span};
use crate::claims::context::Context;
use crate::claims::observed::Observed;
use crate::claims::referee::Referee;
use crate::claims::tidy::tidied;
use crate::document::{Document, Role};
use crate::guesses::habits;
use crate::guesses::joined;
use crate::inference::{Inference, Inferred};
use crate::layouts::competition::Layouts;
use crate::layouts::outline::Outline;
use crate::layouts::sketch::Sketch;
use crate::properties::hinting;
use crate::wording::{Sentence, Term, Wording};
use crate::{formulas, unread, words};

/// How many of the outlines that read the samples are given their constraints.
const MOST_FINALISTS: usize = 3;

/// A description under one layout.
struct Candidate {
    inference: Inference,
    /// How many claims had to be dropped.
    refuted: usize,
    /// How many of the statement's comparisons gave no constraint.
    missed: usize,
    guesses: usize,
    /// Whether the programs read its inputs in another way.
    is_disproved: bool,
    /// Whether the layout is a guess that no program's reads bear out.
    is_guessed: bool,
}

impl Candidate {
    /// A statement that was read completely is not overruled, since a program may read wrongly.
    fn is_final(&self) -> bool {
        let Inference { unread, format_guessed, .. } = &self.inference;
        let is_complete =
            unread.is_empty() && !format_guessed && self.inference.guessed().is_empty();
        is_complete || self.faults() == (false, false, 0)
    }

    /// The fewer, the better.
    fn faults(&self) -> (bool, bool, usize) {
        (self.is_disproved, self.is_guessed, self.missed + self.guesses)
    }

    /// The names that no stated constraint has.
    fn names_only_guessed<'a>(&self, outline: &'a Outline) -> Vec<&'a str> {
        let Inference { description, constraints, .. } = &self.inference;
        let all = description.draft().constraints;
        let stated = all.iter().zip(constraints).filter(|(_, inferred)| inferred.source.is_some());
        let named: Vec<_> = stated.flat_map(|(constraint, _)| constraint.syntax.names()).collect();
        outline.names().filter(|name| !named.contains(name)).collect()
    }
}

/// A description that accepts every sample, if any layout does. `programs` tells how solutions
/// that pass the samples read their input.
pub fn infer(
    document: Option<&Document>,
    samples: &[&str],
    programs: &[Reads],
) -> Option<Inference> {
    let wording = document.map(Wording::of).unwrap_or_default();
    let layouts = Layouts::new(&wording, samples, programs);
    let candidate = |sketch: &Sketch, is_told: bool| {
        let describe = |outline: &Outline| {
            let observed = Observed::of(outline, samples)?;
            let context = Context { wording: &wording, outline, observed: &observed };
            Some((described(context, samples, &layouts, is_told)?, observed))
        };
        let outline = sketch.outline(&wording)?;
        let (whole, observed) = describe(&outline)?;
        let split = joined::split(&outline, &observed, &whole.names_only_guessed(&outline));
        // The parts are more names, and so more guesses, but the layout is no worse for that.
        let split = split.and_then(|outline| describe(&outline));
        Some(match split {
            Some((Candidate { inference, .. }, _)) => Candidate { inference, ..whole },
            None => whole,
        })
    };
    let told = layouts.of_statement();
    let mut best: Option<Candidate> = None;
    for found in told.iter().filter_map(|sketch| candidate(sketch, true)).take(MOST_FINALISTS) {
        let rank = |candidate: &Candidate| (candidate.is_disproved, candidate.refuted);
        best = best.into_iter().chain([found]).min_by_key(rank);
        if best.as_ref().map(rank) == Some((false, 0)) {
            break;
        }
    }
    let named = |sketch: Sketch| sketch.with_names_of(&wording).unwrap_or(sketch);
    let renamed = told.first().cloned().map(|mut sketch| {
        sketch.for_each_entry(&mut |entry| {
            entry.is_text &= !entry.is_number;
            entry.length.take_if(|_| entry.is_number);
        });
        named(sketch)
    });
    let renamed = renamed.filter(|sketch| sketch.steps != told[0].steps);
    let split = told.first().map(Sketch::with_short_lists_split);
    let split = split.filter(|sketch| sketch.steps != told[0].steps).map(named);
    // A program's second way would win over a sound layout merely by having fewer names to guess.
    let is_sound = best.as_ref().is_some_and(|best| !best.is_disproved && !best.is_guessed);
    let of_programs = layouts.of_programs(if is_sound { 1 } else { 2 });
    let is_open = best.as_ref().is_none_or(|best| best.is_guessed);
    let of_samples = (is_open && of_programs.is_empty()).then(|| layouts.of_samples());
    let others = of_programs.into_iter().chain(of_samples.flatten()).map(named);
    for sketch in renamed.into_iter().chain(split).chain(others) {
        if best.as_ref().is_some_and(Candidate::is_final) {
            break;
        }
        best = best.into_iter().chain(candidate(&sketch, false)).min_by_key(Candidate::faults);
    }
    let mut inference = best.or_else(|| candidate(&layouts.of_samples()?, false))?.inference;
    let story = wording.in_section(Role::Legend).filter(|sentence| {
        !sentence.has_any(&[Term::Task, Term::If, Term::May])
            && !sentence.is_consequence()
            && !inference.unread.contains(&sentence.text)
    });
    let story: Vec<_> = story.map(|sentence| sentence.text.clone()).collect();
    inference.unread.extend(hinting(&story, &inference.description, samples).into_iter().cloned());
    Some(inference)
}

fn claims(context: Context, is_told: bool) -> Vec<Claim> {
    let mut claims = context.outline.claims.clone();
    claims.extend(formulas::claims(context));
    claims.extend(words::claims(context, &claims));
    claims.extend(habits::claims(context, &claims, is_told));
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

fn described(
    context: Context,
    samples: &[&str],
    layouts: &Layouts,
    is_told: bool,
) -> Option<Candidate> {
    let claims = claims(context, is_told);
    let ruling = Referee { context, samples, claims: &claims }.rule()?;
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
    let draft = context.outline.draft(constraints.iter().map(|(node, _)| node.clone()));
    let inferred = |(node, source): (Syntax, _)| Inferred { text: node.to_string(), source };
    let constraints: Vec<_> = constraints.into_iter().map(inferred).collect();
    let stated: Vec<_> = constraints.iter().map(|constraint| constraint.text.as_str()).collect();
    sentences.extend(unread::sentences(context, &spans, &stated));
    let unread = sentences.into_iter().filter_map(text);
    let description = Description::build(draft).ok()?;
    let is_read = layouts.are_read_by_a_program(&description);
    let inference = Inference {
        constraints,
        description,
        format_guessed: context.outline.is_guessed || !is_told,
        is_read_by_program: is_read == Some(true),
        unread: pictures.into_iter().chain(unread).unique().collect(),
        notes: notes.into_iter().unique().collect(),
    };
    Some(Candidate {
        guesses: inference.guessed().len(),
        inference,
        refuted,
        missed: missed(context, &spans),
        is_disproved: is_read == Some(false),
        is_guessed: context.outline.is_guessed
            && !layouts.has_a_program_with(context.outline.variables.len()),
    })
}

/// How many of the comparisons in the sections about the input are not among the words `understood`.
fn missed(context: Context, understood: &[Span]) -> usize {
    let missed_in = |sentence: &Sentence| {
        let is_read = |at: usize| understood.iter().any(|span| span.covers(sentence.number, at));
        let orders = sentence.pieces.iter().positions(|piece| piece.order().is_some());
        orders.filter(|at| !is_read(*at)).count()
    };
    context.wording.about_input().map(missed_in).sum()
}
