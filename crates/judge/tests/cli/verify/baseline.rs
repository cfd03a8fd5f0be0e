//! `judge ci --baseline`. The solutions watch their own CPU clocks, so load changes no outcome.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::Value;

use super::{FIRST, SUM, archive, finds, message, problem, spinning, write_problem};
use crate::needs;
use crate::support::{Folder, Ran, SUM_RS, assert_mentions};

fn git(folder: &Folder, args: &str) {
    let args = format!("-c user.name=test -c user.email=test@example.org {args}");
    let mut command = folder.command_of(Path::new("git"), &args);
    Ran::of(command.env("GIT_CONFIG_GLOBAL", "/dev/null")).exits(0);
}

fn commit(folder: &Folder) {
    for args in ["init -q", "add --all", "commit -qm Save"] {
        git(folder, args);
    }
}

fn baseline(report: &Value) -> &Value {
    &report["verify"]["problems"][0]["baseline"]
}

fn snapshot(folder: &Folder) -> BTreeMap<PathBuf, SystemTime> {
    let entries = walkdir::WalkDir::new(&folder.root).into_iter().map(Result::unwrap);
    let stamp = |entry: walkdir::DirEntry| {
        (entry.path().to_owned(), entry.metadata().unwrap().modified().unwrap())
    };
    entries.map(stamp).collect()
}

#[test]
fn a_slowdown_in_a_local_header_fails_without_touching_the_repository() {
    needs!("git", "gcc");
    let source = "#include <stdio.h>\n#include <time.h>\n#include \"../../lib/work.h\"\n\
                  int main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) != 2) return 1;\n\
                  while (a && clock() < MS * (CLOCKS_PER_SEC / 1000)) {} printf(\"%d\\n\", a + b); }\n";
    let folder = Folder::with(&[("sub dir/lib/work.h", "#define MS 20\n")]);
    write_problem(&folder, "sub dir/problems/a/", "");
    folder.write("sub dir/problems/a/problem.toml", "solution = \"a.c\"");
    folder.write("sub dir/problems/a/a.c", source).write(".gitattributes", "*.h export-ignore\n");
    commit(&folder);
    let args = "ci 'sub dir' --baseline HEAD";
    assert_eq!(baseline(&finds(&folder, args, 0, &[]))["outcome"], "unchanged");

    folder.write("sub dir/lib/work.h", "#define MS 60\n");
    git(&folder, "add --all");
    fs::remove_dir_all(&folder.cache).unwrap();
    let before = snapshot(&folder);
    let report = finds(&folder, args, 1, &["error slower-than-baseline"]);
    assert_mentions(message(&report), "a.c is slower than at HEAD");
    assert_eq!(baseline(&report)["measured"]["test"], "top");
    assert_eq!(snapshot(&folder), before);

    folder.write("sub dir/lib/work.h", "#define MS 20 /* as before */\n");
    assert_eq!(baseline(&finds(&folder, args, 0, &[]))["outcome"], "not-slower");
}

#[test]
fn a_slowdown_is_found_on_a_test_that_is_not_the_slowest() {
    needs!("git", "python3");
    let source = |low: u32| {
        format!(
            "import time\na, b = map(int, input().split())\nstart = time.process_time()\n\
             while time.process_time() - start < (200 if a else {low}) / 1000: pass\nprint(a + b)\n"
        )
    };
    let folder = problem("", &[("sum.py", &source(0))]);
    commit(&folder);
    folder.write("sum.py", source(100));
    let report = finds(&folder, "ci --baseline HEAD", 1, &["error slower-than-baseline"]);
    assert_eq!(baseline(&report)["measured"]["test"], "low");
}

#[test]
fn a_cargo_solution_is_built_from_the_old_workspace() {
    needs!("git");
    let manifest = "[package]\nname = \"sum\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
    let folder = archive(&["a"]);
    folder.write("Cargo.toml", manifest).write("src/main.rs", SUM_RS);
    folder.write("problems/a/problem.toml", "solution = \"cargo:sum\"\ntime_limit = 9\n");
    commit(&folder);
    assert_eq!(baseline(&finds(&folder, "ci --baseline HEAD", 0, &[]))["outcome"], "unchanged");
    let work = "main() { for i in 0..150_000_000u64 { std::hint::black_box(i); }";
    folder.write("src/main.rs", SUM_RS.replace("main() {", work));
    finds(&folder, "ci --baseline HEAD", 1, &["error slower-than-baseline"]);
}

#[test]
fn a_renamed_reference_is_compared_with_the_old_one() {
    needs!("git", "python3");
    let folder = problem("", &[("sum.py", &spinning(300))]);
    commit(&folder);
    fs::remove_file(folder.path("sum.py")).unwrap();
    folder.write("problem.toml", "solution = \"new.py\"").write("new.py", SUM);
    let report = finds(&folder, "ci --baseline HEAD", 0, &[]);
    assert!(baseline(&report)["measured"]["old_ms"].as_f64().unwrap() >= 300.0);
}

#[test]
fn a_new_problem_passes() {
    needs!("git", "python3");
    let folder = archive(&["old"]);
    commit(&folder);
    write_problem(&folder, "problems/new/", "");
    folder.judge("ci --baseline HEAD").exits(0).says("new since HEAD").says("unchanged since HEAD");
}

#[test]
fn an_old_version_that_was_broken_is_no_yardstick() {
    needs!("git", "python3");
    for (file, content) in [("sum.py", "print(-1)\n"), ("problem.toml", "?"), ("sum.py", "def (")] {
        let folder = problem("", &[(file, content)]);
        commit(&folder);
        write_problem(&folder, "", "");
        finds(&folder, "ci --baseline HEAD", 0, &["skipped baseline-skipped"]);
    }
}

#[test]
fn a_revision_that_cannot_be_found_is_explained_before_anything_runs() {
    needs!("git");
    let folder = problem("", &[]);
    let mut outside = folder.command("ci --baseline HEAD");
    Ran::of(outside.env("GIT_CEILING_DIRECTORIES", folder.root.parent().unwrap()))
        .exits(2)
        .says("to be in a git work tree");
    commit(&folder);
    for name in ["mian", "--output=x", "HEAD:sum.py", "^HEAD", ""] {
        let ran = folder.judge(&format!("ci '--baseline={name}'"));
        ran.exits(2).says(&format!("has no commit `{name}`")).omits("passed");
    }
    folder.write("sum.py", FIRST);
    commit(&folder);
    git(&folder, "clone -q --depth 1 --no-local . shallow");
    folder.judge("ci shallow --baseline HEAD~1").exits(2).says("this clone is shallow");
}
