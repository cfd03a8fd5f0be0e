//! Other tools' packages, and export. The packages here are small ones about adding two numbers.

mod bounds;
mod cms;
mod conformance;
mod contests;
mod export;
mod exported_checkers;
mod exported_scores;
#[cfg(unix)]
mod exported_validators;
mod foreign;
mod icpc;
mod labels;
mod library_checker;
mod polygon;
mod scoring;
mod task_maker;
mod validators;

use serde_json::Value;

use crate::support::Folder;

const SUM_PY: &str = "print(sum(map(int, input().split())))\n";
const ZERO_PY: &str = "print(0)\n";
const SPIN_C: &str =
    "#include <time.h>\nint main(void) { while (clock() < 20 * CLOCKS_PER_SEC); }\n";

/// An ICPC package `p` with a sample (1 + 2) and a secret test (20 + 22), and these files in it.
fn icpc(yaml: &str, files: &[(&str, &str)]) -> Folder {
    let standard = [
        ("problem.yaml", yaml),
        (".timelimit", "5\n"),
        ("data/sample/1.in", "1 2\n"),
        ("data/sample/1.ans", "3\n"),
        ("data/secret/1.in", "20 22\n"),
        ("data/secret/1.ans", "42\n"),
    ];
    package(&[&standard[..], files].concat())
}

/// A folder `p` with these files. An empty text leaves a file out.
fn package(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (at, (name, text)) in files.iter().enumerate() {
        if !text.is_empty() && files[at + 1..].iter().all(|(later, _)| later != name) {
            folder.write(&format!("p/{name}"), text);
        }
    }
    folder
}

/// The messages of the findings at a level.
fn findings(report: &Value, level: &str) -> String {
    let all = report["findings"].as_array().unwrap().iter();
    let chosen = all.filter(|finding| finding["level"] == level);
    chosen.map(|finding| format!("{}\n", finding["message"].as_str().unwrap())).collect()
}

#[track_caller]
fn assert_finds(report: &Value, level: &str, words: &str) {
    assert!(findings(report, level).contains(words), "no {level} with {words:?}: {report:#}");
}

/// The run of the solution whose name ends so.
#[track_caller]
fn run_of<'a>(report: &'a Value, solution: &str) -> &'a Value {
    let mut runs = report["runs"].as_array().unwrap().iter();
    let run = runs.find(|run| run["solution"].as_str().unwrap().ends_with(solution));
    run.unwrap_or_else(|| panic!("{solution} did not run: {report:#}"))
}

/// Asserts which solutions met their labels and which did not.
#[track_caller]
fn assert_labels(report: &Value, met: &[&str], unmet: &[&str]) {
    for (solutions, held) in [(met, true), (unmet, false)] {
        for solution in solutions {
            let run = run_of(report, solution);
            assert_eq!(run["as_expected"], held, "{run:#}\n{:#}", report["findings"]);
        }
    }
}

/// Every file below a folder, with its content.
fn snapshot(folder: &std::path::Path) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    walk.map(|entry| (entry.path().to_owned(), std::fs::read(entry.path()).ok())).collect()
}
