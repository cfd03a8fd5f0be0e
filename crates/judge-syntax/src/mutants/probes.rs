//! Places at which a program tells that it has come there.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use super::expressions::is_loop_macro;
use crate::Dialect;
use crate::syntax::{Syntax, children};

/// So that all that they print fits into what is kept of stderr.
const MOST_PROBES: usize = 1000;
const STATEMENTS: [&str; 6] = [
    "expression_statement",
    "return_statement",
    "break_statement",
    "continue_statement",
    "throw_statement",
    "raise_statement",
];

index_vec::define_index_type! {
    /// A probe among those of one source.
    pub struct ProbeId = usize;
}

/// A statement, or a condition with its two outcomes.
#[derive(Clone, Debug)]
pub struct Probe {
    pub line: usize,
    pub is_condition: bool,
    pub(crate) range: Range<usize>,
}

pub fn of(syntax: &Syntax) -> Vec<Probe> {
    let mut probes = Vec::new();
    for node in syntax.nodes() {
        let mut add = |node: Node, is_condition| {
            if syntax.is_computed(node) {
                let line = node.start_position().row + 1;
                probes.push(Probe { line, is_condition, range: node.byte_range() });
            }
        };
        if is_statement(syntax, node) {
            add(node, false);
        }
        if let Some(condition) = syntax.condition(node) {
            add(condition, true);
        }
    }
    probes.truncate(MOST_PROBES);
    probes
}

fn is_statement(syntax: &Syntax, node: Node) -> bool {
    if syntax.dialect == Dialect::Rust {
        let is_code = !node.kind().ends_with("_item") && node.kind() != "label";
        let has_attribute =
            node.prev_named_sibling().is_some_and(|node| node.kind() == "attribute_item");
        return is_code
            && !has_attribute
            && node.parent().is_some_and(|node| node.kind() == "block");
    }
    if !STATEMENTS.contains(&node.kind()) || node.has_error() {
        return false;
    }
    let is_macro = |(name, _): (Node, _)| is_loop_macro(syntax.of(name));
    children(node).first().map_or(node.kind() != "expression_statement", |inner| {
        (inner.kind() != "string" || node.kind() != "expression_statement")
            && !syntax.call(*inner).is_some_and(is_macro)
    })
}

/// What one run has told. Point `2 * probe` is a statement or a condition that holds, and the next
/// is a condition that fails. Each is told when it is passed for the 1st, 2nd, 3rd and 16th time.
#[derive(Clone, Debug, Default)]
pub struct Hits(BTreeSet<(u32, u32)>);

impl Hits {
    pub fn read(stderr: &[u8]) -> Self {
        let hit = |part: &str| {
            let (point, times) = part.split_once(';')?.0.split_once(':')?;
            Some((point.parse::<u16>().ok()?.into(), times.parse::<u16>().ok()?.into()))
        };
        Self(String::from_utf8_lossy(stderr).split('\u{1}').skip(1).filter_map(hit).collect())
    }

    pub fn reaches(&self, probe: ProbeId) -> bool {
        let point = 2 * probe.index() as u32;
        self.0.range((point, 0)..(point + 2, 0)).next().is_some()
    }

    /// Each point that was passed, with the highest count that was told.
    pub fn points(&self) -> impl Iterator<Item = (u32, u32)> {
        let is_last = |(point, times): &(u32, u32)| {
            self.0.range((*point, times + 1)..(point + 1, 0)).next().is_none()
        };
        self.0.iter().copied().filter(is_last)
    }
}
