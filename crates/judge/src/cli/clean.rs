//! `judge clean`.

use super::app::App;
use crate::model::{Error, Exit, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_app: &App, _args: Args) -> Result<Exit> {
    Err(Error::usage("`judge clean` is not available yet"))
}

/// Runs after every command.
pub fn keep_within_limit(_app: &App) {}
