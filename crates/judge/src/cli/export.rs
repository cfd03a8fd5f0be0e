//! `judge export`.

use std::path::PathBuf;

use judge_base::{Exit, Result};

use super::app::App;
use super::flags::JudgingFlags;
use crate::commands::export::{Kind, export};

const EXAMPLES: &str = "\
Examples:
  judge export unicorn out/unicorn            For DOMjudge, Kattis or problemtools
  judge export unicorn unicorn.zip            The same as a zip, to upload
  judge export sum.zip sum --time-limit 2s    A Polygon package, with another limit
  judge export luck out/luck --format cms     A task for CMS";

/// Write a problem as an ICPC package or a CMS task, and say what could not be carried over
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder, a zip or a name under problems/
    problem: PathBuf,
    /// Where to write the package: a new or empty folder, or a new .zip or .kpp file
    target: PathBuf,
    /// The kind of package
    #[arg(long, value_enum, ignore_case = true, default_value = "icpc")]
    format: Kind,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn execute(app: &App, args: Args) -> Result<Exit> {
    let problem = app.open(&app.locate(Some(&args.problem))?, &args.judging)?;
    export(&app.session(&args.judging), &problem, args.format, &app.here.join(args.target))?;
    Ok(Exit::Passed)
}
