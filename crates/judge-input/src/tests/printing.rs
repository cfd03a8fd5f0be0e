use super::described;
use super::descriptions::DESCRIPTIONS;
use super::exercise::reread;
use crate::maths::operators::{Comparison, Operator};
use crate::syntax::{Block, Chain, Draft, LinePart, Node, Syntax};
use crate::{Description, Random, Shape, parse};

const NAMES: [&str; 7] = ["N", "x_i", "e5", "until", "times", "α", "N_"];
const WORDS: [&str; 6] = ["1", "a\"b", "'\"", "#|}", "\\n", "≤"];

fn several<T>(least: usize, random: &mut Random, mut make: impl FnMut(&mut Random) -> T) -> Vec<T> {
    (0..least + random.below(3)).map(|_| make(random)).collect()
}

/// Any tree that the builder can make, whether or not it means anything.
fn tree(depth: usize, random: &mut Random) -> Syntax {
    use Operator::{Add, Divide, Gcd, Multiply, Power, Remainder, Subtract};
    let inner = |random: &mut Random| tree(depth - 1, random);
    match random.below(if depth == 0 { 4 } else { 19 }) {
        0 => Syntax::integer(random.pick(&[0, 1, -7, 100, 100_000, i128::MAX])),
        1 => Node::Number(random.pick(&[0, 5, 1500]), random.pick(&[1, 3, 18])).into(),
        2 => Syntax::name(random.pick(&NAMES)),
        3 => Node::Text(random.pick(&WORDS).to_owned()).into(),
        4..=7 => {
            let operator = random.pick(&[Add, Subtract, Multiply, Divide, Remainder, Power, Gcd]);
            Syntax::binary(operator, inner(random), inner(random))
        }
        8 => inner(random).negative(),
        9 => Node::Bars(Box::new(inner(random))).into(),
        10 => Node::Not(Box::new(inner(random))).into(),
        11 => Syntax::call(random.pick(&["sum", "distinct"]), several(1, random, inner)),
        12 => Syntax::name("A").index(inner(random)),
        17 => Syntax::name("A").cell(inner(random), inner(random)),
        13 => Syntax::all(several(2, random, inner)),
        14 => Syntax::any(several(2, random, inner)),
        15 => inner(random).made_of(
            several(1, random, |random| random.between(32, 126) as u8)
                .into_iter()
                .chain(b'0'..=random.between(40, 126) as u8),
        ),
        16 => inner(random).compare(
            random.pick(&[Comparison::Equal, Comparison::Unequal]),
            Node::Set(several(1, random, inner)).into(),
        ),
        _ => {
            let comparisons = [Comparison::Less, Comparison::AtLeast, Comparison::Unequal];
            let chain = Chain::starting_with(inner(random))
                .continued(random.pick(&comparisons), inner(random));
            chain.continued(Comparison::Greater, inner(random)).into_syntax()
        }
    }
}

fn block(depth: usize, random: &mut Random) -> Block {
    let body = |random: &mut Random| several(1, random, |random| block(depth - 1, random).into());
    let field = |random: &mut Random| match random.below(6) {
        5 => LinePart::Joined(vec![
            LinePart::Value(random.pick(&NAMES).to_owned()),
            LinePart::Literal(random.pick(&WORDS).to_owned()),
        ]),
        3 => LinePart::Span(random.pick(&NAMES).to_owned(), tree(1, random), tree(1, random)),
        4 => LinePart::Rest(random.pick(&NAMES).to_owned()),
        0 => LinePart::Literal(random.pick(&WORDS).to_owned()),
        1 => LinePart::Value(random.pick(&NAMES).to_owned()),
        _ => LinePart::Array(random.pick(&NAMES).to_owned(), tree(1, random)),
    };
    match random.below(if depth == 0 { 1 } else { 7 }) {
        4 => Block::Span(tree(1, random), tree(1, random), body(random)),
        5 => Block::Until(vec!["0".to_owned(), random.pick(&WORDS).to_owned()], body(random)),
        1 => Block::Repeat(tree(2, random), body(random)),
        2 => Block::UntilEof(body(random)),
        3 => Block::OneOf(several(1, random, body)),
        _ => Block::line(several(0, random, field)),
    }
}

#[test]
fn whatever_is_built_prints_as_text_that_parses_to_the_same() {
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let format = several(1, &mut random, |random| block(2, random));
        let built = Draft::new(format).require(tree(4, &mut random));
        let parsed = parse::format(&built.format_text())
            .and_then(|draft| parse::constraints(draft, &[built.constraints[0].text.clone()]));
        assert!(parsed.as_ref() == Ok(&built), "{:?}\n{built}", parsed.err());
    }
}

#[test]
fn a_printed_description_generates_the_same_tests() {
    for (format, constraints, _) in DESCRIPTIONS {
        let description = described(format, constraints);
        let generated =
            |description: &Description| description.generate(Shape::within(9), &mut Random::new(1));
        assert_eq!(generated(&reread(&description)), generated(&description), "{description}");
    }
}

#[test]
fn a_built_description_validates_and_prints_as_a_table() {
    let value = |name: &str| LinePart::Value(name.to_owned());
    let edges = Syntax::binary(Operator::Subtract, Syntax::name("N"), Syntax::integer(1));
    let draft = Draft::new([
        Block::line([value("N"), value("S")]),
        Block::repeat(edges, [Block::line([value("u"), value("v")])]),
    ])
    .require(Syntax::name("N").between(Syntax::integer(2), Syntax::integer(9)))
    .require(Syntax::name("S").made_of(*b"cab#"))
    .require(Syntax::call("tree", ["u", "v", "N"].map(Syntax::name).into()));
    let description = Description::build(draft).unwrap();
    assert_eq!(
        description.to_string(),
        "[input]\nformat = \"\"\"\nN S\nrepeat N - 1 { u v }\n\"\"\"\nconstraints = [\n  \"2 <= N <= 9\",\n  \"S in [#a-c]\",\n  \"tree(u, v, N)\",\n]\n"
    );
    assert_eq!(description.validate(b"1 a\n").unwrap_err().message, "N = 1 breaks `2 <= N <= 9`");
    for field in [value("a b"), value("in"), value("repeat"), LinePart::Literal("a b".to_owned())] {
        assert!(Description::build(Draft::new([Block::line([field])])).is_err());
    }
}
