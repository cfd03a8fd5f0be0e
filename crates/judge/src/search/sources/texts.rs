//! The texts that hold clues for a search: the statement, sources and small tests.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use judge_base::Result;
use judge_base::text::decoded;

use crate::compile::Program;
use crate::judging::{Case, Data};
use crate::problem::{Problem, Test, statement_in};
use crate::search::engine::input::Input;

/// Only the start of a longer file is read.
const MOST_BYTES: u64 = 256 * 1024;
const MOST_TESTS: usize = 10;
const MOST_TEST_BYTES: u64 = 4096;

/// Empty if it cannot be read: these texts are only clues.
pub fn text_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    _ = File::open(path).and_then(|file| decoded(file).take(MOST_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Empty if the problem's folder has none.
pub fn statement(problem: &Problem) -> String {
    statement_in(&problem.root).map(|path| text_of(&path)).unwrap_or_default()
}

/// Its main file. Empty for a ready executable.
pub fn source(program: &Program) -> String {
    let path = program.inputs.first().filter(|_| program.language.run.is_some());
    path.map(|path| text_of(path)).unwrap_or_default()
}

/// The first stored tests that are short, samples first, each with its answer unless the
/// reference solution made that.
/// Those that searches have saved are left out, so that saving one changes no later search.
pub fn small_tests(problem: &Problem) -> Result<Vec<(Input, Option<Data>)>> {
    let is_small = |path: &Path| path.metadata().is_ok_and(|file| file.len() <= MOST_TEST_BYTES);
    let tests = problem
        .tests
        .iter()
        .filter(|test| is_small(&test.input) && !test.name.starts_with("stress/"));
    let read = |test: &Test| {
        let case = Case::of(test, problem);
        let is_known = !test.derives_answer && test.answer.as_deref().is_some_and(is_small);
        let answer = case.answer.filter(|_| is_known);
        Ok((Input::small(case.input.bytes()?), answer))
    };
    tests.take(MOST_TESTS).map(read).collect()
}
