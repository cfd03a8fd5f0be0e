//! Each solution finds its own tests.

use serde_json::json;

use super::{SUM_PY, piping};
use crate::needs;
use crate::support::{Folder, each_test};

const PRODUCT_PY: &str = "a, b = map(int, input().split())\nprint(a * b)\n";

#[track_caller]
fn assert_passes(folder: &Folder, args: &str, count: usize) {
    let report = folder.json(args);
    assert_eq!(each_test(&report, "verdict"), vec!["AC"; count], "{args}: {report:#}");
}

/// `@` stands for the problem's name in each of the three.
fn contest(names: [&str; 2], [source, input, answer]: [&str; 3]) -> Folder {
    let folder = Folder::new();
    for (name, program, result) in [(names[0], SUM_PY, "5\n"), (names[1], PRODUCT_PY, "6\n")] {
        for (pattern, text) in [(source, program), (input, "2 3\n"), (answer, result)] {
            folder.write(&pattern.replace('@', name), text);
        }
    }
    folder
}

#[test]
fn the_namings_of_editors_and_tools_tell_problems_apart() {
    needs!("python3");
    let layouts = [
        ["@/main.py", "@/1.in", "@/1.out"],
        ["@/src/main.py", "@/test/sample-1.in", "@/test/sample-1.out"],
        ["@.py", "@1.in", "@1.out"],
        ["@.py", "@.in", "@.out"],
        ["@.py", "@_1.in", "@_1.ans"],
        ["@.py", "@_input0.txt", "@_output0.txt"],
        ["@.py", "@.in1", "@.out1"],
        ["@.py", "tests/@/1.in", "tests/@/1.out"],
        ["@.py", "tests/sample-@-1.in", "tests/sample-@-1.out"],
        ["src/@.py", "testcases/@/in/1.txt", "testcases/@/out/1.txt"],
    ];
    for (layout, names) in
        layouts.into_iter().zip([["a", "b"], ["A", "B"], ["sum", "product"]].iter().cycle())
    {
        let folder = contest(*names, layout);
        let [first, second] = names.map(|name| layout[0].replace('@', name));
        assert_passes(&folder, &format!("run {first}"), 1);
        assert_passes(&folder, &format!("run {second}"), 1);
        folder.judge(&format!("run {first} {second}")).exits(0);
    }
}

#[test]
fn a_name_with_the_letters_of_gen_is_no_generator() {
    needs!("python3");
    let folder = contest(["agent", "legend"], ["@.py", "@1.in", "@1.out"]);
    assert_passes(&folder, "run agent.py", 1);
    assert_passes(&folder, "run legend.py", 1);
}

#[test]
fn a_name_that_holds_another_is_a_problem_of_its_own() {
    needs!("python3");
    for names in [["C", "C1"], ["a", "abc300_a"], ["c", "c_hard"], ["A", "1234A"], ["C1", "C2"]] {
        for test in ["@_#", "tests/@/#", "sample-@-#"] {
            let folder = Folder::new();
            for number in ["1", "2"] {
                let [input, answer] =
                    ["in", "out"].map(|text| format!("{}.{text}", test.replace('#', number)));
                for (name, result) in names.into_iter().zip(["5", "6"]) {
                    folder
                        .write(&input.replace('@', name), "2 3")
                        .write(&answer.replace('@', name), result);
                }
            }
            for (name, source) in names.into_iter().zip([SUM_PY, PRODUCT_PY]) {
                folder.write(&format!("{name}.py"), source);
            }
            names.iter().for_each(|name| assert_passes(&folder, &format!("run {name}.py"), 2));
        }
    }
}

#[test]
fn such_problems_keep_their_new_tests_apart() {
    needs!("python3");
    for [first, second] in [["C", "C1"], ["a", "abc300_a"]] {
        let folder = contest([first, second], ["@.py", "@_1.in", "@_1.out"]);
        piping(
            folder.write("right.py", PRODUCT_PY),
            &format!("add {second}.py --against right.py"),
            "4 4",
        )
        .exits(0);
        assert_passes(&folder, &format!("run {first}.py"), 1);
        assert_passes(&folder, &format!("run {second}.py"), 2);
    }
    let folder = contest(["a", "b"], ["@.py", "@_1.in", "@_1.out"]);
    folder.write("abc300_a.py", PRODUCT_PY).judge("run abc300_a.py").exits(2).says("--test");
    assert_passes(folder.write("a2.py", SUM_PY), "run a2.py", 1);
}

#[test]
fn solutions_with_the_same_tests_keep_their_own_limits() {
    needs!("python3");
    let folder = Folder::new();
    for (name, time) in [("C1", 2000), ("C2", 5000)] {
        let kept =
            json!({"tests": [{"input": "2 3", "output": "5"}], "timeLimit": time, "local": true});
        folder
            .write(&format!("{name}.py"), SUM_PY)
            .write(&format!(".cph/.{name}.py_01.prob"), kept.to_string());
    }
    let runs = &folder.json("run C1.py C2.py")["runs"];
    assert_eq!([&runs[0]["time_limit_ms"], &runs[1]["time_limit_ms"]], [2000.0, 5000.0]);
}

#[test]
fn the_checker_of_cph_is_used() {
    needs!("python3");
    let kept =
        json!({"tests": [{"input": "4", "output": "1 3"}], "customCheckerPath": r"C:\cp\split.py"});
    let folder =
        Folder::with(&[("a.py", "print(2, 2)"), (".cph/.a.py_01.prob", &kept.to_string())]);
    folder.judge("run a.py").exits(1).says("split.py is missing");
    let checker = "import sys\n_, given, got = sys.argv\n\
                   sys.exit(5 * (sum(map(int, open(got).read().split())) != int(open(given).read())))";
    folder.write("split.py", checker).judge("run a.py").exits(0).says("split.py is used");
    folder.write("a.py", "print(2, 3)").expect("run a.py", "WA");
}

#[test]
fn it_says_what_was_left_out_and_that_can_still_be_run() {
    needs!("python3");
    let folder = contest(["a", "b"], ["@.py", "@1.in", "@1.out"]);
    folder
        .judge("run a.py")
        .exits(0)
        .says("the tests of a.py: a1; left out as not named after it: b1");
    folder.expect("run a.py --test b1", "WA");
    assert_eq!(each_test(&folder.json("run . a.py"), "verdict"), ["AC", "WA"]);
    folder.write("c.py", SUM_PY).judge("run c.py").exits(2).says("judge add");
    assert_passes(folder.write("a_brute.py", SUM_PY), "run a_brute.py", 1);
}

#[test]
fn several_solutions_of_one_problem_share_its_tests() {
    needs!("python3");
    let files = [("a.py", SUM_PY), ("b.py", SUM_PY), ("class/kim/main.py", SUM_PY)];
    let folder = Folder::sum(&files);
    folder.judge("run a.py b.py class/kim/main.py").exits(0).says("3 of 3 accepted");
}

#[test]
fn saved_and_added_tests_belong_to_their_problem_alone() {
    needs!("python3");
    let folder = contest(["a", "b"], ["@.py", "@1.in", "@1.out"]);
    folder.write("gen.py", "print(9, 4)").write("a_brute.py", SUM_PY).write("a.py", "print(5)");
    folder.judge("stress a.py --against a_brute.py --generator gen.py --runs 5").exits(1);
    piping(&folder, "add", "1 1").exits(2).says("judge add a.py");
    piping(&folder, "add a.py --against a_brute.py", "1 1").exits(0);
    assert_passes(&folder, "run b.py", 1);
    assert_passes(folder.write("a.py", SUM_PY), "run a.py", 3);
}

#[test]
fn files_left_over_from_freopen_are_not_tests_beside_real_ones() {
    needs!("python3");
    let folder = Folder::with(&[("a.py", SUM_PY), ("input.txt", "5 5\n"), ("output.txt", "0\n")]);
    folder.expect("run a.py", "WA");
    folder.write("1.in", "1 2\n").write("1.out", "3\n");
    folder.judge("run a.py").exits(0).says("input.txt").says("1/1 passed");
}

#[test]
fn the_tests_of_cph_and_sublime_are_read() {
    needs!("python3");
    let kept =
        |output| json!({"tests": [{"id": 1, "input": "2 3", "output": output}], "timeLimit": 4000});
    let folder = Folder::with(&[("a.py", SUM_PY), ("b.py", PRODUCT_PY), ("c.py", SUM_PY)]);
    folder.write(".cph/.a.py_0123abcd.prob", kept("5").to_string());
    folder.write(".cph/.b.py_4567abcd.prob", kept("6\r\n").to_string());
    folder.write("c.py:tests", json!([{"test": "1 1\n", "correct_answers": ["2"]}]).to_string());
    for name in ["a", "b", "c"] {
        assert_passes(&folder, &format!("run {name}.py"), 1);
    }
    assert_eq!(folder.json("run a.py")["runs"][0]["time_limit_ms"], 4000.0);
    folder
        .write(".cph/.a.py_0123abcd.prob", "{")
        .judge("run a.py")
        .exits(2)
        .says(".a.py_0123abcd.prob");
}

#[test]
fn the_start_of_a_name_finds_the_only_problem_that_has_it() {
    needs!("python3");
    let folder = Folder::new();
    let add = |name: &str| {
        for (file, text) in [
            ("problem.toml", "solution = 'a.py'"),
            ("a.py", SUM_PY),
            ("1.in", "1 2"),
            ("1.ans", "3"),
        ] {
            folder.write(&format!("{name}/{file}"), text);
        }
    };
    ["round-1/b-square", "round-1/bc-other"].into_iter().for_each(add);
    assert_eq!(folder.json("run b")["runs"][0]["problem"], "b-square");
    add("round-2/b-cube");
    folder.judge("run b").exits(2).says("round-1/b-square, round-2/b-cube");
    assert_eq!(folder.json("run round-2/B")["runs"][0]["problem"], "b-cube");
}

#[test]
fn a_folder_as_a_solution_says_which_file_it_used_or_is_refused() {
    needs!("python3", "gcc");
    let folder = Folder::sum(&[("s/go.py", "import lib\n"), ("s/lib.py", SUM_PY)]);
    folder.judge("run . s").exits(0).says("s starts at s/go.py");
    folder.write("s/brute.py", PRODUCT_PY).judge("run . s").exits(2).says("s/brute.py, s/go.py");
    folder.write("s/main.c", crate::support::SUM_C).write("s/gen.c", "int main(void) {}");
    folder.judge("run . s").exits(0).says("s starts at s/main.c");
}
