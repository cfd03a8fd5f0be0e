//! `judge clean`, and the cache's size limit.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use judge_base::text::slashed;

use super::Background;
use crate::support::{Folder, SUM_RS, eventually};

const MIB: u64 = 1 << 20;

/// Puts a file of this size into the cache, last used so many hours ago.
fn plant(folder: &Folder, name: &str, bytes: u64, hours: u64) -> PathBuf {
    let path = folder.cache.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    File::create(&path).unwrap().set_len(bytes).unwrap();
    let entry = folder.cache.join(name.split('/').take(2).collect::<PathBuf>());
    let used = SystemTime::now() - Duration::from_secs(hours * 3600);
    judge_sandbox::files::open_entry(&entry).unwrap().set_modified(used).unwrap();
    path
}

fn hash(n: u8) -> String {
    format!("{n:032x}")
}

#[test]
fn clean_removes_builds_and_nothing_of_the_users() {
    let folder = Folder::sum(&[("a.rs", SUM_RS)]).with_own_cache();
    folder.judge("clean").exits(0).says("already empty");
    folder.judge("run a.rs").exits(0);
    let names = ["notes.txt", "tests/1.in", "tests/draft-backup/a", "tools/x/y", "photos/a"];
    let users = names.map(|name| plant(&folder, name, 10, 1000));
    folder.judge("clean").exits(0).says("removed").omits("kept");
    assert_eq!(fs::read_dir(folder.cache.join("builds")).unwrap().count(), 0);
    assert!(users.iter().all(|path| path.exists()));
    folder.judge("run a.rs").exits(0);
}

#[test]
fn clean_leaves_what_a_running_judge_uses() {
    let waits = r#"fn main() {
        std::fs::write("HERE/started", "").unwrap();
        while !std::path::Path::new("HERE/go").exists() { std::thread::sleep(std::time::Duration::from_millis(10)) }
        print!("3")
    }"#;
    let folder = Folder::sum(&[("2.in", ""), ("2.ans", "3")]).with_own_cache();
    folder.write("a.rs", waits.replace("HERE", &slashed(&folder.root)));
    let unused = plant(&folder, &format!("builds/{}/main", hash(1)), MIB, 1);
    let mut running = Background::start(&folder, "run a.rs -j1 --no-sandbox --time-limit 1h");
    eventually("the program started", || folder.path("started").exists());
    folder.judge("clean").exits(0).says("removed 1 MiB").says("a running judge may be using");
    assert!(!unused.exists());
    folder.write("go", "");
    running.wait_for("2/2 passed", 1);
}

#[test]
fn the_limit_evicts_the_least_recently_used_but_not_a_fresh_input() {
    let folder =
        Folder::sum(&[("a.rs", SUM_RS), ("judge.toml", "cache_limit = '250MiB'")]).with_own_cache();
    let old = plant(&folder, &format!("builds/{}/main", hash(1)), 100 * MIB, 3);
    let recent = plant(&folder, &format!("tests/{}", hash(2)), 100 * MIB, 2);
    let input = plant(&folder, &format!("inputs/{}.in", hash(3)), 100 * MIB, 4);
    let old_input = plant(&folder, &format!("inputs/{}.in", hash(4)), 100 * MIB, 48);
    folder.judge("run a.rs").exits(0);
    assert_eq!([&old, &recent, &input, &old_input].map(|p| p.exists()), [false, true, true, false]);

    folder.write("judge.toml", "cache_limit = '1KiB'");
    folder.judge("run a.rs").exits(0);
    assert_eq!([&recent, &input].map(|path| path.exists()), [false, true]);
    assert!(fs::read_dir(folder.cache.join("builds")).unwrap().count() > 0, "the last build stays");
}

#[test]
fn a_sweep_removes_what_a_killed_judge_left_and_is_not_repeated_at_once() {
    let folder = Folder::sum(&[("a.rs", SUM_RS)]).with_own_cache();
    let names = [
        "scratch/run-aB3dE9/x",
        "builds/draft-ABCDEFGHijklmnop/x",
        "leases/lease-ABCDEFGHijklmnop",
    ];
    for stays in [false, true] {
        let left = names.map(|name| plant(&folder, name, 10, 1));
        folder.judge("run a.rs").exits(0);
        assert_eq!(left.map(|path| path.exists()), [stays; 3]);
    }
}

#[test]
fn clean_knows_every_kind_of_entry_that_stress_makes() {
    let folder = Folder::new().with_own_cache();
    folder.judge("new sum --lang rust").exits(0);
    folder.write("wrong.rs", "fn main() {}").judge("run sum").exits(0);
    let report = folder.json("stress sum wrong.rs --runs 5 --no-save");
    assert!(PathBuf::from(report["stress"]["failure"]["input_path"].as_str().unwrap()).is_file());
    folder.judge("clean").exits(0);
    let entries = walkdir::WalkDir::new(&folder.cache).min_depth(2).into_iter();
    let left: Vec<_> = entries.map(|entry| entry.unwrap().into_path()).collect();
    assert!(left.is_empty(), "{left:?}");
}
