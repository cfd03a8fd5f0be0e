//! Setting a search up, running it, and reporting how it ended.

use super::findings::Findings;
use super::options::Options;
use super::{alone, inputs, narrowing, oracles};
use crate::judging::{Contestant, Session};
use crate::model::stress::{Stress, StressEvent};
use crate::model::units::millis;
use crate::model::{Error, Event, Exit, Message, Result};
use crate::prepare::{Generators, Prepared};
use crate::search::{
    AnyFailure, Bounds, Counts, Found, Objective, Oracles, PlainHost, SMALL_BYTES, Search,
    SelfChecks, SlowRun, warn_of_tests_outside,
};

pub fn stress(
    session: &Session,
    prepared: &Prepared,
    solution: &Contestant,
    options: &Options,
) -> Result<Exit> {
    let problem = prepared.problem();
    let description = narrowing::description(session, problem, options)?;
    let description = description.map(|own| own.cancellable(&session.cancel));
    let description = description.as_ref();
    let supply = inputs::supply(session, problem, description, options)?;
    warn_of_tests_outside(session, problem)?;
    let mut host = PlainHost::new(session, &prepared.referee, solution)?;
    host.is_repeatable = options.runs.is_some();
    host.generators =
        Generators::build(session, supply.generators.iter().map(|own| &own.template))?;
    host.oracles = oracles::build(session, prepared, solution, options.against.as_ref())?;
    let oracles = host.oracles.iter().map(|oracle| oracles::describe(oracle, problem)).collect();
    let self_checks = alone::self_checks(&mut host, description, options)?;
    let source = inputs::source(&host, description, supply, options)?;
    let oracles = Oracles::new(&host, oracles);

    let run = solution.empty_run(&problem.name);
    let mut stress = Stress {
        problem: run.problem.clone(),
        solution: run.solution.clone(),
        seed: options.seed,
        oracles: oracles::judges_without_answers(problem).chain(oracles.labels()).collect(),
        time_limit_ms: run.time_limit_ms,
        ..Stress::default()
    };
    if let Some(checker) = problem.check.checkers.first()
        && oracles.labels().next().is_none()
        && problem.check.needs_answer
        && !options.slowest
    {
        let text =
            format!("the checker {} is not run, because no oracle gives it answers", checker.label);
        let mut message = Message::new(text).help("name an oracle with `--against PROGRAM`");
        if problem.policy.takes_manifest {
            message = message.help(
                "if it needs no answer, set needs_answer = false under [check] in problem.toml",
            );
        }
        session.warn(message);
    }
    let started = StressEvent::Started { run: Box::new(run), seed: options.seed };
    session.events.emit(Event::Stress(started));

    let time_limit = solution.limits.time;
    let any_failure =
        AnyFailure { oracles: &oracles, self_checks: self_checks.as_ref(), time_limit };
    let slow_run = SlowRun { time_limit };
    let objective: &dyn Objective = if options.slowest { &slow_run } else { &any_failure };
    let jobs = session.jobs(solution.allowed());
    let bounds = Bounds { first: options.skip, runs: options.runs, time: options.time, jobs };
    let search = Search::new(&host, &*source, objective, bounds);
    let mut counts = Counts::default();
    let found = search.run(&mut counts);
    stress.elapsed_ms = millis(search.elapsed());
    stress.inputs = counts.inputs;
    stress.compared = counts.checked;
    stress.repeated = counts.repeated;
    stress.rejected = counts.rejected;
    stress.quick_runs = host.quick_runs();
    stress.exhausted = counts.exhausted;
    stress.self_checks = self_checks.as_ref().map(SelfChecks::counts).unwrap_or_default();
    if !stress.oracles.is_empty() && !options.slowest {
        stress.uncompared = counts.unchecked;
    }

    let findings =
        Findings { host: &host, objective: &any_failure, source: &*source, description, options };
    let conclude = |found: Option<Found>| {
        require_inputs(&counts, options)?;
        if let Some(found) = found {
            return Ok(stress.failure.insert(findings.failure(found)?).verdict.exit());
        }
        if let Some(checks) = &self_checks {
            alone::report_doubts(&host, checks)?;
        }
        if self_checks.is_none() && !options.slowest && stress.compared > 0 {
            alone::suggest_debug_build(session, &solution.program);
        }
        stress.slowest = findings.slowest(search.slowest.all())?;
        if stress.compared == 0 && stress.uncompared > 0 {
            session
                .warn("no oracle finished any input, so no output was checked; try `--size small`");
        }
        Ok(Exit::Held)
    };
    let concluded = found.and_then(conclude);
    if concluded.is_ok() || stress.inputs > 0 && session.cancel.is_cancelled() {
        session.events.emit(Event::Stress(StressEvent::Finished(Box::new(stress))));
    }
    concluded
}

fn require_inputs(counts: &Counts, options: &Options) -> Result<()> {
    if counts.inputs > 0 {
        return Ok(());
    }
    let is_narrowed = options.subtask.is_some() || !options.constraints.is_empty();
    Err(match &counts.last_rejection {
        Some(reason) if is_narrowed => Error::usage(format!("no input was among those asked for; the last time, {reason}"))
            .help("loosen `--where`, leave out `--subtask`, or give the generator other arguments"),
        Some(_) => return counts.require_valid_inputs(),
        None => Error::usage(format!("no generator wrote an input of that `--size`; a small one has at most {SMALL_BYTES} bytes"))
            .help("leave out `--size`"),
    })
}
