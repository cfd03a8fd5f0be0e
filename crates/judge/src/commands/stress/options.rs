//! What the command line asks of a search.

use std::path::PathBuf;
use std::time::Duration;

use crate::model::ProgramRef;
use crate::problem::Generator;
use crate::search::Size;

#[derive(Clone)]
pub struct Options {
    pub against: Option<ProgramRef>,
    /// Its name is the flag's value, as it was written.
    pub generator: Option<Generator>,
    /// What inputs must satisfy besides `[input]`.
    pub constraints: Vec<String>,
    pub subtask: Option<String>,
    /// Judge only this file, instead of searching.
    pub input: Option<PathBuf>,
    pub size: Size,
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    pub seed: u64,
    /// The number of the first input.
    pub skip: u64,
    pub shrink: bool,
    pub save: bool,
    pub slowest: bool,
    /// Hold the solution against itself on every input, also where an oracle agrees with it.
    pub debug: bool,
    /// The words that start a command with the same programs and limits, and with no generator.
    pub command: Vec<String>,
}

impl Options {
    pub fn is_narrowed(&self) -> bool {
        self.subtask.is_some() || !self.constraints.is_empty()
    }
}
