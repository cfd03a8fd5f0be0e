//! A layout in the input language.

use judge_input::operators::Operator;
use judge_input::syntax::{Block, LinePart, Located, Syntax};

use super::layout::{Cases, Count, Layout, Line, Step};

pub fn blocks(layout: &Layout, names: &[String]) -> Vec<Block> {
    let steps = layout.steps.iter().map(|step| match step {
        Step::Once(shape) => line(shape, names),
        Step::Repeat(times, shape) => Block::repeat(count(*times, names), [line(shape, names)]),
    });
    match layout.cases {
        Cases::One => steps.collect(),
        Cases::Counted => vec![
            Block::line([LinePart::Value(names[0].clone())]),
            Block::repeat(Syntax::name(&names[0]), steps),
        ],
        Cases::UntilEnd => vec![Block::UntilEof(steps.map(Located::from).collect())],
        Cases::UntilZeros(zeros) => {
            vec![Block::Until(vec!["0".into(); zeros], steps.map(Located::from).collect())]
        }
    }
}

fn count(count: Count, names: &[String]) -> Syntax {
    let name = Syntax::name(&names[count.name]);
    let number = |value: i64| Syntax::integer(value.abs().into());
    match count {
        Count { times: 1, plus: 0, .. } => name,
        Count { times: 1, plus: ..0, .. } => {
            Syntax::binary(Operator::Subtract, name, number(count.plus))
        }
        Count { times: 1, .. } => Syntax::binary(Operator::Add, name, number(count.plus)),
        Count { times, .. } => Syntax::binary(Operator::Multiply, number(times), name),
    }
}

fn line(line: &Line, names: &[String]) -> Block {
    let value = |name: usize| LinePart::Value(names[name].clone());
    match line {
        Line::Values(places) => Block::line(places.clone().map(value)),
        Line::Array(name, length) => {
            Block::line([LinePart::Array(names[*name].clone(), count(*length, names))])
        }
        Line::Counted(name) => {
            let array = LinePart::Array(names[name + 1].clone(), Syntax::name(&names[*name]));
            Block::line([value(*name), array])
        }
        Line::Kinds(kinds) => {
            let alternatives = kinds.iter().map(|(word, range)| {
                let label = LinePart::Literal(word.clone());
                vec![Block::line([label].into_iter().chain(range.clone().map(value))).into()]
            });
            Block::OneOf(alternatives.collect())
        }
    }
}
