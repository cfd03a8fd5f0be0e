//! Tests through the real binary, with real compilers and processes.

// Some helpers serve only the tests of what Windows lacks.
#![cfg_attr(windows, allow(unused))]

mod architecture;
mod authoring;
mod cache_agreement;
mod checkers;
mod code_pages;
mod comparing;
#[cfg(unix)]
mod conda;
mod contest;
mod crashes;
mod debugging;
mod docs;
mod files;
mod formats;
mod grade;
mod harden;
mod infer;
mod input_language;
mod interactive;
mod kinds;
mod languages;
#[cfg(unix)]
mod lifetime;
mod limits;
#[cfg(unix)]
mod machine;
mod modules;
mod nothing_lost;
#[cfg(unix)]
mod quick_runs;
mod released;
mod repeatable;
mod running;
#[cfg(unix)]
mod sandbox;
mod scale;
mod scoring;
mod shared;
mod snapshots;
#[cfg(unix)]
mod standards;
mod stress;
mod support;
#[cfg(unix)]
mod temporary;
#[cfg(unix)]
mod toolchains;
mod verify;
#[cfg(windows)]
mod windows;
