//! Limits, the sandbox and plain launches keep the last word.

use std::process::Stdio;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rustix::process::{Signal, kill_process};

use super::native::{READ, WRITE, c};
use super::{PROBLEM, fails, forked, passes, passes_quickly, problem, python};
use crate::lifetime::{is_clean, processes};
use crate::needs;
use crate::support::{Ran, available, eventually};

/// True in a server's child, since a launched program leads its own group.
const IS_FORKED: &str = "(getpgid(0) != getpid())";

#[test]
fn a_program_that_differs_when_forked_raises_no_alarm_and_is_forked_no_more() {
    needs!("gcc");
    let folder = problem(&[]);
    for oddity in ["a++", "abort()", "kill(0, SIGKILL)"] {
        folder.write("odd.c", c("", &format!("{READ} if {IS_FORKED} {oddity}; {WRITE}")));
        for programs in ["odd.c --against sum.c", "sum.c --against odd.c"] {
            let stress = forked(&folder, &format!("{programs} --runs 40"));
            assert!(stress["failure"].is_null(), "{oddity}: {stress}");
            assert_eq!(stress["compared"], 40);
            assert!(stress["quick_runs"].as_u64().unwrap() <= 41, "{oddity}: {stress}");
        }
    }
}

#[test]
fn only_a_quick_run_is_bound_to_a_core() {
    needs!("gcc");
    let cores = rustix::thread::sched_getaffinity(None).unwrap().count();
    let folder = problem(&[]);
    let source = |condition: &str| {
        let count =
            "cpu_set_t set; sched_getaffinity(0, sizeof set, &set); int cores = CPU_COUNT(&set);";
        let body = format!("{READ} {count} if ({condition}) a++; {WRITE}");
        format!("#define _GNU_SOURCE\n#include <sched.h>\n{}", c("", &body))
    };
    passes_quickly(&folder, "quick.c", &source(&format!("{IS_FORKED} && cores != 1")));
    fails(
        &folder,
        "plain.c",
        &source(&format!("a > 500 && ({IS_FORKED} || cores == {cores})")),
        "WA",
    );
}

#[test]
fn shrinking_ends_at_an_input_that_a_plain_launch_fails() {
    needs!("gcc");
    let folder = problem(&[]);
    // Quick runs fail from a smaller `a` on, which only the shrinker tries.
    let wrong = format!("a > 500 || a > 400 && b == 1 && {IS_FORKED}");
    fails(&folder, "a.c", &c("", &format!("{READ} if ({wrong}) a++; {WRITE}")), "WA");
}

#[test]
fn an_audit_finds_what_quick_runs_hide() {
    needs!("gcc", "python3");
    let folder = problem(&[]);
    let onset = SystemTime::now().duration_since(UNIX_EPOCH).unwrap() + Duration::from_secs(3);
    let wrong = format!("time.time() > {} and os.getpgid(0) == os.getpid()", onset.as_secs());
    folder.write("a.py", format!("import time\n{}print(a + b + ({wrong}))", python::READ));
    let report = folder.json("stress a.py --against sum.c --time 120 --no-shrink --no-save");
    assert_eq!(report["stress"]["failure"]["verdict"], "WA");
}

#[test]
fn every_limit_holds() {
    needs!("gcc");
    let folder = problem(&[]);
    let limits = "time_limit = 0.3\nmemory_limit = 32\noutput_limit = 1";
    folder.write("problem.toml", PROBLEM.replace("time_limit = 20", limits));
    let excesses = [
        ("for (;;) {}", "TLE"),
        ("sleep(100)", "TLE"),
        ("for (int i = 0; i < 40 << 20; i += 512) big[i] = 1", "MLE"),
        ("for (int i = 0; i < 2 << 20; i++) putchar(' ')", "OLE"),
    ];
    for (excess, verdict) in excesses {
        let body = format!("{READ} {WRITE}; if (a > 500) {{ {excess}; }}");
        folder.write("a.c", c("volatile char big[40 << 20];", &body));
        let stress = forked(&folder, "a.c --against sum.c --runs 300 --no-shrink");
        assert_eq!(stress["failure"]["verdict"], verdict, "{excess}: {stress}");
    }
}

#[test]
fn a_forked_run_is_confined_and_leaves_no_process() {
    needs!("gcc");
    let folder = problem(&[]).with_own_cache();
    let secret = folder.path("problem.toml");
    let refused = format!("open({secret:?}, O_RDONLY) < 0 && setsid() < 0");
    let warnings = folder.judge("stress sum.c --runs 1").stderr;
    if available(!warnings.contains("lacks"), "this kernel lacks part of the sandbox") {
        passes_quickly(&folder, "a.c", &c("", &format!("{READ} if ({refused}) {WRITE}")));
    }
    // A child that lived on would spoil the next run's output.
    let straggler =
        "if (!fork()) { while (lseek(0, 0, SEEK_CUR)) usleep(50); write(1, \"0 \", 2); _exit(0); }";
    passes(&folder, "a.c", &c("", &format!("{READ} {straggler} {WRITE}")));
    assert!(is_clean(&folder), "{:?}", processes(&folder));
    passes(&folder, "a.c", &c("", &format!("{READ} if (tmpfile()) {WRITE}")));
}

#[test]
fn no_run_outlives_a_sigkill_of_the_judge_and_its_helpers() {
    needs!("gcc", "python3");
    for kills_helpers in [false, true] {
        let sleeper = "import time\nopen('asleep', 'w')\ntime.sleep(300)\n";
        let folder = problem(&[("a.py", sleeper)]).with_own_cache();
        let mut command = folder.command("stress a.py --against sum.c -j 1 --time-limit 600s");
        command.env("JUDGE_QUICK_RUNS", "always").stdout(Stdio::null()).stderr(Stdio::null());
        let mut judge = command.spawn().unwrap();
        eventually("a server and its child ran", || {
            processes(&folder).iter().filter(|(_, line)| line.contains("judge_server.py")).count()
                == 2
        });
        let helpers = processes(&folder).into_iter().filter(|(_, line)| line.contains("__launch"));
        let helpers: Vec<_> = helpers.filter(|_| kills_helpers).map(|(pid, _)| pid).collect();
        // Stopped first, so that they cannot clean up.
        helpers.iter().for_each(|&pid| _ = kill_process(pid, Signal::STOP));
        kill_process(rustix::process::Pid::from_child(&judge), Signal::STOP).unwrap();
        helpers.iter().for_each(|&pid| _ = kill_process(pid, Signal::KILL));
        judge.kill().unwrap();
        judge.wait().unwrap();
        eventually("all had ended", || processes(&folder).is_empty());
    }
}

#[test]
fn the_slowest_time_is_that_of_a_plain_launch() {
    needs!("gcc");
    let busy = format!("if (!{IS_FORKED}) while (clock() < CLOCKS_PER_SEC / 20) {{}}");
    let folder = problem(&[("a.c", &c("#include <time.h>", &format!("{READ} {busy} {WRITE}")))]);
    for flags in ["--against sum.c", "--slowest"] {
        let stress = forked(&folder, &format!("a.c --runs 5 {flags}"));
        assert!(stress["slowest"]["cpu_ms"].as_f64().unwrap() >= 50.0, "{stress}");
    }
}

#[test]
fn plain_launches_serve_where_servers_do_not() {
    needs!("gcc");
    let folder = problem(&[("a.c", &c("", &format!("{READ} {WRITE}")))]);
    let quick_runs = |name: &str, value: &str| {
        // Two workers may both take on the same input, and so run it twice.
        let mut command = folder.command("stress a.c --against sum.c --runs 20 --jobs 1 --json");
        let report = Ran::of(command.env("JUDGE_QUICK_RUNS", "always").env(name, value)).json();
        assert_eq!(report["stress"]["compared"], 20, "{report}");
        report["stress"]["quick_runs"].clone()
    };
    assert_eq!(quick_runs("JUDGE_QUICK_RUNS", "always"), 40);
    assert_eq!(quick_runs("JUDGE_QUICK_RUNS", "never"), 0);
    assert_eq!(quick_runs("JUDGE_PLAIN_UNIX", "1"), 0);
    for row in ["server = \"none\"", "run = \"env {exe}\""] {
        folder.write("judge.toml", format!("[languages.c]\n{row}\n"));
        assert_eq!(quick_runs("JUDGE_QUICK_RUNS", "always"), 0);
    }
}
