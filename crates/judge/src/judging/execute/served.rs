//! A solution's run by its server, in place of a launch.

use std::io::{Seek, Write};
use std::path::Path;

use judge_base::{IoContext, Limits, Result};
use judge_sandbox::Turn;

use super::batch::{self, Execution};
use super::staging::Staged;
use super::worker::Worker;
use crate::compile::ServedProgram;
use crate::judging::case::Case;
use crate::judging::contestant::Contestant;
use crate::judging::data::Data;

pub struct Serving<'a> {
    pub served: &'a ServedProgram,
    /// The most that any of its runs gets.
    pub limits: Limits,
    /// For a traced run, the file of its trace: as it starts, and afterwards as it ended.
    pub trace: Option<&'a mut [u8]>,
}

pub(in crate::judging) fn execute(
    worker: &mut Worker,
    serving: Serving,
    contestant: &Contestant,
    case: &Case,
) -> Result<Execution> {
    let scratch = Path::new("a scratch file");
    let cancel = worker.cancel.clone();
    let service = || serving.served.service(serving.limits, &case.settings.solution_args);
    let server = worker.server(&serving.served.name, service)?;
    server.launcher.tidy()?;
    let mut staged = Staged::default();
    server.stdin.rewind().cannot("write", scratch)?;
    let length = match &contestant.files.input {
        Some(name) => {
            staged.write(&mut server.launcher, name, &case.input)?;
            server.stdin.write(batch::BAIT).cannot("write", scratch)? as u64
        }
        None => case.input.write_to(&server.stdin, scratch)?,
    };
    server.stdin.set_len(length).and_then(|()| server.stdin.rewind()).cannot("write", scratch)?;
    batch::copy_files(&mut server.launcher, &mut staged, contestant, case)?;
    if let Some(trace) = &serving.trace {
        server.write_trace(trace).cannot("write", scratch)?;
    }

    let turn = Turn {
        bounds: contestant.allowed().into(),
        staged: staged.bytes,
        staged_entries: staged.entries,
        is_traced: serving.trace.is_some(),
        core: None,
    };
    let mut finished = server.take_turn(turn, &cancel)?;
    finished.files.retain(|name| !staged.names.contains(name));
    let size = finished.usage.output.min(turn.bounds.output);
    let stdout = Data::from(server.take_stdout(size).cannot("read", scratch)?);
    let output = match &contestant.files.output {
        Some(name) => batch::written_file(&server.launcher.folder().join(name)),
        None => Some(stdout.clone()),
    };
    let read_stdin = judge_sandbox::was_read(&server.stdin);
    if let Some(trace) = serving.trace {
        server.read_trace(trace).cannot("read", scratch)?;
    }
    Ok(Execution {
        finished,
        output,
        stdout,
        read_stdin,
        bytes_read: None,
        matched: false,
        forgiven: Vec::new(),
    })
}
