//! `judge verify`.

use std::path::{Path, PathBuf};

use judge_base::{Exit, Result};

use super::app::App;
use super::flags::JudgingFlags;
use super::selection::select;
use crate::commands::verify::{self, Gates, Selection};
use crate::config::Config;
use crate::formats;
use crate::problem::Overrides;

const EXAMPLES: &str = "\
Examples:
  judge verify               The problem in this folder
  judge verify luck unicorn  Two problems under problems/
  judge verify package.zip   An ICPC, Polygon or Library Checker package
  judge verify luck -v       With every solution's verdict and time on every test";

/// Check that a problem is sound: its inputs, answers, checker and expected verdicts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Problems, or folders of them [default: this folder]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn execute(app: &App, mut args: Args) -> Result<Exit> {
    if args.problems.is_empty() {
        args.problems.push(app.here.clone());
    }
    check(app, select(app, &args.problems)?, &args.judging, &Gates::default())
}

pub fn check(app: &App, selection: Selection, flags: &JudgingFlags, gates: &Gates) -> Result<Exit> {
    let session = app.session(flags);
    if flags.stdio {
        session.warn("--stdio only applies to a SOLUTION argument, and this command takes none");
    }
    let open = |name: &str, path: &Path, config: &Config| {
        let overrides = Overrides { name: Some(name.to_owned()), ..flags.overrides() };
        formats::open(path, &overrides, config, &app.cache)
    };
    verify::verify_all(&session, selection, &open, gates)
}
