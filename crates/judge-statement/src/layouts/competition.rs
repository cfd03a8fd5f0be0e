//! The layouts that compete for a description: the statement's, the programs' and the samples' own.

use itertools::Itertools;
use judge_base::reads::Reads;
use judge_input::{Description, Random, Shape};

use super::queries::Queries;
use super::sketch::{self, Rows, Sketch, Slot, Step, entries};
use super::{blocks, program, prose, shape};
use crate::wording::Wording;

/// The layout is drawn from this many of the shortest samples. The others only have to be accepted.
const MOST_SAMPLES: usize = 6;
/// How many lines are searched for the words that start queries.
const MOST_LINES: usize = 500;
/// How many values of each name the inputs have that a description is tried with.
const TRIAL_ROWS: [usize; 6] = [2, 3, 5, 6, 7, 9];

pub struct Layouts<'a> {
    wording: &'a Wording,
    samples: Vec<Rows<'a>>,
    /// For each program whose reads fit the samples, the ways in which they do.
    programs: Vec<Vec<Sketch>>,
}

fn reads_whole(sketch: &Sketch, rows: &Rows) -> bool {
    sketch::read(sketch, rows).is_some_and(|halt| halt.rest.is_empty())
}

/// Whether lines are told apart by their first word. In free text, no such word comes again.
fn has_kinds(steps: &[Step], samples: &[Rows]) -> bool {
    let comes_again = |form: &Vec<Slot>| {
        let [Slot::Literal(word), ..] = &form[..] else { return false };
        samples.iter().flatten().filter(|row| row.first() == Some(&word.as_str())).count() > 1
    };
    steps.iter().any(|step| match step {
        Step::Line(_) => false,
        Step::Repeat(_, body) => has_kinds(body, samples),
        Step::OneOf(forms) => forms.iter().any(comes_again),
    })
}

impl<'a> Layouts<'a> {
    pub fn new(wording: &'a Wording, samples: &[&'a str], programs: &[Reads]) -> Self {
        let mut samples: Vec<Rows> = samples.iter().map(|sample| sketch::rows(sample)).collect();
        samples.sort_by_key(Vec::len);
        let shortest = &samples[..samples.len().min(MOST_SAMPLES)];
        let programs = programs.iter().map(|reads| program::sketches(reads, shortest));
        let mut programs: Vec<_> =
            programs.filter(|ways| !ways.is_empty() && !samples.is_empty()).collect();
        // A program that takes each query as a line of text does not tell what the kinds are.
        let takes_lines =
            |ways: &Vec<Sketch>| entries(&ways[0].steps).iter().any(|entry| entry.has_spaces);
        if programs.iter().any(takes_lines)
            && shape::sketch(&samples).is_some_and(|sketch| has_kinds(&sketch.steps, &samples))
        {
            programs.retain(|ways| !takes_lines(ways));
        }
        Self { wording, samples, programs }
    }

    /// Those of the format blocks, or else those of the prose.
    pub fn of_statement(&self) -> Vec<Sketch> {
        let rows = &self.samples[..self.samples.len().min(MOST_SAMPLES)];
        let lines = rows.iter().flatten().take(MOST_LINES);
        let first_tokens: Vec<_> = lines.filter_map(|line| line.first().copied()).collect();
        let queries = Queries::of(self.wording, &first_tokens);
        let mut sketches = blocks::sketches(self.wording, &queries.forms);
        sketches.retain(|sketch| rows.iter().all(|rows| reads_whole(sketch, rows)));
        sketches.truncate(1);
        sketches.iter_mut().for_each(|sketch| sketch.spans.extend(queries.spans.iter().cloned()));
        if sketches.is_empty() {
            sketches = prose::sketches(self.wording, rows, &queries);
        }
        sketches.into_iter().map(|sketch| self.with_declarations(sketch)).collect()
    }

    /// So many of each program's.
    pub fn of_programs(&self, most: usize) -> Vec<Sketch> {
        let likeliest = self.programs.iter().flat_map(|ways| ways.iter().take(most));
        likeliest.map(|sketch| self.with_declarations(sketch.clone())).collect()
    }

    pub fn of_samples(&self) -> Option<Sketch> {
        shape::sketch(&self.samples).map(|sketch| self.with_declarations(sketch))
    }

    /// Gives each entry the type that the programs have for the value in its place, and their smallest array.
    fn with_declarations(&self, mut sketch: Sketch) -> Sketch {
        let count = entries(&sketch.steps).len();
        let others = self.programs.iter().map(|ways| entries(&ways[0].steps));
        let others: Vec<_> = others.filter(|others| others.len() == count).collect();
        let mut place = 0;
        sketch.for_each_entry(&mut |entry| {
            entry.capacity = others.iter().filter_map(|others| others[place].capacity).min();
            entry.is_number = others.iter().any(|others| others[place].is_number);
            place += 1;
        });
        sketch
    }

    /// Whether one of the programs reads into this many names.
    pub fn has_a_program_with(&self, names: usize) -> bool {
        let count = |sketch: &Sketch| {
            entries(&sketch.steps).into_iter().map(|entry| entry.name.label()).unique().count()
        };
        self.programs.iter().any(|ways| count(&ways[0]) == names)
    }

    /// Whether one of the programs reads its inputs, each to the end. None if no program tells.
    pub fn are_read_by_a_program(&self, description: &Description) -> Option<bool> {
        self.programs.first()?;
        let mut random = Random::new(1);
        let inputs = TRIAL_ROWS
            .iter()
            .flat_map(|rows| description.generate(Shape::within(*rows), &mut random));
        let inputs: Vec<_> =
            inputs.map(|input| String::from_utf8_lossy(&input).into_owned()).collect();
        let reads_all =
            |sketch| inputs.iter().all(|input| reads_whole(sketch, &sketch::rows(input)));
        let mut sketches = self.programs.iter().flatten();
        let is_sure = sketches.clone().all(|sketch| !sketch.is_guessed);
        Some(sketches.any(reads_all)).filter(|is_read| *is_read || is_sure)
    }
}
