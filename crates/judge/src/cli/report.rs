//! `judge report`.

use std::path::PathBuf;

use judge_base::{Exit, Result};

use super::app::App;
use crate::commands::verify;

const EXAMPLES: &str = "\
Examples:
  judge report saved.json                    Show a saved result again
  judge report shard-*.json                  Merge the shards of `judge ci`, with one exit status
  judge report shard-*.json --junit all.xml  The same as JUnit; --html and --json work too";

/// Merge results that --json saved, and show them in any format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What `--json` wrote
    #[arg(value_name = "FILE.json", required = true)]
    files: Vec<PathBuf>,
}

pub fn execute(app: &App, args: Args) -> Result<Exit> {
    verify::merge(&args.files, app.reporter)
}
