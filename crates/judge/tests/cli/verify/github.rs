//! Annotations and the step summary.

use serde_json::json;

use super::{FIRST, archive, problem};
use crate::needs;
use crate::support::{Folder, Ran};

fn in_actions(folder: &Folder, step_folder: &str, args: &str) -> Ran {
    let mut command = folder.command(args);
    command.current_dir(folder.path(step_folder)).env("GITHUB_ACTIONS", "true");
    command.env("GITHUB_WORKSPACE", &folder.root);
    Ran::of(command.env("GITHUB_STEP_SUMMARY", folder.path("summary.md")))
}

/// The lines that the runner would obey.
fn commands(log: &str) -> Vec<&str> {
    log.lines().filter(|line| line.trim_start().starts_with("::") || line.contains("##[")).collect()
}

#[test]
fn a_finding_is_pinned_to_its_file_and_the_summary_is_appended() {
    needs!("python3");
    let folder = archive(&["a", "b"]);
    folder.write("problems/b/sum.py", FIRST).write("summary.md", "an earlier step\n");
    assert!(commands(&folder.judge("ci").all()).is_empty());

    let ran = in_actions(&folder, "problems", "ci");
    let [annotation] = commands(&ran.stdout)[..] else { panic!("{}", ran.stdout) };
    let start = "::error title=b [failing-reference],file=problems/b/sum.py::the reference";
    assert!(annotation.starts_with(start), "{annotation}");
    let summary = folder.read("summary.md");
    assert!(summary.starts_with("an earlier step\n### judge failed\n"), "{summary}");
    assert!(summary.contains("| a | ✅ passed | 2 |") && summary.contains("| b | ❌ failed | 2 |"));
}

#[test]
fn json_keeps_stdout_to_itself() {
    needs!("python3");
    let ran = in_actions(&problem("", &[("sum.py", FIRST)]), "", "run --json");
    ran.exits(1).json();
    assert!(ran.stderr.contains("::error title=work%3A sum.py,file=sum.py::WA on top"));
}

#[test]
fn users_text_is_neither_a_command_nor_markup() {
    let text = "100%\r\n::notice::a\n  ::notice::b\nx ##[notice]c | <b>*d*</b> [e](f)";
    let finding = json!({"problem": "a,b::c", "level": "warning", "code": "x", "message": text});
    let report = json!({"schema": 1, "ok": true, "findings": [finding]});
    let folder = Folder::with(&[("r.json", &report.to_string())]);
    let ran = in_actions(&folder, "", "report r.json");
    let [annotation] = commands(&ran.stdout)[..] else { panic!("{}", ran.stdout) };
    assert!(annotation.starts_with("::warning title=a%2Cb%3A%3Ac [x]::100%25\\r%0A::notice::a%0A"));
    let summary = folder.read("summary.md");
    assert!(summary.contains(r"c \| &lt;b&gt;\*d\*&lt;/b&gt; \[e\](f) |"), "{summary}");
}
