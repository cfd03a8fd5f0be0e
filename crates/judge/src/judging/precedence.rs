//! From measurements to a verdict. The precedence within a test is JE, MLE, TLE, OLE, RE, WA:
//! this file has the middle four, and a program that passes them goes on to be checked.

use memchr::memmem;

use super::Contestant;
use crate::model::units::{millis, show_limit, show_ms, show_size};
use crate::model::{Ending, Exceeded, TestResult, Verdict};
use crate::sandbox::{self, Finished, MOST_PROCESSES};

/// Whether stderr holds one of a language's telltale phrases.
pub fn says(stderr: &[u8], phrases: &Option<Vec<String>>) -> bool {
    phrases.iter().flatten().any(|phrase| memmem::find(stderr, phrase.as_bytes()).is_some())
}

/// The measurements, with the verdict UNCHECKED if the program ran cleanly.
pub fn classify(finished: &Finished, contestant: &Contestant) -> TestResult {
    let Finished { ending, usage, stderr, .. } = finished;
    let (language, limits) = (&contestant.program.language, contestant.allowed());
    let stopped = |reason| *ending == Ending::Stopped(reason);
    let crashed = !matches!(ending, Ending::Code(0) | Ending::Stopped(_));
    let over_memory = usage.memory > limits.memory || stopped(Exceeded::Memory);
    let (memory, time) = (|| show_size(limits.memory), || show_limit(millis(limits.time)));

    let (verdict, message) = if over_memory && finished.deep_stack
        || crashed && (finished.stack_overflow || says(stderr, &language.out_of_stack))
    {
        let limit = show_size(contestant.limits.memory.min(sandbox::stack_ceiling()));
        (
            Verdict::Mle,
            format!("the stack outgrew {limit}: recursion too deep, or a huge local array"),
        )
    } else if over_memory {
        (Verdict::Mle, format!("used more than {} of memory", memory()))
    } else if crashed && says(stderr, &language.out_of_memory) {
        (
            Verdict::Mle,
            format!("ran out of memory, with a limit of {}", show_size(contestant.limits.memory)),
        )
    } else if stopped(Exceeded::Cpu) {
        (Verdict::Tle, format!("stopped after {} of CPU time", time()))
    } else if usage.cpu > limits.time {
        (Verdict::Tle, format!("used more than {} of CPU time", time()))
    } else if stopped(Exceeded::Wall) {
        let (cpu, wall) = (show_ms(millis(usage.cpu)), show_ms(millis(usage.wall)));
        (Verdict::Tle, format!("idle: asleep or waiting, with {cpu} of CPU time in {wall}"))
    } else if usage.output > limits.output || stopped(Exceeded::Output) {
        let what = if usage.output > 1 << 60 {
            "too many files".into()
        } else {
            format!("more than {}", show_size(limits.output))
        };
        (Verdict::Ole, format!("wrote {what}"))
    } else {
        match *ending {
            Ending::Code(0) | Ending::Stopped(Exceeded::Aborted) => {
                (Verdict::Unchecked, String::new())
            }
            Ending::Code(code) => (Verdict::Re, format!("exit code {code} instead of 0")),
            Ending::Signal(signal) => (Verdict::Re, sandbox::describe_signal(signal)),
            Ending::Stopped(_) => {
                (Verdict::Re, format!("started more than {MOST_PROCESSES} processes"))
            }
        }
    };
    let idle = verdict == Verdict::Tle && stopped(Exceeded::Wall) && usage.cpu <= limits.time;
    TestResult { verdict, message, idle, ..TestResult::measured(usage) }
}
