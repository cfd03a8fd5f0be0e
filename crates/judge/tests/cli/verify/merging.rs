//! `judge report`.

use serde_json::json;

use super::{FIRST, archive, finds, problem, problem_names};
use crate::needs;
use crate::support::Folder;

fn save(folder: &Folder, args: &str, file: &str) {
    folder.write(file, folder.judge(&format!("{args} --json")).stdout);
}

fn sharded(names: &[&str]) -> Folder {
    let folder = archive(names);
    save(&folder, "ci --shard 1/2", "1.json");
    save(&folder, "ci --shard 2/2", "2.json");
    folder
}

#[test]
fn shards_merge_into_one_result_and_status() {
    needs!("python3");
    let folder = sharded(&["a", "b", "c"]);
    assert_eq!(problem_names(&finds(&folder, "report 2.json 1.json", 0, &[])), ["a", "b", "c"]);
    folder.write("problems/b/sum.py", FIRST);
    save(&folder, "ci --shard 2/2", "2.json");
    let report = finds(&folder, "report 1.json 2.json", 1, &["error failing-reference"]);
    assert_eq!(report["runs"].as_array().unwrap().len(), 3);
    save(&folder, "report 1.json 2.json", "all.json");
    assert_eq!(folder.json("report all.json"), report);
    folder.judge("report all.json --junit all.xml").exits(1).says("2 of 3 problems passed");
    assert!(folder.read("all.xml").contains("<failure"));
}

#[test]
fn a_missing_repeated_or_foreign_shard_does_not_pass() {
    needs!("python3");
    let folder = sharded(&["a", "b"]);
    folder.judge("report 1.json").exits(2).says("no report covers shard 2/2");
    let ran = folder.judge("report 1.json 2.json 1.json");
    ran.exits(2).says("shard 1/2 is in both").says("2 of 2 problems");
    save(&folder, "ci --shard 2/3", "third.json");
    save(&folder, "ci --shard 2/2 a", "fewer.json");
    for other in ["third.json", "fewer.json"] {
        folder.judge(&format!("report 1.json {other}")).exits(2).says("do not split the same");
    }
    folder.write("problems/a/sum.py", FIRST);
    save(&folder, "ci --shard 1/2", "1.json");
    finds(&folder, "report 1.json", 1, &["error failing-reference", "error incomplete-report"]);
}

#[test]
fn a_shard_that_ended_with_an_error_fails_the_whole() {
    needs!("python3", "git");
    let folder = sharded(&["a", "b"]);
    save(&folder, "ci --shard 2/2 --baseline nowhere", "2.json");
    let ran = folder.judge("report 1.json 2.json");
    ran.exits(2)
        .says("the command that wrote 2.json ended with an error")
        .omits("no report covers");
}

#[test]
fn a_saved_run_is_shown_again_however_it_was_encoded() {
    needs!("python3");
    let folder = problem("", &[("sum.py", FIRST)]);
    let text = format!("\u{feff}{:#}", folder.json("run")).replace('\n', "\r\n");
    folder.write("utf8.json", &text);
    folder.write("utf16.json", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for file in ["utf8.json", "utf16.json"] {
        folder.judge(&format!("report {file}")).exits(1).says("WA on top").says("│ 9 9");
    }
}

#[test]
fn a_bad_file_is_named_with_the_cause() {
    let folder = Folder::new();
    for (content, words) in [
        ("", "is empty"),
        ("{\"schema\": 1, \"ok\": tr", "is cut short"),
        ("Compiling judge\n{}", "is not JSON"),
        ("{\"name\": \"a package\"}", "is not a report of judge"),
        ("{\"schema\": 1, \"ok\": true, \"runs\": 7}", "is not a report of judge"),
        ("{\"schema\": 2, \"ok\": {}}", "has schema 2"),
    ] {
        folder.write("bad.json", content);
        folder.judge("report bad.json").exits(2).says(&format!("bad.json {words}")).says("help:");
    }
    folder.judge("report gone.json").exits(2).says("cannot read gone.json");
}

#[test]
fn the_status_comes_from_the_results_where_the_file_states_none() {
    let folder = Folder::new();
    for (report, exit) in [
        (json!({"schema": 1, "ok": true, "added_later": 1}), 0),
        (json!({"schema": 1, "ok": false}), 1),
        (json!({"schema": 1, "ok": true, "runs": [{"verdict": "WA"}]}), 1),
        (json!({"schema": 1, "ok": false, "runs": [{"verdict": "JE"}]}), 3),
        (json!({"schema": 1, "ok": false, "error": {"kind": "usage", "message": "no"}}), 2),
    ] {
        folder.write("r.json", report.to_string()).judge("report r.json").exits(exit);
    }
}

#[test]
fn text_and_numbers_from_a_file_do_no_harm() {
    let text = "\u{1b}[2J\u{7}é";
    let test =
        json!({"name": text, "verdict": "WA", "message": text, "cpu_ms": -1e300, "input": text});
    let run = json!({"problem": text, "solution": text, "verdict": "WA", "tests": [test],
                     "memory_limit_kib": u64::MAX});
    let mut verified = run.clone();
    verified["expected"] = text.into();
    let report = json!({"schema": 1, "ok": false, "runs": [run, verified], "notes": [text],
        "verify": {"problems": [{"name": text, "time_limit_ms": 1, "memory_limit_kib": u64::MAX}]},
        "findings": [{"problem": text, "level": "error", "code": text, "message": text}]});
    let folder = Folder::with(&[("r.json", &report.to_string())]);
    for args in ["report r.json --junit r.xml", "report r.json --verbose"] {
        folder.judge(args).exits(1).says("\\x1b[2J\\x07é").omits("\u{1b}").omits("\u{7}");
    }
    roxmltree::Document::parse(&folder.read("r.xml")).unwrap();
}
