//! Small wrong changes to a program's syntax, and texts that hold many of them at once.
//! No processes, no files.

mod change;
mod expressions;
mod numbers;
mod probes;
mod statements;
#[cfg(test)]
mod tests;
mod types;
mod weave;

pub use change::{Kind, Mutant, MutantId};
pub use probes::{Hits, Probe, ProbeId};
pub use weave::{CHOICE_FILE, Woven};

use index_vec::IndexVec;

use crate::Dialect;
use crate::syntax::Syntax;
use change::Site;

/// A longer source is mostly library, and its variants take too long to build.
pub const LONGEST_SOURCE: usize = 200_000;

/// All that can be done to one source.
pub struct Mutation {
    syntax: Syntax,
    /// In the order of their places.
    pub mutants: IndexVec<MutantId, Mutant>,
    pub probes: IndexVec<ProbeId, Probe>,
}

impl Mutation {
    /// None for a language that has no grammar here.
    pub fn of(dialect: Dialect, text: &str) -> Option<Self> {
        let syntax = Syntax::parse(dialect, text)?;
        let mut mutants = types::narrowed(&syntax);
        for node in syntax.nodes() {
            mutants.extend(expressions::changes(&syntax, node));
            mutants.extend(numbers::changes(&syntax, node));
            mutants.extend(statements::changes(&syntax, node));
        }
        mutants.sort_by(|a, b| a.order().cmp(&b.order()));
        mutants.dedup_by(|a, b| a.edits == b.edits);
        let probes = probes::of(&syntax).into();
        Some(Self { syntax, mutants: mutants.into(), probes })
    }

    /// The source with this one change.
    pub fn alone(&self, mutant: MutantId) -> String {
        self.mutants[mutant].applied(&self.syntax.text, 0..self.syntax.text.len())
    }

    /// Whether it needs a build of its own, as a change of type does.
    pub fn stands_alone(&self, mutant: MutantId) -> bool {
        self.mutants[mutant].site == Site::Whole && self.syntax.dialect != Dialect::Python
    }

    /// One source that behaves as any of these mutants, as [`CHOICE_FILE`] tells it.
    pub fn together(&self, mutants: &[MutantId]) -> Woven<MutantId> {
        weave::mutants(&self.syntax, &self.mutants, mutants)
    }

    /// What [`CHOICE_FILE`] holds for a mutant, or for the unchanged program.
    pub fn choice(&self, mutant: Option<MutantId>) -> String {
        match (self.syntax.dialect, mutant) {
            (Dialect::Python, Some(mutant)) => self.alone(mutant),
            (Dialect::Python, None) => self.syntax.text.clone(),
            _ => mutant.map_or(0, |mutant| mutant.index() + 1).to_string(),
        }
    }

    /// The source with these probes, which tell on stderr what has run.
    pub fn probed(&self, probes: &[ProbeId]) -> Woven<ProbeId> {
        weave::probes(&self.syntax, &self.probes, probes)
    }

    /// The innermost of these probes that a run must hit to come to the mutant.
    pub fn guard(&self, mutant: MutantId, among: &[ProbeId]) -> Option<ProbeId> {
        let place = self.mutants[mutant].site.range()?;
        let holds = |probe: &&ProbeId| {
            let probed = &self.probes[**probe].range;
            probed.start <= place.start && place.end <= probed.end
        };
        among.iter().filter(holds).min_by_key(|probe| self.probes[**probe].range.len()).copied()
    }

    /// Without its indentation. The first line is 1.
    pub fn line(&self, line: usize) -> &str {
        self.syntax.text.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim()
    }
}
