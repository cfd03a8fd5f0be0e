//! A precompiled `bits/stdc++.h`, which makes most C++ builds three times faster.
//!
//! It is used only for a source whose very first directive includes that header, so it cannot
//! change what compiles. Making it takes as long as two or three builds, so it is left to a
//! process at the lowest priority that starts when the judge has finished, unless one judge has
//! several such sources to build.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use judge_base::{Limits, Result, files, locked};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::cache::{Area, Key};
use crate::compile::toolchain::command::Values;
use crate::compile::toolchain::runner::Runner;

pub const PRECOMPILE_COMMAND: &str = "__precompile";
/// With this many builds that could have used it, one judge makes the header on the spot.
const WORTH_WAITING: u32 = 3;

#[derive(Clone, Serialize, Deserialize)]
struct Job {
    name: String,
    header: String,
    /// The compile command, with `{exe}` and `{source}` still to fill in.
    command: Vec<String>,
}

/// Missing headers, and how many builds have wanted each.
#[derive(Default)]
pub struct Wanted(Mutex<HashMap<String, (Job, u32)>>);

pub fn starts_by_including(source: &str, header: &str) -> bool {
    let comments = r"(?s)\A\x{feff}?(?:\s+|//[^\n\\]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*";
    let include = format!(r#"{comments}#\s*include\s*[<"]{}[>"]"#, regex_lite::escape(header));
    Regex::new(&include).is_ok_and(|pattern| pattern.is_match(source))
}

impl Wanted {
    /// The words that make the compiler use the header, if it is ready. `command` has `{exe}` and
    /// `{source}` still to fill in, and `settings` is all else that decides what it makes.
    pub fn words(
        &self,
        runner: &Runner,
        header: &str,
        command: &[OsString],
        settings: Key,
    ) -> Vec<OsString> {
        let mut command: Vec<_> =
            command.iter().map(|w| w.to_string_lossy().into_owned()).collect();
        command.retain(|word| !word.starts_with("-I") && !word.starts_with("-idirafter/"));
        let name = settings.words(&command).bytes(header).finish();
        let job = Job { name, header: header.to_owned(), command };
        let mut folder = runner.cache.find(Area::Headers, &job.name);
        if folder.is_none() && self.count(&job) >= WORTH_WAITING {
            // A build does not fail for want of it.
            folder = precompile(runner, &job).unwrap_or_default();
        }
        folder.into_iter().flat_map(|folder| ["-I".into(), folder.into()]).collect()
    }

    fn count(&self, job: &Job) -> u32 {
        let mut wanted = locked(&self.0);
        let (_, builds) = wanted.entry(job.name.clone()).or_insert((job.clone(), 0));
        *builds += 1;
        *builds
    }

    /// A CI job has no next edit to wait for.
    pub fn start_in_background(&self) {
        let wanted = std::mem::take(&mut *locked(&self.0));
        if std::env::var_os("CI").is_some() {
            return;
        }
        for (job, _) in wanted.into_values() {
            let Ok(judge) = std::env::current_exe() else { return };
            let Ok(job) = serde_json::to_string(&job) else { continue };
            let mut command = Command::new(judge);
            judge_sandbox::detach(command.args([PRECOMPILE_COMMAND, &job]));
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
            if let Ok(mut child) = command.spawn() {
                _ = std::thread::Builder::new().spawn(move || child.wait());
            }
        }
    }
}

/// None if another process is at it.
fn precompile(runner: &Runner, job: &Job) -> Result<Option<PathBuf>> {
    let Some(_lock) = runner.cache.try_lock(Area::Headers, &job.name)? else { return Ok(None) };
    let make = |folder: &Path| {
        // The stand-in serves a second include, and any build that cannot use the compiled form.
        let stand_in = format!("#pragma GCC system_header\n#include_next <{}>\n", job.header);
        files::replace(&folder.join(&job.header), stand_in.as_bytes())?;
        let source = folder.join("source.hpp");
        files::replace(&source, format!("#include <{}>\n", job.header).as_bytes())?;
        let compiled = folder.join(format!("{}.gch", job.header));
        let values = Values::default().with("exe", &compiled).with("source", &source);
        let mut argv = values.expand(&job.command);
        argv.push("-c".into());
        if let Err(failure) = runner.run(argv, None, Limits::MAKER)? {
            // Otherwise this toolchain cannot make it, and the entry records that.
            if let Some(shortage) = runner.shortage(Limits::MAKER) {
                return Err(shortage.error(&failure.said));
            }
            _ = fs::remove_file(compiled);
        }
        Ok(())
    };
    runner.cache.folder(Area::Headers, &job.name, make).map(Some)
}

pub fn run_in_background(runner: &Runner, job: &str) -> Result<()> {
    judge_sandbox::take_lowest_priority();
    serde_json::from_str(job).map_or(Ok(()), |job| precompile(runner, &job).map(drop))
}
