//! A checker's share of a test, and what subtasks make of it.

use super::{OK, WRONG, scores, scripted};
use crate::needs;
use crate::support::{Folder, assert_mentions};

const ONE: &str = "[[subtask]]\npoints = 40";

#[test]
fn each_protocol_gives_its_share() {
    needs!("python3");
    for (check, script, verdict, score) in [
        ("", "7||points 0.25 close", "WA", 10.0),
        ("", "7||points 1 all", "AC", 40.0),
        ("", "7||points 0 none", "WA", 0.0),
        ("", "25||partially correct (25) close", "WA", 10.0),
        ("", "75||partially correct (25) with TESTSYS", "WA", 10.0),
        ("", "7||partially correct (7) not quitp", "WA", 2.8),
        ("", "100||partially correct (100) all", "AC", 40.0),
        ("", "0||partially correct (0) none", "WA", 0.0),
        ("full_score = 200", "7||points 50", "WA", 10.0),
        ("full_score = 200", "50||partially correct (50)", "WA", 10.0),
        ("protocol = 'cms'", "0|0.25|translate:partial", "WA", 10.0),
        ("protocol = 'cms'", "0|1.0|translate:success", "AC", 40.0),
        ("protocol = 'cms'", "0|0|", "WA", 0.0),
        ("", "7||points 25", "JE", 0.0),
        ("", "7||points points_info=a:1", "JE", 0.0),
        ("", "101||partially correct (101)", "JE", 0.0),
        ("protocol = 'cms'", "0|1.5|", "JE", 0.0),
        ("protocol = 'cms'", "0|-0.5|", "JE", 0.0),
        ("protocol = 'cms'", "0|nan|", "JE", 0.0),
        ("protocol = 'cms'", "0||", "JE", 0.0),
        ("protocol = 'cms'", "1|1.0|", "JE", 0.0),
    ] {
        let run = &scripted(check, ONE, &[script]).json("run a.py")["runs"][0];
        assert_eq!((run["verdict"].as_str(), scores(run)[0]), (Some(verdict), score), "{run:#}");
    }
}

#[test]
fn a_score_above_one_names_the_keys_that_allow_it() {
    needs!("python3");
    let test = scripted("", ONE, &["7||points 25"]).expect("run a.py", "JE");
    assert_mentions(&test["message"], "full_score");
    assert_mentions(&test["message"], "objective");
}

#[test]
fn a_subtask_takes_the_worst_share_or_the_sum_and_no_more_than_it_depends_on() {
    needs!("python3");
    let subtasks = "
        [[subtask]]\nname = 'worst'\npoints = 20\ntests = ['1', '2']
        [[subtask]]\nname = 'sum'\npoints = 30\ntests = ['1', '2', '3']\nscoring = 'Sum'
        [[subtask]]\nname = 'next'\npoints = 40\ntests = ['4']\ndepends = ['worst']
        [[subtask]]\nname = 'last'\npoints = 10\ntests = ['4']\ndepends = ['next']";
    let half = "7||points 0.5";
    for (scripts, expected) in [
        ([OK, OK, OK, OK], [100.0, 20.0, 30.0, 40.0, 10.0]),
        ([OK, half, WRONG, OK], [50.0, 10.0, 15.0, 20.0, 5.0]),
        ([half, WRONG, OK, OK], [15.0, 0.0, 15.0, 0.0, 0.0]),
        ([OK, OK, OK, half], [75.0, 20.0, 30.0, 20.0, 5.0]),
    ] {
        let folder = scripted("", subtasks, &scripts);
        assert_eq!(scores(&folder.json("run a.py")["runs"][0]), expected, "{scripts:?}");
    }
    let ran = scripted("", subtasks, &[half, OK, OK, OK]).judge("run a.py");
    ran.exits(1).says("earns 50%").says("partially correct on 1").says("depends on worst");
}

#[test]
fn with_no_subtasks_a_partial_score_is_out_of_100() {
    needs!("python3");
    let run = &scripted("", "", &[OK, "7||points 0.5"]).json("run a.py")["runs"][0];
    assert_eq!((scores(run)[0], &run["max_score"]), (75.0, &100.0.into()));
    assert!(scripted("", "", &[OK, WRONG]).json("run a.py")["runs"][0]["score"].is_null());
}

#[test]
fn an_interactors_share_counts_only_if_the_solution_ends_well() {
    needs!("python3");
    let interactor = "import sys\nprint(1, flush=True)\ninput()\nsys.stderr.write('partially correct (25) hm')\nsys.exit(25)";
    let folder = Folder::sum(&[
        ("talk.py", interactor),
        ("a.py", "import time\nprint(input(), flush=True)\ntime.sleep(0.3)"),
        ("crash.py", "import time\nprint(input(), flush=True)\ntime.sleep(0.3)\nexit(1)"),
        ("problem.toml", &format!("time_limit = 10\ncheck.interactor = 'talk.py'\n{ONE}")),
    ]);
    let runs = &folder.json("run a.py crash.py")["runs"];
    assert_eq!((scores(&runs[0])[0], scores(&runs[1])[0]), (10.0, 0.0), "{runs:#}");
    assert_eq!(runs[1]["verdict"], "RE");
}

#[test]
fn mistakes_are_named_with_their_line() {
    let subtask = |name: &str, depends: &str| {
        format!("[[subtask]]\nname = '{name}'\ndepends = [{depends}]\n")
    };
    for (manifest, words) in [
        (subtask("small", "") + &subtask("large", "'smal'"), "did you mean `small`?"),
        (subtask("a", "'a'"), "subtask a depends on itself"),
        (subtask("a", "'b'") + &subtask("b", "'a'"), "depends on itself"),
        (subtask("a", "") + &subtask("a", "") + &subtask("b", "'a'"), "several subtasks"),
        ("[[subtask]]\nscoring = 'max'".into(), "min, sum"),
        ("check.full_score = 100".into(), "name the program"),
        ("[check]\nchecker = 'c.py'\nfull_score = 0".into(), "more than 0"),
        (format!("[check]\nchecker = 'c.py'\nobjective = 'max'\n{ONE}"), "raw scores"),
        ("[check]\ninteractor = 'c.py'\nprotocol = 'cms'".into(), "only a checker"),
        ("[expect]\n'a.py' = { subtasks = { big = 'WA' } }".into(), "there is no subtask `big`"),
        ("[expect]\n'a.py' = { score = [30, 20] }".into(), "no solution can have"),
        ("[expect]\n'a.py' = { points = 30 }".into(), "{ score = 30 }"),
        ("[expect]\n'a.py' = {}".into(), "it expects nothing"),
        ("[grader]\ncobol = ['1.in']".into(), "there is no language `cobol`"),
        ("[grader]\ncpp = ['grader.cpp']".into(), "there is no file grader.cpp"),
    ] {
        Folder::sum(&[("problem.toml", &manifest)])
            .judge("run")
            .exits(2)
            .says("problem.toml:")
            .says(words);
    }
}
