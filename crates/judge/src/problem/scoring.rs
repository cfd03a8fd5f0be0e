//! How tests are grouped, and what they are worth.

use crate::input::Description;

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    /// None where it follows from the members, or has no bound.
    pub max_score: Option<f64>,
    pub passes: Passes,
    /// Whether the members after the first that fails are left out.
    pub stops_at_failure: bool,
    /// Groups that must pass for this one to score.
    pub requires: Vec<String>,
    /// Left out of its parent's score, as samples usually are.
    pub uncounted: bool,
    /// Has no row in the table, where it would only repeat the total.
    pub unlisted: bool,
    /// For a `[[subtask]]`.
    pub subtask: Option<Subtask>,
}

/// What a subtask says about its inputs.
#[derive(Clone, Debug)]
pub struct Subtask {
    /// `[input]` with the subtask's own constraints added.
    pub constraints: Option<Description>,
    /// It lists no tests, and gets those that satisfy its constraints once the inputs exist.
    pub takes_all_that_fit: bool,
}

#[derive(Clone, Debug)]
pub enum Member {
    Test(String),
    Group(Group),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aggregation {
    #[default]
    Sum,
    Average,
    Min,
    Max,
    /// `max_score` if every member passes, or less where a checker awarded less. Else nothing.
    AllOrNothing,
}

/// When a group counts as passed by its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Passes {
    #[default]
    IfAll,
    IfAny,
    Always,
}

/// What one test scores.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    /// Unless the checker awards something else.
    pub accepted: f64,
    pub rejected: f64,
    pub awards: Awards,
}

/// What a checker may award for a test.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Awards {
    #[default]
    Ignored,
    Forbidden,
    /// Up to the test's worth, and only for an accepted output.
    Bounded,
    Optional,
    /// Points must come with every acceptance.
    Required,
    /// Its points are a percentage of the test's worth.
    Percent,
}

impl Group {
    /// A root that adds up these.
    pub fn total_of(members: Vec<Member>) -> Self {
        Self { members, unlisted: true, ..Self::default() }
    }

    pub fn subtasks(&self) -> impl Iterator<Item = &Self> {
        self.subgroups().filter(|group| group.subtask.is_some())
    }

    /// The innermost groups that earn points of their own, in any format.
    pub fn parts(&self) -> Vec<&Self> {
        let counted = self.subgroups().filter(|group| !group.uncounted);
        let parts = counted.flat_map(|group| match group.parts() {
            inner if inner.is_empty() && !group.unlisted => vec![group],
            inner => inner,
        });
        parts.collect()
    }

    pub fn subgroups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Group(group) => Some(group),
            Member::Test(_) => None,
        })
    }

    /// The names of its tests, at any depth.
    pub fn tests(&self) -> Vec<&str> {
        let names = self.members.iter().flat_map(|member| match member {
            Member::Test(name) => vec![name.as_str()],
            Member::Group(group) => group.tests(),
        });
        names.collect()
    }

    /// Itself or a group at any depth below it.
    pub fn find(&self, name: &str) -> Option<&Self> {
        if self.name == name {
            return Some(self);
        }
        self.subgroups().find_map(|group| group.find(name))
    }
}
