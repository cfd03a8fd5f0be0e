//! Failures of the judge itself, and the exit codes. A failed solution is a result, not an error.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::text::shown;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Ordered so that the greatest of several is the one to exit with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Held,
    /// Bad usage or input, or something was left unchecked.
    Unusable,
    Failed,
    JudgeBroke,
    Interrupted,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Held => 0,
            Self::Failed => 1,
            Self::Unusable => 2,
            Self::JudgeBroke => 3,
            Self::Interrupted => 130,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ErrorKind {
    Usage,
    Problem,
    Toolchain,
    Io,
    /// A checker, interactor, generator or oracle failed, or the judge could not launch a program.
    Judge,
    Interrupted,
}

/// The message names the file, the cause and, on a line of its own, the next step.
#[derive(Clone, Debug, thiserror::Error, Serialize, Deserialize)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

impl Error {
    fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub fn problem(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Problem, message)
    }

    pub fn toolchain(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Toolchain, message)
    }

    pub fn judge(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Judge, message)
    }

    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// Adds the next step.
    pub fn help(mut self, step: impl AsRef<str>) -> Self {
        self.message = format!("{}\nhelp: {}", self.message, step.as_ref());
        self
    }

    pub fn exit(&self) -> Exit {
        match self.kind {
            ErrorKind::Judge => Exit::JudgeBroke,
            ErrorKind::Interrupted => Exit::Interrupted,
            _ => Exit::Unusable,
        }
    }
}

/// Turns an I/O error into "cannot ACTION PATH: cause".
pub trait IoContext<T> {
    fn cannot(self, action: &str, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> IoContext<T> for Result<T, E> {
    fn cannot(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| {
            let cause: io::Error = cause.into();
            let error =
                Error::new(ErrorKind::Io, format!("cannot {action} {}: {cause}", shown(path)));
            match cause.kind() {
                io::ErrorKind::NotFound => error.help("check the path and its letter case"),
                io::ErrorKind::PermissionDenied => error.help("check its owner and permissions"),
                io::ErrorKind::StorageFull => error.help("free some space; `judge clean` helps"),
                _ => error,
            }
        })
    }
}
