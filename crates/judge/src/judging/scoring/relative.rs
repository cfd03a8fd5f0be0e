//! Scores with no upper bound, measured against one another.

use std::collections::HashSet;

use super::score::rounded;
use crate::model::{Run, TestResult, TestScore, Verdict};
use crate::problem::scoring::{Objective, USUAL_POINTS};
use crate::problem::{Problem, earning_points};

fn raw_score(test: &TestResult) -> Option<f64> {
    match test.score.filter(|_| test.verdict == Verdict::Ac)? {
        TestScore::Points(points) => Some(points.max(0.0)),
        TestScore::Multiplier(_) => None,
    }
}

/// Gives each run with an unbounded score its `relative_score`. Every scored test that one of them has
/// a raw score for is worth the same. The best earns all of that, and the others their ratio to the best.
pub fn rate_against_best<'a>(runs: impl IntoIterator<Item = &'a mut Run>, problem: &Problem) {
    let scored: HashSet<_> = earning_points(problem.tests.iter()).into_iter().collect();
    let raw_score = |test: &TestResult| raw_score(test).filter(|_| scored.contains(&test.name));
    let is_unbounded = |run: &&mut Run| run.score.is_some() && run.max_score.is_none();
    let runs: Vec<_> = runs.into_iter().filter(is_unbounded).collect();
    let better = if problem.objective == Objective::Max { f64::max } else { f64::min };
    let best_on = |at| runs.iter().filter_map(|run| raw_score(run.tests.get(at)?)).reduce(better);
    let best: Vec<_> = (0..runs.first().map_or(0, |run| run.tests.len())).map(best_on).collect();
    let worth = USUAL_POINTS / best.iter().flatten().count().max(1) as f64;
    for run in runs {
        let ratios = run.tests.iter().zip(&best).filter_map(|(test, best)| {
            let (score, best) = raw_score(test).zip(*best)?;
            Some(if score == best { 1.0 } else { score.min(best) / score.max(best) })
        });
        run.relative_score = Some(rounded(ratios.fold(0.0, |sum, ratio| sum + worth * ratio)));
    }
}
