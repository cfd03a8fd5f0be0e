//! From measurements to a verdict. The precedence within a test is JE, MLE, TLE, OLE, RE, WA:
//! this file has the middle four, and a program that passes them goes on to be checked.

use judge_base::Limits;
use judge_base::units::{millis, show_limit, show_ms, show_size};
use judge_sandbox::{Crash, Ending, Exceeded, Finished, MOST_PROCESSES};
use memchr::memmem;

use super::contestant::Contestant;
use super::hints::small_stack;
use crate::config::Language;
use crate::model::{TestResult, Verdict};

/// What runtimes say when an error ends one thread, and the program goes on to exit with 0.
const THREAD_DIED: [&str; 4] = [
    "Exception in thread ",
    "Exception ignored in thread",
    "UncaughtExceptionHandler in thread",
    " panicked at ",
];

/// Whether stderr holds one of a language's telltale phrases.
pub fn says(stderr: &[u8], phrases: &Option<Vec<String>>) -> bool {
    phrases.iter().flatten().any(|phrase| memmem::find(stderr, phrase.as_bytes()).is_some())
}

pub fn lost_a_thread(finished: &Finished) -> bool {
    let is_said = |words: &&str| memmem::find(&finished.stderr, words.as_bytes()).is_some();
    matches!(finished.ending, Ending::Code(_)) && THREAD_DIED.iter().any(is_said)
}

/// What is wrong with a run, in order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    StackOverflow,
    OverMemory,
    /// Its runtime gave up below the limit.
    OutOfMemory,
    StoppedForCpu,
    OverCpu,
    Idle,
    OverOutput,
    TooManyProcesses,
    Crashed(Crash),
    ExitCode(i32),
    ThreadDied,
    /// A stack ended far below the memory limit, so the program chose its size or left it to its runtime.
    SmallStackOverflow,
}

impl Fault {
    /// A thread's death is a fault only where the output is `wrong`.
    fn of(finished: &Finished, language: &Language, limits: Limits, wrong: bool) -> Option<Self> {
        let Finished { ending, usage, stderr, .. } = finished;
        let stopped = |reason| *ending == Ending::Stopped(reason);
        let thread_died = wrong && *ending == Ending::Code(0) && lost_a_thread(finished);
        let crashed = thread_died || !matches!(ending, Ending::Code(0) | Ending::Stopped(_));
        let over_memory = usage.memory > limits.memory || stopped(Exceeded::Memory);
        let overflowed = finished.stack_overflow || says(stderr, &language.out_of_stack);
        let is_shallow = usage.memory < limits.memory.min(judge_sandbox::stack_ceiling()) / 8;
        Some(match *ending {
            _ if crashed && overflowed && is_shallow && !finished.stack_overflow => {
                Self::SmallStackOverflow
            }
            _ if over_memory && finished.deep_stack || crashed && overflowed => Self::StackOverflow,
            _ if over_memory => Self::OverMemory,
            _ if crashed && says(stderr, &language.out_of_memory) => Self::OutOfMemory,
            Ending::Stopped(Exceeded::Cpu) => Self::StoppedForCpu,
            _ if usage.cpu > limits.time => Self::OverCpu,
            Ending::Stopped(Exceeded::Wall) => Self::Idle,
            _ if usage.output > limits.output || stopped(Exceeded::Output) => Self::OverOutput,
            _ if thread_died => Self::ThreadDied,
            Ending::Code(0) | Ending::Stopped(Exceeded::Aborted) => return None,
            Ending::Code(code) => Self::ExitCode(code),
            Ending::Crashed(crash) => Self::Crashed(crash),
            Ending::Stopped(_) => Self::TooManyProcesses,
        })
    }

    pub fn of_run(finished: &Finished, contestant: &Contestant, wrong: bool) -> Option<Self> {
        Self::of(finished, &contestant.program.language, contestant.allowed(), wrong)
    }

    /// Whether it ended of its own accord, with no sign of an error but its exit code.
    pub fn is_only_exit_code(finished: &Finished, contestant: &Contestant) -> bool {
        matches!(Self::of_run(finished, contestant, false), Some(Self::ExitCode(_)))
            && !says(&finished.stderr, &contestant.program.language.crashed)
    }

    fn verdict(self) -> Verdict {
        match self {
            Self::StackOverflow | Self::OverMemory | Self::OutOfMemory => Verdict::Mle,
            Self::StoppedForCpu | Self::OverCpu | Self::Idle => Verdict::Tle,
            Self::OverOutput => Verdict::Ole,
            Self::TooManyProcesses
            | Self::Crashed(_)
            | Self::ExitCode(_)
            | Self::ThreadDied
            | Self::SmallStackOverflow => Verdict::Re,
        }
    }

    fn message(self, finished: &Finished, contestant: &Contestant) -> String {
        let usage = &finished.usage;
        let allowed = contestant.allowed();
        let time = show_limit(millis(allowed.time));
        match self {
            Self::StackOverflow => small_stack::remark(contestant).unwrap_or_else(|| {
                let limit = show_size(contestant.limits.memory);
                format!("the stack outgrew {limit}: recursion too deep, or a huge local array")
            }),
            Self::SmallStackOverflow => format!(
                "a stack overflowed with only {} in use; a new thread has a small one unless it asks for more",
                show_size(usage.memory)
            ),
            Self::OverMemory => format!("used more than {} of memory", show_size(allowed.memory)),
            Self::OutOfMemory => {
                let limit = show_size(contestant.limits.memory);
                format!("ran out of memory, with a limit of {limit}")
            }
            Self::StoppedForCpu => format!("stopped after {time} of CPU time"),
            Self::OverCpu => format!("used more than {time} of CPU time"),
            Self::Idle => {
                let cpu = show_ms(millis(usage.cpu));
                let wall = show_ms(millis(usage.wall));
                format!("idle: asleep or waiting, with {cpu} of CPU time in {wall}")
            }
            Self::OverOutput if usage.output > 1 << 60 => "wrote too many files".into(),
            Self::OverOutput => format!("wrote more than {}", show_size(allowed.output)),
            Self::TooManyProcesses => format!("started more than {MOST_PROCESSES} processes"),
            Self::Crashed(crash) => crash.to_string(),
            Self::ExitCode(3) if cfg!(windows) => {
                "exit code 3 instead of 0, as after an abort".into()
            }
            Self::ExitCode(code) => format!("exit code {code} instead of 0"),
            Self::ThreadDied => {
                "an uncaught error ended a thread, though the exit code is 0".into()
            }
        }
    }
}

/// The measurements, with the verdict UNCHECKED if the program ran cleanly.
/// `wrong` tells that its output is known to be wrong.
pub fn classify(finished: &Finished, contestant: &Contestant, wrong: bool) -> TestResult {
    let fault = Fault::of_run(finished, contestant, wrong);
    TestResult {
        verdict: fault.map_or(Verdict::Unchecked, Fault::verdict),
        message: fault.map(|fault| fault.message(finished, contestant)).unwrap_or_default(),
        idle: fault == Some(Fault::Idle),
        ..TestResult::measured(&finished.usage)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use judge_base::Usage;

    /// `over` has a letter for each limit that was passed: memory, time and output.
    fn verdict(ending: Ending, over: &str, stderr: &str, wrong: bool) -> Option<Verdict> {
        let limits = Limits::default();
        let excess = |letter| u64::from(over.contains(letter));
        let usage = Usage {
            memory: limits.memory + excess('m'),
            cpu: limits.time + Duration::from_nanos(excess('t')),
            output: limits.output + excess('o'),
            wall: Duration::ZERO,
        };
        let finished = Finished {
            ending,
            usage,
            stderr: stderr.into(),
            deep_stack: false,
            stack_overflow: false,
            files: Vec::new(),
            file_access: Default::default(),
            disk_full: false,
            pause: None,
            bounds: limits.into(),
        };
        let language = Language {
            out_of_memory: Some(vec!["no heap".into()]),
            out_of_stack: Some(vec!["no stack".into()]),
            ..Language::default()
        };
        Fault::of(&finished, &language, limits, wrong).map(Fault::verdict)
    }

    #[test]
    fn memory_comes_before_time_before_output_before_a_crash() {
        use Verdict::{Mle, Ole, Re, Tle};
        let overs = ["", "o", "t", "to", "m", "mto"];
        let table = [
            (Ending::Code(0), [None, Some(Ole), Some(Tle), Some(Tle), Some(Mle), Some(Mle)]),
            (Ending::Code(1), [Re, Ole, Tle, Tle, Mle, Mle].map(Some)),
            (Ending::Crashed(Crash::SEGMENTATION_FAULT), [Re, Ole, Tle, Tle, Mle, Mle].map(Some)),
            (Ending::Stopped(Exceeded::Processes), [Re, Ole, Tle, Tle, Mle, Mle].map(Some)),
            (Ending::Stopped(Exceeded::Output), [Ole, Ole, Tle, Tle, Mle, Mle].map(Some)),
            (Ending::Stopped(Exceeded::Wall), [Tle, Tle, Tle, Tle, Mle, Mle].map(Some)),
            (Ending::Stopped(Exceeded::Cpu), [Tle, Tle, Tle, Tle, Mle, Mle].map(Some)),
            (Ending::Stopped(Exceeded::Memory), [Some(Mle); 6]),
        ];
        for (ending, verdicts) in table {
            assert_eq!(overs.map(|over| verdict(ending, over, "", false)), verdicts, "{ending:?}");
        }
    }

    #[test]
    fn stderr_counts_only_after_a_crash_or_with_wrong_output() {
        let clean = Ending::Code(0);
        let table = [
            (clean, "no heap", true, None),
            (Ending::Code(1), "no heap", false, Some(Verdict::Mle)),
            (Ending::Code(1), "no stack", false, Some(Verdict::Mle)),
            (Ending::Stopped(Exceeded::Cpu), "no heap", true, Some(Verdict::Tle)),
            (clean, "Exception in thread a", false, None),
            (clean, "Exception in thread a", true, Some(Verdict::Re)),
            (clean, "Exception in thread a: no stack", false, None),
            (clean, "Exception in thread a: no stack", true, Some(Verdict::Mle)),
        ];
        for (ending, stderr, wrong, expected) in table {
            assert_eq!(verdict(ending, "", stderr, wrong), expected, "{ending:?} {stderr} {wrong}");
        }
    }
}
