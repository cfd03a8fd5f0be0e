//! `judge grade`.

mod fairness;
mod habits;
mod matching;
mod reports;
mod robustness;
#[cfg(unix)]
mod secrets;

use serde_json::Value;

use crate::support::Folder;

const SUM: &str = "print(sum(map(int, input().split())))\n";
const PRODUCT: &str = "a, b = map(int, input().split())\nprint(a * b)\n";
const SECRET_INPUT: &str = "31337 4242";
const SECRET_SUM: &str = "35579";

/// `sum` has four tests and no subtasks, and `product` has subtasks of 30 and 70 points.
fn contest(class: &[(&str, &str)]) -> Folder {
    let subtasks = "time_limit = 10\n[[subtask]]\nname = 'small'\npoints = 30\ntests = ['1']
        [[subtask]]\nname = 'large'\npoints = 70";
    let folder = Folder::with(&[
        ("problems/sum/problem.toml", "time_limit = 10"),
        ("problems/product/problem.toml", subtasks),
    ]);
    for (name, input, answer) in [
        ("sum/tests/sample/1", "1 2", "3"),
        ("sum/tests/a", "2 2", "4"),
        ("sum/tests/b", "0 0", "0"),
        ("sum/tests/tricky-overflow", SECRET_INPUT, SECRET_SUM),
        ("product/tests/1", "2 2", "4"),
        ("product/tests/2", "5 6", "30"),
    ] {
        folder
            .write(&format!("problems/{name}.in"), input)
            .write(&format!("problems/{name}.ans"), answer);
    }
    class.iter().for_each(|(name, text)| _ = folder.write(&format!("class/{name}"), text));
    folder
}

#[track_caller]
fn student<'a>(report: &'a Value, name: &str) -> &'a Value {
    let mut students = report["grade"]["students"].as_array().into_iter().flatten();
    students
        .find(|student| student["name"] == name)
        .unwrap_or_else(|| panic!("no {name}: {report:#}"))
}

/// "RANK NAME TOTAL" for each entrant.
fn ranking(report: &Value) -> Vec<String> {
    let row = |value: &Value| {
        format!(
            "{} {} {}",
            value["rank"],
            value["name"].as_str().unwrap(),
            value["total"].as_f64().unwrap()
        )
    };
    report["grade"]["students"].as_array().unwrap().iter().map(row).collect()
}
