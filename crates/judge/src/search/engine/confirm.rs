//! A failure is believed only when plain launches repeat it.

use judge_base::Result;

use super::host::{Claims, Programs};
use super::objective::Objective;
use super::trial::Trial;

/// The same trial, answer and all, from plain launches. `claims` are those of its forked runs.
pub fn confirm(
    objective: &dyn Objective,
    programs: &mut dyn Programs,
    mut trial: Trial,
    claims: Claims,
) -> Result<Trial> {
    programs.hold_to(claims);
    if let Some(answer) = trial.answer.take() {
        trial.answer = objective.answer_again(programs, &trial.input, &answer)?;
    }
    objective.repeat(programs, trial)
}
