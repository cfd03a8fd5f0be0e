//! `judge ci`.

use super::app::App;
use crate::model::{Error, Exit, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_app: &App, _args: Args) -> Result<Exit> {
    Err(Error::usage("`judge ci` is not available yet"))
}
