//! Takes a search through its stages, and shares the time and the runs among them.

use std::path::Path;
use std::time::Duration;

use judge_base::text::shown;
use judge_base::{Error, Result};
use judge_input::Description;

use super::options::Options;
use super::setting::Setting;
use super::stages::Stage;
use crate::judging::Data;
use crate::model::stress::Difference;
use crate::search::{
    AnyFailure, Bounds, Counts, Found, Host, Input, LimitTerms, Objective, OneInput, Reach,
    RealHost, Search, Size, SlowInput, SlowRun, Source, SourceOptions, ToLimits, Trial,
};

/// A stage with fewer inputs has not tried what it gives up.
const FEWEST_INPUTS: u64 = 10;
/// Making one input may take half of the search's time, and at least this long. A stage that keeps
/// properties allows a part of that, since they may leave no large input at all.
const TIME_PER_INPUT: Duration = Duration::from_secs(5);

pub struct Searching<'a> {
    pub setting: Setting<'a>,
    pub any_failure: &'a AnyFailure<'a>,
    /// Whether each size is taken to its limit, and slow inputs are looked for.
    pub wants_limits: bool,
    /// Whether a search for slow inputs goes on after a crash.
    pub wants_only_timeout: bool,
}

/// What the stages have come to. It holds after an interruption too.
pub struct Searched<'a> {
    pub counts: Counts,
    pub reach: Reach<'a>,
    pub slowest: Vec<SlowInput>,
    /// The properties that no stage has really searched without.
    pub held: Vec<String>,
    /// It is from the earliest stage that has one, whose inputs are the likeliest to be legal.
    pub difference: Option<Difference>,
}

impl<'a> Searched<'a> {
    /// Sizes are recorded under the names of this description.
    pub fn new(description: Option<&'a Description>) -> Self {
        Self {
            counts: Counts::default(),
            reach: Reach::new(description),
            slowest: Vec::new(),
            held: Vec::new(),
            difference: None,
        }
    }
}

/// A failure with no doubts, and its number among the seed's inputs if that is enough to replay it.
pub type Failed = (Trial, Option<u64>);

impl Searching<'_> {
    pub fn run(
        &self,
        stages: &[Stage],
        time: Option<Duration>,
        searched: &mut Searched,
    ) -> Result<Option<Failed>> {
        let Setting { host, options, .. } = self.setting;
        let started = host.now();
        let mut stages = stages.to_vec();
        searched.held = stages[0].held.clone();
        let mut number = 0;
        while let Some(stage) = stages.get(number) {
            let part = stage.share / stages[number..].iter().map(|later| later.share).sum::<f64>();
            let done = searched.counts.inputs;
            let its_runs = |left: u64| (left as f64 * part).ceil().min(left as f64) as u64;
            let runs = options.runs.map(|runs| done + its_runs(runs - done));
            let time = time.map(|time| time.saturating_sub(host.now() - started).mul_f64(part));
            // A stage between two others is worth nothing if it cannot even try one input.
            let per_input = (host.now() - started).div_f64(done.max(1) as f64);
            let least = if stage.size == Size::Small { per_input } else { Duration::ZERO };
            if number > 0 && number + 1 < stages.len() && time.is_some_and(|time| time <= least) {
                number += 1;
                continue;
            }
            let seed = options.seed.wrapping_add((number as u64) << 32);
            if let Some(failed) = self.search(stage, seed, runs, time, searched)? {
                return Ok(Some(failed));
            }
            if searched.counts.exhausted || searched.counts.inputs >= done + FEWEST_INPUTS {
                searched.held.retain(|constraint| stage.held.contains(constraint));
            }
            // Later stages could only find what is more suspect, so the rest goes to an earlier one.
            let found = self.any_failure.doubtful.suspicion();
            let is_settled = found.is_some() && found <= stage.suspicion;
            let earlier =
                stages[..number].iter().rfind(|earlier| earlier.size == options.size).cloned();
            number += 1;
            if let Some(earlier) = earlier.filter(|_| is_settled) {
                stages.truncate(number);
                stages.push(Stage { suspicion: None, ..earlier });
            }
        }
        Ok(None)
    }

    fn search(
        &self,
        stage: &Stage,
        seed: u64,
        runs: Option<u64>,
        time: Option<Duration>,
        searched: &mut Searched,
    ) -> Result<Option<Failed>> {
        let Self { setting, any_failure, wants_only_timeout, .. } = *self;
        let Setting { host, supply, options, .. } = setting;
        let Options { skip: first, slowest, debug: is_debug, .. } = *options;
        let (size, is_repeatable) = (stage.size, host.is_repeatable);
        let per_input = options.time.filter(|_| !is_repeatable);
        // Inputs inside the samples' properties may be hard to make, and only slow ones are worth a wait.
        let parts = match stage.seeks_slow && host.oracles.is_empty() {
            _ if stage.held.is_empty() => 1,
            true => 2,
            false => 8,
        };
        let per_input = per_input.map(|time| (time / 2).max(TIME_PER_INPUT) / parts);
        let description =
            stage.description.map(|description| description.with_time_per_input(per_input));
        let description = description.as_ref();
        let is_also_slow = self.wants_limits && stage.seeks_slow && !is_debug;
        let wanted =
            SourceOptions { size, seed, first, slowest, is_also_slow, is_repeatable, is_debug };
        let source = match &options.input {
            Some(path) => Box::new(named_input(host, description, path)?),
            None => supply.source(host, description, wanted)?,
        };
        let wants_limits = self.wants_limits && supply.is_described() && size != Size::Small;
        let terms = LimitTerms {
            description: description.filter(|_| wants_limits),
            seed,
            first,
            time: time.filter(|_| !is_repeatable),
            is_wider: stage.suspicion.is_some(),
        };
        let source = ToLimits::new(host, &*source, &searched.reach, terms);
        let slow_run = SlowRun { time_limit: any_failure.time_limit, wants_only_timeout };
        let objective: &dyn Objective = if slowest { &slow_run } else { any_failure };
        let bounds = Bounds { first, runs, time, jobs: host.jobs() };
        let search = Search::new(host, &source, objective, bounds);
        let found = search.run(&mut searched.counts);
        searched.difference = searched.difference.take().or(searched.counts.difference.take());
        searched.slowest.extend(search.slowest.all());
        let Some(Found { index, trial }) = found? else { return Ok(None) };
        let number =
            host.with_programs(|programs| source.replay_number(programs, index, &trial.input))?;
        Ok(Some((trial, number)))
    }
}

/// The file that `--input` names, if the description allows it.
fn named_input(
    host: &RealHost,
    description: Option<&Description>,
    path: &Path,
) -> Result<OneInput> {
    let data = Data::stored(path, host.problem().raw_inputs);
    let bytes = data.bytes()?;
    let validated = description.map(|description| description.validate(&bytes));
    // A search gives up some guesses of `[input]`, and its failures must replay.
    let is_searched = host.problem().open_doubts().is_some() && matches!(validated, Some(Ok(_)));
    if !is_searched && let Some(violation) = host.violation(&data)? {
        let cause = format!("{} is not a valid input: {violation}", shown(path));
        return Err(Error::usage(cause).about(path));
    }
    if let Some(Err(violation)) = validated {
        let cause = format!("{} is not among the inputs asked for: {violation}", shown(path));
        return Err(Error::usage(cause).help("leave out `--where` and `--subtask`"));
    }
    Ok(OneInput(Input::small(bytes)))
}
