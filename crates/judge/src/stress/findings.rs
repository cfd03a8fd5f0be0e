//! What becomes of the input that a search ends with: the failing one, or the slowest.

use super::options::Options;
use super::save::{self, Saved};
use super::several_answers;
use crate::input::Description;
use crate::judging::Case;
use crate::model::stress::{Failure, Slowest};
use crate::model::text::{count, head, shown};
use crate::model::{Cause, Result, Verdict};
use crate::search::{
    Answer, AnyFailure, Found, Host, Input, PlainHost, SlowInput, Source, Task, Trial, Urgency,
    shrink, tokens,
};

/// How often each of the slowest inputs is run alone. Its least time counts, since noise only adds.
const CONFIRMATIONS: usize = 3;
/// From this time on, noise is too small a part to matter.
const STEADY_MS: f64 = 200.0;

pub struct Findings<'a> {
    pub host: &'a PlainHost<'a>,
    pub objective: &'a AnyFailure<'a>,
    pub source: &'a dyn Source,
    pub description: Option<&'a Description>,
    pub options: &'a Options,
}

impl Findings<'_> {
    /// Shrinks, explains and saves a failure.
    pub fn failure(&self, Found { index, mut trial }: Found) -> Result<Failure> {
        let Self { host, options, .. } = *self;
        let verdict = trial.result.verdict;
        let is_solutions_fault = verdict != Verdict::Je;
        let found_tokens = tokens(&trial.input.bytes);
        let number = host
            .with_executor(|executor| self.source.replay_number(executor, index, &trial.input))?;
        let mut shrinking_stopped = false;
        if let Some(description) = self.description
            && options.shrink
            && !options.slowest
            && is_solutions_fault
        {
            host.status(format!("shrinking a {verdict} of {}", count(found_tokens, "token")));
            let shrunk = shrink(host, self.objective, description, trial)?;
            trial = shrunk.trial;
            shrinking_stopped = !shrunk.finished;
        }
        let self_check = trial.failed_check();
        let Trial { input, mut answer, output, mut result, flaw } = trial;
        if answer.is_none() && is_solutions_fault {
            answer = self.late_answer(&input)?;
        }
        if verdict == Verdict::Re && result.cause.as_ref().is_none_or(|cause| cause.line.is_none())
        {
            result.cause = self.explain(&input)?.or(result.cause);
        }
        if verdict == Verdict::Wa
            && result.hint.is_none()
            && let Some((answer, output)) = answer.as_ref().zip(output.as_ref())
        {
            result.hint = several_answers::hint(&host.referee.problem, &answer.data, output)?;
        }
        let saved = if options.save && is_solutions_fault {
            save::as_test(host, &input.bytes, answer.as_ref())?
        } else {
            save::in_cache(host, &input.bytes)?
        };
        result.name = save::test_name(host, &input.bytes);
        let is_interactive = host.referee.interactor().is_some();
        let other_output =
            flaw.and_then(|flaw| Some((flaw.other_output?, flaw.check.meaning().to_owned())));
        let (expected, oracle) =
            other_output.or(answer.map(|answer| (answer.data, answer.from))).unzip();
        Ok(Failure {
            verdict,
            input_path: saved.path.to_string_lossy().into_owned(),
            replay: self.replay(number, &saved),
            test: result,
            expected: expected.map(|expected| expected.head()).transpose()?,
            got: output.filter(|_| !is_interactive).map(|output| output.head()).transpose()?,
            oracle,
            self_check,
            found_tokens,
            tokens: tokens(&input.bytes),
            shrinking_stopped,
            saved_as: saved.test,
        })
    }

    /// With the debug build that the search has used, if it has, so that no other is made.
    fn explain(&self, input: &Input) -> Result<Option<Cause>> {
        let host = self.host;
        let debug = host.oracles.iter().find(|other| other.program.is_debug());
        let case = Case::new(input.data(), None, &host.referee.problem);
        host.referee.explain(host.session, debug.unwrap_or(host.solution), &case)
    }

    /// The command that finds the failure again: by its number where that is enough, else by its file.
    fn replay(&self, index: Option<u64>, saved: &Saved) -> String {
        let options = self.options;
        let mut words = options.command.clone();
        let mut add = |flag: &str, value: String| words.extend([flag.to_owned(), value]);
        if let Some(index) = index {
            if let Some(generator) = &options.generator {
                add("--generator", generator.name.clone());
            }
            add("--seed", options.seed.to_string());
            add("--skip", index.to_string());
            add("--runs", "1".into());
        } else {
            add("--input", shown(options.input.as_ref().unwrap_or(&saved.path)));
        }
        shell_words::join(words)
    }

    /// The answer to an input that was judged without one, if an oracle gives it within the limit.
    fn late_answer(&self, input: &Input) -> Result<Option<Answer>> {
        self.host.status("asking the oracle for the answer".into());
        let urgency = Urgency::Optional(self.objective.time_limit);
        self.host.with_executor(|executor| self.objective.oracles.answer(executor, input, urgency))
    }

    /// The slowest of these. After `--slowest` it is settled by running them alone, and saved.
    pub fn slowest(&self, mut candidates: Vec<SlowInput>) -> Result<Option<Slowest>> {
        let options = self.options;
        let top_ms = candidates.first().map_or(0.0, |slow| slow.cpu_ms);
        candidates.retain(|slow| slow.cpu_ms * 2.0 >= top_ms);
        if options.slowest {
            self.host.status("running the slowest inputs again, alone".into());
            let runs = if top_ms < STEADY_MS { CONFIRMATIONS } else { 1 };
            for slow in &mut candidates {
                self.measure(slow, runs)?;
            }
        }
        let slowest = candidates.into_iter().max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms));
        let Some(mut slowest) = slowest else { return Ok(None) };
        if !options.slowest && self.host.may_have_hurried(&slowest.input.bytes) {
            self.measure(&mut slowest, 1)?;
        }
        let SlowInput { cpu_ms, memory_kib, input } = slowest;
        let saved = if options.slowest && options.save {
            save::as_test(self.host, &input.bytes, self.late_answer(&input)?.as_ref())?
        } else {
            save::in_cache(self.host, &input.bytes)?
        };
        Ok(Some(Slowest {
            cpu_ms,
            memory_kib,
            input_path: saved.path.to_string_lossy().into_owned(),
            input: options.slowest.then(|| head(&input.bytes)),
            saved_as: saved.test,
        }))
    }

    /// Replaces its figures with those of plain launches.
    fn measure(&self, slow: &mut SlowInput, runs: usize) -> Result<()> {
        slow.cpu_ms = f64::INFINITY;
        self.host.with_executor(|executor| {
            for _ in 0..runs {
                let time = self.objective.time_limit;
                let result = executor.run(Task::Measure, &slow.input.data(), time)?.result;
                slow.cpu_ms = slow.cpu_ms.min(result.cpu_ms);
                slow.memory_kib = result.memory_kib;
            }
            Ok(())
        })
    }
}
