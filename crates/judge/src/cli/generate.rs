//! `judge gen`.

use std::path::PathBuf;

use judge_base::{Exit, Result};

use super::app::App;
use super::flags::JudgingFlags;
use crate::commands::authoring::generate;

const EXAMPLES: &str = "\
Examples:
  judge gen luck   Write problems/luck/tests/generated
  judge gen        The same for the problem in this folder";

/// Write the [[generate]] tests, and the answers that typed inputs lack
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder, or a name under problems/ [default: this folder]
    problem: Option<PathBuf>,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn execute(app: &App, args: Args) -> Result<Exit> {
    let problem = app.open(&app.locate(args.problem.as_deref())?, &args.judging)?;
    generate::write_tests(&app.session(&args.judging), &problem)?;
    Ok(Exit::Passed)
}
