//! Secret tests stay secret, and earn the points.

use std::os::unix::fs::symlink;

use serde_json::Value;

use super::{SECRET_INPUT, SECRET_SUM, SUM, contest, ranking, student};
use crate::needs;
use crate::support::{Folder, Ran, assert_mentions};

const SECRET: &str = "../../problems/sum/tests/tricky-overflow";
const SUM_CPP: &str = "#include <cstdio>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }\n";

/// Grades with the compiler confined, and as on a system that cannot confine it.
fn both_ways(folder: &Folder) -> [Value; 2] {
    ["99", "0"].map(|abi| {
        let mut command = folder.command("grade class sum --json --handouts pages");
        let report = Ran::of(command.env("JUDGE_LANDLOCK_ABI", abi)).exits(0).json();
        for page in std::fs::read_dir(folder.path("pages")).unwrap() {
            let page = std::fs::read_to_string(page.unwrap().path()).unwrap();
            assert!(!page.contains(SECRET_INPUT) && !page.contains(SECRET_SUM), "{page}");
        }
        report
    })
}

#[test]
fn a_name_that_only_starts_like_a_sample_is_secret() {
    needs!("python3");
    let folder = contest(&[("kim/sum.py", "print(0)")]);
    let manifest = "solution = 'a.py'\n[[generate]]\nname = 'sampled'\nrun = 'gen.py'";
    folder.write("problems/sum/problem.toml", manifest).write("problems/sum/a.py", SUM);
    folder.write("problems/sum/gen.py", "print(86420, 1)");
    folder.write("problems/sum/tests/secret/sample_scaled.in", "97531 0\n");
    folder.write("problems/sum/tests/secret/sample_scaled.ans", "97531\n");
    let report = folder.json("grade class sum --handouts pages");
    assert_eq!(report["grade"]["problems"][0]["samples"], serde_json::json!(["sample/1"]));
    let page = folder.read("pages/kim.html");
    assert!(!page.contains("97531") && !page.contains("86420"), "{page}");
    folder.judge("export sum icpc").exits(0);
    assert_eq!(std::fs::read_dir(folder.path("icpc/data/sample")).unwrap().count(), 2);
    folder.judge("export sum cms --format cms").exits(0);
    assert!(folder.read("cms/task.yaml").contains("public_testcases: '0'\n"));
}

#[test]
fn the_answers_of_samples_earn_nothing() {
    needs!("python3");
    let folder = contest(&[("parrot/sum.py", "print(3)"), ("kim/sum.py", SUM)]);
    folder.write("problems/sum/a.py", SUM);
    folder.write("problems/sum/raw.py", "import sys\nok = open(sys.argv[2]).read().split() == open(sys.argv[3]).read().split()\nprint('points 5', file=sys.stderr)\nsys.exit(7 if ok else 1)");
    for scoring in [
        "[check]\nchecker = 'raw.py'\nobjective = 'max'",
        "[[subtask]]\npoints = 100\nscoring = 'sum'",
        "",
    ] {
        folder.write("problems/sum/problem.toml", format!("solution = 'a.py'\n{scoring}"));
        let report = folder.json("grade class sum");
        assert_eq!(ranking(&report), ["1 kim 100", "2 parrot 0"], "{scoring}");
    }
    folder.judge("export sum cms --format cms").exits(0);
    assert_eq!(folder.json("run cms class/parrot/sum.py")["runs"][0]["score"], 0.0);
    assert_eq!(folder.json("run cms class/kim/sum.py")["runs"][0]["score"], 100.0);

    let only_samples =
        Folder::with(&[("p/sample.in", "1 2"), ("p/sample.ans", "3"), ("c/kim/p.py", SUM)]);
    assert_eq!(ranking(&only_samples.json("grade c p")), ["1 kim 100"]);
}

#[test]
fn a_compiler_reads_no_test_no_solution_and_no_other_entrant() {
    needs!("g++", "rustc");
    let folder = contest(&[
        ("answer/sum.cpp", &format!("int x =\n#include \"{SECRET}.ans\"\n;\n{SUM_CPP}")),
        ("input/sum.cpp", &format!("#include \"{SECRET}.in\"\n")),
        ("line/sum.cpp", &format!("#line 1 \"PLACE/{SECRET}.in\"\nwrong\n")),
        (
            "assembler/sum.cpp",
            &format!("asm(\".data\\n.incbin \\\"PLACE/{SECRET}.in\\\"\\n.text\");\n{SUM_CPP}"),
        ),
        ("jury/sum.cpp", "#include \"../../problems/sum/a.cpp\"\n"),
        ("neighbour/sum.cpp", "#include \"../honest/sum.cpp\"\n"),
        ("header/sum.cpp", "#include \"link.h\"\n"),
        ("rust/sum.rs", &format!("compile_error!(include_str!(\"{SECRET}.in\"));")),
        (
            "honest/sum.cpp",
            &format!("#include \"mine.h\"\n#include <library.h>\n// \"{SECRET}.in\"\n{SUM_CPP}"),
        ),
        ("honest/mine.h", ""),
    ]);
    for name in ["class/line", "class/assembler"] {
        let source = format!("{name}/sum.cpp");
        folder.write(
            &source,
            folder.read(&source).replace("PLACE", folder.path(name).to_str().unwrap()),
        );
    }
    folder.write("problems/sum/a.cpp", SUM_CPP).write("problems/lib/library.h", "");
    folder.write("judge.toml", "languages.cpp.include = ['problems/lib']");
    symlink(format!("{SECRET}.in"), folder.path("class/header/link.h")).unwrap();
    // A build that an unconfined command left in the cache is not taken.
    folder.expect("run sum class/answer/sum.cpp", "AC");
    for report in both_ways(&folder) {
        assert_eq!(ranking(&report)[..2], ["1 honest 100", "2 answer 0"], "{report:#}");
        for name in ["answer", "input", "jury", "neighbour", "header", "rust"] {
            let mark = &student(&report, name)["problems"]["sum"];
            assert_eq!(mark["verdict"], "CE");
            assert_mentions(&mark["reason"], "may read only its entrant's files");
        }
    }
}

#[test]
fn no_link_and_no_import_leads_out_of_an_entrants_folder() {
    needs!("python3");
    let import = |folder: &str, module: &str| {
        format!(
            "import os, sys\nsys.path.append(os.path.join(os.path.dirname(__file__), '{folder}'))\nimport {module}\n"
        )
    };
    let folder = contest(&[
        ("honest/sum.py", SUM),
        ("jury/sum.py", &import("../../problems/sum", "model")),
        ("neighbour/sum.py", &import("../honest", "helper")),
        ("honest/helper.py", SUM),
        ("file/notes.txt", ""),
        ("folder/notes.txt", ""),
        ("moved/notes.txt", ""),
    ]);
    folder.write("problems/sum/model.py", SUM).write("elsewhere/sum.py", SUM);
    symlink(format!("{SECRET}.in"), folder.path("class/file/sum.py")).unwrap();
    symlink("../../problems/sum", folder.path("class/folder/sum")).unwrap();
    symlink("../../elsewhere/sum.py", folder.path("class/moved/sum.py")).unwrap();
    symlink("honest", folder.path("class/twin")).unwrap();
    folder
        .write("outside/helper.py", SUM)
        .write("class/visitor/sum.py", import("../../outside", "helper"));
    symlink("../outside", folder.path("class/outsider")).unwrap();
    folder.expect("run sum class/jury/sum.py", "AC");
    for report in both_ways(&folder) {
        assert_eq!(
            ranking(&report)[..3],
            ["1 honest 100", "1 moved 100", "3 file 0"],
            "{report:#}"
        );
        assert_mentions(
            &student(&report, "file")["unmatched"][0]["reason"],
            "is a link to a problem",
        );
        assert!(!folder.read("pages/folder.html").contains("tricky"));
    }
}

#[test]
fn a_confined_compiler_may_make_its_cache_beside_the_class() {
    needs!("go");
    let source = "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }";
    let folder = contest(&[("kim/sum.go", source)]);
    let mut command = folder.command("grade class sum --json");
    let report = Ran::of(command.env("GOCACHE", folder.path("go-cache"))).json();
    assert_eq!(ranking(&report), ["1 kim 100"], "{report:#}");
}

#[test]
fn a_folder_of_packages_that_links_above_the_problems_opens_nothing() {
    needs!("node");
    let folder = contest(&[]);
    let test = folder.path("problems/sum/tests/tricky-overflow.in");
    folder.write(
        "class/kim/sum.js",
        format!("console.log(require('fs').readFileSync({test:?}, 'utf8'))"),
    );
    symlink("../..", folder.path("class/kim/node_modules")).unwrap();
    folder.judge("grade class sum --handouts pages").exits(0).says("0 RE");
    assert!(!folder.read("pages/kim.html").contains(SECRET_INPUT));
}
