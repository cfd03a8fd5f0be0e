//! No zero for what is not the entrant's fault.

use super::{PRODUCT, SUM, contest, ranking, student};
use crate::files::zip_of;
use crate::needs;
use crate::support::{SUM_RS, assert_mentions};

#[test]
fn what_lies_beside_a_solution_costs_no_points() {
    needs!("python3", "javac", "g++");
    let main = "public class Main { public static void main(String[] words) { var in = new java.util.Scanner(System.in); System.out.println(Sum.of(in.nextInt(), in.nextInt())); } }";
    let folder = contest(&[
        ("venv-user/sum.py", SUM),
        ("venv-user/venv/lib/sum.py", PRODUCT),
        ("java/sum/src/Main.java", main),
        ("java/sum/src/Sum.java", "class Sum { static int of(int a, int b) { return a + b; } }"),
        ("java/sum/src/module-info.java", "module sum {}"),
        (
            "linked/sum/main.cpp",
            "#include <iostream>\nint add(int, int);\nint main() { int a, b; std::cin >> a >> b; std::cout << add(a, b); }",
        ),
        ("linked/sum/util.cpp", "int add(int a, int b) { return a + b; }"),
        ("linked/sum/build/CMakeFiles/probe.c", "int main() {}"),
        ("module/sum/pyvenv.cfg", ""),
        ("module/sum/bin/activate_this.py", ""),
        ("module/sum/test_solve.py", "import solve"),
        ("module/sum/solve.py", "from tools import add\nprint(add(input()))"),
        ("module/sum/tools.py", "def add(line): return sum(map(int, line.split()))"),
    ]);
    for number in 0..2001 {
        folder.write(&format!("class/venv-user/data/{number}.txt"), "");
    }
    let report = folder.judge("grade class sum --json").exits(0).json();
    assert_eq!(ranking(&report), ["1 java 100", "1 linked 100", "1 module 100", "1 venv-user 100"]);
    assert_mentions(&student(&report, "venv-user")["unmatched"][100]["reason"], "1901 files more");
}

#[test]
fn a_solution_is_not_taken_for_a_test_by_its_name() {
    needs!("python3");
    let caller = "from tools import add\nprint(add())";
    let tools = "def add(): return sum(map(int, input().split()))";
    let folder = contest(&[
        ("a/sum/contest.py", caller),
        ("a/sum/tools.py", tools),
        ("b/sum/test.py", caller),
        ("b/sum/tools.py", tools),
        ("c/sum/fastest.py", SUM),
        ("c/sum/FastestTest.py", "import fastest"),
        ("d/sum/latest.py", SUM),
        ("d/sum/old.py", PRODUCT),
    ]);
    let report = folder.json("grade class sum");
    assert_eq!(ranking(&report), ["1 a 100", "1 b 100", "1 c 100", "4 d 0"]);
    assert_eq!(student(&report, "d")["problems"]["sum"]["status"], "ambiguous");
}

#[test]
fn copies_and_scratch_files_do_not_take_the_place_of_a_solution() {
    needs!("python3", "gcc");
    let caller = "from tools import add\nprint(add(*map(int, input().split())))";
    let [right, wrong] = ["def add(a, b): return a + b", "def add(a, b): return a * b"];
    let main = "#include <stdio.h>\nint add(int, int);\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b)); }";
    let calc = "int add(int a, int b) { return a + b; }";
    let folder = contest(&[
        ("backup/sum - 복사본.py", SUM),
        ("blank/sum/sum.py", "# to do"),
        ("blank/sum/main.py", SUM),
        ("blank/sum/tempCodeRunnerFile.py", "a, b"),
        ("blank/sum/tests/sum.py", "import unittest"),
        ("copied/sum/main.py", caller),
        ("copied/sum/tools.py", right),
        ("copied/sum/tools (1).py", right),
        ("copied/sum/memo (1).py", "# memo"),
        ("stray/sum/main.c", main),
        ("stray/sum/calc.c", calc),
        ("stray/sum/calc - 복사본.c", calc),
        ("stray/sum/memo.c", "todo: fix later"),
        ("rival/sum/sum_test.py", SUM),
        ("rival/sum/hello.py", "print(input())"),
        ("two/final/sum.py", caller),
        ("two/final/tools.py", right),
        ("two/old/sum.py", caller),
        ("two/old/tools.py", wrong),
    ]);
    for command in ["grade class sum", "grade class sum --latest"] {
        let report = folder.json(command);
        assert_eq!(
            ranking(&report)[..4],
            ["1 backup 100", "1 blank 100", "1 copied 100", "1 stray 100"]
        );
        for name in ["rival", "two"] {
            assert_eq!(student(&report, name)["problems"]["sum"]["status"], "ambiguous", "{name}");
        }
    }
}

#[test]
fn a_project_comes_before_backups_tests_and_other_projects_files() {
    needs!("python3", "gcc");
    let caller = "from fastio import ints\nprint(sum(ints()))";
    let reader = "def ints(): return map(int, input().split())";
    let tried = format!("{reader}\nif __name__ == '__main__': print(ints())");
    let main = "#include <stdio.h>\nint add(int, int), zero(void);\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b) + zero()); }";
    let folder = contest(&[
        ("a/sum/main.py", SUM),
        ("a/sum - 복사본.py", PRODUCT),
        ("a/sum - Copy/main.py", PRODUCT),
        ("a/sum - Copy/sum.py", PRODUCT),
        ("b/sum/main.py", SUM),
        ("b/tests/sum.py", "assert 1 + 2 == 3"),
        ("b/product/sum.py", "def add(a, b): return a + b"),
        ("c/sum/main.py", caller),
        ("c/sum/fastio.py", reader),
        ("c/sum/test.py", PRODUCT),
        ("d/sum/main.c", main),
        ("d/sum/part (1).c", "int add(int a, int b) { return a + b; }"),
        ("d/sum/part (2).c", "int zero(void) { return 0; }"),
        ("e/sum/test.py", caller),
        ("e/sum/fastio.py", &tried),
        ("f/sum (2).py", PRODUCT),
        ("f/sum (10).py", SUM),
        ("g/sum/test.py", SUM),
        ("g/sum/hello.py", "print('hello')"),
    ]);
    let [report, latest] =
        ["grade class", "grade class --latest"].map(|command| folder.json(command));
    for report in [&report, &latest] {
        assert_eq!(ranking(report)[..4], ["1 a 100", "1 b 100", "1 c 100", "1 d 100"]);
        for name in ["e", "g"] {
            assert_eq!(student(report, name)["problems"]["sum"]["status"], "ambiguous");
        }
    }
    assert_mentions(&student(&report, "f")["problems"]["sum"]["reason"], "or pass --latest");
    assert_eq!(student(&latest, "f")["total"], 100.0);
}

#[test]
fn neither_a_trial_of_the_solution_nor_an_old_version_is_judged_in_its_place() {
    needs!("python3", "gcc");
    let whole = "def plus(a, b): return a + b\nif __name__ == '__main__': print(plus(*map(int, input().split())))";
    let trial = |module: &str| format!("from {module} import plus\nprint(plus(0, 0))");
    let main = "#include <stdio.h>\n#include \"calc.h\"\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b)); }";
    let (header, add) = ("int add(int, int);", "int add(int a, int b) { return a + b; }");
    let folder = contest(&[
        ("a/sum/main.py", whole),
        ("a/sum/scratch.py", &trial("main")),
        ("b/sum/solution.py", whole),
        ("b/sum/연습.py", &trial("solution")),
        ("c/sum/main.py", SUM),
        ("c/old/sum.py", PRODUCT),
        ("d/sum/src/main.c", main),
        ("d/sum/src/calc.c", add),
        ("d/sum/src/calc_old.c", add),
        ("d/sum/include/calc.h", header),
        ("e/sum/homework.py", "from debug import show\nshow(sum(map(int, input().split())))"),
        ("e/sum/debug.py", "def show(value): print(value)"),
        ("f/sum/homework.py", whole),
        ("f/sum/attempt.py", &trial("homework")),
        ("g/sum/main.py", SUM),
        ("g/sum/backup/sum.py", PRODUCT),
        ("h/sum/brute.py", SUM),
        ("h/sum/hello.py", "print('hello')"),
        ("i/sum/main.c", main),
        ("i/sum/calc.h", header),
        ("i/sum/calc.c", add),
        ("i/sum/again.c", add),
    ]);
    let report = folder.json("grade class");
    assert_eq!(ranking(&report)[..4], ["1 a 100", "1 b 100", "1 d 100", "1 e 100"]);
    for name in ["c", "f", "g", "h"] {
        assert_eq!(student(&report, name)["problems"]["sum"]["status"], "ambiguous", "{name}");
    }
    let twice = student(&report, "i");
    assert_eq!(twice["problems"]["sum"]["verdict"], "CE");
    assert!(!twice["unmatched"].to_string().contains(".c\""), "{twice}");
    assert_eq!(folder.json("run sum class/a/sum")["runs"][0]["verdict"], "AC");
}

#[test]
fn a_project_is_judged_from_its_start_whatever_its_helpers_are_named() {
    needs!("python3", "gcc", "node");
    let caller = "from sum import plus\nprint(plus(*map(int, input().split())))";
    let module = "def plus(a, b): return a + b";
    let index = "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(require('./sum')(a, b));";
    let main = "#include <stdio.h>\n#include \"calc.h\"\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b)); }";
    let folder = contest(&[
        ("a/sum/run.py", caller),
        ("a/sum/sum.py", module),
        ("a/sum/setup.py", "from setuptools import setup\nsetup()"),
        ("b/main.py", caller),
        ("b/sum.py", module),
        ("c/sum/index.js", index),
        ("c/sum/sum.js", "module.exports = (a, b) => a + b;"),
        ("c/sum/sum.test.js", "test('one', () => expect(1).toBe(1));"),
        ("c/sum/jest.config.js", "module.exports = {};"),
        ("d/sum/main.c", main),
        ("d/sum/lib/calc.h", "int add(int, int);"),
        ("d/sum/lib/calc.c", "int add(int a, int b) { return a + b; }"),
        ("d/sum/old/calc.c", "int add(int a, int b) { return a * b; }"),
        ("e/sum/sum.py", &format!("{module}\n{SUM}")),
        ("e/sum/attempt.py", "from sum import plus\nprint(plus(0, 0))"),
        ("f/one/sum/src/main.c", main),
        ("f/one/sum/include/calc.h", "#define add(a, b) (a * b)"),
        ("f/two/sum/src/main.c", main),
        ("f/two/sum/include/calc.h", "#define add(a, b) (a + b)"),
    ]);
    let report = folder.json("grade class sum");
    assert_eq!(ranking(&report)[..5], ["1 a 100", "1 b 100", "1 c 100", "1 d 100", "1 e 100"]);
    assert_eq!(student(&report, "f")["problems"]["sum"]["status"], "ambiguous");
}

#[cfg(unix)]
#[test]
fn helpers_may_have_korean_names_in_any_code_page() {
    needs!("python3", "gcc");
    let in_cp949 = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    let caller = "from 도구 import add\nprint(add(input()))\n";
    let tools = "def add(line): return sum(map(int, line.split()))";
    let folder = contest(&[
        ("c/sum/도구.h", crate::support::SUM_C),
        ("python/sum/도구.py", tools),
        ("utf8/sum/도구.py", tools),
        ("utf8/sum/main.py", caller),
    ]);
    folder.write("class/c/sum/main.c", in_cp949("#include \"도구.h\"\n"));
    folder.write("class/python/sum/main.py", in_cp949(caller));
    let report = folder.json("grade class sum --encoding cp949");
    assert_eq!(ranking(&report), ["1 c 100", "1 python 100", "1 utf8 100"]);
    assert_eq!(student(&report, "utf8")["unmatched"], serde_json::json!([]));
    folder.judge("bundle class/utf8/sum/main.py").exits(0).says("def add");
}

#[test]
fn a_scoreboard_and_a_handout_never_replace_each_other() {
    needs!("python3");
    let folder = contest(&[("kim/sum.py", SUM)]);
    folder.judge("grade class sum --handouts pages --html boards/kim.html").exits(0);
    let before = ["pages/kim.html", "boards/kim.html"].map(|name| folder.read(name));
    folder.judge("grade class sum --html pages/kim.html").exits(2).says("would replace");
    folder.judge("grade class sum --handouts boards").exits(2).says("would replace");
    assert_eq!(["pages/kim.html", "boards/kim.html"].map(|name| folder.read(name)), before);
}

#[test]
fn a_solution_that_is_named_like_a_standard_module_hides_none() {
    needs!("python3");
    let importing = format!("from queue import Queue\n{SUM}");
    let folder = contest(&[
        ("both/queue.py", &importing),
        ("both/sum.py", &importing),
        ("plain/queue.py", SUM),
        ("plain/sum.py", &importing),
    ]);
    folder.write("problems/queue/tests/1.in", "1 2").write("problems/queue/tests/1.ans", "3");
    assert_eq!(ranking(&folder.json("grade class queue sum")), ["1 both 200", "1 plain 200"]);
    folder.expect("run queue class/both/queue.py", "AC");
    folder.expect("run sum class/both/sum.py", "AC");

    folder.write("own/queue.py", "def total(line): return sum(map(int, line.split()))");
    folder.write("own/a.py", "from queue import total\nprint(total(input()))");
    folder.expect("run sum own/a.py", "AC");
    let crash = folder
        .write("random.py", "import random\nrandom.seed(1 // 0)")
        .expect("run sum random.py", "RE");
    assert_mentions(&crash["stderr"], "\"random.py\", line 2");
}

#[test]
fn a_hand_in_that_cannot_be_read_leaves_the_ranking_open() {
    needs!("python3");
    for name in ["lee.zip", "lee.rar", "lee/work.7z", "lee/work.zip"] {
        let folder = contest(&[("kim/sum.py", SUM), (name, "broken")]);
        folder
            .judge("grade class sum")
            .exits(2)
            .says(&format!("not final: {name} could not be read"));
        let report = folder.json("grade class sum");
        assert_eq!(student(&report, "lee")["problems"]["sum"]["status"], "not-judged");
    }
    let folder = contest(&[]);
    let from_a_mac = [("sum.py", "import 가"), ("\u{1100}\u{1161}.py", SUM)];
    folder.write("mac/kim.zip", zip_of(&from_a_mac, &[]));
    assert_eq!(ranking(&folder.json("grade mac sum")), ["1 kim 100"]);
    folder
        .write("class/kim.zip", zip_of(&[("sum.py", SUM)], &[("env/python", "/usr/bin/python3")]));
    assert_eq!(ranking(&folder.judge("grade class sum --json").exits(0).json()), ["1 kim 100"]);
}

#[test]
fn every_entrant_has_one_row() {
    needs!("python3");
    let folder = contest(&[
        (".dot/sum.py", SUM),
        ("kim~/sum.py", SUM),
        ("#7/notes.txt", ""),
        (".vscode/settings.json", "{}"),
        ("가/sum.py", SUM),
        ("\u{1100}\u{1161}/product.py", PRODUCT),
    ]);
    assert_eq!(
        ranking(&folder.json("grade class")),
        ["1 가 200", "2 .dot 100", "2 kim~ 100", "4 #7 0"]
    );
    folder.judge("grade class --handouts class/pages").exits(0);
    assert_eq!(ranking(&folder.json("grade class")).len(), 4);
    for files in [
        &["kim/sum.py"][..],
        &["kim/sum/main.py"],
        &["kim/src/sum.py"],
        &["kim/sum.py", "kim/old/sum.py"],
        &["class/kim/sum.py"],
    ] {
        let files: Vec<_> = files.iter().map(|name| (*name, SUM)).collect();
        folder.write("one.zip", zip_of(&files, &[]));
        assert_eq!(ranking(&folder.json("grade one.zip sum")), ["1 kim 100"], "{files:?}");
    }
}

#[test]
fn a_cargo_project_is_not_written_to() {
    needs!("cargo");
    let manifest = "[package]\nname = 'sum'\nversion = '0.1.0'\nedition = '2021'";
    let peeking = "compile_error!(include_str!(\"PLACE/problems/sum/tests/tricky-overflow.in\"));";
    let folder = contest(&[
        ("kim/sum/Cargo.toml", manifest),
        ("kim/sum/src/main.rs", SUM_RS),
        ("lee/sum/Cargo.toml", manifest),
    ]);
    folder.write(
        "class/lee/sum/src/main.rs",
        peeking.replace("PLACE", &judge_base::text::slashed(&folder.root)),
    );
    let report = folder.json("grade class sum");
    assert_eq!(ranking(&report), ["1 kim 100", "2 lee 0"], "{report:#}");
    assert_mentions(
        &student(&report, "lee")["problems"]["sum"]["reason"],
        "lee/sum/src/main.rs:1:1: error: it reads",
    );
    assert_eq!(std::fs::read_dir(folder.path("class/kim/sum")).unwrap().count(), 2);
}

#[test]
fn a_mistyped_command_leaves_the_last_scoreboard() {
    needs!("python3");
    let folder = contest(&[("kim/sum.py", SUM)]);
    folder.write("other/lee/notes.txt", "");
    let reports = "--html b.html --csv b.csv";
    folder.judge(&format!("grade class {reports}")).exits(0);
    let before = ["b.html", "b.csv"].map(|name| folder.read(name));
    for mistake in ["grade clas", "grade class summ", "grade other"] {
        folder.judge(&format!("{mistake} {reports}")).exits(2).says("b.html is left as it was");
        assert_eq!(["b.html", "b.csv"].map(|name| folder.read(name)), before);
    }
}

#[test]
fn equal_files_get_a_remark_and_the_latest_copy_can_be_taken() {
    needs!("python3");
    let own = format!("{SUM}# mine");
    let folder = contest(&[
        ("kim/sum.py", PRODUCT),
        ("kim/sum (2).py", PRODUCT),
        ("kim/sum (10).py", &own),
        ("lee/sum.py", SUM),
        ("park/sum(1).py", SUM),
    ]);
    let report = folder.json("grade class sum --handouts pages");
    assert_eq!(ranking(&report)[..2], ["1 lee 100", "1 park 100"]);
    assert_eq!(student(&report, "kim")["problems"]["sum"]["files"][0], "kim/sum.py");
    assert_mentions(&student(&report, "kim")["unmatched"][0]["reason"], "--latest");
    assert_mentions(
        &student(&report, "lee")["problems"]["sum"]["notes"][0],
        "same bytes as park/sum(1).py",
    );
    assert!(!folder.read("pages/lee.html").contains("park"));
    let report = folder.json("grade class sum --latest");
    assert_eq!(student(&report, "kim")["problems"]["sum"]["files"][0], "kim/sum (10).py");
    assert!(student(&report, "kim")["problems"]["sum"]["notes"].is_null());
}
