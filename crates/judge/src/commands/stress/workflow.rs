//! Setting a search up, running it, and reporting how it ended.

use std::time::Duration;

use judge_base::units::millis;
use judge_base::{Error, Exit, Message, Result};
use judge_input::Description;

use super::findings::Findings;
use super::options::Options;
use super::{inputs, narrowing, oracles, self_checks, several_answers};
use crate::judging::{Contestant, Session, disproof};
use crate::model::Event;
use crate::model::stress::{Stress, StressEvent};
use crate::prepare::{Generators, Prepared};
use crate::problem::Problem;
use crate::search::{
    AnyFailure, Bounds, Counts, Found, LimitTerms, Objective, Oracles, Reach, RealHost,
    SMALL_BYTES, Search, SelfChecks, ShortestTrial, Size, SlowRun, Source, Supply, ToLimits,
    warn_of_tests_outside,
};

/// Most wrong answers show sooner than a debug build is made. So a search with an oracle first
/// goes without one, for this long and for at most one such part of its time.
const BEFORE_DEBUG_BUILD: Duration = Duration::from_secs(1);
const PARTS_OF_TIME: u32 = 8;

/// What all searches of one command share.
struct Setting<'a> {
    host: &'a RealHost<'a>,
    oracles: &'a Oracles<'a>,
    description: Option<&'a Description>,
    supply: &'a Supply,
    options: &'a Options,
    has_dismissed_oracle: bool,
}

pub fn stress(
    session: &Session,
    prepared: &Prepared,
    solution: &Contestant,
    options: &Options,
) -> Result<Exit> {
    let problem = prepared.problem();
    let description = narrowing::description(session, problem, options)?;
    let description = description.map(|description| description.cancellable(&session.cancel));
    let description = description.as_ref();
    let supply = inputs::supply(session, problem, description, options)?;
    warn_of_tests_outside(session, problem)?;
    let mut host = RealHost::new(session, &prepared.referee, solution)?;
    host.is_repeatable = options.runs.is_some();
    host.generators =
        Generators::build(session, supply.generators.iter().map(|generator| &generator.template))?;
    let chosen = oracles::choose(session, prepared, solution, description, options)?;
    host.oracles = chosen.programs;
    let oracles = Oracles::new(&host, chosen.oracles);
    let setting = Setting {
        host: &host,
        oracles: &oracles,
        description,
        supply: &supply,
        options,
        has_dismissed_oracle: chosen.has_dismissed,
    };
    if host.oracles.is_empty() && !options.slowest {
        warn_of_idle_checker(session, problem);
    }

    let starts_without_checks = !host.oracles.is_empty()
        && solution.program.language.debug.is_some()
        && !(options.debug || options.slowest || host.is_repeatable);
    let first_time = (options.time.filter(|_| starts_without_checks))
        .map(|time| BEFORE_DEBUG_BUILD.min(time / PARTS_OF_TIME));
    let source = inputs::source(&host, description, &supply, options)?;
    let run = Box::new(solution.empty_run(&problem.name));
    session.events.emit(Event::Stress(StressEvent::Started { run, seed: options.seed }));
    let Some(first_time) = first_time else {
        return setting.search_with_checks(&*source, Duration::ZERO);
    };
    match setting.search(&*source, None, Some(first_time), Duration::ZERO, false)? {
        Some(exit) => Ok(exit),
        // It starts over, so that the first large inputs get the checks too.
        None => {
            let source = inputs::source(&host, description, &supply, options)?;
            oracles.forget_crashes();
            setting.search_with_checks(&*source, first_time)
        }
    }
}

impl Setting<'_> {
    /// `spent` is the time of an earlier search.
    fn search_with_checks(&self, source: &dyn Source, spent: Duration) -> Result<Exit> {
        let checks = self_checks::self_checks(self.host, self.description, self.options)?;
        let time = self.options.time.map(|time| time - spent);
        Ok(self.search(source, checks.as_ref(), time, spent, true)?.unwrap_or(Exit::Passed))
    }

    /// None, with nothing reported, if it finds nothing and is not the last.
    fn search(
        &self,
        source: &dyn Source,
        self_checks: Option<&SelfChecks>,
        time: Option<Duration>,
        spent: Duration,
        is_last: bool,
    ) -> Result<Option<Exit>> {
        let Self { host, oracles, description, options, .. } = *self;
        let RealHost { session, solution, .. } = *host;
        let problem = &host.referee.problem;
        let reach = Reach::new(problem.input.as_ref());
        let wants_limits = is_last && self.supply.is_described() && options.size != Size::Small;
        let terms = LimitTerms {
            description: description.filter(|_| wants_limits),
            seed: options.seed,
            first: options.skip,
            time: time.filter(|_| !host.is_repeatable),
        };
        let source = ToLimits::new(host, source, &reach, terms);
        let time_limit = solution.limits.time;
        let doubtful = ShortestTrial::default();
        let any_failure = AnyFailure { oracles, self_checks, doubtful: &doubtful, time_limit };
        let slow_run = SlowRun { time_limit };
        let objective: &dyn Objective = if options.slowest { &slow_run } else { &any_failure };
        let jobs = session.jobs(solution.allowed());
        let bounds = Bounds { first: options.skip, runs: options.runs, time, jobs };
        let search = Search::new(host, &source, objective, bounds);
        let mut counts = Counts::default();
        let found = search.run(&mut counts);
        if !is_last && matches!(found, Ok(None)) {
            return Ok(None);
        }

        let mut stress = Stress {
            elapsed_ms: millis(spent + search.elapsed()),
            self_checks: self_checks.map(SelfChecks::counts).unwrap_or_default(),
            reached: reach.sizes(),
            most_tokens: reach.most_tokens(),
            ..self.summary(&counts)
        };
        let findings = Findings {
            host,
            objective: &any_failure,
            description,
            options,
            has_dismissed_oracle: self.has_dismissed_oracle,
        };
        let conclude = |found: Option<Found>| {
            require_inputs(&counts, options)?;
            stress.set_aside = oracles.report_crashes()?;
            if let Some(found) = found {
                stress.failure = Some(findings.found_failure(&source, found)?);
            } else if let Some(trial) = doubtful.take() {
                stress.failure = findings.repeated_failure(trial)?;
            }
            if stress.failure.is_none() {
                self.dismiss_silent_oracles(&mut stress)?;
                self_checks.map(|checks| self_checks::report_doubts(host, checks)).transpose()?;
                stress.failed_sample = self.failed_sample()?;
                findings.slowest(search.slowest.all(), &mut stress)?;
            }
            Ok(stress.failure.as_ref().map_or(Exit::Passed, |failure| failure.verdict.exit()))
        };
        let concluded = found.and_then(conclude);
        if concluded.is_ok() || stress.inputs > 0 && session.cancel.is_cancelled() {
            session.events.emit(Event::Stress(StressEvent::Finished(Box::new(stress))));
        }
        concluded.map(Some)
    }

    fn summary(&self, counts: &Counts) -> Stress {
        let problem = &self.host.referee.problem;
        let run = self.host.solution.empty_run(&problem.name);
        let oracles: Vec<_> =
            oracles::judges_without_answers(problem).chain(self.oracles.labels()).collect();
        let asks_oracles = !oracles.is_empty() && !self.options.slowest;
        Stress {
            problem: run.problem,
            solution: run.solution,
            seed: self.options.seed,
            oracles,
            time_limit_ms: run.time_limit_ms,
            inputs: counts.inputs,
            compared: counts.checked,
            uncompared: if asks_oracles { counts.unchecked } else { 0 },
            repeated: counts.repeated,
            rejected: counts.rejected,
            exhausted: counts.exhausted,
            quick_runs: self.host.quick_runs(),
            is_narrowed: self.options.is_narrowed(),
            guessed: problem.doubts.guessed.clone(),
            ..Stress::default()
        }
    }

    /// A search may try no sample, or have no answer to it.
    fn failed_sample(&self) -> Result<Option<String>> {
        let RealHost { session, referee, solution, .. } = *self.host;
        let samples: Vec<_> = referee.problem.tests.iter().filter(|test| test.sample).collect();
        let examined = referee.examine_oracle(session, solution, solution.limits.time, &samples)?;
        let failed = disproof(&examined, several_answers::lack_checker(&referee.problem));
        Ok(failed.map(|test| test.result.name.clone()))
    }

    fn dismiss_silent_oracles(&self, stress: &mut Stress) -> Result<()> {
        let session = self.host.session;
        for label in self.oracles.silent() {
            oracles::dismiss(session, format!("{label} prints nothing").into(), self.options)?;
            stress.oracles.retain(|oracle| oracle != label);
        }
        if stress.oracles.is_empty() {
            stress.uncompared = 0;
        }
        if stress.compared == 0 && stress.uncompared > stress.set_aside {
            session
                .warn("no oracle finished any input, so no output was checked; try `--size small`");
        }
        Ok(())
    }
}

fn warn_of_idle_checker(session: &Session, problem: &Problem) {
    let Some(checker) = problem.check.checkers.first().filter(|_| problem.check.needs_answer)
    else {
        return;
    };
    let text =
        format!("the checker {} is not run, because no oracle gives it answers", checker.label);
    let mut message = Message::new(text).help("name an oracle with `--against PROGRAM`");
    if problem.policy.takes_manifest {
        message = message
            .help("if it needs no answer, set needs_answer = false under [check] in problem.toml");
    }
    session.warn(message);
}

fn require_inputs(counts: &Counts, options: &Options) -> Result<()> {
    if counts.inputs > 0 {
        return Ok(());
    }
    Err(match &counts.last_rejection {
        Some(reason) if options.is_narrowed() => Error::usage(format!("no input was among those asked for; the last time, {reason}"))
            .help("loosen `--where`, leave out `--subtask`, or give the generator other arguments"),
        Some(_) => return counts.require_valid_inputs(),
        None => Error::usage(format!("no generator wrote an input of that `--size`; a small one has at most {SMALL_BYTES} bytes"))
            .help("leave out `--size`"),
    })
}
