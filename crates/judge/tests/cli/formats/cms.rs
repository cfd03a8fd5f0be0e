//! CMS tasks and contests.

use super::{SUM_PY, assert_finds, assert_labels, package, run_of, snapshot};
use crate::needs;
use crate::support::{Folder, each_test};

const STDIO: &str =
    "name: p\ntitle: Sum\ntime_limit: 9\nmemory_limit: 200\ninfile: ''\noutfile: \"\"\n";
/// Right on the first two of the three tests.
const SMALL_PY: &str = "print(sum(map(int, input().split())) % 10)";

/// A task `p` with three stored tests, and these files.
pub(super) fn task(yaml: &str, files: &[(&str, &str)]) -> Folder {
    let yaml = format!("{STDIO}{yaml}");
    let standard = [
        ("task.yaml", yaml.as_str()),
        ("input/input0.txt", "1 2\n"),
        ("output/output0.txt", "3\n"),
        ("input/input1.txt", "2 2\n"),
        ("output/output1.txt", "4\n"),
        ("input/input2.txt", "20 22\n"),
        ("output/output2.txt", "42\n"),
        ("sol/solution.py", SUM_PY),
        ("sol/small.py", SMALL_PY),
    ];
    package(&[&standard[..], files].concat())
}

#[test]
fn each_source_of_scoring_is_read_in_the_loaders_order() {
    needs!("python3");
    let typed = |kind, parameters| {
        format!("n_input: 3\nscore_type: {kind}\nscore_type_parameters: {parameters}")
    };
    let subtasks =
        "\u{feff}# two kinds\r\n#ST: 30\r\n1 # small\r\n\r\n#COPY: x\r\n# ST: 70\r\n3\r\n";
    for (yaml, gen_file, score, most) in [
        ("n_input: 3\ntotal_value: 300".into(), "", 200.0, 300.0),
        ("n_input: 2".into(), "", 100.0, 100.0),
        ("total_value: 3".into(), "", 2.0, 3.0),
        ("total_value: 30".into(), "a\nb\nc", 20.0, 30.0),
        (String::new(), subtasks, 30.0, 100.0),
        ("score_type: Sum".into(), subtasks, 30.0, 100.0),
        (typed("Sum", "5"), subtasks, 10.0, 15.0),
        (typed("GroupMin", "[[10, 1], [20, 2]]"), subtasks, 10.0, 30.0),
        (typed("GroupMul", "[[10, '00[01]'], [20, '.*']]"), "", 10.0, 30.0),
        (typed("GroupMin", "[{max_score: 7, testcases: ['001']}]"), "", 7.0, 7.0),
    ] {
        let run = &task(&yaml, &[("gen/GEN", gen_file)]).json("run p p/sol/small.py")["runs"][0];
        assert_eq!((&run["score"], &run["max_score"]), (&score.into(), &most.into()), "{yaml}");
    }
}

#[test]
fn limits_and_files_have_italian_names_and_defaults() {
    needs!("python3");
    let files =
        "print(sum(map(int, open('input.txt').read().split())), file=open('output.txt', 'w'))";
    let yaml = "nome_breve: p\nnome: Somma\ntimeout: 7.5\nmemlimit: 200\nn_input: 3\n";
    let folder =
        task("", &[("task.yaml", yaml), ("sol/soluzione.py", files), ("sol/solution.py", "")]);
    let run = &folder.json("run p")["runs"][0];
    assert_eq!(run["verdict"], "AC");
    assert_eq!(
        (&run["time_limit_ms"], &run["memory_limit_kib"]),
        (&7500.0.into(), &204_800.into())
    );
    folder
        .write("p/task.yaml", format!("{yaml}infile:\noutfile:\n"))
        .expect("run p p/sol/small.py", "AC");
}

#[test]
fn the_comparison_minds_line_breaks_and_no_other_white_space() {
    needs!("python3");
    let folder = task("n_input: 1", &[("output/output0.txt", "1 2\n3\n")]);
    for (printed, verdict) in [
        (r"' 1\t 2 \r\n3\n\n '", "AC"),
        ("'1 2 3'", "WA"),
        (r"'1 2\n\n3'", "WA"),
        (r"'\n1 2\n3'", "WA"),
    ] {
        folder.write("a.py", format!("print({printed})")).expect("run p a.py", verdict);
    }
}

#[test]
fn missing_tests_are_generated_validated_and_answered_outside_the_task() {
    needs!("python3");
    let validator = "import sys\nassert int(open(sys.argv[1]).read().split()[0]) <= [99, 5, 99][int((sys.argv + [0])[2])]";
    let folder = package(&[
        ("task.yaml", STDIO),
        ("gen/GEN", "#ST: 40\n#COPY: statement/one.txt\n5 1\n#ST: 60\n50 1\n"),
        ("statement/one.txt", "1 2\n"),
        ("gen/generatore.py", "import sys\nprint(*sys.argv[1:])"),
        ("gen/valida.py", validator),
        ("sol/solution.py", SUM_PY),
        ("sol/small.py", SMALL_PY),
        ("sol/template.py", "("),
    ]);
    let before = snapshot(&folder.root);
    let report = folder.judge("verify p --json").exits(0).json();
    assert_eq!(each_test(&report, "name"), ["000", "001", "002"]);
    assert_eq!(run_of(&report, "small.py")["score"], 40.0);
    assert_eq!(report["runs"].as_array().unwrap().len(), 2);
    assert_eq!(snapshot(&folder.root), before);
    folder.write("p/gen/GEN", "#ST: 40\n6 1\n#ST: 60\n50 1\n");
    folder.judge("verify p").exits(1).says("test 000 is invalid");
}

#[test]
fn a_generator_reads_the_tasks_files_and_cannot_change_them() {
    needs!("python3");
    let generator = "import os, sys\nassert os.path.basename(os.getcwd()) == 'p'\nprint(open(sys.argv[1]).read(), open('testo/b.txt').read())\nopen('testo/b.txt', 'w')";
    let folder = package(&[
        ("task.yaml", STDIO),
        ("gen/GEN", "./att/a.txt"),
        ("gen/generator.py", generator),
        ("att/a.txt", "1"),
        ("testo/b.txt", "2"),
        ("sol/solution.py", SUM_PY),
    ]);
    folder.write("a.py", "print(3)").expect("run p a.py", "AC");
    assert_eq!(folder.read("p/testo/b.txt"), "2");
    folder.write("p/testo/b.txt", "20").expect("run p a.py", "WA");
}

#[test]
fn a_checker_is_built_from_its_source_and_gives_shares() {
    needs!("python3");
    let checker =
        "import sys\nprint(1 if open(sys.argv[2]).read() == open(sys.argv[3]).read() else 0.5)";
    for stem in ["check/checker", "cor/correttore"] {
        let folder = task(
            "",
            &[
                ("gen/GEN", "#ST: 30\na\n#ST: 70\nb\nc"),
                (stem, "for another machine"),
                (&format!("{stem}.py"), checker),
            ],
        );
        assert_eq!(folder.json("run p p/sol/small.py")["runs"][0]["score"], 65.0);
    }
}

#[test]
fn graders_and_headers_are_built_with_eval_defined() {
    needs!("g++", "python3");
    let grader = "#include <iostream>\n#include \"p.h\"\nint main() { int a, b; std::cin >> a >> b; std::cout << add(a, b); }";
    let solution = "#include \"p.h\"\n#ifdef EVAL\nint add(int a, int b) { return a + b; }\n#endif";
    let folder = task(
        "n_input: 3",
        &[
            ("sol/grader.cpp", grader),
            ("sol/p.h", "int add(int, int);"),
            ("sol/solution.cpp", solution),
            ("sol/grader.py", "import p\nprint(p.add(*map(int, input().split())))"),
            ("sol/solution.py", "def add(a, b): return a + b"),
        ],
    );
    assert_labels(&folder.json("verify p"), &["solution.cpp", "solution.py"], &[]);
    folder.write("mine.cpp", solution).expect("run p mine.cpp", "AC");
    folder.write("a.c", "int main() {}").judge("run p a.c").exits(1).says("none for C");
}

#[test]
fn what_is_not_supported_is_skipped_and_never_passes() {
    for (yaml, file, words) in [
        ("n_input: 3\noutput_only: True", "x", "output-only"),
        ("n_input: 3", "check/manager.cpp", "communication"),
        (
            "n_input: 3\nscore_type: GroupThreshold\nscore_type_parameters: [[1, 1, 1]]",
            "x",
            "GroupThreshold",
        ),
    ] {
        let folder = task(yaml, &[(file, "x")]);
        assert_finds(&folder.judge("verify p --json").exits(2).json(), "skipped", words);
        folder.judge("run p").exits(2).says(words);
    }
}

#[test]
fn mistakes_name_their_file() {
    for (yaml, gen_file, words) in [
        ("n_input: 4", "", "missing: input/input3.txt"),
        ("n_input: 99999999999", "", "`n_input` is"),
        ("n_input: 2", "#ST: 100\na\nb\nc", "`n_input` is 2, but gen/GEN has 3 tests"),
        ("", "a\n#ST: 100\nb", "GEN: line 2: the first subtask starts after a test"),
        ("", "#ST: many\na", "GEN: line 1"),
        ("", "a #ST: 5", "both a test and a command"),
        (
            "n_input: 3\nscore_type: GroupMin\nscore_type_parameters: [[1, 'x']]",
            "",
            "at least one test",
        ),
    ] {
        task(yaml, &[("gen/GEN", gen_file)]).judge("run p").exits(2).says(words);
    }
    let uncounted = task("", &[("input/input0.txt", "")]);
    uncounted.judge("run p").exits(2).says("task.yaml: nothing says how many tests");
}

#[test]
fn a_contest_has_the_tasks_that_it_lists() {
    needs!("python3");
    let folder = task("n_input: 3", &[]);
    // The older layout has the settings beside the folder.
    folder.write("old.yaml", format!("{STDIO}n_input: 1")).write("old/sol/solution.py", SUM_PY);
    folder.write("old/input/input0.txt", "1 1").write("spare/task.yaml", STDIO);
    folder.write("contest.yaml", "name: c\ntasks: [p, old]");
    let report = folder.judge("list --json").exits(0).says("does not list them: spare").json();
    assert_eq!([0, 1].map(|at| report["problems"][at]["name"].as_str()), [Some("p"), Some("old")]);
    folder.judge("ci --margin 0").exits(0).says("2 of 2 problems passed");
    folder.write("contest.yaml", "name: c\nproblemi: [gone, p]");
    folder
        .judge("ci --margin 0")
        .exits(2)
        .says("lists the task gone")
        .says("1 of 2 problems passed");
}
