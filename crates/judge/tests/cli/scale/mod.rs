//! `judge scale`. The programs here wait on their own CPU clock, so load does not change their times.
//! How close a fit comes is tested beside the command, with an invented clock.

use crate::needs;
use crate::support::{Folder, assert_mentions};

/// A problem with N and K, and a solution that takes `micros` microseconds of CPU time, at most 3 s.
fn taking(micros: &str) -> Folder {
    let program = format!(
        r#"#include <stdio.h>
        #include <time.h>
        int main(void) {{
            double n, k;
            if (scanf("%lf %lf", &n, &k) != 2) return 9;
            clock_t start = clock();
            while (clock() - start < ({micros}) && clock() < 3e6);
        }}"#
    );
    let manifest = "[input]\nformat = 'N K'\nconstraints = ['1 <= N <= 10^5', '1 <= K <= 1000']";
    Folder::with(&[("problem.toml", manifest), ("a.c", &program)])
}

#[cfg(unix)]
#[test]
fn a_linear_program_is_measured_at_the_limit() {
    needs!("gcc");
    let scale = &taking("n * 2").judge("scale a.c --json").exits(0).json()["scale"];
    assert!(scale["forecast_ms"].as_f64() >= Some(200.0), "{scale:#}");
    assert_eq!((&scale["by"], &scale["reached_limit"]), (&"N".into(), &true.into()));
}

#[test]
fn a_quadratic_program_gets_a_forecast_without_running_long() {
    needs!("gcc");
    let scale = &taking("n * n / 100").json("scale a.c")["scale"];
    assert!(
        scale["forecast_ms"].as_f64() > Some(1000.0) && scale["reached_limit"] == false,
        "{scale:#}"
    );
}

#[test]
fn exponential_growth_is_recognised() {
    needs!("gcc");
    taking("n < 40 ? (1LL << (int)n) / 50 : 3e6")
        .judge("scale a.c")
        .exits(0)
        .says("exponential")
        .says("years");
}

#[test]
fn the_other_sizes_stay_at_their_limits() {
    needs!("gcc");
    let scale = &taking("n == 1e5 ? k * 100 : 0").json("scale a.c --by K")["scale"];
    assert!(scale["by"] == "K" && scale["forecast_ms"].as_f64() >= Some(100.0), "{scale:#}");
}

#[cfg(unix)]
#[test]
fn a_time_that_does_not_grow_gives_no_exponent() {
    needs!("gcc");
    let scale = &taking("30000").json("scale a.c")["scale"];
    assert!(scale["exponent"].is_null());
    assert_mentions(&scale["summary"], "too flat");
}

#[test]
fn crashes_and_bad_usage_are_reported() {
    needs!("gcc");
    let folder = taking("n > 100 ? (__builtin_trap(), 0) : 0");
    assert_eq!(
        folder.judge("scale a.c --json").exits(1).json()["scale"]["failure"]["verdict"],
        "RE"
    );
    folder.judge("scale a.c --by M").exits(2).says("one of N, K");
    folder.write("problem.toml", "").judge("scale a.c").exits(2).says("has no [input]");
}

const ARRAY: &str =
    "[input]\nformat = 'N; A[N]'\nconstraints = ['1 <= N <= 2*10^5', '1 <= A <= 10^9']";

#[test]
fn a_pattern_that_is_slower_than_uniform_values_is_grown() {
    needs!("gcc");
    let body = "long long falls = 0; for (int i = 1; i < n; i++) falls += a[i] < a[i - 1];
        while (falls == n - 1 && clock() < falls * falls / 100 && clock() < 3e6);";
    let source =
        format!("#include <time.h>\n{}", crate::stress::program(body).replace("100000", "200000"));
    let scale =
        &Folder::with(&[("problem.toml", ARRAY), ("a.c", &source)]).json("scale a.c")["scale"];
    assert!(
        scale["pattern"].is_string() && scale["forecast_ms"].as_f64() > Some(1000.0),
        "{scale:#}"
    );
}

#[cfg(unix)]
#[test]
fn counted_steps_decide_the_class() {
    needs!("gcc");
    // It waits inside the library, where no steps are counted.
    let body = r#"for (int i = 0; i < n; i++) for (volatile int left = n; left > 0; left /= 2);
        for (volatile double x = 1e300; clock() < 2 * n;) { char text[2000]; snprintf(text, 2000, "%.1500f", 1 / x); }"#;
    let source =
        format!("#include <time.h>\n{}", crate::stress::program(body).replace("100000", "200000"));
    let scale =
        &Folder::with(&[("problem.toml", ARRAY), ("a.c", &source)]).json("scale a.c")["scale"];
    assert_eq!(scale["class"], "O(N log N)", "{scale:#}");
}

#[test]
fn lang_builds_a_source_as_another_language() {
    needs!("g++");
    let folder = taking("0");
    folder
        .write("a.c", "#include <iostream>\nint main() { std::cout << 1; }")
        .write("1.in", "1 1\n")
        .write("1.ans", "1\n");
    folder.judge("run a.c").exits(1).says("CE");
    for command in ["run a.c", "stress a.c --runs 2", "scale a.c"] {
        folder.judge(&format!("{command} --lang c++")).exits(0).says("C++");
    }
    folder.judge("run a.c --lang cobol").exits(2).says("there is no language `cobol`").says("pypy");
}
