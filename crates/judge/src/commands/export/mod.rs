//! Writing a problem as another tool's package.

mod cms;
mod icpc;
mod package;
mod sources;
mod target;

use std::path::Path;
use std::sync::Arc;

use judge_base::text::shown;
use judge_base::{Error, Result};

use crate::formats::{self, Format};
use crate::judging::Session;
use crate::model::Event;
use crate::prepare::Prepared;
use crate::problem::Problem;
use package::Package;
use target::Target;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    Icpc,
    Cms,
}

/// Writes all of the package or nothing, and only as a new zip or into a new or empty folder.
pub fn export(session: &Session, problem: &Arc<Problem>, kind: Kind, path: &Path) -> Result<()> {
    let (format, noun) = match kind {
        Kind::Icpc => (Format::Icpc, "an ICPC package"),
        Kind::Cms => (Format::Cms, "a CMS task"),
    };
    problem.require_sound()?;
    if formats::format_of(&problem.root) == Some(format) {
        let cause = format!("{} is {noun} already", problem.name);
        return Err(Error::usage(cause).help("copy it as it is"));
    }
    problem.require_tests()?;
    problem.require_checker("a package cannot say")?;
    let target = Target::new(path)?;
    target.require_outside_tests(problem)?;
    for finding in &problem.findings {
        session.events.emit(Event::Finding(finding.clone()));
    }
    let prepared = Prepared::new(session, problem, &problem.tests)?;

    let draft = target.draft()?;
    let package = Package { session, prepared: &prepared, problem, folder: draft.path() };
    if problem.check.comparison.is_json && problem.check.checkers.is_empty() {
        package.not_carried(
            "comparing results as values: the package wants the same text, in the same order",
        );
    }
    let contents = match kind {
        Kind::Icpc => icpc::write(&package, &target.problem_name())?,
        Kind::Cms => cms::write(&package)?,
    };
    package.try_answers()?;
    target.publish(draft, &session.cancel)?;
    session.events.emit(Event::Note(format!("wrote {} as {noun}, with {contents}", shown(path))));
    Ok(())
}
