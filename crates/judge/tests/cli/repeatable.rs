//! A verdict does not depend on chance that the judge can remove.

use std::collections::HashSet;

use crate::needs;
use crate::support::{Folder, Ran, each_test};

const SETS: &str = "class Node:\n    pass\nnames = {Node(): n for n in range(40)}\nprint(''.join(set('abcdefghijklmnop')), hash(None), hash(print), *(names[node] for node in set(names)), sep=',')";

/// What the program prints on several tests, in several runs, under several seeds of the shell.
fn outputs(file: &str, settings: &str, flags: &str) -> HashSet<String> {
    let folder = Folder::sum(&[(file, SETS), ("judge.toml", settings)]);
    folder.write("2.in", "").write("2.ans", "3");
    let mut outputs = HashSet::new();
    for seed in ["1", "2", "random"] {
        let mut command = folder.command(&format!("run {file} --json {flags}"));
        let report = Ran::of(command.env("PYTHONHASHSEED", seed)).json();
        assert_eq!(each_test(&report, "verdict"), ["WA"; 2]);
        let tests = report["runs"][0]["tests"].as_array().unwrap();
        outputs.extend(tests.iter().map(|test| test["mismatch"].to_string()));
    }
    outputs
}

#[test]
fn python_orders_a_set_alike_in_every_run() {
    needs!("python3", "pypy3");
    let other_variable = "[languages.python]\nenv = { MINE = '1' }";
    for (file, settings, flags) in
        [("a.py", "", ""), ("a.py", other_variable, "--no-sandbox"), ("a.pypy", "", "")]
    {
        let outputs = outputs(file, settings, flags);
        assert_eq!(outputs.len(), 1, "{file} {settings}: {outputs:#?}");
    }
}

#[test]
fn judge_toml_may_ask_for_a_random_seed() {
    needs!("python3");
    let settings = "[languages.python]\nenv = { PYTHONHASHSEED = 'random' }";
    assert!(outputs("a.py", settings, "").len() > 1);
}
