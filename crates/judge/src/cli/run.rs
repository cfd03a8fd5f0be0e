//! `judge run`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use judge_base::text::{shown, some_of};
use judge_base::{Error, ErrorKind, Exit, Result};

use super::app::App;
use super::flags::{JudgingFlags, LenientFlag};
use super::problem_choice::{self, Need, ProblemChoice};
use super::target::Target;
use crate::cache::{Area, Key};
use crate::commands::authoring::typed;
use crate::compile::Purpose;
use crate::judging::{Contestant, Excerpts, RunOptions, rate_against_best};
use crate::model::{Event, Events, Run, Verdict};
use crate::prepare::Prepared;
use crate::problem::{Problem, Test, glob};

const EXAMPLES: &str = "\
Examples:
  judge run a.cpp                       The tests in this folder: 1.in and 1.out, and so on
  judge run a.cpp --input -             Type an input, and see the output
  judge run luck                        The problem's own solution
  judge run luck a.py --stdio           Yours, on stdin and stdout instead of the problem's files
  judge run luck a.cpp --test 'sample*' Some of the tests
  judge run luck a.cpp b.py c.java      A table of several solutions
  judge run a.cpp --watch               Again on every save";

/// Build a solution, run it on the tests and compare its output
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "judge run [OPTIONS] [PROBLEM] [SOLUTION]...")]
pub struct Args {
    /// PROBLEM is a folder, a zip or a name under problems/ [default: this folder]. Each SOLUTION
    /// is a source file, an executable or cargo:NAME [default: the problem's own]
    #[arg(value_name = "PROBLEM|SOLUTION")]
    pub arguments: Vec<PathBuf>,
    /// Only the tests whose name or folder matches; may be repeated
    #[arg(short, long, value_name = "GLOB")]
    test: Vec<String>,
    /// Run on this input instead of the tests, and show the output; `-` is standard input
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["test", "fail_fast"])]
    pub input: Option<PathBuf>,
    /// What `--input` gave, if it can be read only once.
    #[arg(skip)]
    typed: OnceLock<Vec<u8>>,
    /// Skip the tests after the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Run again whenever the solution, the tests or problem.toml change
    #[arg(short, long)]
    pub watch: bool,
    /// Build with sanitizers and overflow checks, and relax the limits
    #[arg(long)]
    debug: bool,
    /// Do not run the first crash again in a debug build to find its cause
    #[arg(long)]
    no_explain: bool,
    #[command(flatten)]
    leniency: LenientFlag,
    #[command(flatten)]
    pub judging: JudgingFlags,
}

pub fn execute(app: &App, args: Args) -> Result<Exit> {
    Ok(args.exit_of(&once(app, &args, &[], &mut Vec::new())?))
}

impl Args {
    pub fn homes(&self, app: &App) -> Result<Vec<ProblemChoice>> {
        let need = if self.input.is_some() { Need::Settings } else { Need::Tests };
        problem_choice::find(app, &self.arguments, &self.judging, need)
    }

    pub fn exit_of(&self, runs: &[Run]) -> Exit {
        let is_clean = |run: &Run| self.input.is_some() && run.verdict == Verdict::Unchecked;
        runs.iter().filter(|run| !is_clean(run)).map(Run::exit).max().unwrap_or(Exit::Passed)
    }

    /// The test that `--input` stands for.
    pub fn given_test(&self, app: &App) -> Result<Option<Test>> {
        let Some(argument) = &self.input else { return Ok(None) };
        let is_typed = argument == Path::new("-");
        if argument.is_file() && !is_typed {
            return Ok(Some(Test::new(shown(argument), app.here.join(argument), None)));
        }
        let bytes = match self.typed.get() {
            Some(bytes) => bytes,
            None => {
                let bytes = typed::test_file(argument, "the input", &app.cancel, app.reporter)?;
                self.typed.get_or_init(|| bytes)
            }
        };
        let name = Key::default().bytes(bytes).finish();
        Ok(Some(Test::new("input", app.cache.store(Area::Inputs, &name, &bytes[..])?, None)))
    }
}

/// Judges each solution, the tests named in `first` before the others. `sources` gains the files
/// that the solutions were built from.
pub fn once(
    app: &App,
    args: &Args,
    first: &[String],
    sources: &mut Vec<PathBuf>,
) -> Result<Vec<Run>> {
    let mut runs = Vec::new();
    for home in args.homes(app)? {
        let target = app.target_in(home, &args.arguments, &args.judging)?;
        runs.extend(judge(app, args, target, first, sources)?);
    }
    Ok(runs)
}

fn judge(
    app: &App,
    args: &Args,
    target: Target,
    first: &[String],
    sources: &mut Vec<PathBuf>,
) -> Result<Vec<Run>> {
    let Target { problem, mut solutions, files, role } = target;
    solutions.iter_mut().for_each(|solution| solution.is_lenient = args.leniency.lenient);
    let has_input = args.input.is_some();
    let mut tests = if has_input { Vec::new() } else { select(&problem, &args.test)? };
    tests.sort_by_key(|test| !first.contains(&test.name));
    let session = app.session(&args.judging);
    session.warm_up()?;
    let purpose = if args.debug { Purpose::Debug { halt: true } } else { Purpose::Solution };
    let mut built = session.build_all(&solutions, purpose)?;
    sources.extend(built.iter().flatten().flatten().flat_map(|program| program.inputs.clone()));
    let single = solutions.len() == 1;
    // In a class, one solution's missing toolchain does not stop the others.
    let fatal = |error: &Error| single || has_input || error.kind != ErrorKind::Toolchain;
    if let Some(at) = built.iter().position(|built| built.as_ref().is_err_and(fatal)) {
        built.swap_remove(at)?.ok();
    }
    let mut prepared = None;
    if built.iter().any(|built| matches!(built, Ok(Ok(_)))) {
        let mut ready = Prepared::new(&session, &problem, &tests)?;
        // Nobody should type an input only to hear that the solution does not compile.
        if let Some(test) = args.given_test(app)? {
            ready.tests = vec![Test { settings: problem.new_test_settings.clone(), ..test }];
            ready.scoring = None;
        }
        prepared = Some(ready);
    }
    let limits = prepared.as_ref().map_or(problem.limits, |prepared| prepared.limits);
    let excerpts = match (has_input, app.reporter.is_verbose()) {
        (true, _) => Excerpts::Whole,
        (false, true) => Excerpts::WithStderr,
        (false, false) => Excerpts::WithUnchecked,
    };
    let (fail_fast, explain) = (args.fail_fast, !args.no_explain);
    let options = RunOptions { fail_fast, explain, announce: single && !has_input, excerpts };
    let is_table = !single && !has_input;
    let mut runs = Vec::new();
    for (solution, built) in solutions.iter().zip(built) {
        let empty_run = Run::new(&problem.name, &solution.label, limits);
        match built {
            Ok(Ok(program)) => {
                let Some(prepared) = &prepared else { continue };
                let contestant =
                    Contestant { files: files.clone(), role, ..prepared.contestant(program) };
                let run = prepared.run(&session, &contestant, options)?;
                if has_input {
                    app.reporter.emit(Event::Tried(run.clone()));
                }
                runs.push(run);
            }
            Ok(Err(failure)) => {
                let run = failure.end(empty_run);
                if !is_table {
                    app.reporter.emit(Event::RunFinished(run.clone()));
                }
                runs.push(run);
            }
            Err(missing) => runs.push(empty_run.not_started(Verdict::Skipped, missing.message)),
        }
    }
    if is_table {
        rate_against_best(&mut runs, &problem);
        app.reporter.emit(Event::Class(runs.clone()));
    }
    Ok(runs)
}

/// The tests that `--test` asks for.
fn select(problem: &Problem, patterns: &[String]) -> Result<Vec<Test>> {
    if patterns.is_empty() || problem.left_out.is_empty() && problem.tests.is_empty() {
        problem.require_tests()?;
    }
    let mut wanted: Vec<Test> = Vec::new();
    for pattern in patterns {
        let matches = glob(pattern).map_err(Error::usage)?;
        let among = |tests: &[Test]| tests.iter().filter(|it| matches(it)).cloned().collect();
        let found: [Vec<_>; 2] = [among(&problem.tests), among(&problem.left_out)];
        let Some(found) = found.into_iter().find(|tests| !tests.is_empty()) else {
            let all = problem.tests.iter().chain(&problem.left_out);
            let names: Vec<_> = all.map(|test| &test.name).collect();
            return Err(Error::usage(format!("--test `{pattern}` matches no test"))
                .help(format!("the tests are {}", some_of(&names, 8))));
        };
        wanted.extend(found);
    }
    let names: HashSet<_> = wanted.iter().map(|test| &test.name).collect();
    let left_out = problem.left_out.iter().filter(|test| names.contains(&test.name));
    let own = problem.tests.iter().filter(|it| patterns.is_empty() || names.contains(&it.name));
    Ok(own.chain(left_out).cloned().collect())
}
