//! `judge`, a local online judge. docs/architecture.md has the floors that imports must follow.

#![deny(unsafe_code)]

mod authoring;
mod build;
mod cli;
mod compare;
mod config;
mod formats;
mod judging;
mod model;
mod problem;
mod report;
#[allow(unsafe_code)]
mod sandbox;
mod scale;
mod spec;
mod stress;
mod testset;
mod verify;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut args = std::env::args_os().skip(1);
    // The helper must stay small, so it starts before anything else is set up.
    if args.next().is_some_and(|first| first == sandbox::HELPER_COMMAND) {
        return sandbox::serve(args);
    }
    cli::main().code().into()
}
