//! Launching each program into a job of its own.

use std::fs::File;
use std::io;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use judge_base::text::shown;
use judge_base::{Error, ErrorKind, Result};
use windows_sys::Win32::Foundation::{
    ERROR_COMMITMENT_LIMIT, ERROR_NO_SYSTEM_RESOURCES, ERROR_NOT_ENOUGH_MEMORY, ERROR_OUTOFMEMORY,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::environment::{base_environment, ready_to_start};
use super::files::is_pipe;
use super::job::Job;
use super::supervise::{Control, Subject, supervise};
use crate::folder;
use crate::launch::{Confinement, Exceeded, Finished, Launch};
use crate::platform::{Platform, State};

pub struct JobRunner {
    folder: PathBuf,
    is_confined: bool,
    /// The program that was launched last, for messages.
    program: PathBuf,
    watcher: Option<Watcher>,
}

struct Watcher {
    control: Arc<Control>,
    thread: JoinHandle<()>,
    outcome: Receiver<io::Result<Finished>>,
}

impl JobRunner {
    pub(super) fn has_ended(&self) -> bool {
        self.watcher.as_ref().is_none_or(|watcher| watcher.thread.is_finished())
    }

    fn start(&self, launch: Launch, stdin: &File, stdout: Option<&File>) -> io::Result<Watcher> {
        let launch = ready_to_start(launch)?;
        let (program, args) = launch.argv.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let control = Control::new(Job::new(Some(&launch.bounds))?);
        let (stderr, stderr_end) = io::pipe()?;
        let stdout_end: Stdio = match stdout {
            Some(file) => file.try_clone()?.into(),
            None => stderr_end.try_clone()?.into(),
        };
        let stdout = stdout.map(File::try_clone).transpose()?;
        // It shares the judge's console, so that no window opens. Its own group gets no Ctrl-C.
        let child = Command::new(program)
            .args(args)
            .env_clear()
            .envs(base_environment(&self.folder, self.is_confined))
            .envs(launch.env.clone())
            .current_dir(launch.cwd.as_deref().unwrap_or(self.folder.as_os_str()))
            .stdin(stdin.try_clone()?)
            .stdout(stdout_end)
            .stderr(stderr_end)
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        // A pipe ends only when no handle of its writing end is left.
        let stdout = stdout.filter(|file| !is_pipe(file));
        let subject =
            Subject { child, terms: (&launch).into(), folder: self.folder.clone(), stdout };
        let ((sender, outcome), shared) = (mpsc::channel(), control.clone());
        let watch = move || _ = sender.send(supervise(&shared, subject, stderr));
        Ok(Watcher { control, outcome, thread: thread::Builder::new().spawn(watch)? })
    }

    fn cannot_run(&self, cause: io::Error) -> Error {
        let action = format!("run {}", shown(&self.program));
        out_of_resources(&action, &cause).unwrap_or_else(|| {
            Error::usage(format!("cannot {action}: {cause}"))
                .help("check that it is a program for Windows, and that no antivirus blocks it")
        })
    }
}

impl Platform for JobRunner {
    fn open(folder: &Path, confinement: Confinement) -> Result<Self> {
        let is_confined = confinement != Confinement::Off;
        Ok(Self { folder: folder.to_owned(), is_confined, program: PathBuf::new(), watcher: None })
    }

    fn launch(&mut self, launch: Launch, stdin: &File, stdout: Option<&File>) -> Result<()> {
        self.program = launch.argv.first().map(PathBuf::from).unwrap_or_default();
        let watcher = self.start(launch, stdin, stdout).map_err(|cause| self.cannot_run(cause))?;
        self.watcher = Some(watcher);
        Ok(())
    }

    fn sample(&mut self) -> State {
        match self.wait(Duration::ZERO) {
            State::Running(_) => {
                State::Running(self.watcher.as_ref().map(|watcher| watcher.control.sample()))
            }
            ended => ended,
        }
    }

    fn stop(&mut self) -> State {
        self.watcher.iter().for_each(|watcher| watcher.control.stop(Exceeded::Aborted));
        self.wait(Duration::MAX)
    }

    fn wait(&mut self, timeout: Duration) -> State {
        let outcome =
            match self.watcher.as_ref().map(|watcher| watcher.outcome.recv_timeout(timeout)) {
                Some(Err(RecvTimeoutError::Timeout)) => return State::Running(None),
                Some(Ok(outcome)) => outcome,
                _ => Err(io::ErrorKind::UnexpectedEof.into()),
            };
        self.watcher = None;
        State::Ended(outcome.map_err(|cause| self.cannot_run(cause)).and_then(|finished| {
            folder::check_room(&finished, &self.folder).map(|()| Box::new(finished))
        }))
    }
}

impl Drop for JobRunner {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The error for an `action` that failed for want of memory.
pub fn out_of_resources(action: &str, cause: &io::Error) -> Option<Error> {
    let codes = [
        ERROR_NOT_ENOUGH_MEMORY,
        ERROR_OUTOFMEMORY,
        ERROR_NO_SYSTEM_RESOURCES,
        ERROR_COMMITMENT_LIMIT,
    ];
    codes.contains(&(cause.raw_os_error()? as u32)).then(|| {
        let error = Error::usage(format!("cannot {action}: {cause}"));
        Error { kind: ErrorKind::Io, ..error }.help("close other programs, or lower --jobs")
    })
}
