//! `judge completions`.

use clap_complete::Shell;
use judge_base::{Exit, Result};

use super::app::App;
use crate::model::{Event, Events};

const EXAMPLES: &str = "\
Examples:
  source <(judge completions bash)   In ~/.bashrc
  source <(judge completions zsh)    In ~/.zshrc, after compinit
  judge completions fish | source    In ~/.config/fish/config.fish
  judge completions powershell | Out-String | Invoke-Expression   In $PROFILE";

/// Print a script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub fn execute(app: &App, args: Args, mut command: clap::Command) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "judge", &mut script);
    app.reporter.emit(Event::Note(String::from_utf8_lossy(&script).into_owned()));
    Ok(Exit::Passed)
}
