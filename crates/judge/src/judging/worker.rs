//! One lane of work: a helper for solutions and a helper for the problem's own programs.

use std::path::PathBuf;

use crate::model::{Cancel, Result};
use crate::sandbox::Launcher;

/// A helper that starts when it is first needed.
pub(super) struct Lane {
    scratch: PathBuf,
    confined: bool,
    launcher: Option<Launcher>,
}

impl Lane {
    /// With its folder as the last program left it.
    pub fn get(&mut self) -> Result<&mut Launcher> {
        let launcher = match self.launcher.take() {
            Some(launcher) => launcher,
            None => Launcher::start(&self.scratch, self.confined)?,
        };
        Ok(self.launcher.insert(launcher))
    }

    /// With an empty folder.
    pub fn fresh(&mut self) -> Result<&mut Launcher> {
        // A folder that an unconfined program has made unusable is replaced, with its helper.
        if self.get()?.tidy().is_err() {
            self.launcher = None;
        }
        self.get()
    }
}

pub struct Worker {
    pub(super) solutions: Lane,
    pub(super) tools: Lane,
    /// Stops what this worker is running.
    pub cancel: Cancel,
}

impl Worker {
    pub(super) fn new(scratch: PathBuf, confined: bool, cancel: Cancel) -> Self {
        let lane = |confined| Lane { scratch: scratch.clone(), confined, launcher: None };
        Self { solutions: lane(confined), tools: lane(false), cancel }
    }
}
