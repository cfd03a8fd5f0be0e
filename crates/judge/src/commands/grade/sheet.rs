//! A problem as a class is graded on it.

use std::sync::Arc;

use judge_base::text::some_of;
use judge_base::{Error, Result};

use crate::judging::{Session, score_run};
use crate::model::Run;
use crate::model::grade::GradedProblem;
use crate::prepare::Prepared;
use crate::problem::Problem;
use crate::problem::scoring::USUAL_POINTS;

pub struct Sheet {
    /// It always has a scoring.
    pub prepared: Prepared,
    /// None for an optimisation problem.
    pub max_score: Option<f64>,
}

impl Sheet {
    pub fn prepare(session: &Session, problem: &Arc<Problem>) -> Result<Self> {
        problem.require_sound()?;
        problem.require_tests()?;
        session.status(format!("preparing {}", problem.name));
        let mut prepared = Prepared::new(session, problem, &problem.tests)
            .map_err(|error| error.context(&problem.name))?;
        refuse_unanswered(&prepared)?;
        let mut blank = Run::default();
        if let Some(root) = &prepared.scoring {
            score_run(root, problem.policy.marks, &prepared.tests, &mut blank);
        }
        // A package may have groups and no points.
        if prepared.scoring.is_none() || blank.max_score == Some(0.0) {
            prepared.scoring = Some(problem.even_scoring());
            blank.max_score = Some(USUAL_POINTS);
        }
        Ok(Self { prepared, max_score: blank.max_score })
    }

    pub fn summary(&self) -> GradedProblem {
        let samples = self.prepared.tests.iter().filter(|test| test.sample);
        GradedProblem {
            name: self.prepared.problem().name.clone(),
            max_score: self.max_score.unwrap_or(USUAL_POINTS),
            samples: samples.map(|test| test.name.clone()).collect(),
        }
    }
}

/// Nobody could earn the points of such a test.
fn refuse_unanswered(prepared: &Prepared) -> Result<()> {
    let problem = prepared.problem();
    problem.require_checker("nobody can tell")?;
    let check = &problem.check;
    let tests = prepared.tests.iter().filter(|test| test.answer.is_none());
    let names: Vec<_> = tests.map(|test| &test.name).collect();
    if names.is_empty()
        || !check.needs_answer
        || check.interactor.is_some() && check.checkers.is_empty()
    {
        return Ok(());
    }
    let cause = format!("{} has tests with no answer: {}", problem.name, some_of(&names, 5));
    Err(Error::problem(cause).help("add their answers, or remove them; nobody was graded"))
}
