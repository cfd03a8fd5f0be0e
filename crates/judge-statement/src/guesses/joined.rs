//! Tokens such as `23:59`, `01.02.98`, `10.0.0.1` and `D-86`, which are numbers with marks between them.
//! Taken for strings of their characters, nearly all that are made of them would be illegal.

use judge_input::syntax::{Block, LinePart, Located, Syntax};

use crate::claims::claim::{Claim, Source};
use crate::claims::observed::Observed;
use crate::layouts::outline::{Outline, Variable};

const MARKS: [char; 4] = [':', '.', '/', '-'];
const MOST_PARTS: usize = 4;
const LONGEST_PART: usize = 4;

/// The outline with each such string among the `open` names as its parts. None if there is none.
pub fn split(outline: &Outline, observed: &Observed, open: &[&str]) -> Option<Outline> {
    let mut split = outline.clone();
    let mut paddings = Vec::new();
    for variable in outline.variables.iter().filter(|variable| open.contains(&&*variable.name)) {
        let name = &variable.name;
        let texts = observed.is_text(name).then(|| observed.texts(name));
        let prefix = texts.and_then(shared_prefix).unwrap_or_default();
        let Some((mark, columns)) = texts.and_then(|texts| parts(texts, prefix)) else { continue };
        let numbered =
            |place| if columns.len() > 1 { format!("{name}{place}") } else { name.clone() };
        let names: Vec<_> = (1..=columns.len()).map(numbered).collect();
        if outline.names().any(|other| other != name && names.iter().any(|part| part == other)) {
            continue;
        }
        let values = names.iter().map(|name| LinePart::Value(name.clone()));
        let token = values.flat_map(|value| [LinePart::Literal(mark.into()), value]).skip(1);
        let start = (!prefix.is_empty()).then(|| LinePart::Literal(prefix.into()));
        let token = LinePart::Joined(start.into_iter().chain(token).collect());
        if !split.blocks.iter_mut().any(|block| replace(block, name, &token)) {
            continue;
        }
        let at = split.variables.iter().position(|other| other.name == *name)?;
        let part = |name: &String| Variable { name: name.clone(), ..Variable::default() };
        split.variables.splice(at..=at, names.iter().map(part));
        for (place, (name, texts)) in names.iter().zip(&columns).enumerate() {
            let ranges = usual_ranges(mark, place, columns.len());
            paddings.extend(padding(name, texts, ranges));
            split.claims.extend((!ranges.is_empty()).then(|| bounds(name, ranges)));
        }
    }
    // No sample can be read until all of them are known.
    split.claims.push(Claim::new(paddings, Source::Samples));
    (split.blocks != outline.blocks).then_some(split)
}

/// The letters and the mark that stand before the number of each token, as in `D-86`.
fn shared_prefix(tokens: &[String]) -> Option<&str> {
    let first = tokens.first()?;
    let prefix = &first[..first.find(|letter: char| letter.is_ascii_digit())?];
    let is_label =
        prefix.starts_with(|letter: char| letter.is_ascii_alphabetic()) && prefix.ends_with(MARKS);
    (is_label && tokens.iter().all(|token| token.starts_with(prefix))).then_some(prefix)
}

/// The mark, and the texts of each part, if all tokens have the same number of parts.
fn parts<'a>(tokens: &'a [String], prefix: &str) -> Option<(char, Vec<Vec<&'a str>>)> {
    let mark = tokens.first()?.chars().find(|letter| MARKS.contains(letter))?;
    let rows: Vec<Vec<_>> =
        tokens.iter().map(|token| token[prefix.len()..].split(mark).collect()).collect();
    let count = rows[0].len();
    let is_number = |part: &&str| {
        (1..=LONGEST_PART).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let are_alike = rows.iter().all(|row| row.len() == count && row.iter().all(is_number));
    let column = |place| rows.iter().map(|row| row[place]).collect();
    (are_alike && count <= MOST_PARTS).then(|| (mark, (0..count).map(column).collect()))
}

/// What a part of a time, a date or an address keeps to. The first that the samples allow is taken.
fn usual_ranges(mark: char, place: usize, parts: usize) -> &'static [(i128, i128)] {
    match (mark, place, parts) {
        (':', 0, _) => &[(1, 12), (0, 23), (0, 59)],
        (':', ..) => &[(0, 59)],
        (_, _, 3) => &[(1, 12), (1, 28), (1, 31), (1, 99), (2001, 2099), (1900, 2099)],
        ('.', _, 4) => &[(0, 255)],
        _ => &[],
    }
}

/// The constraint that pads a part with zeros, if it is.
fn padding(name: &str, texts: &[&str], ranges: &[(i128, i128)]) -> Option<Syntax> {
    let has_zero = texts.iter().any(|text| text.len() > 1 && text.starts_with('0'));
    // The parts of times and dates have two digits, also where no sample shows a small one.
    let is_short = ranges.first().is_some_and(|(_, high)| *high < 100);
    let width = Syntax::integer(texts[0].len() as i128);
    (has_zero || is_short && texts.iter().all(|text| text.len() == 2))
        .then(|| Syntax::call("digits", vec![Syntax::name(name), width]))
}

fn bounds(name: &str, ranges: &[(i128, i128)]) -> Claim {
    let between = |&(low, high): &(i128, i128)| {
        vec![Syntax::name(name).between(Syntax::integer(low), Syntax::integer(high))]
    };
    Claim::in_ways(ranges.iter().map(between), Source::Samples)
}

/// Puts `token` in place of a single value. False if the block has none of that name.
fn replace(block: &mut Block, name: &str, token: &LinePart) -> bool {
    let within = |blocks: &mut Vec<Located<Block>>| {
        blocks.iter_mut().any(|inner| replace(&mut inner.node, name, token))
    };
    match block {
        Block::Line(fields) => {
            let is_it = |field: &&mut Located<LinePart>| matches!(&field.node, LinePart::Value(other) if other == name);
            fields.iter_mut().find(is_it).map(|field| field.node = token.clone()).is_some()
        }
        Block::Repeat(_, body)
        | Block::Span(_, _, body)
        | Block::UntilEof(body)
        | Block::Until(_, body) => within(body),
        // Its alternatives may share the name.
        Block::OneOf(_) => false,
    }
}
