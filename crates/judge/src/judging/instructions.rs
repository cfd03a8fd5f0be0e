//! Counting the instructions that a solution executes, which other work on the machine cannot change.

use std::ffi::OsString;
use std::path::PathBuf;

use judge_base::units::MIB;
use judge_base::{Error, Limits, Result};
use judge_syntax::pattern;

use super::case::Case;
use super::contestant::Contestant;
use super::execute::worker::Worker;
use super::referee::Referee;
use super::session::Session;

/// The other runtimes compile and collect garbage in threads of their own, as time passes.
const STEADY_LANGUAGES: [&str; 4] = ["c", "cpp", "rust", "python"];
/// What a program gets under Valgrind: this many times its time, and this much more memory.
const SLOWDOWN: u32 = 100;
const EXTRA_MEMORY: u64 = 512 * MIB;

pub enum Counter {
    Processor,
    Valgrind(PathBuf),
}

impl Counter {
    pub fn find(session: &Session) -> Result<Self> {
        let has_counters =
            |worker: &mut Worker| Ok(worker.solutions.fresh(false)?.count_instructions().is_some());
        if session.with_worker(has_counters)? {
            return Ok(Self::Processor);
        }
        which::which("valgrind").map(Self::Valgrind).map_err(|_| {
            Error::toolchain("this machine has no instruction counters and no Valgrind")
                .help("install Valgrind, like `apt install valgrind`, or leave out `--measure instructions`")
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Processor => "the processor",
            Self::Valgrind(_) => "Valgrind",
        }
    }

    pub fn suits(contestant: &Contestant) -> bool {
        STEADY_LANGUAGES.contains(&contestant.program.language.id.as_str())
    }

    /// None if the run failed, or was not counted.
    pub fn count(
        &self,
        worker: &mut Worker,
        referee: &Referee,
        contestant: &Contestant,
        case: &Case,
    ) -> Result<Option<u64>> {
        let limits = contestant.limits;
        let limits =
            Limits { time: limits.time * SLOWDOWN, memory: limits.memory + EXTRA_MEMORY, ..limits };
        let mut contestant = Contestant { limits, ..contestant.clone() };
        let mut counter = None;
        match self {
            Self::Processor => counter = worker.solutions.fresh(false)?.count_instructions(),
            Self::Valgrind(tool) => {
                let stack =
                    format!("--main-stacksize={}", (limits.memory - EXTRA_MEMORY).min(1024 * MIB));
                let options = [
                    "--tool=cachegrind",
                    "--cache-sim=no",
                    "--cachegrind-out-file=counts",
                    "--vgdb=no",
                    &stack,
                ];
                contestant.program.run_under(tool, options.map(OsString::from).into());
            }
        }
        let outcome = referee.produce(worker, &contestant, case)?;
        let total = match &mut counter {
            Some(read) => read(),
            None => {
                let said = String::from_utf8_lossy(outcome.stderr());
                let line = pattern(r"==\d+== I +refs: +([\d,]+)");
                line.captures_iter(&said)
                    .map(|found| found[1].replace(',', "").parse::<u64>().ok())
                    .sum()
            }
        };
        Ok(total.filter(|total| *total > 0 && !outcome.result.verdict.is_failure()))
    }
}
