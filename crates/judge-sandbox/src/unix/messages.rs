//! The messages between the judge and a launch helper.

use std::io;

use serde::{Deserialize, Serialize};

use crate::launch::{Finished, Launch, Sample, Service, Turn};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Comes with stdin and stdout. Without a stdout, the program's goes to its stderr.
    Launch(Launch),
    /// Comes with stdin, stdout and the trace, and gets no reply. Only turns may follow.
    Serve(Service),
    Turn(Turn),
    /// These two are ignored when the program has already ended.
    Abort,
    Sample,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Finished(Box<Finished>),
    Sample(Sample),
    /// The program could not be run.
    Refused(Failure),
    /// The helper cannot go on.
    Broken(Failure),
}

/// An `io::Error` on its way to the judge.
#[derive(Serialize, Deserialize)]
pub enum Failure {
    Errno(i32),
    Other(String),
}

impl From<&io::Error> for Failure {
    fn from(error: &io::Error) -> Self {
        error.raw_os_error().map_or_else(|| Self::Other(error.to_string()), Self::Errno)
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Errno(errno) => Self::from_raw_os_error(errno),
            Failure::Other(cause) => Self::other(cause),
        }
    }
}
