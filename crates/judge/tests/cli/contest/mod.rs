//! What a contestant does between reading a problem and submitting.

mod bundle;
mod editors;
mod function;
mod libraries;
mod own_tests;
mod saved_sources;
mod typing;

use std::fs::File;

use crate::support::{Folder, Ran};

const SUM_PY: &str = "print(sum(map(int, input().split())))\n";

/// The judge with this text on its stdin.
fn piping(folder: &Folder, args: &str, text: &str) -> Ran {
    let path = folder.root.with_file_name("piped");
    std::fs::write(&path, text).unwrap();
    Ran::of(folder.command(args).stdin(File::open(path).unwrap()))
}

/// Whether a line of the output starts with these words.
#[track_caller]
fn assert_starts_line(ran: &Ran, words: &str) {
    assert!(ran.all().lines().any(|line| line.starts_with(words)), "{words}\n{}", ran.all());
}
