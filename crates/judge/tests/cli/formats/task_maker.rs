//! What CMS and task-maker do with a task beyond its tests and its points.

use super::assert_finds;
use super::cms::task;
use crate::needs;
use crate::support::Folder;

const ORIGINAL: &str = "title: Sum\ntime_limit: 9\nmemory_limit: 200\n";

fn original(keys: &str, gen_file: &str) -> Folder {
    let yaml = format!("{ORIGINAL}{keys}");
    task("", &[("task.yaml", ""), ("task.yaml.orig", &yaml), ("gen/GEN", gen_file)])
}

/// Of the solution that fails only the last of the three tests.
fn score(folder: &Folder) -> f64 {
    let report = folder.json("run p p/sol/small.py");
    report["runs"][0]["score"].as_f64().unwrap_or_else(|| panic!("{report:#}"))
}

#[test]
fn a_validator_gets_its_subtask_and_the_constraints() {
    needs!("python3");
    let validator = "import sys\nmost = open('limiti.yaml').read().split()\nopen('constraints.yaml')\nassert int(open(sys.argv[1]).read().split()[0]) <= int(most[int(sys.argv[2]) - 1])";
    for (gen_file, most, code) in [
        ("#ST: 30\n1\n2\n#ST: 70\n3", "2 20", 0),
        ("#ST: 30\n1\n2\n#ST: 70\n3", "1 20", 1),
        ("1\n2\n3", "20", 0),
    ] {
        let files = [
            ("gen/GEN", gen_file),
            ("gen/validator.py", validator),
            ("gen/limiti.yaml", most),
            ("gen/constraints.yaml", "a: 1"),
        ];
        task("", &files).judge("verify p").exits(code);
    }
}

#[test]
fn task_yaml_orig_has_defaults_of_its_own() {
    needs!("python3");
    let chain = "#ST: 30\n#STNAME: a\n#STDEP: b\n1\n#ST: 40 # middle\n#STNAME: b\n#STDEP: c\n2\n#ST: 30\n#STNAME: c\n3";
    for (keys, gen_file, points) in [
        ("", "#ST: 90\n1\n2\n3", 60.0),
        ("score_type: min", "#ST: 100\n1\n2\n3", 0.0),
        ("score_type: min", "", 0.0),
        ("", "#ST: 30\n1\n#ST: 70\n2\n3", 30.0),
        ("score_type: sum", "#ST: 30\n1\n#ST: 70\n2\n3", 65.0),
        ("", chain, 0.0),
        ("", "#ST: 30\n1\n#ST: 40\n#STDEP: *\n2\n#ST: 30\n3", 30.0),
    ] {
        assert_eq!(score(&original(keys, gen_file)), points, "{keys} {gen_file}");
    }
    let stale = original("", "#ST: 90\n1\n2\n3");
    stale.write("p/task.yaml", "# tm-allow-delete\nname: p\ntime_limit: 1\n");
    assert_eq!(score(&stale), 60.0);
}

#[test]
fn what_is_not_understood_is_named() {
    for (gen_file, words) in [
        ("#ST: 40\n1\n#ST 60\n2\n3", "line 3: CMS would take `#ST 60` for a comment"),
        ("#ST: 40\r\n1\r\n#st: 60\r\n2\r\n3", "line 3: CMS would take `#st: 60`"),
        ("#ST: 100\n1\n2\n#COPY gen/a.txt", "`#COPY gen/a.txt`"),
        ("#ST: 100\n#STDEP: easy\n1\n2\n3", "no subtask has that name"),
    ] {
        task("", &[("gen/GEN", gen_file)]).judge("run p").exits(2).says(words);
    }
    let controlled = task("n_input: 3", &[("check/controller.cpp", "int main() {}")]);
    controlled.judge("run p").exits(2).says("controller");
    needs!("python3");
    let unread = [
        ("gen/valida.py", "import os\nos.environ['TM_SUBTASK']"),
        ("sol/b.py", "# @check-accepted: *"),
    ];
    let report = task("n_input: 3", &unread).json("verify p");
    assert_finds(&report, "skipped", "TM_SUBTASK");
    assert_finds(&report, "skipped", "@check-");
}

#[test]
fn a_solution_sees_eval_and_not_online_judge() {
    needs!("gcc", "rustc");
    let folder = task("n_input: 1", &[]);
    folder.write("a.c", "#include <stdio.h>\nint main() {\n#if defined(EVAL) && !defined(ONLINE_JUDGE)\nputs(\"3\");\n#endif\n}");
    folder.write("a.rs", "fn main() { if !cfg!(ONLINE_JUDGE) { println!(\"3\"); } }");
    folder.expect("run p a.c", "AC");
    folder.expect("run p a.rs", "AC");
}
