//! Python's sets of strings have an order that follows from a seed, which other judges draw at random.

use std::ops::RangeInclusive;
use std::sync::Arc;

use judge_syntax::pattern;

use crate::compile::Program;
use crate::search::sources::texts;

pub const VARIABLE: &str = "PYTHONHASHSEED";
/// The seeds that are tried besides that of `judge run`.
pub const OTHER_SEEDS: RangeInclusive<u32> = 1..=7;
pub const ADVICE: &str =
    "the order of a set of strings changes from judge to judge: sort it, or use a list or a dict";
/// Code that may make a set, or call `hash`.
const SET: &str = r"set\b|\bhash\b|\{[^}]|\.(?:keys|items)\(\)\s*[-&|^]";

/// Whether the seed could change what the program prints. PyPy's sets keep the order of insertion.
pub fn may_matter(program: &Program) -> bool {
    let language = &program.language;
    let has_seed = language.env.as_ref().is_some_and(|env| env.contains_key(VARIABLE));
    if !has_seed || language.id == "pypy" {
        return false;
    }
    let set = pattern(SET);
    program.inputs.iter().any(|path| set.is_match(&texts::start_of(path)))
}

/// Changes nothing in a language that has no such seed.
pub fn reseed(program: &mut Program, seed: u32) {
    let language = Arc::make_mut(&mut program.language);
    if let Some(value) = language.env.as_mut().and_then(|env| env.get_mut(VARIABLE)) {
        *value = seed.to_string();
    }
}
