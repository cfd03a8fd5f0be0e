//! Trying an input with quick runs, and believing a failure only when plain launches repeat it.

use std::time::Duration;

use judge_base::Result;

use super::coverage::Coverage;
use super::executor::{Execution, Executor, Party, Task};
use super::input::Input;
use super::objective::Objective;
use super::trial::Trial;
use crate::judging::Data;
use crate::problem::Recipe;

/// Whose coverage is wanted, and for at most how many steps of its first run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tracing {
    pub solution: Option<u32>,
    pub oracle: Option<u32>,
}

/// None where it was not asked for, or cannot be had.
#[derive(Clone, Debug, Default)]
pub struct Traces {
    pub solution: Option<Coverage>,
    /// That of the oracle which was asked first.
    pub oracle: Option<Coverage>,
}

/// An executor whose runs are quick ones where they can be.
pub struct Quick<'a> {
    executor: &'a mut dyn Executor,
    tracing: Tracing,
    pub traces: Traces,
    /// Whether any run was not a plain launch.
    pub was_used: bool,
}

impl<'a> Quick<'a> {
    pub fn new(executor: &'a mut dyn Executor, tracing: Tracing) -> Self {
        Self { executor, tracing, traces: Traces::default(), was_used: false }
    }
}

impl Executor for Quick<'_> {
    fn run(&mut self, task: Task, input: &Data, time: Duration) -> Result<Execution> {
        let (steps, trace) = match task.party() {
            Party::Solution => (self.tracing.solution.take(), &mut self.traces.solution),
            Party::Oracle(_) => (self.tracing.oracle.take(), &mut self.traces.oracle),
            Party::Reseeded(_) | Party::DebugBuild => (None, &mut None),
        };
        let run = self.executor.run_quickly(task, input, time, steps)?;
        *trace = trace.take().or(run.coverage);
        self.was_used |= !run.is_plain;
        Ok(run.execution)
    }

    fn generate(&mut self, recipe: &Recipe) -> Result<Vec<u8>> {
        self.executor.generate(recipe)
    }

    fn rejection(&mut self, input: &Data) -> Result<Option<String>> {
        self.executor.rejection(input)
    }
}

/// `Objective::attempt` with quick runs. A trial that meets the objective is made of plain launches.
pub fn attempt_quickly(
    objective: &dyn Objective,
    executor: &mut dyn Executor,
    input: Input,
    left: Option<Duration>,
    tracing: Tracing,
) -> Result<(Trial, Traces)> {
    let mut quick = Quick::new(executor, tracing);
    let trial = objective.attempt(&mut quick, input, left)?;
    let Quick { traces, was_used, .. } = quick;
    if was_used && objective.is_met(&trial) {
        return Ok((confirm(objective, executor, trial)?, traces));
    }
    Ok((trial, traces))
}

/// The same trial from plain launches. A program that then does otherwise gets no more quick runs.
pub fn confirm(
    objective: &dyn Objective,
    executor: &mut dyn Executor,
    mut trial: Trial,
) -> Result<Trial> {
    let verdict = trial.result.verdict;
    let mut has_same_answer = true;
    if let Some(quick) = trial.answer.take() {
        trial.answer = objective.answer_again(executor, &trial.input, &quick)?;
        let plain = trial.answer.as_ref().map(|plain| plain.data.sha256()).transpose()?;
        has_same_answer = plain == Some(quick.data.sha256()?);
        if !has_same_answer {
            executor.distrust(Party::Oracle(quick.oracle));
        }
    }
    let trial = objective.repeat(executor, trial)?;
    if has_same_answer && trial.result.verdict != verdict {
        executor.distrust(Party::Solution);
    }
    Ok(trial)
}
