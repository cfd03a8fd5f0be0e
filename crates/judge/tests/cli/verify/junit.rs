//! `--junit`.

use serde_json::json;

use super::{CRASH, FIRST, SUM, problem};
use crate::needs;
use crate::support::Folder;

/// Runs the command, and gives each case as "class / name: outcome".
#[track_caller]
fn cases(folder: &Folder, args: &str, exit: i32) -> Vec<String> {
    folder.judge(&format!("{args} --junit out/junit.xml")).exits(exit);
    let xml = folder.read("out/junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let count = |name| document.root_element().attribute(name).unwrap().parse::<usize>().unwrap();
    assert_eq!(count("failures") + count("errors") > 0, exit != 0, "{xml}");
    let describe = |case: roxmltree::Node| {
        let mut children = case.children().map(|child| child.tag_name().name());
        let outcome = children.find(|name| ["failure", "error", "skipped"].contains(name));
        let [class, name] = ["classname", "name"].map(|key| case.attribute(key).unwrap());
        format!("{class} / {name}: {}", outcome.unwrap_or("pass"))
    };
    document.descendants().filter(|node| node.has_tag_name("testcase")).map(describe).collect()
}

#[test]
fn a_run_has_a_case_per_test() {
    needs!("python3");
    let folder = problem("", &[("a.py", FIRST)]);
    assert_eq!(cases(&folder, "run", 0), ["work: sum.py / low: pass", "work: sum.py / top: pass"]);
    assert_eq!(cases(&folder, "run a.py", 1)[1], "work: a.py / top: failure");
    assert!(folder.read("out/junit.xml").contains("- 18\n+ 9"));
}

#[test]
fn it_is_written_when_nothing_could_run() {
    let folder = Folder::sum(&[("a.rs", "fn main() { x }")]);
    assert_eq!(cases(&folder, "run a.rs", 1), ["work: a.rs / build: failure"]);
    for command in ["run", "stress", "scale", "verify", "ci", "report"] {
        assert_eq!(cases(&folder, &format!("{command} nowhere"), 2), ["judge / judge: error"]);
    }
}

#[test]
fn an_unchecked_test_is_not_green() {
    needs!("python3");
    let found = cases(&problem("", &[("tests/z.in", "1 1\n")]), "run", 2);
    assert_eq!(found[2..], ["work: sum.py / z: skipped", "judge / judge: error"]);
}

#[test]
fn an_expected_failure_passes_and_an_unexpected_pass_fails() {
    needs!("python3");
    let folder = problem("[expect]\n\"a.py\" = \"WA\"\n", &[("a.py", FIRST)]);
    assert_eq!(cases(&folder, "ci", 0)[2..], ["work: a.py / gets WA: pass", "work / verify: pass"]);
    folder.write("a.py", SUM);
    let failed = ["work: a.py / gets WA: failure", "work / unmet-expectation: failure"];
    assert_eq!(cases(&folder, "verify", 1)[2..], failed);
}

#[test]
fn a_broken_checker_is_an_error_not_a_failure() {
    needs!("python3");
    let folder = problem("[check]\nchecker = \"c.py\"\n", &[("c.py", CRASH)]);
    assert_eq!(cases(&folder, "run", 3)[0], "work: sum.py / low: error");
}

#[cfg(unix)]
#[test]
fn any_output_makes_well_formed_xml() {
    needs!("python3");
    let source =
        "import os\nfor fd in 1, 2: os.write(fd, b'<a>&]]>\\0\\x1b[1m\\xff\\xef\\xbf\\xbf\"')\n";
    let folder = problem("", &[("<&'.py", source)]);
    assert_eq!(cases(&folder, "run \"<&'.py\"", 1)[0], "work: <&'.py / low: failure");
}

#[test]
fn stress_and_scale_are_one_case_each() {
    let failure = json!({"verdict": "WA", "replay": "judge stress --seed 7"});
    let report = json!({"schema": 1, "ok": false,
        "stress": {"problem": "p", "solution": "a.py", "failure": failure},
        "scale": {"problem": "p", "solution": "b.py", "by": "N", "forecast_ms": 5400, "time_limit_ms": 1000}});
    let folder = Folder::with(&[("r.json", &report.to_string())]);
    let found = cases(&folder, "report r.json", 1);
    assert_eq!(found, ["p: a.py / stress: failure", "p: b.py / scale by N: failure"]);
    assert!(folder.read("out/junit.xml").contains("replay: judge stress --seed 7"));
}
