//! Nothing outlives a test or the judge.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::limits::c_program;
use crate::needs;
use crate::support::{Folder, Ran, SUM_C, eventually, is_ci};

/// Leaves a file, and two descendants of which one tries to leave the process group.
const LITTER: &str = "fclose(fopen(\"litter\", \"w\")); if (!fork()) { if (!fork()) setsid(); sleep(300); _exit(0); }";

/// The live processes whose command line names this folder's cache: helpers, and built programs.
pub fn processes(folder: &Folder) -> Vec<(Pid, String)> {
    let described = fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let line = fs::read(entry.path().join("cmdline")).ok()?;
        Some((pid, String::from_utf8_lossy(&line).into_owned()))
    });
    described.filter(|(_, line)| line.contains(folder.cache.to_str().unwrap())).collect()
}

pub fn is_clean(folder: &Folder) -> bool {
    processes(folder).is_empty()
        && fs::read_dir(folder.cache.join("scratch")).unwrap().next().is_none()
}

fn start_sleeper(folder: &Folder, flags: &str) -> Child {
    folder.write("a.c", c_program(&format!("{LITTER} sleep(300)")));
    let mut command = folder.command(&format!("run a.c --json --time-limit 300s {flags}"));
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the solution and its descendants ran", || {
        processes(folder)
            .iter()
            .filter(|(_, line)| line.ends_with("/main\0") && line.matches('\0').count() == 1)
            .count()
            == 3
    });
    judge
}

#[test]
fn descendants_and_files_end_with_their_test() {
    needs!("gcc");
    let starts_empty = "if (!access(\"litter\", F_OK)) return 1;";
    let folder = Folder::sum(&[
        ("a.c", &c_program(&format!("{starts_empty} {LITTER} usleep(50000)"))),
        ("2.in", ""),
        ("2.ans", "3"),
    ])
    .with_own_cache();
    for flags in ["", "--no-sandbox"] {
        folder.judge(&format!("run a.c -j 1 {flags}")).exits(0);
        assert!(is_clean(&folder), "{:?}", processes(&folder));
    }
}

#[test]
fn ctrl_c_and_sigterm_exit_130_and_leave_nothing() {
    needs!("gcc");
    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::sum(&[]).with_own_cache();
        let judge = start_sleeper(&folder, "");
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let ran = Ran::from(judge.wait_with_output().unwrap());
        assert_eq!(ran.exits(130).json()["error"]["kind"], "interrupted");
        assert!(is_clean(&folder), "{:?}", processes(&folder));
    }
}

#[test]
fn nothing_outlives_a_sigkill_of_the_judge() {
    needs!("gcc");
    for flags in ["", "--no-sandbox"] {
        let folder = Folder::sum(&[]).with_own_cache();
        let mut judge = start_sleeper(&folder, flags);
        judge.kill().unwrap();
        judge.wait().unwrap();
        eventually("all was cleaned up", || is_clean(&folder));
    }
}

#[test]
fn thousands_of_parallel_runs_pass_and_leak_nothing() {
    needs!("gcc", "prlimit");
    let folder = Folder::with(&[("a.c", SUM_C)]).with_own_cache();
    let runs = if is_ci() { 10_000 } else { 1000 };
    for i in 0..runs {
        folder
            .write(&format!("tests/{i}.in"), format!("{i} 7\n"))
            .write(&format!("tests/{i}.ans"), format!("{}\n", i + 7));
    }
    // With 64 descriptors, the judge or a helper would soon run out if a run leaked one.
    let args = format!("--nofile=64:64 '{}' run a.c -j 4", crate::support::JUDGE);
    Ran::of(&mut folder.command_of("prlimit".as_ref(), &args))
        .exits(0)
        .says(&format!("{runs}/{runs} passed"));
    assert!(is_clean(&folder), "{:?}", processes(&folder));
}
