//! How tests are grouped, and what they are worth.

use judge_input::Description;

/// What a problem is worth that gives no points of its own.
pub const USUAL_POINTS: f64 = 100.0;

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
    /// Groups whose worst share is the most that any of this one's tests can earn.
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
    /// `max_score` times the worst test's share, so nothing if one fails outright.
    AllOrNothing,
    /// Each test has an equal part of `max_score`.
    Shared,
    /// `max_score` times the shares of all its tests.
    Product,
}

/// What the number means that a checker gives for an output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    /// A share of the test's worth, `full` being all of it. Less than that is a WA.
    Share { full: Option<f64> },
    /// The value of the output in an optimisation problem.
    Raw,
    /// What each test's `Worth` says.
    ByWorth,
}

/// Which end of a score with no upper bound is the good one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    #[default]
    Max,
    Min,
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

    /// A root whose points are shared evenly among these tests.
    pub fn evenly(points: f64, tests: impl IntoIterator<Item = String>) -> Self {
        let root = Self::total_of(tests.into_iter().map(Member::Test).collect());
        Self { aggregation: Aggregation::Shared, max_score: Some(points), ..root }
    }

    /// The groups below this root that `group` requires, directly or not.
    pub fn required_by<'a>(&'a self, group: &'a Self) -> Vec<&'a Self> {
        let mut found: Vec<&Self> = Vec::new();
        let mut waiting: Vec<_> = group.requires.iter().rev().collect();
        while let Some(name) = waiting.pop() {
            if found.iter().all(|known| known.name != *name)
                && let Some(required) = self.find(name)
            {
                found.push(required);
                waiting.extend(&required.requires);
            }
        }
        found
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
