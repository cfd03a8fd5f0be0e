//! Both sides of every limit, with small real programs.

use serde_json::Value;

use crate::needs;
use crate::support::{Folder, Ran, assert_mentions, each_test, first_test};

const HEADERS: &str = "#define _GNU_SOURCE\n#include <pthread.h>\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n\
    #include <string.h>\n#ifndef _WIN32\n#include <sys/wait.h>\n#endif\n#include <time.h>\n#include <unistd.h>\n";
/// `burn` uses this thread's CPU for a time, and `touch` makes memory resident.
const HELPERS: &str = r#"
static void *burn(void *ms) {
    struct timespec t;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_sec * 1000 + t.tv_nsec / 1000000 < (long)ms);
    return 0;
}
static void *touch(long mib) {
    volatile char *block = malloc(mib << 20);
    for (long i = 0; i < mib << 20; i += 4096) block[i] = 1;
    return (void *)block;
}
static long dive(long frames) { volatile char frame[1024]; frame[0] = 1; return frames ? dive(frames - 1) + frame[0] : 0; }
"#;

/// A program that runs `body` and then prints the right answer.
pub fn c_program(body: &str) -> String {
    format!("{HEADERS}{HELPERS}int main(void) {{ {body}; puts(\"3\"); }}\n")
}

#[track_caller]
fn expect(body: &str, flags: &str, verdict: &str) -> Value {
    Folder::sum(&[("a.c", &c_program(body))])
        .expect(&format!("run a.c --no-explain {flags}"), verdict)
}

fn number(test: &Value, field: &str) -> f64 {
    test[field].as_f64().unwrap()
}

#[test]
fn a_loop_is_stopped_by_the_judge_and_not_by_the_kernels_backstop() {
    needs!("gcc");
    // The kernel's own limit is at 2 s. The speed benchmark measures how late the stop is.
    let used = number(&expect("burn((void *)60000)", "--time-limit 200ms", "TLE"), "cpu_ms");
    assert!((200.0..1900.0).contains(&used), "{used}");
    assert!(number(&expect("burn((void *)100)", "--time-limit 500ms", "AC"), "cpu_ms") >= 100.0);
}

#[cfg(unix)]
#[test]
fn cpu_time_adds_up_threads_and_children() {
    needs!("gcc");
    let threads = "pthread_t t[3]; for (int i = 0; i < 3; i++) pthread_create(t + i, 0, burn, (void *)100);\
        for (int i = 0; i < 3; i++) pthread_join(t[i], 0)";
    let children = "for (int i = 0; i < 3; i++) if (!fork()) { burn((void *)100); _exit(0); } while (wait(0) > 0)";
    let unawaited = "int p[2]; char c; pipe(p); for (int i = 0; i < 3; i++) if (!fork()) { burn((void *)100); _exit(0); }\
        close(p[1]); read(p[0], &c, 1)";
    for body in [threads, children, unawaited] {
        expect(body, "--time-limit 250ms", "TLE");
        assert!(number(&expect(body, "", "AC"), "cpu_ms") >= 300.0, "{body}");
    }
}

#[test]
fn a_sleeper_is_tle_and_marked_idle() {
    needs!("gcc");
    let test = expect("sleep(60)", "--time-limit 100ms", "TLE");
    assert_eq!(test["idle"], true);
    assert_mentions(&test["message"], "idle");
    expect("usleep(300000)", "--time-limit 200ms", "AC");
}

#[cfg(unix)]
#[test]
fn a_small_program_reports_its_own_figures_whatever_came_before() {
    needs!("gcc");
    let slow_on_9 = c_program("if (getchar() == '9') burn((void *)500)");
    let folder =
        Folder::sum(&[("a.c", &slow_on_9), ("0.ans", "3\n"), ("2.in", "1 2\n"), ("2.ans", "3\n")]);
    folder.write("0.in", format!("9 2{}", " ".repeat(100 << 20)));
    let report = folder.json("run a.c -j 1 --time-limit 5s");
    assert_eq!(each_test(&report, "verdict"), ["AC"; 3]);
    let tests = report["runs"][0]["tests"].as_array().unwrap();
    assert!(tests.iter().all(|test| number(test, "memory_kib") < 4096.0), "{report:#}");
    assert!(tests[1..].iter().all(|test| number(test, "cpu_ms") < 500.0), "{report:#}");
}

#[cfg(unix)]
#[test]
fn memory_counts_what_is_touched() {
    needs!("gcc");
    let test = expect("touch(48)", "--memory-limit 64", "AC");
    assert!((48.0..54.0).contains(&(number(&test, "memory_kib") / 1024.0)), "{test}");
    expect("free(touch(70))", "--memory-limit 64", "MLE");
    expect("touch(2048)", "", "MLE");
    expect("static volatile char big[1 << 30]; big[5] = 1", "--memory-limit 64", "AC");
}

#[cfg(unix)]
#[test]
fn memory_adds_up_children_but_counts_shared_pages_once() {
    needs!("gcc");
    let apart = "for (int i = 0; i < 3; i++) if (!fork()) { touch(40); sleep(2); _exit(0); } while (wait(0) > 0)";
    expect(apart, "--memory-limit 64", "MLE");
    let shared = "touch(40); for (int i = 0; i < 3; i++) if (!fork()) { usleep(200000); _exit(0); } while (wait(0) > 0)";
    expect(shared, "--memory-limit 64", "AC");
}

#[cfg(unix)]
#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    needs!("gcc");
    expect("dive(40000)", "--memory-limit 64", "AC");
    let huge_local = "volatile char local[200 << 20]; local[0] = 1";
    for (body, limit) in [("dive(1L << 40)", 64), ("dive(1L << 40)", 8), (huge_local, 64)] {
        assert_mentions(
            &expect(body, &format!("--memory-limit {limit}"), "MLE")["message"],
            "stack",
        );
    }
    expect("*(volatile int *)8 = 1", "", "RE");
}

#[test]
fn a_stack_below_any_systems_default_gets_a_warning() {
    needs!("gcc", "prlimit");
    let folder = Folder::sum(&[("a.c", &c_program("dive(1000)"))]);
    let args = format!("--stack=2097152:4194304 '{}' run a.c", crate::support::JUDGE);
    Ran::of(&mut folder.command_of("prlimit".as_ref(), &args))
        .exits(0)
        .says("the stack is 4 MiB instead of 256 MiB");
}

#[cfg(unix)]
#[test]
fn endless_output_is_ole_wherever_it_goes() {
    needs!("gcc");
    let flood =
        "static char line[65536]; for (int i = 0; i < 20000; i++) fwrite(line, 1, sizeof line, to)";
    let bodies = [
        format!("FILE *to = stdout; {flood}"),
        format!("signal(SIGXFSZ, SIG_IGN); FILE *to = stdout; {flood}"),
        format!("FILE *to = fopen(\"log\", \"w\"); {flood}"),
        "static char part[600000]; for (int i = 0; i < 3; i++) fwrite(part, 1, sizeof part, fopen((char[]){'a' + i, 0}, \"w\"))".into(),
        "for (int i = 0; i < 3000; i++) { char name[9]; sprintf(name, \"%d\", i); fclose(fopen(name, \"w\")); }".into(),
    ];
    for body in bodies {
        let folder = Folder::sum(&[
            ("a.c", &c_program(&body)),
            ("problem.toml", "output_limit = 1\ntime_limit = 10"),
        ])
        .with_own_cache();
        folder.expect("run a.c", "OLE");
        assert_eq!(std::fs::read_dir(folder.cache.join("scratch")).unwrap().count(), 0);
    }
}

#[test]
fn output_of_exactly_the_limit_passes() {
    needs!("gcc");
    let fits = if cfg!(windows) { 1021 } else { 1022 };
    for (blanks, verdict) in [(fits, "AC"), (fits + 1, "OLE")] {
        let program = c_program(&format!("printf(\"%{blanks}s\", \"\")"));
        Folder::sum(&[("a.c", &program), ("problem.toml", "output_limit = '1KiB'")])
            .expect("run a.c", verdict);
    }
}

#[test]
fn the_judge_stays_small_under_floods_of_stdout_and_stderr() {
    needs!("gcc", "time");
    for (stream, verdict) in [("stderr", "AC"), ("stdout", "WA")] {
        let body = format!(
            "static char part[1 << 20]; memset(part, 'x', sizeof part); for (int i = 0; i < 200; i++) fwrite(part, 1, sizeof part, {stream})"
        );
        let folder = Folder::sum(&[
            ("a.c", &c_program(&body)),
            ("problem.toml", "output_limit = 256\ntime_limit = 20"),
        ]);
        let peak_kib = |source: &str, verdict: &str| {
            // The compiler's peak would count as the judge's, so it is built beforehand.
            folder.expect(&format!("run {source}"), verdict);
            let args = format!("-q -f %M '{}' run {source} --json", crate::support::JUDGE);
            let ran = Ran::of(&mut folder.command_of("time".as_ref(), &args));
            assert!(ran.stdout.len() < 4096, "{}", ran.stdout);
            ran.stderr.trim().parse::<u64>().unwrap()
        };
        // The pages of the judge's own code are most of its memory, and their number varies.
        folder.write("quiet.c", c_program(""));
        let (quiet, flooded) = (peak_kib("quiet.c", "AC"), peak_kib("a.c", verdict));
        assert!(flooded < quiet + 12 * 1024, "{quiet} {flooded}");
    }
}

#[test]
fn a_program_may_ignore_a_large_input() {
    needs!("gcc");
    let folder = Folder::sum(&[("a.c", &c_program(""))]);
    folder.write("1.in", "7\n".repeat(5 << 20)).expect("run a.c", "AC");
}

#[cfg(unix)]
#[test]
fn the_number_of_processes_is_capped() {
    needs!("gcc");
    let spawn = |n| {
        format!(
            "for (int i = 0; i < {n}; i++) if (!fork()) {{ sleep(1); _exit(0); }} while (wait(0) > 0)"
        )
    };
    assert_mentions(&expect(&spawn(100), "", "RE")["message"], "more than 64 processes");
    expect(&spawn(20), "", "AC");
}

#[test]
fn seventy_percent_of_the_limit_passes_with_more_jobs_than_cores() {
    needs!("gcc");
    let folder = Folder::sum(&[("a.c", &c_program("burn((void *)210)"))]);
    for i in 2..=24 {
        folder.write(&format!("{i}.in"), "").write(&format!("{i}.ans"), "3");
    }
    folder.judge("run a.c -j 24 --time-limit 300ms").exits(0).says("24/24 passed");
}

#[test]
fn a_tle_beside_other_tests_is_run_again_alone() {
    needs!("gcc");
    // Slow only the first time that it runs.
    let once =
        "char name[999]; scanf(\"%998[^\\n]\", name); if (!unlink(name)) burn((void *)60000)";
    let folder = Folder::sum(&[("a.c", &c_program(once)), ("2.in", "none\n"), ("2.ans", "3\n")]);
    folder.write("1.in", folder.path("token").to_str().unwrap());
    for (jobs, verdict) in [(2, "AC"), (1, "TLE")] {
        folder
            .write("token", "")
            .expect(&format!("run a.c --no-sandbox --time-limit 100ms -j {jobs}"), verdict);
    }
}

#[cfg(unix)]
#[test]
fn a_compiler_is_limited_too() {
    needs!("gcc");
    let table = "[languages.flood]\nextensions = ['flood']\ncompile = './greedy'\nrun = '{exe}'";
    let folder = Folder::sum(&[
        ("judge.toml", table),
        ("a.flood", ""),
        ("greedy.c", &c_program("touch(3000)")),
    ]);
    assert!(
        folder
            .command_of("gcc".as_ref(), "-pthread -o greedy greedy.c")
            .status()
            .unwrap()
            .success()
    );
    folder.judge("run a.flood").exits(1).says("the compiler needed more than 2 GiB");
}

#[cfg(unix)]
#[test]
fn the_plain_unix_path_gives_the_same_verdicts() {
    needs!("gcc", "ps");
    let cases = [
        ("", "AC"),
        ("puts(\"4\")", "WA"),
        ("burn((void *)60000)", "TLE"),
        ("sleep(60)", "TLE"),
        ("free(touch(70))", "MLE"),
        ("touch(100); sleep(60)", "MLE"),
        ("for (int i = 0; i < 999999; i++) puts(\"flood\")", "OLE"),
        ("abort()", "RE"),
    ];
    for (body, verdict) in cases {
        let limits = "time_limit = 0.5\nmemory_limit = 64\noutput_limit = 1";
        let folder = Folder::sum(&[("a.c", &c_program(body)), ("problem.toml", limits)]);
        let ran =
            Ran::of(folder.command("run a.c --json --no-explain").env("JUDGE_PLAIN_UNIX", "1"));
        assert_eq!(first_test(&ran.json())["verdict"], verdict, "{body}: {}", ran.stdout);
        assert_eq!(ran.stderr.matches("lacks part of the sandbox").count(), 1);
    }
}
