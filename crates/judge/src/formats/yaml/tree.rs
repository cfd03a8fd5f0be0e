//! YAML text as a tree of bounded size, in which each scalar is as it was written.
//!
//! The parser gives a scalar's text only to a caller that asks for a string. So a first pass finds
//! the shape, and a second asks for a string wherever the first found a scalar.
//!
//! The parsers that need one pass do not serve. saphyr-parser refuses a list or a quoted text that
//! goes on with too little indentation, which the formats' own tools accept, and libyaml-safer can panic.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

use judge_base::Message;
use judge_base::units::{MIB, show_size};
use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

/// The parser takes quadratic time on brackets that nest.
const MOST_DEPTH: usize = 100;
/// The parser reads a number again for each alias of it. Python takes no more digits either.
const MOST_DIGITS: usize = 4300;
/// With each alias counted as what it stands for.
const MOST_VALUES: usize = 100_000;
const MOST_TEXT: u64 = 4 * MIB;
/// Each key is kept with those above it, to name it in messages.
const LONGEST_KEY: usize = 1024;

#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Null,
    /// Only a plain one, with no quotes, can be a number.
    Scalar {
        text: Rc<str>,
        is_plain: bool,
    },
    List(Rc<[Node]>),
    Map(Rc<[(Node, Node)]>),
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    /// A list's items, or else the node itself.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn pairs(&self) -> &[(Self, Self)] {
        match self {
            Self::Map(pairs) => pairs,
            _ => &[],
        }
    }
}

pub fn parse(source: &str) -> Result<Node, Message> {
    refuse_slow_text(source)?;
    let shape = read(source, None)?;
    read(source, Some(&shape))
}

fn refuse_slow_text(source: &str) -> Result<(), Message> {
    let mut depth = 0_usize;
    for byte in source.bytes() {
        depth += usize::from(matches!(byte, b'[' | b'{'));
        depth = depth.saturating_sub(usize::from(matches!(byte, b']' | b'}')));
        if depth > MOST_DEPTH {
            let cause = format!("its brackets nest more than {MOST_DEPTH} deep");
            return Err(Message::new(cause).help("close them"));
        }
    }
    if source.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > MOST_DIGITS) {
        let cause = format!("it holds a number of more than {MOST_DIGITS} digits");
        return Err(Message::new(cause).help("keep test data in files of its own"));
    }
    Ok(())
}

fn read(source: &str, shape: Option<&Node>) -> Result<Node, Message> {
    let size = Size::default();
    let builder = NodeBuilder { source, size: &size, shape };
    builder.deserialize(serde_norway::Deserializer::from_str(source)).map_err(|cause| {
        if size.is_over_limit() {
            let text = show_size(MOST_TEXT);
            Message::new(format!(
                "with its aliases written out, it holds more than {MOST_VALUES} values or {text} of text"
            ))
            .help("remove the aliases (`*name`) that repeat large values")
        } else {
            Message::new(format!("it is not YAML: {cause}"))
                .help("indent with spaces, and put text that holds `: ` or `#` in quotes")
        }
    })
}

/// What has been read so far.
#[derive(Default)]
struct Size {
    values: Cell<usize>,
    text: Cell<u64>,
}

impl Size {
    fn is_over_limit(&self) -> bool {
        self.values.get() > MOST_VALUES || self.text.get() > MOST_TEXT
    }

    fn add<E: de::Error>(&self, values: usize, text: &str) -> Result<(), E> {
        self.values.set(self.values.get() + values);
        self.text.set(self.text.get() + text.len() as u64);
        if self.is_over_limit() { Err(E::custom("too large")) } else { Ok(()) }
    }
}

#[derive(Clone, Copy)]
struct NodeBuilder<'a> {
    source: &'a str,
    size: &'a Size,
    /// What the first pass found in this place.
    shape: Option<&'a Node>,
}

impl NodeBuilder<'_> {
    fn scalar<E: de::Error>(self, text: &str, is_plain: bool) -> Result<Node, E> {
        self.size.add(0, text)?;
        Ok(Node::Scalar { text: text.into(), is_plain })
    }
}

impl<'de> DeserializeSeed<'de> for NodeBuilder<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        self.size.add(1, "")?;
        match self.shape {
            Some(Node::Scalar { .. }) => parser.deserialize_str(self),
            _ => parser.deserialize_any(self),
        }
    }
}

/// The first pass notes only that these are scalars.
macro_rules! visit_as_scalars {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method<E: de::Error>(self, _: $kind) -> Result<Node, E> {
            self.scalar("", true)
        }
    )*};
}

impl<'de> Visitor<'de> for NodeBuilder<'_> {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value")
    }

    visit_as_scalars!(visit_bool: bool, visit_f64: f64);
    visit_as_scalars!(visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128);

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.scalar(text, false)
    }

    /// The text is a part of the source, so a quote before it can be seen there.
    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Node, E> {
        let start = text.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
        let is_plain = self.source.get(..start).is_some_and(|head| !head.ends_with(['"', '\'']));
        self.scalar(text, is_plain)
    }

    /// A value with a `!tag`, which is ignored.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Node, A::Error> {
        let (tag, value) = tagged.variant::<String>()?;
        self.size.add(0, &tag)?;
        value.newtype_variant_seed(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let mut shapes = self.shape.into_iter().flat_map(Node::items);
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Self { shape: shapes.next(), ..self })? {
            items.push(item);
        }
        Ok(Node::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let shapes = self.shape.into_iter().flat_map(Node::pairs);
        let mut shapes = shapes.flat_map(|(key, value)| [key, value]);
        let mut pairs = Vec::new();
        while let Some(key) = map.next_key_seed(Self { shape: shapes.next(), ..self })? {
            pairs.push((key, map.next_value_seed(Self { shape: shapes.next(), ..self })?));
        }
        if self.shape.is_some() {
            pairs = merged(&pairs).map_err(de::Error::custom)?;
        }
        Ok(Node::Map(pairs.into()))
    }
}

/// A map's own pairs, and then those that its `<<` adds.
fn merged(pairs: &[(Node, Node)]) -> Result<Vec<(Node, Node)>, String> {
    let mut names = HashSet::new();
    let mut all = Vec::new();
    let mut inherited: &[Node] = &[];
    for (key, value) in pairs {
        match key.text() {
            Some(name) if name.len() > LONGEST_KEY => {
                return Err(format!("a key is longer than {LONGEST_KEY} bytes"));
            }
            Some(name) if !names.insert(name) => return Err(format!("`{name}` is there twice")),
            Some("<<") => inherited = value.items(),
            _ => all.push((key.clone(), value.clone())),
        }
    }
    for map in inherited {
        let Node::Map(pairs) = map else { return Err("`<<` takes only maps".into()) };
        for pair in pairs.iter() {
            if pair.0.text().is_some_and(|name| names.insert(name)) {
                all.push(pair.clone());
            }
        }
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scalar_stays_as_it_was_written() {
        let tree = parse("a: 1.50\nb: '7'\nc: yes").unwrap();
        let scalar = |(_, value): &(Node, Node)| match value {
            Node::Scalar { text, is_plain } => (text.to_string(), *is_plain),
            _ => panic!("it is no scalar"),
        };
        let scalars: Vec<_> = tree.pairs().iter().map(scalar).collect();
        assert_eq!(scalars, [("1.50".into(), true), ("7".into(), false), ("yes".into(), true)]);
    }

    #[test]
    fn a_list_may_go_on_with_no_indentation() {
        assert_eq!(parse("a: [1,\n2]").unwrap().pairs()[0].1.items().len(), 2);
    }
}
