//! `judge doctor`.

use judge_base::{Exit, Result};

use super::app::App;
use super::flags::JudgingFlags;
use crate::commands::doctor;
use crate::model::housekeeping::HousekeepingEvent;
use crate::model::{Event, Events};

const EXAMPLES: &str = "\
Examples:
  judge doctor          Languages, sandbox, cache and timing noise
  judge doctor --json   The same for a script or a bug report";

/// Show the toolchains, the sandbox, the cache, and how noisy timing is here
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn execute(app: &App, _args: Args) -> Result<Exit> {
    let doctor = doctor::examine(&app.session(&JudgingFlags::default()))?;
    let is_broken = doctor.sandbox.fault.is_some()
        || doctor.languages.iter().any(|language| language.works == Some(false));
    let exit = if is_broken { Exit::JudgeBroke } else { Exit::Passed };
    app.reporter.emit(Event::Housekeeping(HousekeepingEvent::Examined(Box::new(doctor))));
    Ok(exit)
}
