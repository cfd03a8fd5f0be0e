//! Signs that a reading asks more of an output than the statement does.

use std::collections::BTreeSet;

use judge_input::Description;
use judge_input::syntax::{Block as Lines, LinePart, Located, Node, Syntax};

/// Whether the samples, and not the words, may have given a list its count. That goes for a formula
/// that the words lack, and for a printed number that counts two lists and has only one value.
pub fn has_chance_count(
    description: &Description,
    given: &[&str],
    samples: &[&str],
    words: &str,
) -> bool {
    let bare = |text: &str| {
        let text = text.replace("\\cdot", "").replace("\\times", "").replace('−', "-");
        text.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"+-/^".contains(letter), "")
    };
    let values: BTreeSet<_> =
        samples.iter().flat_map(|sample| description.texts(sample.as_bytes())).flatten().collect();
    let format = description.draft().format;
    let counts = counts(&format);
    counts.iter().any(|count| match count.as_name() {
        Some(name) => {
            !given.contains(&name)
                && counts.iter().filter(|other| *other == count).count() > 1
                && values.iter().filter(|(other, _)| other == name).count() == 1
        }
        None => !bare(words).contains(&bare(&count.to_string())),
    })
}

fn counts(blocks: &[Located<Lines>]) -> Vec<&Syntax> {
    let mut found = Vec::new();
    for block in blocks {
        match &block.node {
            Lines::Line(parts) => found.extend(parts.iter().filter_map(|part| match &part.node {
                LinePart::Array(_, count) => Some(count),
                _ => None,
            })),
            Lines::Repeat(count, body) => found.extend([vec![count], counts(body)].concat()),
            Lines::Span(.., body) => found.extend(counts(body)),
            _ => {}
        }
    }
    found
}

/// Whether the rest of the constraint's `sentence`, or of all the `words`, may loosen it.
pub fn may_allow_more(
    constraint: &Syntax,
    sentence: &String,
    unread: &[String],
    words: &str,
) -> bool {
    let may_go_on = sentence.contains(" or ") || class_of(constraint).is_some();
    may_go_on && unread.contains(sentence) || lacks_a_quoted_symbol(constraint, words)
}

/// An alphabet that is spelled out over several sentences may have been read in part.
fn lacks_a_quoted_symbol(constraint: &Syntax, words: &str) -> bool {
    let characters: Vec<char> = words.chars().collect();
    let is_quote = |character: char| "`'\"“”‘’«»".contains(character);
    let mut quoted = characters.windows(3).filter(|three| {
        is_quote(three[0]) && is_quote(three[2]) && !is_quote(three[1]) && three[1] != ' '
    });
    class_of(constraint).is_some_and(|class| {
        quoted.any(|three| !class.iter().any(|of| char::from(*of) == three[1]))
    })
}

fn class_of(constraint: &Syntax) -> Option<&Vec<u8>> {
    constraint.with_inner().into_iter().find_map(|part| match &part.node {
        Node::Class(class) => Some(class),
        _ => None,
    })
}
