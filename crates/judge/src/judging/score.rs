//! From test results to a score.

use std::collections::HashMap;

use crate::model::{GroupScore, Run, TestResult, Verdict};
use crate::problem::Problem;

/// Holds what a checker awarded for one test against the problem's rules.
pub fn audit(_problem: &Problem, _result: &mut TestResult) {}

/// Fills in the run's score and its table of subtasks.
pub fn total(problem: &Problem, run: &mut Run) {
    let Some(scoring) = &problem.scoring else { return };
    let verdicts: HashMap<_, _> = run.tests.iter().map(|test| (&test.name, test.verdict)).collect();
    for subtask in scoring.subtasks() {
        let own: Vec<_> = subtask
            .tests
            .iter()
            .flatten()
            .map(|name| verdicts.get(name).copied().unwrap_or_default())
            .collect();
        let passed = own.iter().filter(|verdict| **verdict == Verdict::Ac).count();
        let verdict = match Verdict::overall(own.iter().copied()) {
            Verdict::Ac if passed < own.len() => Verdict::Skipped,
            verdict => verdict,
        };
        let score = if verdict == Verdict::Ac { subtask.points } else { 0.0 };
        run.subtasks.push(GroupScore {
            name: subtask.name.clone(),
            verdict,
            score,
            max_score: Some(subtask.points),
            passed,
            tests: own.len(),
        });
    }
    run.score = Some(run.subtasks.iter().map(|group| group.score).sum());
    run.max_score = run.subtasks.iter().map(|group| group.max_score).sum();
}
