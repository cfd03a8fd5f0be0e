//! What a problem expects of a solution that ships with it.

use std::time::Duration;

use crate::model::{ProgramRef, Run, Verdict};

#[derive(Clone, Debug)]
pub struct Expectation {
    pub program: ProgramRef,
    /// At least one of these must occur. Empty asks for none.
    pub required: Vec<Verdict>,
    /// The failures that may occur. AC always may.
    pub permitted: Vec<Verdict>,
}

/// How a time limit follows from the solutions that may not time out.
#[derive(Clone, Copy, Debug)]
pub struct TimeRule {
    pub multiplier: f64,
    /// The limit is a multiple of this.
    pub resolution: Duration,
}

impl Expectation {
    /// The meaning of `[expect]`: one of these occurs, and no other failure does.
    /// AC among them allows passing every test.
    pub fn one_of(program: ProgramRef, verdicts: &[Verdict]) -> Self {
        let permitted: Vec<_> = verdicts.iter().copied().filter(|v| v.is_failure()).collect();
        let required = if verdicts.contains(&Verdict::Ac) { Vec::new() } else { permitted.clone() };
        Self { program, required, permitted }
    }

    /// Whether it must pass every test.
    pub fn is_accepted(&self) -> bool {
        self.permitted.is_empty()
    }

    /// Whether it must time out.
    pub fn is_too_slow(&self) -> bool {
        self.required == [Verdict::Tle]
    }

    /// "AC", "TLE", "WA or RE".
    pub fn describe(&self) -> String {
        let optional = [&[Verdict::Ac][..], &self.permitted].concat();
        let verdicts = if self.required.is_empty() { &optional } else { &self.required };
        verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ")
    }

    /// What happened instead, if the run does not meet it: "got WA on sample/1".
    pub fn unmet(&self, run: &Run) -> Option<String> {
        if run.verdict == Verdict::Ce {
            return (!self.permitted.contains(&Verdict::Ce)).then(|| "does not compile".into());
        }
        let mut failures = run.tests.iter().filter(|test| test.verdict.is_failure());
        if let Some(test) = failures.find(|test| !self.permitted.contains(&test.verdict)) {
            return Some(format!("got {} on {}", test.verdict, test.name));
        }
        let occurs = self.required.is_empty() || self.required.iter().any(|&v| run.count(v) > 0);
        (!occurs).then(|| match run.first_failure() {
            Some(test) => format!("got only {}", test.verdict),
            None => "passed every test".into(),
        })
    }
}
