//! Choosing the programs whose answers are trusted.

use std::fs;

use judge_base::{Error, Message, Result};
use judge_input::Description;

use super::options::Options;
use super::several_answers;
use crate::compile::Purpose;
use crate::judging::{Case, Contestant, Examined, Session, disproof};
use crate::model::{ProgramRef, Verdict};
use crate::prepare::Prepared;
use crate::problem::{Files, Problem, Test};
use crate::search::{Oracle, SMALL_BYTES, Size};

#[derive(Default)]
pub struct Chosen {
    /// In the same order.
    pub programs: Vec<Contestant>,
    pub oracles: Vec<Oracle>,
    /// Whether one of the problem's own programs turned out to be no oracle.
    pub has_dismissed: bool,
}

/// `--against`, or else the problem's brute force and solution, if the stored tests bear them out.
pub fn choose(
    session: &Session,
    prepared: &Prepared,
    tested: &Contestant,
    description: Option<&Description>,
    options: &Options,
) -> Result<Chosen> {
    let problem = prepared.problem();
    let mut chosen = Chosen::default();
    let mut references = Vec::new();
    for reference in named(problem, tested, options.against.as_ref())? {
        if is_template(session, &reference) {
            dismiss(session, format!("{} is still the template", reference.label).into(), options)?;
            chosen.has_dismissed = true;
        } else {
            references.push(reference);
        }
    }
    let tests = tests_searched(problem, description, options)?;
    for program in session.build_trusted(&references, Purpose::Solution, "brute force")? {
        let program = prepared.contestant(program).into_oracle();
        let examine = |tests: &[&Test]| {
            prepared.referee.examine_oracle(session, &program, prepared.limits.time, tests)
        };
        let examined = examine(&tests)?;
        // A narrowed search may have no test of its own that would show the outline.
        let is_wanted = |test: &&Test| test.sample && tests.is_empty() && options.against.is_none();
        let on_sample = examine(problem.tests.iter().find(is_wanted).as_slice())?;
        let failed = disproof(&examined, several_answers::lack_checker(problem));
        let is_outline = |test| options.against.is_none() && is_unwritten(problem, &program, test);
        if failed.or(on_sample.first()).is_some_and(is_outline) {
            chosen.has_dismissed = true;
            continue;
        }
        if let Some(test) = failed {
            chosen.has_dismissed = true;
            let mut complaint = Message::new(test.complaint(program.program.label()));
            let secret = tests.iter().find(|other| !other.sample && other.name == test.result.name);
            if let Some(hint) = &test.result.hint {
                complaint = complaint.help(hint);
            } else if let Some(secret) = secret.filter(|_| !test.is_blank) {
                complaint = complaint.help(match is_large(secret) {
                    true => "if it is right on small inputs, add `--size small`",
                    false => "check the stored answer too",
                });
            }
            dismiss(session, complaint, options)?;
            continue;
        }
        let has_answered = examined.iter().any(|test| {
            !test.is_blank
                && (test.result.differs || matches!(test.result.verdict, Verdict::Ac | Verdict::Wa))
        });
        chosen.oracles.push(describe(&program, problem, has_answered));
        chosen.programs.push(program);
    }
    Ok(chosen)
}

/// Never the program under test.
fn named(
    problem: &Problem,
    tested: &Contestant,
    against: Option<&ProgramRef>,
) -> Result<Vec<ProgramRef>> {
    let is_other = |reference: &&ProgramRef| !reference.is_same(&tested.program.reference);
    let mut references: Vec<_> = match against {
        Some(against) if !is_other(&against) => {
            let cause = format!("--against names {}, the program under test", against.label);
            return Err(Error::usage(cause).help("name another solution, such as a brute force"));
        }
        Some(against) => vec![against.clone()],
        None if !problem.check.needs_answer && !problem.check.may_read_answer => Vec::new(),
        None => problem.brute.iter().chain(&problem.solution).filter(is_other).cloned().collect(),
    };
    references.dedup_by(|a, b| a.is_same(b));
    // An interactor is its own judge, unless a checker wants the oracle's result file.
    if problem.check.interactor.is_some() && problem.check.checkers.is_empty() {
        references.clear();
    }
    Ok(references)
}

/// Whether it is an untouched copy of a template of judge.toml. The built-in ones print nothing.
fn is_template(session: &Session, reference: &ProgramRef) -> bool {
    let Some(Ok(source)) = reference.path().map(fs::read) else { return false };
    let mut templates = session.builder.config.templates.values();
    templates.any(|path| fs::read(path).is_ok_and(|template| template == source))
}

/// Whether it is the problem's solution, and neither reads nor prints, as the outline from `judge new` does.
fn is_unwritten(problem: &Problem, contestant: &Contestant, test: &Examined) -> bool {
    let is_it = |solution: &ProgramRef| solution.is_same(&contestant.program.reference);
    problem.solution.as_ref().is_some_and(is_it)
        && problem.files == Files::default()
        && test.is_blank
        && test.has_read_nothing
}

/// An oracle need only be right on inputs like those that the search is narrowed to.
fn tests_searched<'a>(
    problem: &'a Problem,
    description: Option<&Description>,
    options: &Options,
) -> Result<Vec<&'a Test>> {
    let narrowed = description.filter(|_| options.is_narrowed());
    let mut tests = Vec::new();
    for test in &problem.tests {
        if !test.input.exists() {
            continue;
        }
        // Such an answer is only the word of one of the problem's own oracles.
        if test.derives_answer && options.against.is_none() {
            continue;
        }
        if options.size == Size::Small && !test.sample && is_large(test) {
            continue;
        }
        if let Some(narrowed) = narrowed
            && narrowed.validate(&Case::of(test, problem).input.bytes()?).is_err()
        {
            continue;
        }
        tests.push(test);
    }
    Ok(tests)
}

fn is_large(test: &Test) -> bool {
    test.input.metadata().is_ok_and(|file| file.len() > SMALL_BYTES as u64)
}

/// An error for the program that `--against` names. The search goes on without any other.
pub fn dismiss(session: &Session, complaint: Message, options: &Options) -> Result<()> {
    let message =
        Message { text: format!("{}\nso its answers are not used", complaint.text), ..complaint };
    if options.against.is_some() {
        return Err(Error::judge(message).help("fix it, or name another program after `--against`"));
    }
    session.warn(message.help("fix it, or name a brute force with `--against PROGRAM`"));
    Ok(())
}

/// An oracle may use the problem's files or the standard streams, whatever the solution does.
fn describe(oracle: &Contestant, problem: &Problem, has_answered: bool) -> Oracle {
    let reference = &oracle.program.reference;
    let is_reference = problem.solution.as_ref().is_some_and(|program| program.is_same(reference));
    let mut possible_files = vec![problem.files.clone(), Files::default()];
    possible_files.dedup();
    // With an interactor the answer is its result file, which may well be blank.
    let works = has_answered || problem.check.interactor.is_some();
    Oracle::new(&reference.label, oracle.limits.time, is_reference, works, possible_files)
}

/// The programs that need no oracle to tell a wrong output from a right one.
pub fn judges_without_answers(problem: &Problem) -> impl Iterator<Item = String> {
    let check = &problem.check;
    let checkers = check.checkers.iter().filter(|_| !check.needs_answer);
    check.interactor.iter().chain(checkers).map(|program| program.label.clone())
}
