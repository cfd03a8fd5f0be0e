//! The sets of inputs that want tests of their own: the whole problem, and each subtask.

use index_vec::IndexVec;
use judge_base::Cancel;
use judge_input::Description;

use super::ids::ScopeId;
use crate::problem::Problem;
use crate::problem::scoring::Group;

pub struct Scope {
    /// None for the whole problem, which comes first.
    pub subtask: Option<String>,
    pub description: Option<Description>,
    /// Whether a new test joins the subtask only when a pattern names it.
    pub lists_its_tests: bool,
}

pub type Scopes = IndexVec<ScopeId, Scope>;

pub fn all(problem: &Problem, cancel: &Cancel) -> Scopes {
    let description = problem.input.as_ref().map(|description| description.cancellable(cancel));
    let whole = Scope { subtask: None, description, lists_its_tests: false };
    let of_subtask = |group: &Group| {
        let subtask = group.subtask.as_ref()?;
        Some(Scope {
            subtask: Some(group.name.clone()),
            description: Some(subtask.constraints.as_ref()?.cancellable(cancel)),
            lists_its_tests: !subtask.takes_all_that_fit,
        })
    };
    let subtasks = problem.scoring.iter().flat_map(Group::subtasks).filter_map(of_subtask);
    [whole].into_iter().chain(subtasks).collect()
}
