//! `judge listen`.

use judge_base::{Exit, Result};

use super::app::App;
use super::new::LanguageFlag;
use crate::commands::authoring::listener;

const EXAMPLES: &str = "\
Examples:
  judge listen                 Then click Competitive Companion's + on a problem or a contest
  judge listen --lang python   Start each solution in Python
  judge listen --port 12345    On a custom port from the extension's options";

/// Receive problems and contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port on 127.0.0.1 [default: a free one of those that the extension uses]
    #[arg(short, long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn execute(app: &App, args: Args) -> Result<Exit> {
    listener::listen(args.port, &args.language.starter(app)?, &app.cancel, app.reporter)?;
    Ok(Exit::Passed)
}
