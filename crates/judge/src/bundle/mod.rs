//! `judge bundle`: a solution and its own libraries as one file, which is checked to build alone.

mod crates;
mod headers;
mod python;
mod reader;
mod rust;

use std::path::Path;
use std::sync::Arc;

use crate::cache::Area;
use crate::compile::{Builder, Program, Purpose};
use crate::files::{self, name_of};
use crate::judging::{Case, Contestant, Referee, Role, Session};
use crate::model::housekeeping::{Bundle, HousekeepingEvent};
use crate::model::text::shown;
use crate::model::{Error, Event, Exit, Message, ProgramRef, Result};
use crate::problem::{Files, Problem};
use crate::source::Dialect;
use crates::Package;
use reader::Reader;

pub fn bundle(session: &Session, problem: &Arc<Problem>, solution: &ProgramRef) -> Result<Exit> {
    let fail = |cause: String, step: &str| {
        let message = Message::new(cause).help(step);
        session.events.emit(Event::Housekeeping(HousekeepingEvent::NotBundled(message)));
        Ok(Exit::Failed)
    };
    let label = &solution.label;
    let program = match session.builder.build(solution, Purpose::Solution)? {
        Ok(program) => program,
        Err(said) => {
            return fail(format!("{label} does not compile:\n{}", said.0), "fix that first");
        }
    };
    let main = program.inputs.iter().find(|file| Dialect::of(file).is_some());
    let main = main.ok_or_else(|| unsupported(label))?;
    let mut reader = Reader::default();
    let package = Package::around(main, &program)?;
    let text = match Dialect::of(main) {
        Some(Dialect::C | Dialect::Cpp) => headers::bundle(&mut reader, main, &program.language)?,
        Some(Dialect::Python) => python::bundle(&mut reader, main, &program)?,
        Some(Dialect::Rust) => rust::bundle(&mut reader, main, package.as_ref())?,
        _ if program.inputs.len() == 1 => reader.read(main)?,
        _ => return Err(unsupported(label)),
    };
    if text.trim().is_empty() {
        return Err(Error::usage(format!("{} is empty", shown(main))).help(
            "send the bundle to another file than its source, which the shell empties first",
        ));
    }
    session.status("building the bundle alone");
    if let Some(said) = try_alone(session, problem, &program, main, &text, package.as_ref())? {
        let step = "it still needs a file, or a definition from `flags`, that a judge would lack";
        return fail(format!("the bundle of {label} does not work alone:\n{said}"), step);
    }
    program.standard_note.iter().for_each(|note| session.warn(note.clone()));
    reader.warnings.into_iter().for_each(|warning| session.warn(warning));
    let crates = package.map(|package| package.crates_in(&text)).unwrap_or_default();
    let files = reader.files.iter().map(|file| shown(file)).collect();
    session.events.emit(Event::Housekeeping(HousekeepingEvent::Bundled(Bundle {
        text,
        files,
        crates,
    })));
    Ok(Exit::Held)
}

fn unsupported(label: &str) -> Error {
    Error::usage(format!("cannot make one file of {label}"))
        .help("`judge bundle` joins the sources of C, C++, Python and Rust")
}

/// Builds it in an empty folder, with none of the user's libraries. Gives what went wrong.
fn try_alone(
    session: &Session,
    problem: &Arc<Problem>,
    program: &Program,
    main: &Path,
    text: &str,
    package: Option<&Package>,
) -> Result<Option<String>> {
    let folder = session.cache.draft(Area::Builds)?;
    let name = Path::new("bundle").with_extension(main.extension().unwrap_or_default());
    let file = match package {
        Some(package) => package.write_without_libraries(folder.path())?,
        None => folder.path().join(name),
    };
    files::replace(&file, text.as_bytes())?;
    let reference = problem.as_solution(ProgramRef::parse(&file, folder.path()));
    let languages = program.reference.languages.clone();
    let reference = program.in_same_standard(ProgramRef { languages, ..reference });
    let config = Arc::new(session.builder.config.without_additions());
    let builder = Builder::new(config, session.cache.clone(), session.cancel.clone());
    let said = match builder.build(&reference, Purpose::Solution)? {
        Ok(program) if Dialect::of(main) == Some(Dialect::Python) => {
            failed_import(session, problem, program)?
        }
        Ok(_) => None,
        Err(said) => Some(said.0),
    };
    Ok(said.map(|said| said.replace(&shown(&file), &name_of(&file))))
}

/// Python finds a missing module only when it runs.
fn failed_import(session: &Session, problem: &Problem, program: Program) -> Result<Option<String>> {
    let limits = problem.limits;
    let blank = Arc::new(Problem::new(&problem.name, &problem.root, limits));
    let case = Case::new(Vec::new().into(), None, &blank);
    let contestant = Contestant { program, files: Files::default(), limits, role: Role::Own };
    let referee = Referee::new(blank, Vec::new(), None);
    let outcome = session.with_worker(|worker| referee.produce(worker, &contestant, &case))?;
    let last = outcome.result.stderr.and_then(|it| it.lines().next_back().map(str::to_owned));
    Ok(last
        .filter(|line| line.starts_with("ModuleNotFoundError") || line.starts_with("ImportError")))
}
