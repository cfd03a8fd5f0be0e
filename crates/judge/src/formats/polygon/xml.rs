//! Reading problem.xml, with errors that name the line.

use std::path::Path;

use judge_base::text::{clip, shown};
use judge_base::{Error, Result};
use roxmltree::{Document, Node};

/// The parser recurses on elements, and compares each attribute of one with all the others.
const MOST_DEPTH: usize = 64;
const MOST_ATTRIBUTES: usize = 100;
/// How comments, CDATA and processing instructions start after their `<`, and how they end.
const NOT_TAGS: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];

/// A DTD is refused, and so no entity can expand.
pub fn parse<'a>(path: &Path, text: &'a str) -> Result<Document<'a>> {
    let refuse = |cause: String| {
        Error::in_file(path, cause).help("correct it, or download the package from Polygon again")
    };
    check_size(text).map_err(refuse)?;
    Document::parse(text.trim_start()).map_err(|cause| match cause {
        roxmltree::Error::DtdDetected => refuse("it has a <!DOCTYPE>, which is not read".into()),
        _ => refuse(format!("it is not XML: {cause}")),
    })
}

fn check_size(mut rest: &str) -> Result<(), String> {
    let mut depth = 0_usize;
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped =
            NOT_TAGS.iter().find_map(|(start, end)| Some((tag.strip_prefix(start)?, end)));
        if let Some((content, end)) = skipped {
            rest = content.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        rest = tag;
        let mut attributes = 0;
        // A quoted value may hold a `>`.
        while let Some(at) = rest.find(['"', '\'', '>']) {
            let (mark, after) = rest[at..].split_at(1);
            if mark == ">" {
                if tag.starts_with('/') {
                    depth = depth.saturating_sub(1);
                } else if !rest[..at].ends_with('/') {
                    depth += 1;
                }
                rest = after;
                break;
            }
            attributes += 1;
            rest = after.split_once(mark).map_or("", |(_, after)| after);
        }
        if depth > MOST_DEPTH {
            return Err(format!("its elements nest more than {MOST_DEPTH} deep"));
        }
        if attributes > MOST_ATTRIBUTES {
            return Err(format!("an element has more than {MOST_ATTRIBUTES} attributes"));
        }
        if rest.len() == tag.len() {
            // No tag ends after this one, and the parser says so.
            break;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    file: &'a Path,
    node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub fn root(file: &'a Path, document: &'a Document<'a>) -> Self {
        Self { file, node: document.root_element() }
    }

    pub fn mistake(self, cause: impl AsRef<str>) -> Error {
        let line = self.node.document().text_pos_at(self.node.range().start).row;
        Error::problem(format!("{}:{line}: {}", shown(self.file), cause.as_ref())).about(self.file)
    }

    /// The elements at a path of names below this one.
    pub fn all(self, path: &str) -> Vec<Self> {
        path.split('/').fold(vec![self], |parents, name| {
            let children = parents.iter().flat_map(|parent| parent.node.children());
            let named = children.filter(|node| node.tag_name().name().eq_ignore_ascii_case(name));
            named.map(|node| Self { node, ..self }).collect()
        })
    }

    pub fn first(self, path: &str) -> Option<Self> {
        self.all(path).first().copied()
    }

    pub fn required(self, path: &str) -> Result<Self> {
        self.first(path).ok_or_else(|| {
            self.mistake(format!("<{}> has no <{path}>", self.node.tag_name().name()))
                .help("download the package from Polygon again")
        })
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    /// None if it is empty.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let found =
            self.node.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name));
        found.map(|attribute| attribute.value().trim()).filter(|value| !value.is_empty())
    }

    pub fn says(self, attribute: &str, word: &str) -> bool {
        self.attribute(attribute).is_some_and(|value| value.eq_ignore_ascii_case(word))
    }

    pub fn number(self, attribute: &str) -> Result<Option<f64>> {
        let read = |text: &str| {
            text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| {
                self.mistake(format!("{attribute} is `{}`, which is not a number", clip(text, 40)))
                    .help("write it like 12.5")
            })
        };
        self.attribute(attribute).map(read).transpose()
    }

    /// Its text, as a whole number of `unit`s.
    pub fn quantity<T>(self, unit: &str, parse: fn(&str) -> Result<T, String>) -> Result<T> {
        let number = self.text().parse::<u64>().ok();
        number.and_then(|number| parse(&format!("{number}{unit}")).ok()).ok_or_else(|| {
            let name = self.node.tag_name().name();
            let text = clip(self.text(), 40);
            self.mistake(format!("<{name}> is `{text}`, which is not a usable limit"))
                .help("write a whole number: milliseconds for time, bytes for memory")
        })
    }
}
