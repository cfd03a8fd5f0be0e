//! A solution, with the terms on which it runs.

use std::time::Duration;

use judge_base::Limits;

use crate::compile::Program;
use crate::model::Run;
use crate::problem::Files;

/// Where a program came from, which decides the advice that can help it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A SOLUTION argument, to which `--stdio` applies.
    Argument,
    /// One of the problem's own solutions, or an oracle.
    Own,
    /// What a member of a class has handed in.
    Entrant,
}

#[derive(Clone, Debug)]
pub struct Contestant {
    pub program: Program,
    pub files: Files,
    /// Before the language's allowances.
    pub limits: Limits,
    pub role: Role,
}

impl Contestant {
    /// A program that is trusted for answers gets ten times the time, and room to match.
    pub fn into_oracle(self) -> Self {
        let Limits { time, memory, output } = self.limits;
        Self { limits: Limits { time: time * 10, memory: memory * 4, output }, ..self }
    }

    pub fn with_time(&self, time: Duration) -> Self {
        Self { limits: self.limits.with_time(time), ..self.clone() }
    }

    pub fn is_lenient(&self) -> bool {
        self.program.reference.is_lenient
    }

    pub fn allowed(&self) -> Limits {
        self.program.allowed(self.limits)
    }

    /// Its run on a problem, with no results yet.
    pub fn empty_run(&self, problem: &str) -> Run {
        let language = self.program.language.title().to_owned();
        Run { language, ..Run::new(problem, self.program.label(), self.allowed()) }
    }
}
