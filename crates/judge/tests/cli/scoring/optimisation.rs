//! Problems with a raw score for each test.

use super::{scores, scripted};
use crate::needs;
use crate::support::Folder;

/// The solutions score 10 and 40; 20 and 20; and 5, and nothing on the second test.
fn problem(objective: &str) -> Folder {
    let folder = scripted(&format!("objective = '{objective}'"), "", &["0", "1"]);
    let points = |first, second| format!("print('7||points', [{first}, {second}][int(input())])");
    folder.write("a.py", points(10, 40)).write("b.py", points(20, 20));
    folder.write("c.py", "print(['7||points 5', '1||wrong'][int(input())])");
    folder
}

#[test]
fn raw_scores_add_up_and_are_compared_test_by_test() {
    needs!("python3");
    for (objective, relative) in [("max", [75.0, 75.0, 12.5]), ("MIN", [50.0, 62.5, 50.0])] {
        let report = problem(objective).json("run a.py b.py c.py");
        for (at, total) in [50.0, 40.0, 5.0].into_iter().enumerate() {
            let run = &report["runs"][at];
            assert_eq!((scores(run)[0], &run["relative_score"]), (total, &relative[at].into()));
        }
    }
    let folder = problem("min");
    folder.judge("run a.py").exits(0).says("scores 40").says("score 50 ");
    let table = folder.judge("run a.py b.py").stdout;
    assert!(table.split_once("best first").unwrap().1.lines().nth(1).unwrap().contains("75.00%"));
}

#[test]
fn a_class_gets_the_relative_scores() {
    needs!("python3");
    let folder = problem("min");
    for name in ["a", "b", "c"] {
        folder.write(&format!("class/{name}/work.py"), folder.read(&format!("{name}.py")));
    }
    let students = &folder.json("grade class")["grade"]["students"];
    let ranking = [0, 1, 2].map(|at| {
        format!("{} {} {}", students[at]["rank"], students[at]["name"], students[at]["total"])
    });
    assert_eq!(ranking, ["1 \"b\" 62.5", "2 \"a\" 50.0", "2 \"c\" 50.0"]);
}

#[test]
fn zero_is_a_score_and_no_score_is_a_fault() {
    needs!("python3");
    scripted("objective = 'min'", "", &["7||points 0"]).expect("run a.py", "AC");
    scripted("objective = 'min'", "", &["0||ok"]).expect("run a.py", "JE");
}
