//! The form of an answer, from the section about the output.
//!
//! That section is reworded as one about an input whose first line has the case's own numbers, and is
//! then read as any other. A solution is blamed by the result, so every guess is left out.

use std::collections::BTreeSet;

use judge_input::syntax::{Block as Lines, Draft, LinePart, Located, Node, Syntax};
use judge_input::{CaseValues, Description};
use regex_lite::Regex;

use crate::document::{Block, Document, Role, Section};
use crate::guesses::gives_type;
use crate::infer::infer;

/// Each pattern is replaced in every sentence, in this order.
const REWORDINGS: &[(&str, &str)] = &[
    // Whether there is an answer, and the choice among several, say nothing of its form.
    (r"(?i)^.*\b(?:otherwise|else|in the other case)\b,?", ""),
    (r"(?i)^\W*(?:if\b.*\b(?:several|multiple|many|more than one)|you (?:can|may|are))\b.*", ""),
    (r"(?i)^\W*for (?:each|every) (?:\w+ )?(?:test ?)?(?:case|test)\b[,:]?", ""),
    (
        r"^.*\b(?i:print|output|contain)\b[^,]*?\b(?:(?i:yes)|Possible|POSSIBLE)\b.*?(?:\band\b|\bthen\b|(, [io]n the)|$)",
        "$1",
    ),
    (r"^\W*If\b.*\b(?:print|output)\b\W*(?:\w+\W+){0,4}?(?:- ?1|0|N[Oo]|(?i:impossible))\b.*", ""),
    (
        r"(?i)^\W*if\b.*\b(?:exists?|possible|solution|answer|can|there (?:is|are)|yes)\b.*?\b((?:(?:in|on) the \w+ line,? )?(?:print|output))\b",
        "$1",
    ),
    // What is printed becomes what is given.
    (r"(?i)\b(of|in|to) (?:the )?(?:standard )?output(?: file)?\b", "$1 input"),
    (
        r"(?i)^\W*((?:then|next|after that),? )?(?:you (?:should|must|need to|have to) )?(?:print|output)\b",
        "$1 there are given",
    ),
    (r"(?i),? (?:you (?:should|must|need to|have to) )?(?:print|output)\b", " contains"),
    (r"[을를]([^을를]*) 출력(?:한다|하라|하시오)", "가$1 주어진다"),
];

/// After the rewording, these show a part that is not always there, or that has two forms.
const ALTERNATIVE: &str = r"(?im)^\W*if\b[^.]*\b(?:contains|given)\b|\bor (?:a |an |one |two |three |contains )(?:single )?(?:integer|number|word|line)|\bor \$?\w\S{0,4} ?=";

/// The format and constraints of one case's answer.
pub struct Output {
    pub format: String,
    pub constraints: Vec<String>,
}

/// Each sample is the numbers of a case, and its answer without a leading YES.
pub fn output(document: &Document, samples: &[(CaseValues, String)]) -> Option<Output> {
    let blocks = reworded(document)?;
    let words = blocks.iter().map(Block::text).collect::<Vec<_>>().join("\n");
    if Regex::new(ALTERNATIVE).ok()?.is_match(&words.replace(". ", ".\n")) {
        return None;
    }
    // One value may be the length of an answer by chance, so then the words must name it.
    let is_used = |name: &str| {
        let values = samples.iter().flat_map(|(case, _)| case).filter(|(other, _)| *other == name);
        let is_named =
            words.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| word == name);
        name.len() == 1 && (is_named || values.collect::<BTreeSet<_>>().len() > 1)
    };
    let given = samples.first()?.0.iter().map(|(name, _)| *name).filter(|name| is_used(name));
    let given: Vec<_> = given.collect();
    let text = |(case, answer): &(CaseValues, String)| {
        let values = case.iter().filter(|(name, _)| is_used(name)).map(|(_, value)| value.as_str());
        let first_line = values.collect::<Vec<_>>().join(" ");
        format!("{first_line}\n{answer}").trim_start().to_owned()
    };
    let texts: Vec<_> = samples.iter().map(text).collect();
    let blocks = with_first_line(blocks, &given);
    let sections = vec![Section { role: Role::Input, heading: String::new(), blocks }];
    let document = Document { sections, ..document.clone() };
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    let inference = infer(Some(&document), &texts, &[]).filter(|read| !read.format_guessed)?;

    if has_chance_count(&inference.description, &given, &texts, &words) {
        return None;
    }
    let mut draft = inference.description.draft();
    let own = draft.format.split_off(usize::from(!given.is_empty()));
    let first_line = given.iter().map(|name| LinePart::Value((*name).into()));
    if own.is_empty()
        || draft.format.first().is_some_and(|line| line.node != Lines::line(first_line))
    {
        return None;
    }
    let is_own = |syntax: &Syntax| syntax.names().iter().any(|name| !given.contains(name));
    let mut constraints = Vec::new();
    for (constraint, inferred) in draft.constraints.iter().zip(inference.constraints) {
        let syntax = &constraint.syntax;
        // The rest of a sentence that was read in part may allow more.
        let is_open = |sentence: &String| {
            let may_go_on = sentence.contains(" or ") || class_of(syntax).is_some();
            may_go_on && inference.unread.contains(sentence)
        };
        let is_told = inferred.source.is_some_and(|sentence| !is_open(&sentence))
            && !lacks_a_quoted_symbol(syntax, &words);
        match typed_name(syntax) {
            _ if is_decimal(syntax) => return None,
            _ if is_told => constraints.extend(is_own(syntax).then_some(inferred.text)),
            name => constraints.extend(name.map(|name| format!("{name} in [!-~]"))),
        }
    }
    Some(Output { format: Draft::new(own).format_text(), constraints })
}

fn reworded(document: &Document) -> Option<Vec<Block>> {
    let rule = |(pattern, words): &(&str, &'static str)| Some((Regex::new(pattern).ok()?, *words));
    let rules: Vec<_> = REWORDINGS.iter().map(rule).collect::<Option<_>>()?;
    let reword = |sentence: &str| {
        let apply = |text: String, (pattern, words): &(Regex, &str)| {
            pattern.replace_all(&text, *words).into_owned()
        };
        rules.iter().fold(sentence.to_owned(), apply) + " "
    };
    let block = |block: &Block| match block {
        Block::Pre(text) => {
            let is_decision = |line: &&str| line.trim().eq_ignore_ascii_case("yes");
            Block::Pre(text.lines().skip_while(is_decision).collect::<Vec<_>>().join("\n"))
        }
        _ => Block::Paragraph(block.text().split_inclusive(". ").map(reword).collect()),
    };
    Some(document.blocks(Role::Output).map(block).collect())
}

fn with_first_line(mut blocks: Vec<Block>, names: &[&str]) -> Vec<Block> {
    if names.is_empty() {
        return blocks;
    }
    let is_korean = blocks.iter().any(|block| block.text().contains("주어진다"));
    let picture = blocks.iter_mut().find_map(|block| match block {
        Block::Pre(text) => Some(text),
        _ => None,
    });
    let listed = names.join("$, $");
    match picture {
        Some(text) => *text = format!("{}\n{text}", names.join(" ")),
        None if is_korean => {
            blocks.insert(0, Block::Paragraph(format!("첫째 줄에 정수 ${listed}$가 주어진다.")))
        }
        None => blocks
            .insert(0, Block::Paragraph(format!("The first line contains integers ${listed}$."))),
    }
    blocks
}

/// Whether the samples, and not the words, may have given a list its count. That goes for a formula
/// that the words lack, and for a printed number that counts two lists and has only one value.
fn has_chance_count(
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

/// The name that a constraint makes a string or a word.
fn typed_name(constraint: &Syntax) -> Option<&str> {
    let name = *constraint.names().first()?;
    gives_type(constraint, name).then_some(name)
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

fn is_decimal(constraint: &Syntax) -> bool {
    matches!(&constraint.node, Node::Call(function, _) if function == "real")
}
