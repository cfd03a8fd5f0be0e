//! `judge ci --changed`.

use std::collections::BTreeMap;

use judge_input::Random;
use serde_json::Value;

use super::baseline::{commit, git};
use super::problem_names;
use crate::needs;
use crate::support::Folder;

const C_MAIN: &str = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", VALUE); }\n";

/// Each file that has a `1` makes some problem fail if that becomes a `2`.
fn repository() -> (Folder, Vec<(&'static str, String)>) {
    let files = vec![
        ("judge.toml", "[languages.c]\ninclude = ['first', 'lib']\nflags = '-DFLAG=1'\n[languages.python]\ninclude = ['lib']\n".into()),
        ("first/readme.md", "Nothing is here.\n".into()),
        ("lib/outer.h", "#include \"deep/inner.h\"\n#define VALUE (INNER * FLAG)\n".into()),
        ("lib/deep/inner.h", "#define INNER 1\n".into()),
        ("lib/other.h", "#define VALUE 1\n".into()),
        ("lib/pack/__init__.py", "from .core import (\n    value,\n)\n".into()),
        ("lib/pack/core.py", "value = 1\n".into()),
        ("shared/gen.py", "print(1)\n".into()),
        ("round/a/main.c", format!("#include <outer.h>\n{C_MAIN}")),
        ("round/b/main.c", format!("#include \"../../lib/other.h\"\n{C_MAIN}")),
        ("round/c/main.py", "import pack\nprint(pack.value)\n".into()),
        ("round/d/main.py", "print(1)\n".into()),
        ("round/e/problem.toml", "solution = 'a.py'\n[[generate]]\nname = 'g'\nrun = '../../shared/gen.py'\n".into()),
        ("round/e/a.py", "assert input() == str(3 - 2)\nprint(3 - 2)\n".into()),
        ("notes.md", "Step 1\n".into()),
    ];
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| _ = folder.write(name, text));
    for problem in ["a", "b", "c", "d", "e"] {
        folder.write(&format!("round/{problem}/tests/1.in"), "1\n");
        folder.write(&format!("round/{problem}/tests/1.ans"), "1\n");
    }
    commit(&folder);
    (folder, files)
}

fn failed(report: &Value) -> BTreeMap<String, Value> {
    let problems = report["verify"]["problems"].as_array().unwrap().iter();
    let failed = problems.filter(|problem| problem["exit_code"] != 0);
    failed.map(|problem| (problem["path"].to_string(), problem["exit_code"].clone())).collect()
}

#[test]
fn a_change_selects_the_problems_that_it_reaches_and_the_rest_are_counted() {
    needs!("git", "gcc", "python3");
    let (folder, _) = repository();
    folder.judge("ci --changed HEAD").exits(0).says("0 of 0 problems").says("5 not affected");
    for (file, expected) in [
        ("notes.md", &[][..]),
        ("lib/deep/inner.h", &["a"]),
        ("first/outer.h", &["a"]),
        ("lib/pack/core.py", &["c"]),
        ("shared/gen.py", &["e"]),
        ("round/d/tests/2.in", &["d"]),
        ("round/d/main.py", &["d"]),
    ] {
        folder.write(file, if file.ends_with(".py") { "print()" } else { "\n" });
        let report = folder.json("ci --changed HEAD");
        assert_eq!(problem_names(&report), expected, "{file}");
        assert_eq!(report["verify"]["unaffected"], 5 - expected.len(), "{file}");
        ["clean -qfd", "checkout -q ."].iter().for_each(|args| git(&folder, args));
    }
    folder.judge("ci --changed nowhere").exits(2).says("--changed: the repository");
}

#[test]
fn it_fails_wherever_the_full_run_does_after_random_edits() {
    needs!("git", "gcc", "python3");
    let (folder, files) = repository();
    let mut random = Random::new(1);
    let mut failures = 0;
    for _ in 0..12 {
        for _ in 0..1 + random.below(2) {
            let (name, text) = &files[random.below(files.len())];
            match random.below(4) {
                0 => _ = std::fs::remove_file(folder.path(name)),
                1 => _ = std::fs::rename(folder.path(name), folder.path(&format!("{name}.old"))),
                _ => _ = folder.write(name, text.replace('1', "2")),
            }
        }
        let all = failed(&folder.json("ci"));
        assert_eq!(failed(&folder.json("ci --changed HEAD")), all);
        failures += all.len();
        ["clean -qfd", "checkout -q ."].iter().for_each(|args| git(&folder, args));
    }
    assert!(failures >= 6, "{failures}");
}

#[test]
fn a_binary_of_cargo_is_affected_by_its_crates_and_not_by_its_neighbours() {
    needs!("git");
    let suite = "type: Batch\ncases:\n  - in: ''\n    out: '1'\n";
    let folder = Folder::with(&[
        (".gitignore", "Cargo.lock\n"),
        (
            "abc/Cargo.toml",
            "[package]\nname = 'abc'\nversion = '0.1.0'\nedition = '2021'\n[dependencies]\nmine = { path = '../mine' }\n[workspace]\n",
        ),
        ("abc/src/bin/a.rs", "fn main() { println!(\"{}\", mine::part::ONE); }\n"),
        ("abc/src/bin/b.rs", "fn main() { println!(\"1\"); }\n"),
        ("abc/testcases/a.yml", suite),
        ("abc/testcases/b.yml", suite),
        ("mine/Cargo.toml", "[package]\nname = 'mine'\nversion = '0.1.0'\nedition = '2021'\n"),
        ("mine/src/lib.rs", "pub mod part;\n"),
        ("mine/src/part.rs", "pub const ONE: i32 = 1;\n"),
    ]);
    commit(&folder);
    folder.write("abc/src/bin/b.rs", "fn main() { println!(\"{}\", 1); }\n");
    assert_eq!(problem_names(&folder.json("ci --changed HEAD")), ["b.rs"]);
    commit(&folder);
    folder.write("mine/src/part.rs", "pub const ONE: i32 = 2;\n");
    folder.judge("ci --changed HEAD").exits(1).says("failed: a.rs");
}

#[cfg(unix)]
#[test]
fn a_link_or_a_crate_that_is_gone_is_a_change_and_merged_shards_count_the_rest() {
    needs!("git", "gcc");
    let mark = "// competitive-verifier: STANDALONE\n";
    let package = |name: &str| format!("[package]\nname = '{name}'\nversion = '0.1.0'\n");
    let folder = Folder::with(&[
        ("a.c", &format!("{mark}#include <now/zero.h>\nint main(void) {{ return ZERO; }}")),
        ("v1/zero.h", "#define ZERO 0"),
        ("user/Cargo.toml", &(package("user") + "[dependencies]\nbase = { path = '../base' }\n")),
        ("user/src/bin/b.rs", &format!("{mark}fn main() {{}}")),
        ("base/Cargo.toml", &package("base")),
        ("base/src/lib.rs", ""),
    ]);
    std::os::unix::fs::symlink("v1", folder.path("now")).unwrap();
    commit(&folder);
    for shard in [1, 2] {
        let saved = folder.judge(&format!("ci --changed HEAD --shard {shard}/2 --json")).stdout;
        folder.write(&format!("{shard}.out"), saved);
    }
    folder.judge("report 1.out 2.out").exits(0).says("2 not affected");
    for (gone, affected) in [("now", "a.c"), ("base", "b.rs")] {
        git(&folder, "clean -qfd");
        git(&folder, &format!("rm -qr {gone}"));
        assert_eq!(problem_names(&folder.json("ci --changed HEAD")), [affected]);
        git(&folder, "reset -q --hard");
    }
}
