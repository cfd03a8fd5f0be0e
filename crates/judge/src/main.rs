//! `judge`, a local online judge. docs/architecture.md has the floors that imports must follow.

#![deny(unsafe_code)]

mod authoring;
mod bundle;
mod cache;
mod cli;
mod compare;
mod compile;
mod config;
mod doctor;
mod export;
mod files;
mod formats;
mod grade;
mod harden;
mod input;
mod judging;
mod model;
mod mutants;
mod prepare;
mod problem;
mod report;
#[allow(unsafe_code)]
mod sandbox;
mod scale;
mod search;
mod source;
mod statement;
mod stress;
mod verify;
mod watch;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut args = std::env::args_os().skip(1);
    // The helper must stay small, so it starts before anything else is set up.
    if args.next().is_some_and(|first| first == sandbox::HELPER_COMMAND) {
        return sandbox::serve(args);
    }
    cli::main().code().into()
}
