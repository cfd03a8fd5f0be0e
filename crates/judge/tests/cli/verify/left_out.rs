//! Whatever a gate leaves out, its summary counts.

use super::{FIRST, archive, finds, message, write_problem};
use crate::needs;
use crate::support::{Folder, assert_mentions};

#[test]
fn a_folder_with_tests_and_no_clear_solution_is_named() {
    needs!("python3");
    for (home, tests) in [("c", "c"), ("c", "c/tests"), ("old/c", "old/c/test")] {
        let folder = Folder::new();
        ["a/", "b/"].iter().for_each(|prefix| write_problem(&folder, prefix, ""));
        folder.write(&format!("{home}/quick.py"), FIRST).write(&format!("{home}/other.py"), FIRST);
        folder.write(&format!("{tests}/1.in"), "1 2").write(&format!("{tests}/1.out"), "3");
        folder.write("lib/util.py", "").write("lib/MANIFEST.in", "");
        for command in ["ci", "ci .", "verify"] {
            let ran = folder.judge(command);
            ran.exits(0).says(&format!("{home} has tests but no problem.toml")).says("1 skipped");
        }
        finds(&folder, "ci a b", 0, &[]);
    }
}

#[test]
fn so_is_a_problem_that_lies_where_none_is_looked_for() {
    needs!("python3");
    for prefix in ["contest/c", "problems/a/hard", "problems/2020/spring/round/day/c"] {
        let folder = archive(&["a"]);
        write_problem(&folder, &format!("{prefix}/"), "");
        assert_mentions(message(&finds(&folder, "ci", 0, &["skipped left-out"])), prefix);
    }
}

#[test]
fn so_is_one_whose_problem_toml_is_misspelt() {
    needs!("python3");
    let folder = archive(&["a"]);
    folder.write("problems/b/problem.tom", "").write("problems/b/main.py", FIRST);
    assert_mentions(message(&finds(&folder, "ci", 0, &["skipped left-out"])), "problems/b has");
}

#[test]
fn shards_count_it_once() {
    needs!("python3");
    let folder = archive(&["a", "b"]);
    folder.write("problems/c/1.in", "1 2").write("problems/c/1.ans", "3");
    for shard in [1, 2] {
        let saved = folder.judge(&format!("ci --shard {shard}/2 --json")).stdout;
        folder.write(&format!("{shard}.json"), saved);
    }
    folder.judge("report 1.json 2.json").exits(0).says("problems/c has tests").says("1 skipped");
}
