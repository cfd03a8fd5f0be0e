//! Setting up the checks that need no oracle, and reporting what they leave in doubt.

use std::sync::Arc;

use judge_base::text::shown;
use judge_base::{Error, ErrorKind, Message, Result};
use judge_input::Description;
use judge_syntax::pattern;

use super::options::Options;
use super::several_answers;
use crate::compile::{Program, Purpose};
use crate::judging::{Contestant, Data, Session};
use crate::model::{Code, Comparison, Event, Finding, Level, Mode, ProgramRef};
use crate::search::{Doubt, Host, RealHost, Reports, SelfChecks, Setup, hash_order, texts, tokens};

/// Gives local variables that are never set a value that shows. GCC has it from version 12, clang from 8.
const FILL_LOCALS: &str = "-ftrivial-auto-var-init=pattern";
/// Looking up the names in a trace takes longer than a run, and only the last input needs them.
const QUIET: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", ":symbolize=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0"),
    ("UBSAN_OPTIONS", ":print_stacktrace=0"),
];
/// Rounding may differ between two runs that are both right.
const TOLERANCE: f64 = 1e-6;
/// A source whose choice among right answers may be left to chance.
const CHANCE: &str = r"(?i)rand|shuffle|mt19937|\brng\b|clock|\bHash(?:Map|Set)\b|\bset\(";

/// None in a search for the slowest input. Adds the debug build to the host.
pub fn self_checks<'a>(
    host: &RealHost<'_>,
    description: Option<&'a Description>,
    options: &Options,
) -> Result<Option<SelfChecks<'a>>> {
    if options.slowest {
        return Ok(None);
    }
    let RealHost { session, solution, .. } = *host;
    let problem = host.referee.problem.clone();
    let check = &problem.check;
    let (debug, reports) = debug_build(session, solution, options.debug)?.unzip();
    if let Some(debug) = debug {
        host.debug.get_or_init(|| debug);
    }
    let mut rules =
        Comparison { mode: Mode::Tokens, ..problem.comparison(&problem.new_test_settings) };
    if !rules.is_tolerant() {
        rules.set_tolerance(TOLERANCE);
    }
    let are_several = !check.checkers.is_empty() || several_answers::are_stated(&problem);
    let is_randomised = pattern(CHANCE).is_match(&texts::source(&solution.program));
    let may_both_be_right = Box::new(move |first: &Data, second: &Data| {
        let tokens = |data: &Data| data.bytes().map(|bytes| tokens::token_count(&bytes));
        Ok(are_several
            || several_answers::likeness(first, second)?.is_some()
            || is_randomised && tokens(first)?.max(tokens(second)?) > 1)
    });
    let mut checks = SelfChecks::new(Setup {
        reports,
        is_thorough: options.debug,
        is_timed: !host.is_repeatable,
        has_hash_order: hash_order::may_matter(&solution.program),
        lacks_checker: several_answers::lack_checker(&problem),
        compares: check.interactor.is_none() && check.passes == 1,
        description,
        rules,
        may_both_be_right,
        time_limit: solution.limits.time,
    });
    for (input, answer) in texts::small_tests(&problem)? {
        if let Some(answer) = answer {
            host.with_programs(|programs| checks.study(programs, &input, &answer))?;
        }
    }
    Ok(Some(checks))
}

/// None if the language has none that could show more than the ordinary build.
pub fn debug_build(
    session: &Session,
    ordinary: &Contestant,
    is_required: bool,
) -> Result<Option<(Contestant, Reports)>> {
    let program = &ordinary.program;
    let (label, source) = (program.label(), texts::source(program));
    let language = &program.language;
    if language.debug.is_none() && (language.debug_env.is_none() || !source.contains("assert")) {
        if is_required {
            session
                .warn(format!("`--debug` changes nothing for {label}, which has no debug build"));
        }
        return Ok(None);
    }
    session.status(format!("making a debug build of {label}"));
    let purpose = Purpose::Debug { halt: false };
    // A toolchain may lack the libraries of its sanitizers.
    let build = |reference: &ProgramRef| match session.builder.build(reference, purpose) {
        Err(error) if error.kind == ErrorKind::Toolchain && !is_required => {
            Ok(Err(error.message.text.replacen('\n', " ", 1)))
        }
        built => Ok::<_, Error>(built?.map_err(|failure| failure.to_string())),
    };
    let mut reference = program.reference.clone();
    if matches!(language.id.as_str(), "c" | "cpp") {
        reference.flags.push(FILL_LOCALS.into());
    }
    let mut built = build(&reference)?;
    if built.is_err() && reference != program.reference {
        built = build(&program.reference)?;
    }
    let failure = match built.map(quiet) {
        Ok(program) => {
            let reports = Reports::new(program.clone(), &source);
            return Ok(Some((Contestant { program, ..ordinary.clone() }, reports)));
        }
        Err(failure) => failure,
    };
    let said = failure.lines().next().unwrap_or_default();
    let cause = format!("{label} has no debug build, so undefined behaviour goes unseen: {said}");
    let message = Message::new(cause).help("`judge run --debug` shows all that the compiler said");
    if is_required {
        return Err(Error::usage(message));
    }
    session.warn(message);
    Ok(None)
}

fn quiet(mut program: Program) -> Program {
    let language = Arc::make_mut(&mut program.language);
    for (name, more) in QUIET {
        if let Some(value) = language.debug_env.as_mut().and_then(|env| env.get_mut(name)) {
            value.push_str(more);
        }
    }
    program
}

pub fn report_doubts(host: &RealHost, checks: &SelfChecks) -> Result<()> {
    for Doubt { trial, excuse } in host.with_programs(|programs| checks.doubts(programs))? {
        let result = trial.result;
        let file = result.cause.as_ref().and_then(|cause| cause.file.clone());
        let (code, what) = match result.cause {
            Some(cause) => {
                let place =
                    cause.file.zip(cause.line).map(|(file, line)| format!("{file}:{line}: "));
                (Code::UndefinedBehaviour, place.unwrap_or_default() + &cause.message)
            }
            None => (Code::UnstableOutput, result.message),
        };
        let path = shown(&host.keep(&trial.input.bytes)?);
        let message = Message::new(format!("{what}\nthis is no verdict: {excuse}"))
            .help(format!("the input is {path}"));
        let finding = Finding::new(&host.problem().name, Level::Warning, code, message);
        host.emit(Event::Finding(Finding { file, ..finding }));
    }
    Ok(())
}
