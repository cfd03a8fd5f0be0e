//! A machine that is small, full, limited or paused is never held against a solution.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::limits::c_program;
use crate::needs;
use crate::support::{Folder, JUDGE, Ran, SUM_C, assert_mentions, eventually, first_test};

const THREAD_C: &str = "pthread_t t; if (pthread_create(&t, 0, (void *(*)(void *))dive, (void *)40000)) return 1; pthread_join(t, 0)";

#[test]
fn threads_start_under_a_memory_limit_larger_than_the_machine() {
    needs!("gcc", "python3", "javac", "node");
    let java = "public class Main { public static void main(String[] a) { new Thread(() -> System.out.println(3)).start(); } }";
    for (file, source) in [
        ("a.c", c_program(&format!("{THREAD_C}; dive(200000)"))),
        ("a.py", "import threading\nthreading.Thread(target=print, args=[3]).start()".into()),
        ("Main.java", java.into()),
        ("a.js", "require('fs').stat('.', () => console.log(3))".into()),
    ] {
        Folder::sum(&[(file, &source)])
            .with_own_cache()
            .expect(&format!("run {file} --memory-limit 1000GiB --time-limit 10s"), "AC");
    }
}

#[test]
fn an_overflow_of_a_stack_that_the_machine_has_capped_is_mle() {
    needs!("gcc");
    let program = c_program("volatile char local[900L << 30]; local[0] = 1");
    let test = Folder::sum(&[("a.c", &program)])
        .with_own_cache()
        .expect("run a.c --memory-limit 800GiB", "MLE");
    assert_mentions(&test["message"], "stack");
}

/// Builds without the limit, since what a compiler makes of one is another test's matter.
fn under(limit: &str, folder: &Folder, args: &str) -> Ran {
    folder.judge(args);
    Ran::of(&mut folder.command_of("prlimit".as_ref(), &format!("{limit} '{JUDGE}' {args} --json")))
}

/// Programs that are right, each with a limit that it cannot pass under: the option, and its flag.
fn needy_programs() -> Vec<(Folder, &'static str, &'static str)> {
    let blanks = "for (int i = 0; i < 99999; i++) putchar(' ')";
    let solution = |body: &str| Folder::sum(&[("a.c", &c_program(body))]).with_own_cache();
    let in_file = solution(&format!(
        "signal(SIGXFSZ, SIG_IGN); freopen(\"out.txt\", \"w\", stdout); {blanks}"
    ));
    in_file.write("problem.toml", "files.output = 'out.txt'");
    let large_input = solution("");
    large_input.write("1.in", " ".repeat(99999));
    let slow = solution("burn((void *)1500)");
    slow.write("problem.toml", "time_limit = 5");
    let opens = "for (int i = 0; i < 40; i++) if (!fopen(\"/dev/null\", \"r\")) return 1";
    vec![
        (solution(blanks), "--fsize=50000", "-f"),
        (in_file, "--fsize=50000", "-f"),
        (large_input, "--fsize=50000", "-f"),
        (slow, "--cpu=1", "-t"),
        (solution("touch(220)"), "--as=209715200", "-v"),
        (solution("touch(220)"), "--data=209715200", "-d"),
        (solution(""), "--as=100000000", "-v"),
        (solution(""), "--stack=131072", "-s"),
        (solution(opens), "--nofile=30", "-n"),
        (solution(""), "--nofile=8", "-n"),
    ]
}

#[test]
fn a_hard_ulimit_is_exit_2_and_a_soft_one_is_raised() {
    needs!("gcc", "prlimit");
    for (folder, limit, flag) in needy_programs() {
        let ran = under(limit, &folder, "run a.c");
        assert_eq!(ran.code, 2, "{limit}: {}", ran.all());
        assert_mentions(&ran.json()["error"]["message"], &format!("ulimit {flag}"));
        under(&format!("{limit}:"), &folder, "run a.c").exits(0);
    }
}

#[test]
fn a_small_stack_gives_a_verdict_that_says_so() {
    needs!("gcc", "prlimit");
    let in_thread = THREAD_C.replace("40000", "(1L << 40)");
    let wild_pointer = "touch(100); *(volatile int *)8 = 1";
    for plain_unix in [false, true] {
        let judge = |body: &str| {
            let folder = Folder::sum(&[("a.c", &c_program(body))]).with_own_cache();
            let args = format!("--stack={} '{JUDGE}' run a.c", 65520 << 10);
            let mut command = folder.command_of("prlimit".as_ref(), &args);
            Ran::of(command.envs(plain_unix.then_some(("JUDGE_PLAIN_UNIX", "1"))))
        };
        let remark = "smaller here than the 256 MiB that the problem allows";
        judge("dive(1000)").exits(0).omits("stack");
        judge(wild_pointer).exits(1).says("RE").omits(remark);
        for body in ["dive(1L << 40)", &in_thread] {
            judge(body).exits(1).says("MLE").says("outgrew 64 MiB").says(remark);
        }
        judge("volatile char local[100 << 20]; local[0] = 1").exits(1).says(remark);
    }
}

#[test]
fn a_generous_ulimit_changes_no_verdict() {
    needs!("gcc", "prlimit");
    let limits = "--as=8000000000 --fsize=1000000000 --cpu=100 --nofile=256 --stack=16777216";
    for (body, verdict) in
        [("puts(\"4\")", "WA"), ("*(volatile int *)8 = 1", "RE"), ("touch(300)", "MLE")]
    {
        let folder = Folder::sum(&[("a.c", &c_program(body))]).with_own_cache();
        let report = under(limits, &folder, "run a.c --no-explain").exits(1).json();
        assert_eq!(first_test(&report)["verdict"], verdict);
    }
}

#[test]
fn every_limit_on_open_files_passes_or_is_exit_2() {
    needs!("gcc", "prlimit");
    let checker = "int main(void) { return 0; }";
    let folder = Folder::sum(&[("a.c", SUM_C), ("c.c", checker)]).with_own_cache();
    folder.write("problem.toml", "check.checker = 'c.c'");
    for i in 2..=8 {
        folder.write(&format!("{i}.in"), "1 2").write(&format!("{i}.ans"), "3");
    }
    for limit in 16..32 {
        let ran = under(&format!("--nofile={limit}"), &folder, "run a.c -j 8");
        assert!(ran.code == 0 || ran.code == 2, "{limit}: {}", ran.all());
    }
}

#[test]
fn every_limit_on_processes_passes_or_is_exit_2() {
    needs!("gcc", "prlimit");
    let folder = Folder::sum(&[("a.c", &c_program(THREAD_C)), ("2.in", ""), ("2.ans", "3")])
        .with_own_cache();
    // The limit does not bind root, and counts all of a user's processes: this one has no others.
    let user = rustix::process::geteuid().is_root().then_some(54_321);
    let judge = crate::sandbox::hand_over(&folder, user);
    let run = |limit: &str| {
        let args = format!("{limit} '{}' run a.c -j 2", judge.display());
        let mut command = folder.command_of("prlimit".as_ref(), &args);
        if let Some(user) = user {
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        Ran::of(&mut command)
    };
    run("").exits(0);
    run("--nproc=1").exits(2).says("ulimit -u");
    for limit in 2..12 {
        let ran = run(&format!("--nproc={limit}"));
        assert!(ran.code == 0 || ran.code == 2, "{limit}: {}", ran.all());
    }
}

#[test]
fn a_full_disk_is_exit_2() {
    needs!("gcc", "unshare");
    let may_mount = Command::new("unshare").args(["-Urm", "true"]).status().unwrap().success();
    if !may_mount {
        eprintln!("skipped: this system has no user namespaces, in which to make a small disk");
        return;
    }
    let fill = "for (int i = 0; i < 2000000; i++) fputc(' ', f)";
    for body in [
        format!("FILE *f = freopen(\"out.txt\", \"w\", stdout); {fill}"),
        format!(
            "FILE *f = tmpfile(); {fill}; if (fflush(f) || ferror(f)) return 1; freopen(\"out.txt\", \"w\", stdout)"
        ),
    ] {
        let folder = Folder::sum(&[
            ("a.c", &c_program(&body)),
            ("problem.toml", "files.output = 'out.txt'"),
        ])
        .with_own_cache();
        folder.expect("run a.c", "AC");
        let script =
            "mount -t tmpfs -o size=1m none \"$JUDGE_CACHE_DIR/scratch\" && exec \"$0\" run a.c";
        let args = format!("-Urm sh -c '{script}' '{JUDGE}'");
        Ran::of(&mut folder.command_of("unshare".as_ref(), &args)).exits(2).says("no space");
    }
}

/// The process and its descendants, each with its command line.
fn family(pid: i32) -> Vec<(i32, String)> {
    let line = fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default();
    let mut found = vec![(pid, String::from_utf8_lossy(&line).into_owned())];
    for entry in fs::read_dir("/proc").unwrap().flatten() {
        let status = fs::read_to_string(entry.path().join("status")).unwrap_or_default();
        let child = entry.file_name().to_str().and_then(|name| name.parse().ok());
        if let Some(child) = child.filter(|_| status.contains(&format!("\nPPid:\t{pid}\n"))) {
            found.extend(family(child));
        }
    }
    found
}

/// C that marks its process by name, and then waits for the file `go`, which a pause ends with.
fn waits_for_go(folder: &Folder) -> String {
    let go = folder.path("go");
    format!("prctl(15, \"waiting\"); while (access({go:?}, F_OK)) usleep(10000)")
}

fn waiting_program(body: &str) -> String {
    format!("#include <sys/prctl.h>\n{}", c_program(body))
}

fn is_waiting(pid: i32) -> bool {
    fs::read_to_string(Path::new("/proc").join(pid.to_string()).join("comm"))
        .is_ok_and(|name| name == "waiting\n")
}

/// Stops some of the judge's processes for longer than a time limit of 1 s lets a program idle.
fn paused(folder: &Folder, chosen: fn(i32, &str) -> bool) -> Ran {
    let mut command = folder.command("run a.c --json");
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let members = || family(judge.id() as i32);
    eventually("a program waited", || members().iter().any(|(pid, _)| is_waiting(*pid)));
    let stopped: Vec<_> = members().into_iter().filter(|(pid, line)| chosen(*pid, line)).collect();
    let signal = |signal| {
        for (pid, _) in &stopped {
            _ = kill_process(Pid::from_raw(*pid).unwrap(), signal);
        }
    };
    assert!(!stopped.is_empty());
    signal(Signal::STOP);
    std::thread::sleep(Duration::from_secs(4));
    signal(Signal::CONT);
    folder.write("go", "");
    judge.wait_with_output().unwrap().into()
}

#[test]
fn a_pause_of_any_of_the_processes_is_no_timeout() {
    needs!("gcc");
    let subsets: [fn(i32, &str) -> bool; 4] = [
        |_, _| true,
        |pid, _| is_waiting(pid),
        |_, line| line.contains("__launch"),
        |_, line| line.contains("--json"),
    ];
    let reads = "#include <stdio.h>\nint main(void) { return getchar() != '3'; }";
    std::thread::scope(|scope| {
        for chosen in &subsets[..3] {
            scope.spawn(|| {
                let folder = Folder::sum(&[]).with_own_cache();
                folder.write("a.c", waiting_program(&waits_for_go(&folder)));
                paused(&folder, *chosen).exits(0);
            });
        }
        for chosen in &subsets {
            scope.spawn(|| {
                let folder =
                    Folder::sum(&[("problem.toml", "check.interactor = 'i.c'")]).with_own_cache();
                folder.write("i.c", reads).write("a.c", waiting_program(&waits_for_go(&folder)));
                paused(&folder, *chosen).exits(0);
            });
        }
        scope.spawn(|| {
            let folder =
                Folder::sum(&[("problem.toml", "check.interactor = 'i.c'")]).with_own_cache();
            folder.write("i.c", waiting_program(&waits_for_go(&folder)));
            folder.write("a.c", c_program("getchar()"));
            paused(&folder, subsets[1]).exits(0);
        });
    });
}

#[test]
fn a_checker_that_is_stopped_past_its_limit_runs_again() {
    needs!("gcc");
    let folder =
        Folder::sum(&[("a.c", SUM_C), ("problem.toml", "check.checker = 'c.c'")]).with_own_cache();
    folder.write("c.c", waiting_program(&waits_for_go(&folder)));
    let judge = folder.command("run a.c").stdout(Stdio::piped()).spawn().unwrap();
    let checker = || family(judge.id() as i32).into_iter().find(|(pid, _)| is_waiting(*pid));
    eventually("the checker waited", || checker().is_some());
    kill_process(Pid::from_raw(checker().unwrap().0).unwrap(), Signal::STOP).unwrap();
    folder.write("go", "");
    Ran::from(judge.wait_with_output().unwrap()).exits(0);
}

#[test]
fn the_judge_stops_itself_before_its_own_cpu_limit() {
    needs!("gcc", "prlimit");
    let manifest =
        "[input]\nformat = \"N\\nA[N]\"\nconstraints = ['9999 <= N <= 99999', '1 <= A <= 9']";
    let program = c_program("");
    let folder = Folder::with(&[("a.c", &program), ("b.c", &program)]).with_own_cache();
    folder.write("problem.toml", manifest);
    folder.judge("stress a.c --against b.c --runs 1").exits(0);
    let args = format!("--cpu=1 '{JUDGE}' stress a.c --against b.c --time 100s");
    Ran::of(&mut folder.command_of("prlimit".as_ref(), &args)).exits(2).says("ulimit -t");
}

#[test]
fn a_solution_that_stops_itself_is_idle() {
    needs!("gcc");
    let folder = Folder::sum(&[("a.c", &c_program("raise(SIGSTOP)"))]).with_own_cache();
    assert_eq!(folder.expect("run a.c --time-limit 100ms", "TLE")["idle"], true);
}
