//! Reading problem.xml, with errors that name the line.

use std::path::Path;

use roxmltree::{Document, Node};

use crate::model::text::{clip, shown};
use crate::model::{Error, Result};

const MOST_DEPTH: usize = 64;

pub fn parse<'a>(path: &Path, text: &'a str) -> Result<Document<'a>> {
    let refuse = |cause: String| {
        Error::problem(format!("{}: {cause}", shown(path)))
            .help("correct it, or download the package from Polygon again")
    };
    // The parser recurses, so the depth is counted first.
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        match tag {
            _ if tag.starts_with('/') => depth = depth.saturating_sub(1),
            _ if tag.trim_end().ends_with("/>") => {}
            _ if depth == MOST_DEPTH => {
                return Err(refuse(format!("its elements nest more than {MOST_DEPTH} deep")));
            }
            _ => depth += 1,
        }
    }
    Document::parse(text.trim_start()).map_err(|cause| refuse(format!("it is not XML: {cause}")))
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
        Error::problem(format!("{}:{line}: {}", shown(self.file), cause.as_ref()))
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
        let found = self.node.attributes().find(|own| own.name().eq_ignore_ascii_case(name));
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
            let (name, text) = (self.node.tag_name().name(), clip(self.text(), 40));
            self.mistake(format!("<{name}> is `{text}`, which is not a usable limit"))
                .help("write a whole number: milliseconds for time, bytes for memory")
        })
    }
}
