//! `judge`, a local online judge. docs/architecture.md has the floors that imports must follow.

mod cache;
mod cli;
mod commands;
mod compare;
mod compile;
mod config;
mod formats;
mod judging;
mod model;
mod prepare;
mod problem;
mod report;
mod search;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut args = std::env::args_os().skip(1);
    // The helper must stay small, so it starts before anything else is set up.
    if args.next().is_some_and(|first| first == judge_sandbox::HELPER_COMMAND) {
        return judge_sandbox::serve(args);
    }
    cli::main().code().into()
}
