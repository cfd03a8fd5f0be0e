//! Writing many mutants, or probes, into one source.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::LazyLock;

use index_vec::{Idx, IndexVec};
use serde::Deserialize;

use super::change::{Mutant, MutantId, Site};
use super::probes::{Probe, ProbeId};
use crate::Dialect;
use crate::syntax::{Syntax, children};

/// In the working folder of a source with many mutants.
pub const CHOICE_FILE: &str = "judge-variant";

/// A table of switches.toml.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Switches {
    opening: String,
    expression: [String; 2],
    statement: [String; 2],
    close: [String; 2],
    condition: [String; 2],
    step: [String; 2],
    chooser: String,
    teller: String,
}

fn switches(dialect: Dialect) -> &'static Switches {
    static ALL: LazyLock<BTreeMap<String, Switches>> = LazyLock::new(|| {
        toml::from_str(include_str!("switches.toml"))
            .unwrap_or_else(|cause| unreachable!("switches.toml is wrong: {cause}"))
    });
    &ALL[match dialect {
        Dialect::Java => "java",
        Dialect::Rust => "rust",
        Dialect::Python => "python",
        _ => "c",
    }]
}

/// What one mutant or probe puts around a part of the source.
struct Wrapping<Id> {
    owner: Id,
    range: Range<usize>,
    is_statement: bool,
    before: String,
    after: String,
}

pub struct Woven<Id> {
    pub text: String,
    /// For each mutant or probe, the lines on which it begins and ends.
    lines: Vec<(Id, [usize; 2])>,
}

impl<Id: Idx> Woven<Id> {
    /// Those that are likeliest to have caused a compiler's error on this line.
    pub fn blamed(&self, line: usize) -> BTreeSet<Id> {
        let around =
            self.lines.iter().filter(|(_, [first, last])| (*first..=*last).contains(&line));
        let innermost = around.clone().map(|(_, [first, _])| *first).max();
        around.filter(|(_, [first, _])| Some(*first) == innermost).map(|entry| entry.0).collect()
    }
}

pub fn mutants(
    syntax: &Syntax,
    all: &IndexVec<MutantId, Mutant>,
    wanted: &[MutantId],
) -> Woven<MutantId> {
    let switches = switches(syntax.dialect);
    if syntax.dialect == Dialect::Python {
        return Woven { text: imports(syntax) + &switches.chooser, lines: Vec::new() };
    }
    let wrapping = |&owner: &MutantId| {
        let mutant = &all[owner];
        let range = mutant.site.range()?.clone();
        let is_statement = matches!(mutant.site, Site::Statement(_));
        let [test, otherwise] =
            if is_statement { &switches.statement } else { &switches.expression };
        let test = test.replace("{n}", &(owner.index() + 1).to_string());
        let before =
            format!("\n{test}{}{otherwise}\n", mutant.applied(&syntax.text, range.clone()));
        let after = switches.close[usize::from(is_statement)].clone();
        Some(Wrapping { owner, range, is_statement, before, after })
    };
    weave(syntax, wanted.iter().filter_map(wrapping).collect(), &switches.chooser)
}

/// They never run. They are there so that the modules are found, and loaded once for all runs.
fn imports(syntax: &Syntax) -> String {
    let mut nodes = syntax.nodes();
    nodes.retain(|node| matches!(node.kind(), "import_statement" | "import_from_statement"));
    nodes.iter().map(|node| format!("if False: {}\n", syntax.of(*node))).collect()
}

pub fn probes(
    syntax: &Syntax,
    all: &IndexVec<ProbeId, Probe>,
    wanted: &[ProbeId],
) -> Woven<ProbeId> {
    let switches = switches(syntax.dialect);
    let wrapping = |&owner: &ProbeId| {
        let Probe { range, is_condition, .. } = all[owner].clone();
        let texts = if is_condition { &switches.condition } else { &switches.step };
        let [before, after] = texts.clone().map(|text| {
            text.replace("{point}", &(2 * owner.index()).to_string())
                .replace("{other}", &(2 * owner.index() + 1).to_string())
        });
        Wrapping { owner, range, is_statement: !is_condition, before, after }
    };
    let teller = switches.teller.replace("{points}", &(2 * all.len() + 1).to_string());
    weave(syntax, wanted.iter().map(wrapping).collect(), &teller)
}

/// Where the supporting code goes. In C++ it must not come before a precompiled header.
fn place_of_support(syntax: &Syntax) -> usize {
    let opening = match syntax.dialect {
        Dialect::Java | Dialect::Rust => return syntax.text.len(),
        Dialect::Python => ["future_import_statement"; 2],
        _ => ["preproc_include", "preproc_call"],
    };
    let nodes = children(syntax.root());
    let start = nodes.iter().take_while(|node| opening.contains(&node.kind()));
    start.last().map_or(0, |node| node.end_byte())
}

fn weave<Id: Idx>(syntax: &Syntax, mut wrappings: Vec<Wrapping<Id>>, support: &str) -> Woven<Id> {
    wrappings.sort_by_key(|wrapping| {
        (wrapping.range.start, Reverse(wrapping.range.end), !wrapping.is_statement)
    });
    // At one offset, what ends comes before what begins, and inner parts end first.
    let mut insertions = vec![(place_of_support(syntax), 0, None)];
    for (rank, wrapped) in (1..).zip(&wrappings) {
        insertions.extend([
            (wrapped.range.start, rank, Some(wrapped)),
            (wrapped.range.end, -rank, Some(wrapped)),
        ]);
    }
    insertions.sort_by_key(|(offset, rank, _)| (*offset, *rank));

    let support = format!("\n{support}");
    let mut text = switches(syntax.dialect).opening.clone();
    let mut lines = BTreeMap::new();
    let (mut done, mut line) = (0, 1);
    for (offset, rank, wrapping) in insertions {
        let added = wrapping
            .map_or(&support, |wrapping| if rank > 0 { &wrapping.before } else { &wrapping.after });
        line += syntax.text[done..offset].matches('\n').count();
        if let Some(wrapped) = wrapping {
            let here = line + usize::from(added.starts_with('\n'));
            lines.entry(wrapped.owner).or_insert([here; 2])[1] = here;
        }
        line += added.matches('\n').count();
        text += &syntax.text[done..offset];
        text += added;
        done = offset;
    }
    Woven { text: text + &syntax.text[done..], lines: lines.into_iter().collect() }
}
