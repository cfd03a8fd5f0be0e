//! How tests are grouped, and what they are worth.

use crate::spec::Spec;

#[derive(Clone, Debug)]
pub enum Scoring {
    Subtasks(Vec<Subtask>),
}

/// All or nothing.
#[derive(Clone, Debug)]
pub struct Subtask {
    pub name: String,
    pub points: f64,
    /// Test names. None until `testset::prepare` has found the tests that satisfy `spec`.
    pub tests: Option<Vec<String>>,
    /// `[input]` with the subtask's own constraints added.
    pub spec: Option<Spec>,
}

impl Scoring {
    /// The subtasks of a problem.toml.
    pub fn subtasks(&self) -> &[Subtask] {
        let Self::Subtasks(subtasks) = self;
        subtasks
    }

    pub fn subtasks_mut(&mut self) -> &mut [Subtask] {
        let Self::Subtasks(subtasks) = self;
        subtasks
    }
}
