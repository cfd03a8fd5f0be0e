//! `judge run --watch`.

use super::app::App;
use super::run::Args;
use crate::model::{Error, Exit, Result};

pub fn execute(_app: &App, _args: &Args) -> Result<Exit> {
    Err(Error::usage("--watch is not available yet"))
}
