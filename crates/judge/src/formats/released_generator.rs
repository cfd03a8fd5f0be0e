//! `[[generate]]` gives the bytes that the first release gave. Users keep those tests in their
//! repositories, and `judge verify` compares them with what is generated today.
//!
//! Each folder of `tests/fixtures/v1/generate` has a problem.toml and `inputs.sha256`, which holds for
//! each entry the SHA-256 of its inputs `NAME-1.in`, `NAME-2.in`, … one after another, as commit
//! 3c9e9f7 wrote them. If this test fails, mend the generator: never the fixtures.

use std::fs;
use std::path::Path;

use crate::cache::{Cache, Key};
use crate::config::Config;
use crate::problem::{Overrides, Recipe};

/// The entries of one fixture whose inputs have changed.
fn changed_entries(fixture: &Path, config: &Config, cache: &Cache) -> Vec<String> {
    let problem = super::open(fixture, &Overrides::default(), config, cache).unwrap();
    let mut changed = Vec::new();
    for line in fs::read_to_string(fixture.join("inputs.sha256")).unwrap().lines() {
        let (expected, entry) = line.split_once("  ").unwrap();
        let generate = |index| {
            let test = problem
                .tests
                .iter()
                .find(|test| test.name == format!("generated/{entry}-{index}"))?;
            let Some(Recipe::Description { description, seed }) = &test.recipe else { return None };
            description.generate_test(*seed).ok()
        };
        let inputs: Vec<_> = (1..).map_while(generate).collect();
        if Key::sha256(&inputs.concat()[..]).unwrap() != expected {
            changed.push(format!("{}: {entry}", fixture.display()));
        }
    }
    changed
}

#[test]
fn stored_tests_keep_their_bytes() {
    let scratch = tempfile::tempdir().unwrap();
    let (config, cache) = (Config::load(scratch.path()).unwrap(), Cache::at(scratch.path()));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/generate");
    let fixtures: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(fixtures.len() > 70);
    let changed: Vec<_> =
        fixtures.iter().flat_map(|fixture| changed_entries(fixture, &config, &cache)).collect();
    assert!(changed.is_empty(), "{changed:#?}");
}
