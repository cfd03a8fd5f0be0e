//! Scores in problem.toml: partial scores, subtasks, expectations and graders.

mod contest;
mod expectations;
mod graders;
mod optimisation;
mod partial;
mod shared_header;

use serde_json::Value;

use crate::support::Folder;

/// Prints its input, which so is the script for the checker.
const ECHO: &str = "print(input())\n";
/// The output is `EXIT_CODE|STDOUT|STDERR`. `OUTPUT` stands for the place of its argument.
const PUPPET: &str = "import sys
code, out, err = open(sys.argv[OUTPUT]).read().strip().split('|')
print(out)
print(err, file=sys.stderr)
sys.exit(int(code))
";
const OK: &str = "0||ok fine";
const WRONG: &str = "1||wrong answer no";

/// A problem on whose tests, which are named 1, 2 and so on, the checker rules as these scripts say.
fn scripted(check: &str, rest: &str, scripts: &[&str]) -> Folder {
    let checker = PUPPET.replace("OUTPUT", if check.contains("cms") { "3" } else { "2" });
    let manifest = format!("time_limit = 10\n[check]\nchecker = 'check.py'\n{check}\n{rest}");
    let folder =
        Folder::with(&[("a.py", ECHO), ("check.py", &checker), ("problem.toml", &manifest)]);
    for (number, script) in (1..).zip(scripts) {
        folder
            .write(&format!("tests/{number}.in"), script)
            .write(&format!("tests/{number}.ans"), OK);
    }
    folder
}

/// The total, and then each subtask's score.
#[track_caller]
fn scores(run: &Value) -> Vec<f64> {
    let subtasks = run["subtasks"].as_array().into_iter().flatten();
    let all = [run].into_iter().chain(subtasks);
    all.map(|value| value["score"].as_f64().unwrap_or_else(|| panic!("no score: {run:#}")))
        .collect()
}
