//! The judge's end of a launch helper.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use judge_base::text::shown;
use judge_base::{Cancel, Error, IoContext, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tempfile::TempDir;

use crate::channel::Channel;
use crate::helper::HELPER_COMMAND;
use crate::protocol::{Confinement, Finished, Launch, Reply, Request, Sample, Service, Turn};
use crate::ulimits::Ulimit;
use crate::{folder, shortage};

/// How long a wait may go without noticing that it was cancelled.
const PATIENCE: Duration = Duration::from_millis(20);

/// Runs one program at a time, each in the same scratch folder.
pub struct Launcher {
    channel: Channel,
    helper: Child,
    folder: TempDir,
    /// Whether the folder may hold anything.
    dirty: bool,
}

impl Launcher {
    /// Starts a helper with a new folder under `scratch`. A confined helper confines all it runs.
    pub fn start(scratch: &Path, confined: bool) -> Result<Self> {
        Self::start_with(scratch, if confined { Confinement::On } else { Confinement::Off })
    }

    pub fn start_with(scratch: &Path, confinement: Confinement) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("run-").tempdir_in(scratch);
        let folder = folder.cannot("make a folder in", scratch)?;
        let spawn = || {
            let (ours, theirs) = UnixStream::pair()?;
            // In a group of its own it survives the terminal's Ctrl-C, and can clean up.
            let helper = Command::new(std::env::current_exe()?)
                .arg(HELPER_COMMAND)
                .arg(folder.path().canonicalize()?)
                .arg(confinement.argument())
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()?;
            Ok((Channel::new(ours), helper))
        };
        let (channel, helper) = spawn().map_err(lost)?;
        Ok(Self { channel, helper, folder, dirty: false })
    }

    /// Empties the folder. Call it before putting files there for the next program.
    pub fn tidy(&mut self) -> Result<()> {
        if std::mem::take(&mut self.dirty) {
            folder::empty(self.folder.path()).cannot("empty", self.folder.path())?;
        }
        Ok(())
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The path at which to create a file in the folder.
    pub fn place(&mut self, name: impl AsRef<Path>) -> PathBuf {
        self.dirty = true;
        self.folder.path().join(name)
    }

    /// With no `stdout`, the program's is merged into its stderr.
    pub fn spawn(
        &mut self,
        launch: Launch,
        stdin: BorrowedFd,
        stdout: Option<BorrowedFd>,
    ) -> Result<Running<'_>> {
        let program = launch.argv.first().map(PathBuf::from).unwrap_or_default();
        let streams: Vec<_> = [Some(stdin), stdout].into_iter().flatten().collect();
        self.channel.send(&Request::Launch(launch), &streams).map_err(lost)?;
        self.dirty = true;
        Ok(Running { launcher: self, program, outcome: None })
    }

    pub(super) fn keep_server(&mut self, service: Service, files: [BorrowedFd; 3]) -> Result<()> {
        self.channel.send(&Request::Serve(service), &files).map_err(lost)
    }

    pub(super) fn order_turn(&mut self, turn: Turn) -> Result<Running<'_>> {
        self.channel.send(&Request::Turn(turn), &[]).map_err(lost)?;
        self.dirty = true;
        Ok(Running { launcher: self, program: "a server".into(), outcome: None })
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        self.channel.close();
        _ = self.helper.wait();
        _ = self.tidy();
    }
}

fn lost(cause: io::Error) -> Error {
    if let Some(error) = shortage::out_of_resources("start a process to launch programs", &cause) {
        return error;
    }
    // A helper that meets one of these dies without a word.
    let fatal = [Ulimit::Cpu, Ulimit::AddressSpace, Ulimit::Data];
    if let Some(limit) = fatal.into_iter().find(|limit| limit.hard() < u64::MAX) {
        return limit.error("may have ended the process that launches programs");
    }
    if Ulimit::OpenFiles.hard() < 64 {
        return Ulimit::OpenFiles.error("may have ended the process that launches programs");
    }
    Error::judge(format!("cannot reach the process that launches programs: {cause}"))
        .help("check the limits on processes and open files, or lower --jobs")
}

fn cannot_run(program: &Path, cause: io::Error) -> Error {
    let action = format!("run {}", shown(program));
    shortage::out_of_resources(&action, &cause).unwrap_or_else(|| {
        Error::usage(format!("cannot {action}: {cause}"))
            .help("check that it is a program for this system; if so, try --no-sandbox")
    })
}

/// A launched program. Dropping it kills the program and waits until it is gone.
pub struct Running<'a> {
    launcher: &'a mut Launcher,
    program: PathBuf,
    /// The helper's last word about this program. `wait` reports an error in it.
    outcome: Option<Result<Finished>>,
}

impl Running<'_> {
    /// Sends a request, if there is one, and waits for a reply. Any but a sample is the outcome.
    fn exchange(&mut self, request: Option<Request>) -> Option<Sample> {
        if self.has_ended() {
            return None;
        }
        let channel = &mut self.launcher.channel;
        let sent = request.map_or(Ok(()), |request| channel.send(&request, &[]));
        self.outcome = Some(match sent.and_then(|()| channel.receive()) {
            Ok(Some(Reply::Sample(sample))) => return Some(sample),
            Ok(Some(Reply::Finished(mut finished))) => {
                self.launcher.dirty = !finished.files.is_empty();
                finished.files.retain(|name| name != folder::PRIVATE_TMP);
                shortage::check_complete(&finished, self.launcher.folder()).map(|()| *finished)
            }
            Ok(Some(Reply::Refused(cause))) => Err(cannot_run(&self.program, cause.into())),
            Ok(Some(Reply::Broken(cause))) => Err(lost(cause.into())),
            Ok(None) => Err(lost(io::ErrorKind::UnexpectedEof.into())),
            Err(cause) => Err(lost(cause)),
        });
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
        let channel = &self.launcher.channel;
        let timeout = Timespec::try_from(timeout).ok();
        let readable =
            || poll(&mut [PollFd::new(channel, PollFlags::IN)], timeout.as_ref()) == Ok(1);
        if !self.has_ended() && (channel.is_pending() || readable()) {
            self.exchange(None);
        }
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
        self.exchange(Some(Request::Sample))
    }

    /// Kills the program, unless it has ended, and waits until it is gone.
    pub fn abort(&mut self) {
        self.exchange(Some(Request::Abort));
    }
}

/// Readable when the program has ended.
impl AsFd for Running<'_> {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.launcher.channel.as_fd()
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.abort();
    }
}
