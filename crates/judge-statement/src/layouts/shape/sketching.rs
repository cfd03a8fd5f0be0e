//! The simplest layout of the samples, as a sketch.

use judge_input::operators::Operator;

use super::layout::{self, Cases, Change, Count, Line, Lines};
use super::naming;
use super::search::simplest;
use crate::layouts::sketch::{Entry, Positions, Rows, Sketch, Slot, Step, Times};
use crate::wording::{Expr, Name};

/// Larger samples show nothing that these do not, and only have to be accepted.
const MOST_TOKENS: usize = 5000;

pub fn sketch(samples: &[Rows]) -> Option<Sketch> {
    let lines: Vec<&Lines> = samples.iter().map(Vec::as_slice).collect();
    let is_small = |lines: &&&Lines| lines.iter().map(Vec::len).sum::<usize>() <= MOST_TOKENS;
    let small: Vec<&Lines> = lines.iter().filter(is_small).copied().collect();
    let layout = simplest(if small.is_empty() { &lines } else { &small })?;
    let names = naming::names(&layout, &lines)?;
    let steps = layout.steps.iter().map(|step| match step {
        layout::Step::Once(shape) => line(shape, &names),
        layout::Step::Repeat(times, shape) => {
            Step::Repeat(Times::Counted(positions(*times, &names)), vec![line(shape, &names)])
        }
    });
    let steps = match layout.cases {
        Cases::One => steps.collect(),
        Cases::Counted => {
            let cases = Times::counted(Expr::Name(names[0].clone()));
            vec![line(&Line::Values(0..1), &names), Step::Repeat(cases, steps.collect())]
        }
        Cases::UntilEnd => vec![Step::Repeat(Times::UntilEnd, steps.collect())],
        Cases::UntilZeros(zeros) => {
            vec![Step::Repeat(Times::UntilLine(vec!["0".into(); zeros]), steps.collect())]
        }
    };
    Some(Sketch { steps, is_guessed: true, ..Sketch::default() })
}

fn positions(count: Count, names: &[Name]) -> Positions {
    let name = Expr::Name(names[count.name].clone());
    Positions::counted(match count.change {
        Change::Plus(addend) => name.plus(addend.into()),
        Change::Double => Expr::binary(Operator::Multiply, Expr::number(2), name),
        Change::Half => Expr::binary(Operator::Divide, name, Expr::number(2)),
    })
}

fn line(line: &Line, names: &[Name]) -> Step {
    let entry = |name: usize| Entry::named(names[name].clone());
    let value = |name| Slot::Value(entry(name));
    match line {
        Line::Values(places) => Step::Line(places.clone().map(value).collect()),
        Line::Ragged(places) => {
            let form = |end: usize| (places.start..end).map(value).collect();
            Step::OneOf(vec![form(places.end - 1), form(places.end)])
        }
        Line::Array(name, length) => {
            Step::Line(vec![Slot::List(entry(*name), positions(*length, names))])
        }
        Line::Counted(name) => {
            let count = Positions::counted(Expr::Name(names[*name].clone()));
            Step::Line(vec![value(*name), Slot::List(entry(name + 1), count)])
        }
        Line::Marked(places, mark) => {
            let end = [Slot::Rest(entry(places.end - 1)), Slot::Literal((*mark).into())];
            Step::Line((places.start..places.end - 1).map(value).chain(end).collect())
        }
        Line::Kinds(kinds) => {
            let form = |(word, range): &(String, std::ops::Range<usize>)| {
                [Slot::Literal(word.clone())].into_iter().chain(range.clone().map(value)).collect()
            };
            Step::OneOf(kinds.iter().map(form).collect())
        }
    }
}
