//! Running one program at a time in a scratch folder.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use judge_base::{Cancel, IoContext, Result};
use tempfile::TempDir;

use crate::folder;
use crate::launch::{Confinement, Finished, Launch, Sample, Turn};
use crate::platform::{InstructionCounter, Platform, State};
use crate::system::SystemPlatform;

/// How long a wait may go without noticing that it was cancelled.
const PATIENCE: Duration = Duration::from_millis(20);

pub struct Launcher {
    /// It comes first, so that its program is gone before the folder is removed.
    pub(crate) platform: SystemPlatform,
    scratch: ScratchFolder,
}

struct ScratchFolder {
    folder: TempDir,
    may_hold_files: bool,
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        if self.may_hold_files {
            _ = folder::empty(self.folder.path());
        }
    }
}

impl Launcher {
    /// Makes a new folder under `scratch`. The confinement holds for all that it runs.
    pub fn start(scratch: &Path, confinement: Confinement) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("run-").tempdir_in(scratch);
        let folder = folder.cannot("make a folder in", scratch)?;
        let platform = SystemPlatform::open(folder.path(), confinement)?;
        Ok(Self { platform, scratch: ScratchFolder { folder, may_hold_files: false } })
    }

    /// Empties the folder. Call it before putting files there for the next program.
    pub fn tidy(&mut self) -> Result<()> {
        if std::mem::take(&mut self.scratch.may_hold_files) {
            folder::empty(self.folder()).cannot("empty", self.folder())?;
        }
        Ok(())
    }

    /// For the programs that it starts from now on. None if the processor cannot count for us.
    pub fn count_instructions(&self) -> Option<InstructionCounter> {
        self.platform.count_instructions()
    }

    pub fn folder(&self) -> &Path {
        self.scratch.folder.path()
    }

    /// The path at which to create a file in the folder.
    pub fn place(&mut self, name: impl AsRef<Path>) -> PathBuf {
        self.scratch.may_hold_files = true;
        self.folder().join(name)
    }

    /// With no `stdout`, the program's is merged into its stderr.
    pub fn spawn(
        &mut self,
        launch: Launch,
        stdin: &File,
        stdout: Option<&File>,
    ) -> Result<Running<'_>> {
        self.platform.launch(launch, stdin, stdout)?;
        Ok(self.running())
    }

    pub(crate) fn order_turn(&mut self, turn: Turn) -> Result<Running<'_>> {
        self.platform.order_turn(turn)?;
        Ok(self.running())
    }

    fn running(&mut self) -> Running<'_> {
        self.scratch.may_hold_files = true;
        Running { launcher: self, outcome: None }
    }
}

/// A launched program. Dropping it kills the program and waits until it is gone.
pub struct Running<'a> {
    pub(crate) launcher: &'a mut Launcher,
    /// `wait` reports an error in it.
    outcome: Option<Result<Finished>>,
}

impl Running<'_> {
    fn ask(&mut self, question: impl FnOnce(&mut SystemPlatform) -> State) -> Option<Sample> {
        if self.has_ended() {
            return None;
        }
        let outcome = match question(&mut self.launcher.platform) {
            State::Running(sample) => return sample,
            State::Ended(outcome) => outcome,
        };
        self.outcome = Some(outcome.map(|mut finished| {
            self.launcher.scratch.may_hold_files = !finished.files.is_empty();
            finished.files.retain(|name| name != folder::PRIVATE_TMP);
            *finished
        }));
        None
    }

    pub fn has_ended(&self) -> bool {
        self.outcome.is_some()
    }

    pub fn finished(&self) -> Option<&Finished> {
        self.outcome.as_ref()?.as_ref().ok()
    }

    /// Waits up to `timeout` for the program and all its descendants to be gone.
    pub fn ended_within(&mut self, timeout: Duration) -> bool {
        self.ask(|platform| platform.wait(timeout));
        self.has_ended()
    }

    pub fn wait(mut self, cancel: &Cancel) -> Result<Finished> {
        loop {
            cancel.check()?;
            self.ended_within(PATIENCE);
            if let Some(outcome) = &self.outcome {
                return outcome.clone();
            }
        }
    }

    /// None once the program has ended.
    pub fn sample(&mut self) -> Option<Sample> {
        self.ask(Platform::sample)
    }

    /// Kills the program, unless it has ended, and waits until it is gone.
    pub fn abort(&mut self) {
        self.ask(Platform::stop);
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.abort();
    }
}
