//! Each exported checker reads a ruling as the judge itself does.
//!
//! The checker here says whatever the test's input tells it to, so one table serves every format.

use super::package;
use crate::needs;

const PUPPET: &str = "import json, sys\ncode, said, printed = json.load(open(sys.argv[1]))\nsys.stderr.write(said)\nsys.stdout.write(printed)\nsys.exit(code)";

/// The exit code, stderr and stdout, and the share that they mean. None is a broken checker.
type Ruling = (i32, &'static str, &'static str, Option<f64>);

const TESTLIB: &[Ruling] = &[
    (0, "ok 3 points\n", "", Some(1.0)),
    (0, "", "", Some(1.0)),
    (0, "wrong: 0\n", "", Some(1.0)),
    (0, "wrong answer\n", "", None),
    (0, "", "0.5\n", None),
    (0, "partially correct (0) none\n", "", Some(0.0)),
    (0, "partially correct none\n", "", Some(0.0)),
    (1, "wrong answer found \"points 1\"\n", "", Some(0.0)),
    (1, "wrong answer found \"partially correct (1)\"\n", "", Some(0.0)),
    (2, "wrong output format\n", "", Some(0.0)),
    (3, "FAIL\n", "", None),
    (7, "points 0.25 covered points 1 of 4\n", "", Some(0.25)),
    (7, "points 1 covered points 0 twice\n", "", Some(1.0)),
    (7, "points 1\npoints 0.5\n", "", Some(0.5)),
    (7, "points 0.5\n", "points 1\n", Some(0.5)),
    (7, "", "points 1\n", Some(1.0)),
    (7, "points 1e-1\n", "", Some(0.1)),
    (7, "points 10e-1\n", "", Some(1.0)),
    (7, "the points are: points 1\n", "", Some(1.0)),
    (7, "points points_info=0.5 text\n", "", Some(0.5)),
    (7, "points points_info=half\n", "", None),
    (7, "points 0\n", "", Some(0.0)),
    (7, "points 2\n", "", None),
    (7, "points -1\n", "", None),
    (7, "no number\n", "", None),
    (40, "partially correct (40) some\n", "", Some(0.4)),
    (90, "partially correct (40) some\n", "", Some(0.4)),
    (100, "partially correct (100) all\n", "", Some(1.0)),
    (42, "", "", None),
];
const CMS: &[Ruling] = &[
    (0, "translate:success\n", "1.0\n", Some(1.0)),
    (0, "", "\n 1 \r\n", Some(1.0)),
    (0, "", "2.5e-1\nmore\n", Some(0.25)),
    (0, "", "0\n", Some(0.0)),
    (0, "", "1 of 4\n", None),
    (0, "", "nan\n", None),
    (0, "", "2\n", None),
    (0, "", "", None),
    (1, "", "1\n", None),
];

#[cfg(unix)]
#[test]
fn one_table_of_rulings_means_the_same_in_every_format() {
    needs!("python3");
    for (protocol, rulings) in [("testlib", TESTLIB), ("cms", CMS)] {
        let manifest = format!(
            "solution = 'a.py'\n[check]\nchecker = 'c.py'\nprotocol = '{protocol}'\n[[subtask]]\npoints = 100"
        );
        let folder =
            package(&[("problem.toml", &manifest), ("a.py", "print(1)"), ("c.py", PUPPET)]);
        for (at, (code, said, printed, _)) in rulings.iter().enumerate() {
            folder.write(&format!("p/tests/{at}.in"), format!("[{code}, {said:?}, {printed:?}]\n"));
            folder.write(&format!("p/tests/{at}.ans"), "1\n");
        }
        for format in ["cms", "icpc"] {
            folder.judge(&format!("export p {format} --format {format}")).exits(0);
        }
        for problem in ["p", "cms", "icpc"] {
            let report = folder.json(&format!("run {problem} p/a.py"));
            let tests = report["runs"][0]["tests"].as_array().unwrap();
            assert_eq!(tests.len(), rulings.len());
            for (test, ruling) in tests.iter().zip(rulings) {
                let share = match test["verdict"].as_str().unwrap() {
                    "JE" => None,
                    "AC" => Some(1.0),
                    _ => Some(test["score"]["multiplier"].as_f64().unwrap_or(0.0)),
                };
                // The ICPC format has no partial scores here.
                let expected = if problem == "icpc" { ruling.3.map(f64::floor) } else { ruling.3 };
                assert_eq!(share, expected, "{problem} on {ruling:?}: {test:#}");
            }
        }
    }
}

#[test]
fn a_tolerance_that_a_checker_makes_idle_is_named() {
    needs!("python3");
    let manifest = ("problem.toml", "solution = 'a.py'\ncheck.checker = 'c.py'");
    let tests = [("tests/1.in", "[0, \"\", \"\"]"), ("tests/1.ans", "1")];
    let folder = package(&[manifest, ("a.py", "print(1)"), ("c.py", PUPPET), tests[0], tests[1]]);
    for command in ["run p", "export p cms --format cms"] {
        folder.judge(&format!("{command} --tolerance 1e-3")).exits(0).says("have no effect");
    }
}
