//! What a problem expects of a solution that ships with it.

use std::collections::HashSet;
use std::time::Duration;

use super::Test;
use crate::model::units::trimmed;
use crate::model::{ProgramRef, Run, TestResult, Verdict};

/// Scores are sums of floating-point shares.
const SCORE_SLACK: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Expectation {
    pub program: ProgramRef,
    /// At least one of these must occur. Empty asks for none.
    pub required: Vec<Verdict>,
    /// The failures that may occur. AC always may.
    pub permitted: Vec<Verdict>,
    pub reading: Reading,
    /// Further demands, each of which must hold.
    pub rules: Vec<Rule>,
    /// The package's own words for it.
    pub wording: Option<String>,
}

/// How a format means its labels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    EveryTest,
    /// It is also enough that the first failure is a required one: such judges stop there.
    FirstFailure,
    /// Like `FirstFailure`, and points that a checker withheld count as a wrong answer.
    PointsLost,
    /// It must earn some of the score, but not all.
    PartialScore,
}

/// One entry of a submissions.yaml.
#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// None for the whole run.
    pub scope: Option<Scope>,
    /// With AC, if that is permitted.
    pub permitted: Option<Vec<Verdict>>,
    pub required: Vec<Verdict>,
    /// The least and the most.
    pub score: Option<(f64, f64)>,
    /// What the checker must say on some test.
    pub message: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub pattern: String,
    pub tests: HashSet<String>,
    /// The groups whose score is meant.
    pub groups: Vec<String>,
}

/// How a time limit follows from the solutions that may not time out.
#[derive(Clone, Debug)]
pub struct TimeRule {
    pub multiplier: f64,
    /// The limit is a multiple of this.
    pub resolution: Duration,
    /// Each with the tests that it must finish, whichever tests a command goes on to pick.
    pub solutions: Vec<(ProgramRef, Vec<Test>)>,
}

fn either(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ")
}

impl Expectation {
    /// The meaning of `[expect]`: one of these occurs, and no other failure does.
    /// AC among them allows passing every test.
    pub fn one_of(program: ProgramRef, verdicts: &[Verdict]) -> Self {
        let permitted: Vec<_> = verdicts.iter().copied().filter(|v| v.is_failure()).collect();
        let required = if verdicts.contains(&Verdict::Ac) { Vec::new() } else { permitted.clone() };
        let reading = Reading::EveryTest;
        Self { program, required, permitted, reading, rules: Vec::new(), wording: None }
    }

    /// Whether it must pass every test.
    pub fn is_accepted(&self) -> bool {
        self.permitted.is_empty()
    }

    /// Whether it must time out.
    pub fn is_too_slow(&self) -> bool {
        self.required == [Verdict::Tle]
    }

    fn stops_at(&self, first_failure: &TestResult) -> bool {
        matches!(self.reading, Reading::FirstFailure | Reading::PointsLost)
            && self.required.contains(&first_failure.verdict)
    }

    /// "AC", "TLE", "WA or RE".
    pub fn describe(&self) -> String {
        let optional = [&[Verdict::Ac][..], &self.permitted].concat();
        let verdicts = if self.required.is_empty() { &optional } else { &self.required };
        self.wording.clone().unwrap_or_else(|| either(verdicts))
    }

    /// What happened instead, if the run does not meet it: "got WA on sample/1".
    pub fn unmet(&self, run: &Run) -> Option<String> {
        if run.verdict == Verdict::Ce {
            return (!self.permitted.contains(&Verdict::Ce)).then(|| "does not compile".into());
        }
        self.unmet_label(run).or_else(|| self.rules.iter().find_map(|rule| rule.unmet(run)))
    }

    fn unmet_label(&self, run: &Run) -> Option<String> {
        if run.count(Verdict::Je) == 0 && run.first_failure().is_some_and(|t| self.stops_at(t)) {
            return None;
        }
        let mut failures = run.tests.iter().filter(|test| test.verdict.is_failure());
        if let Some(test) = failures.find(|test| !self.permitted.contains(&test.verdict)) {
            return Some(format!("got {} on {}", test.verdict, test.name));
        }
        let lost = run.score.zip(run.max_score).map(|(score, most)| score < most - SCORE_SLACK);
        match self.reading {
            Reading::PointsLost if lost == Some(true) && self.required.contains(&Verdict::Wa) => {
                return None;
            }
            Reading::PartialScore if lost == Some(false) => {
                return Some("got the full score".into());
            }
            Reading::PartialScore => {
                let earned = run.verdict == Verdict::Ac
                    || run.subtasks.iter().any(|group| group.verdict == Verdict::Ac)
                    || run.score.map_or(run.count(Verdict::Ac) > 0, |score| score > 0.0);
                return (!earned).then(|| "scored nothing".into());
            }
            _ => {}
        }
        let occurs = self.required.is_empty() || self.required.iter().any(|&v| run.count(v) > 0);
        (!occurs).then(|| match run.first_failure() {
            Some(test) => format!("got only {}", test.verdict),
            None => "passed every test".into(),
        })
    }
}

impl Rule {
    pub fn covers(&self, test: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.tests.contains(test))
    }

    fn unmet(&self, run: &Run) -> Option<String> {
        let judged = |test: &&TestResult| test.verdict == Verdict::Ac || test.verdict.is_failure();
        let tests = || run.tests.iter().filter(judged).filter(|test| self.covers(&test.name));
        let place = self.scope.as_ref().map(|s| format!(" in {}", s.pattern)).unwrap_or_default();
        if let Some(permitted) = &self.permitted
            && let Some(test) = tests().find(|test| !permitted.contains(&test.verdict))
        {
            return Some(format!("got {} on {}", test.verdict, test.name));
        }
        if !self.required.is_empty() && !tests().any(|test| self.required.contains(&test.verdict)) {
            // The other limits only ever stand in for one of the format's own verdicts.
            let mut named = self.required.clone();
            named.retain(|verdict| !matches!(verdict, Verdict::Mle | Verdict::Ole));
            return Some(format!("got no {}{place}", either(&named)));
        }
        // A message that was cut short may have held the words.
        let says = |test: &TestResult, words: &str| {
            test.message.contains(words) || test.message.contains('…')
        };
        if let Some(words) = &self.message
            && !tests().any(|test| says(test, words))
        {
            return Some(format!("never made the checker say `{words}`{place}"));
        }
        let (least, most) = self.score?;
        let of_group = |name: &String| match run.subtasks.iter().find(|group| group.name == *name) {
            Some(group) => Some(group.score),
            None => run.score.filter(|_| name == "secret"),
        };
        let scores: Vec<_> = match &self.scope {
            Some(scope) => scope.groups.iter().filter_map(of_group).collect(),
            None => run.score.into_iter().collect(),
        };
        let allowed = least - SCORE_SLACK..=most + SCORE_SLACK;
        let score = trimmed(scores.into_iter().find(|score| !allowed.contains(score))?, 4);
        let wanted = if least == most { format!("{least}") } else { format!("{least} to {most}") };
        Some(format!("scored {score}{place} instead of {wanted}"))
    }
}
