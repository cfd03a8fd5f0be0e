//! Setting a search up, running it, and reporting how it ended.

use std::time::Duration;

use judge_base::units::millis;
use judge_base::{Error, Exit, Message, Result};
use judge_statement::{Properties, Settings};

use super::findings::Findings;
use super::legality::Legality;
use super::options::Options;
use super::searching::{Failed, Searched, Searching};
use super::setting::Setting;
use super::{beside, narrowing, oracles, self_checks, slowest, stages, stored};
use crate::judging::{Contestant, Session, samples_of};
use crate::model::stress::{Failure, Stress, StressEvent};
use crate::model::{Event, Verdict};
use crate::prepare::Prepared;
use crate::problem::Problem;
use crate::search::{
    AnyFailure, Counts, Doubtful, Host, Oracles, RealHost, SMALL_BYTES, Screen, SelfChecks,
    SlowInput, Supply, Suspicion, texts, warn_of_tests_outside,
};

/// Most failures show sooner than a debug build is made. So a search first
/// goes without one, for this long and for at most one such part of its time.
const BEFORE_DEBUG_BUILD: Duration = Duration::from_secs(1);
const PARTS_OF_TIME: u32 = 8;
/// The search after that adds this to the seed.
const SECOND_SEED: u64 = 1_000_000;

pub fn stress(
    session: &Session,
    prepared: &Prepared,
    solution: &Contestant,
    options: &Options,
) -> Result<Exit> {
    let problem = prepared.problem();
    require_interactor(problem)?;
    let description = narrowing::description(session, problem, options)?;
    let description = description.map(|description| description.cancellable(&session.cancel));
    let doubts = problem.open_doubts().filter(|_| options.generator.is_none());
    let samples = doubts.map(|_| samples_of(problem)).transpose()?.unwrap_or_default();
    let properties = description.as_ref().zip(doubts).map(|(description, doubts)| {
        let samples: Vec<_> = samples.iter().map(String::as_str).collect();
        Properties::of(description, &samples, &doubts.guessed, &doubts.unread)
    });
    let description =
        properties.as_ref().map(|properties| &properties.relaxed).or(description.as_ref());
    let supply = match options.input {
        Some(_) => Supply::default(),
        None => {
            Supply::of(session, problem, description, options.generator.as_ref(), options.size)?
        }
    };
    warn_of_tests_outside(session, problem)?;
    let mut host = RealHost::new(session, &prepared.referee, solution)?;
    host.is_repeatable = options.runs.is_some();
    host.generators = supply.build_generators(session)?;
    let chosen = oracles::choose(session, prepared, solution, description, options)?;
    host.oracles = chosen.programs;
    let oracles = Oracles::new(&host, chosen.oracles);
    let legality = properties.as_ref().map(|properties| Legality::new(&host, properties, samples));
    let legality = legality.transpose()?;
    let stages = stages::plan(description, properties.as_ref(), options, !host.oracles.is_empty());
    let setting = Setting {
        properties: properties.as_ref(),
        screen: legality.as_ref().map(|legality| legality as &dyn Screen),
        stages: &stages,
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

    let starts_without_checks = solution.program.language.debug.is_some()
        && !(options.debug || options.slowest || host.is_repeatable);
    let first_time = (options.time.filter(|_| starts_without_checks))
        .map(|time| BEFORE_DEBUG_BUILD.min(time / PARTS_OF_TIME));
    let run = Box::new(solution.empty_run(&problem.name));
    session.events.emit(Event::Stress(StressEvent::Started { run, seed: options.seed }));
    let mut earlier = Earlier { seed: options.seed, ..Earlier::default() };
    let mut seed = options.seed;
    if let Some(time) = first_time {
        if let Some(exit) = setting.search(None, first_time, &mut earlier, false)? {
            return Ok(exit);
        }
        // It starts over with other inputs, so that its first large ones get the checks too.
        oracles.forget_crashes();
        (earlier.time, seed) = (time, seed.wrapping_add(SECOND_SEED));
    }
    let checks = self_checks::self_checks(&host, description, options)?;
    let time = options.time.map(|time| time - earlier.time);
    let setting = Setting { options: &Options { seed, ..options.clone() }, ..setting };
    Ok(setting.search(checks.as_ref(), time, &mut earlier, true)?.unwrap_or(Exit::Passed))
}

/// What the search without the debug build has done.
#[derive(Default)]
struct Earlier {
    seed: u64,
    time: Duration,
    counts: Counts,
    slowest: Vec<SlowInput>,
    doubtful: Doubtful,
}

impl Setting<'_> {
    /// None, with nothing reported, if it finds nothing and is not the last. Its counts then go
    /// into `earlier`.
    fn search(
        self,
        self_checks: Option<&SelfChecks>,
        time: Option<Duration>,
        earlier: &mut Earlier,
        is_last: bool,
    ) -> Result<Option<Exit>> {
        let Self { host, oracles, screen, stages, options, .. } = self;
        let RealHost { session, solution, .. } = *host;
        let doubtful = &earlier.doubtful;
        let time_limit = solution.limits.time;
        let any_failure = &AnyFailure { oracles, self_checks, screen, doubtful, time_limit };
        let searching = Searching {
            setting: self,
            any_failure,
            wants_limits: is_last,
            wants_only_timeout: false,
        };
        let mut searched = Searched::new(host.problem().input.as_ref());
        let started = host.now();
        let found = searching.run(if is_last { stages } else { &stages[..1] }, time, &mut searched);
        if !is_last && matches!(found, Ok(None)) {
            (earlier.counts, earlier.slowest) = (searched.counts, searched.slowest);
            return Ok(None);
        }

        let Searched { mut counts, reach, mut slowest, held, difference } = searched;
        slowest.append(&mut earlier.slowest);
        counts.include(&earlier.counts);
        let mut stress = Stress {
            seed: earlier.seed,
            elapsed_ms: millis(earlier.time + host.now() - started),
            held,
            difference,
            has_doubted_failure: found.is_err() && doubtful.suspicion().is_some(),
            self_checks: self_checks.map(SelfChecks::counts).unwrap_or_default(),
            reached: reach.sizes(),
            most_tokens: reach.most_tokens(),
            ..self.summary(&counts)
        };
        let findings = Findings { setting: self, objective: any_failure };
        let conclude = |found: Option<Failed>| {
            require_inputs(&counts, options)?;
            stress.set_aside = oracles.report_crashes()?;
            if let Some((trial, number)) = found {
                let other = beside::other_failure(&searching, &trial)?;
                let first = findings.failure(trial, number.filter(|_| stages.len() == 1))?;
                let second = other.map(|trial| findings.failure(trial, None)).transpose()?;
                (stress.failure, stress.timeout) = match second {
                    Some(second) if first.verdict == Verdict::Tle => (Some(second), Some(first)),
                    second => (Some(first), second),
                };
            } else if let Some((suspicion, trial)) = doubtful.suspicion().zip(doubtful.take()) {
                stress.has_doubted_failure = suspicion == Suspicion::Refuted;
                match stress.has_doubted_failure {
                    true => findings.warn_of_refuted(&trial)?,
                    false => stress.failure = findings.repeated_failure(trial)?,
                }
            }
            if stress.failure.is_none() {
                self.dismiss_silent_oracles(&mut stress)?;
                self_checks.map(|checks| self_checks::report_doubts(host, checks)).transpose()?;
                stress.failed_sample = stored::failed_test(self)?;
            }
            // A doubted failure has not ended the search, so its times are those of a whole one.
            let is_doubted =
                |failure: &Failure| failure.may_be_illegal && failure.verdict != Verdict::Tle;
            if stress.failure.as_ref().is_none_or(is_doubted) {
                slowest::report(&findings, slowest, &mut stress)?;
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
        let problem = self.host.problem();
        let run = self.host.solution.empty_run(&problem.name);
        let oracles: Vec<_> =
            oracles::judges_without_answers(problem).chain(self.oracles.labels()).collect();
        let asks_oracles = !oracles.is_empty() && !self.options.slowest;
        Stress {
            problem: run.problem,
            solution: run.solution,
            oracles,
            time_limit_ms: run.time_limit_ms,
            inputs: counts.inputs,
            compared: counts.checked,
            uncompared: if asks_oracles { counts.unchecked } else { 0 },
            only_timed: counts.only_timed,
            only_decided: counts.only_decided,
            memory_limit_kib: self.host.solution.allowed().memory / 1024,
            repeated: counts.repeated,
            rejected: counts.rejected,
            exhausted: counts.exhausted,
            quick_runs: self.host.quick_runs(),
            is_narrowed: self.options.is_narrowed(),
            guessed: problem.doubts.guessed.clone(),
            has_unread: self.screen.is_some() && !problem.doubts.unread.is_empty(),
            ..Stress::default()
        }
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
            session.warn(
                "no brute force finished any input, so no output was checked; try `--size small`",
            );
        }
        Ok(())
    }
}

/// With no interactor and no stored test, nothing shows what a program should be given.
fn require_interactor(problem: &Problem) -> Result<()> {
    let is_bare = problem.check.interactor.is_none() && problem.tests.is_empty();
    let is_interactive = |document| Settings::of(&document).is_interactive;
    if is_bare && judge_statement::read(&texts::statement(problem)).is_ok_and(is_interactive) {
        let cause = format!(
            "the statement of {} says that it is interactive, and there is no interactor",
            problem.name
        );
        let step = "`judge new PROBLEM --interactor` writes the outline of one";
        return Err(Error::usage(cause).help(step));
    }
    Ok(())
}

fn warn_of_idle_checker(session: &Session, problem: &Problem) {
    let Some(checker) = problem.check.checkers.first().filter(|_| problem.check.needs_answer)
    else {
        return;
    };
    let text = format!(
        "the checker {} is not run, because no brute force gives it answers",
        checker.label
    );
    let mut message = Message::new(text).help("name a brute force with `--against PROGRAM`");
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
