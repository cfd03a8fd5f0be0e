//! `--html`.

use std::path::Path;

use serde_json::{Value, json};

use crate::needs;
use crate::support::{Folder, Ran, SUM_RS};

const MARKUP: &str = "</pre></code><script>document.title='run'</script><img src=x>";

/// The page that `judge report` makes of a document with invented timings.
fn page_of(mut report: Value) -> String {
    (report["schema"], report["ok"]) = (json!(1), json!(false));
    let folder = Folder::with(&[("saved.json", &report.to_string())]);
    folder.judge("report saved.json --html page.html");
    folder.read("page.html")
}

#[track_caller]
fn assert_shows(page: &str, parts: &[&str]) {
    let body = page.split_once("<body>").unwrap().1;
    for part in parts {
        assert!(body.contains(part), "no {part:?} in:\n{body}");
    }
}

#[test]
fn a_run_shows_the_verdict_the_input_and_the_diff() {
    let folder = Folder::sum(&[("a.rs", SUM_RS), ("2.in", "20 22\n"), ("2.ans", "41\n")]);
    folder.judge("run a.rs --html out/page.html").exits(1);
    let page = folder.read("out/page.html");
    let parts = ["Wrong answer on 2", "20 22", "<mark>41</mark>", "<mark>42</mark>", "of 256 MiB"];
    assert_shows(&page, &parts);
    assert!(page.contains("default-src 'none'"));
    for outside in ["<script", "src=", "http:", "https:", "url(", "@import"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn a_class_shows_each_solution_and_an_error_shows_its_cause() {
    let folder = Folder::sum(&[("a.rs", SUM_RS), ("b.rs", "fn main() { oops }")]);
    folder.judge("run a.rs b.rs --html page.html").exits(1);
    assert_shows(&folder.read("page.html"), &["1 of 2 accepted", "Compiler output", "oops"]);
    folder.judge("run a.rs --test none --html error.html").exits(2);
    assert_shows(&folder.read("error.html"), &["could not finish", "matches no test"]);
}

#[test]
fn stress_shows_the_counterexample_and_ci_the_unmet_expectation() {
    let folder = Folder::new();
    folder.judge("new sum --lang rust").exits(0);
    folder.write(
        "sum/wrong.rs",
        folder.read("sum/main.rs").replace("a + b", "a + b + i64::from(a > b)"),
    );
    folder.judge("stress sum sum/wrong.rs --seed 1 --runs 500 --no-save --html page.html").exits(1);
    assert_shows(
        &folder.read("page.html"),
        &["Counterexample", "Expected, by brute.rs", "judge stress"],
    );
    folder
        .write("sum/problem.toml", folder.read("sum/problem.toml") + "[expect]\n'wrong.rs' = 'WA'");
    folder.judge("ci --html page.html").exits(1);
    assert_shows(&folder.read("page.html"), &["<h1>1 error", "Findings", "✗ expected"]);
}

#[test]
fn scale_is_plotted_on_logarithmic_axes() {
    let points = [(10, 1.0), (100, 10.0)].map(|(size, ms)| json!({"size": size, "cpu_ms": ms}));
    let page = page_of(json!({"scale": {
        "by": "N", "exponent": 1.0, "forecast_ms": 100.0, "limit_size": 1000,
        "time_limit_ms": 50.0, "points": points,
    }}));
    let circles =
        [r#"cx="62.0" cy="270.0""#, r#"cx="281.0" cy="143.0""#, r#"cx="500.0" cy="16.0""#];
    assert_shows(&page, &circles);
    assert_shows(&page, &["Likely too slow at the largest N"]);
}

#[test]
fn ten_thousand_tests_make_a_small_page_that_keeps_the_rare_ones() {
    let test = |i: usize| {
        let verdict = if i == 9990 {
            "RE"
        } else if i % 2 == 1 {
            "WA"
        } else {
            "AC"
        };
        let (ms, input) = (if i == 7000 { 900 } else { 1 }, "1 2 3\n".repeat(100));
        json!({"name": format!("case-{i}"), "verdict": verdict, "cpu_ms": ms, "input": input})
    };
    let tests: Vec<_> = (0..10_000).map(test).collect();
    let page = page_of(json!({"runs": [{"verdict": "WA", "time_limit_ms": 1000, "tests": tests}]}));
    assert!(page.len() < 300_000, "{} bytes", page.len());
    assert_shows(&page, &["4999 / 10000", "case-9990 <", "case-7000 <"]);
}

#[test]
fn in_a_browser_program_output_stays_text() {
    needs!("chromium");
    let program = format!("fn main() {{ println!(\"{MARKUP}\"); eprintln!(\"{MARKUP}\") }}");
    let name = "\"><img src=x>";
    let (input, answer) = (format!("{name}.in"), format!("{name}.ans"));
    let folder = Folder::with(&[("a.rs", &program), (&input, MARKUP), (&answer, "3")]);
    folder.judge("run a.rs --html page.html").exits(1);
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                 --disable-background-networking --disable-component-update --dump-dom";
    let mut chromium = folder.command_of(Path::new("chromium"), flags);
    chromium.arg(format!("--user-data-dir={}", folder.path("profile").display()));
    #[cfg(unix)]
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let dom = Ran::of(chromium.arg(folder.path("page.html"))).stdout;
    let as_text = MARKUP.replace('<', "&lt;").replace('>', "&gt;");
    assert!(dom.matches(&as_text).count() >= 2, "{dom}");
    assert!(!dom.contains("<script") && !dom.contains("<img src=\"x\""), "{dom}");
    assert!(dom.contains("<title>Wrong answer on"), "{dom}");
}
