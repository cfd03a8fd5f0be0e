//! What a released version wrote still opens, and means the same. `fixtures/v1` is from 3c9e9f7, and
//! `fixtures/v2` from e4cceee.

use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

use crate::needs;
use crate::support::Folder;

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1")
}

/// Each file below a folder, by its path there.
fn contents(root: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = WalkDir::new(root).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    files
        .map(|path| (path.strip_prefix(root).unwrap().into(), std::fs::read(path).unwrap()))
        .collect()
}

pub fn copy_of_fixtures() -> Folder {
    copy_of(&fixtures())
}

fn copy_of(root: &Path) -> Folder {
    let folder = Folder::new();
    for (path, bytes) in contents(root) {
        folder.write(path.to_str().unwrap(), bytes);
    }
    folder
}

fn stored(folder: &Folder, report: &str) -> Value {
    serde_json::from_str(&folder.read(&format!("reports/{report}.json"))).unwrap()
}

/// Asserts that `new` has every field of `old`, with the same value unless `varies` says it may differ.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value, place: &str, varies: &dyn Fn(&str) -> bool) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                let own = new.get(key).unwrap_or_else(|| panic!("{place}.{key} is gone"));
                if !varies(key) {
                    assert_keeps(value, own, &format!("{place}.{key}"), varies);
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, &format!("{place}[{index}]"), varies);
            }
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn its_reports_open_whole() {
    let folder = copy_of_fixtures();
    for name in ["run", "crash", "class", "verify", "stress", "stress-held", "scale", "list"] {
        let again = folder.json(&format!("report reports/{name}.json"));
        assert_keeps(&stored(&folder, name), &again, name, &|_| false);
    }
    let merged =
        folder.judge("report reports/shard-1.json reports/shard-2.json --json").exits(0).json();
    assert_eq!(merged["verify"]["problems"].as_array().unwrap().len(), 2);
    let error = &stored(&folder, "error")["error"];
    let again = &folder.judge("report reports/error.json --json").exits(2).json()["error"];
    assert!(again["message"].as_str().unwrap().ends_with(error["message"].as_str().unwrap()));
    assert_eq!(&folder.json("run largset")["error"], error);
}

#[test]
fn its_pages_and_junit_files_count_as_reports() {
    let folder = copy_of_fixtures();
    let before = ["reports/run.html", "reports/run.xml"].map(|name| folder.read(name));
    folder
        .judge("report reports/verify.json --html reports/run.html --junit reports/run.xml")
        .exits(0);
    assert!(
        folder.read("reports/run.html") != before[0] && folder.read("reports/run.xml") != before[1]
    );
}

#[cfg(unix)]
#[test]
fn its_problems_get_the_same_results() {
    needs!("gcc", "python3");
    let folder = copy_of_fixtures();
    let measured = ["cpu_ms", "wall_ms", "memory_kib", "suggestion", "path"];
    let solutions =
        ["right.c", "from-zero.c", "crashes.c"].map(|name| format!("problems/largest/{name}"));
    for (name, args) in [
        ("verify", "verify largest".to_owned()),
        ("run", format!("run largest {}", solutions[1])),
        ("class", format!("run largest {} --no-explain", solutions.join(" "))),
        ("list", "list".to_owned()),
    ] {
        let mut old = stored(&folder, name);
        if name == "class" {
            // Whether a crash can be explained depends on the sanitizers of the machine.
            let tests = old["runs"][2]["tests"].as_array_mut().unwrap();
            tests.iter_mut().for_each(|test| _ = test.as_object_mut().unwrap().remove("cause"));
        }
        assert_keeps(&old, &folder.json(&args), name, &|key| measured.contains(&key));
    }
    folder
        .judge("verify sum exported/problems/sum")
        .exits(0)
        .says("2 of 2 problems passed · 0 errors");
}

#[test]
fn its_generated_tests_come_out_the_same() {
    needs!("gcc", "python3");
    let folder = copy_of_fixtures();
    for problem in ["sum", "largest"] {
        let generated = format!("problems/{problem}/tests/generated");
        folder.judge(&format!("gen {problem}")).exits(0).says("wrote 0 files");
        std::fs::remove_dir_all(folder.path(&generated)).unwrap();
        folder.judge(&format!("gen {problem}")).exits(0);
        assert!(contents(&folder.path(&generated)) == contents(&fixtures().join(generated)));
    }
}

#[test]
fn the_reports_of_version_2_open_whole() {
    let folder = copy_of(&fixtures().with_file_name("v2"));
    for name in ["run", "stress", "stress-held", "scale", "ci", "grade", "harden"] {
        let again = folder.json(&format!("report reports/{name}.json"));
        assert_keeps(&stored(&folder, name), &again, name, &|_| false);
    }
}

#[test]
fn the_folders_of_version_2_mean_the_same() {
    needs!("python3");
    let released = fixtures().with_file_name("v2");
    let folder = copy_of(&released);
    let measured = ["cpu_ms", "wall_ms", "memory_kib"];
    let again = folder.json("run total problems/total/unique.py");
    assert_keeps(&stored(&folder, "run"), &again, "run", &|key| measured.contains(&key));
    folder.judge("run contest/C1.py").exits(0).says("added/c-1-1").says("2/2 passed");

    let generated = "problems/total/tests/generated";
    std::fs::remove_dir_all(folder.path(generated)).unwrap();
    folder.judge("gen total").exits(0);
    assert!(contents(&folder.path(generated)) == contents(&released.join(generated)));
}
