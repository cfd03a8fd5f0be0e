//! `judge ci` in a library whose test files name their problems in marks.

use super::baseline::{baseline, commit};
use super::{finds, message, problem_names};
use crate::needs;
use crate::support::{Folder, assert_mentions};

const AOJ: &str = "https://onlinejudge.u-aizu.ac.jp/courses/lesson/2/ITP1/1/ITP1_1_A";
const YOSUPO: &str = "https://judge.yosupo.jp/problem/plus";
const HEADER: &str = "inline long add(long a, long b) { return a + b; }\n";

fn adding(marks: &str) -> String {
    format!(
        "{marks}\n#include <cstdio>\n#include \"math/add.hpp\"\n\
         int main() {{ long a, b; if (scanf(\"%ld %ld\", &a, &b) == 2) printf(\"%ld\\n\", add(a, b)); }}\n"
    )
}

/// Its checker also takes the sum plus 100, and its answers come from its own solution.
fn library_checker(folder: &Folder, top: &str) {
    let checker = "#include <cstdio>\nint main(int, char **names) { long got = 0, wanted = 1;\n\
        if (fscanf(fopen(names[2], \"r\"), \"%ld\", &got) + fscanf(fopen(names[3], \"r\"), \"%ld\", &wanted) < 2) return 1;\n\
        return got % 100 != wanted; }";
    for (name, text) in [
        ("info.toml", "timelimit = 2.0\n[[tests]]\nname = 'random.cpp'\nnumber = 2\n"),
        ("hash.json", "{}"),
        (
            "gen/random.cpp",
            "#include <cstdio>\nint main(int, char **words) { printf(\"%s 5\\n\", words[1]); }",
        ),
        (
            "sol/correct.cpp",
            "#include <cstdio>\nint main() { int a, b; if (scanf(\"%d%d\", &a, &b)) printf(\"%d\\n\", a + b); }",
        ),
        ("checker.cpp", checker),
        ("verifier.cpp", "int main() {}"),
        ("../../common/random.h", ""),
    ] {
        std::fs::create_dir_all(folder.path(&format!("{top}/sample/plus"))).unwrap();
        folder.write(&format!("{top}/sample/plus/{name}"), text);
    }
}

#[test]
fn a_marked_file_is_judged_by_its_package_and_gated_through_its_headers() {
    needs!("g++", "git");
    let folder =
        Folder::with(&[("judge.toml", "packages = ['vendor/checker']"), ("math/add.hpp", HEADER)]);
    library_checker(&folder, "vendor/checker");
    folder.write("test/a.test.cpp", adding(&format!("#define PROBLEM \"{YOSUPO}\"")));
    folder.write("test/b.test.cpp", adding(&format!("// competitive-verifier: PROBLEM {YOSUPO}")));
    commit(&folder);
    let report = folder.judge("ci --json").exits(0).json();
    assert_eq!(problem_names(&report), ["a.test.cpp", "b.test.cpp"]);
    assert_eq!(report["runs"].as_array().unwrap().len(), 2);
    folder.judge("run test/a.test.cpp").exits(0).says("2/2 passed");

    folder.write("math/add.hpp", HEADER.replace("a + b", "a + b + 100"));
    folder.judge("ci test/a.test.cpp").exits(0);
    folder.write("math/add.hpp", HEADER.replace("a + b", "a - b"));
    folder.judge("ci").exits(1).says("0 of 2 problems").says("a.test.cpp got WA");
    let slow = HEADER.replace("return", "while (clock() < CLOCKS_PER_SEC / 25) {} return");
    folder.write("math/add.hpp", format!("#include <ctime>\n{slow}"));
    let report = folder.judge("ci test/b.test.cpp --baseline HEAD --json").exits(1).json();
    assert_eq!(baseline(&report)["outcome"], "slower");
    folder.judge("ci test/b.test.cpp --margin 99").exits(1).says("over-margin");
}

#[test]
fn downloaded_tests_are_found_in_the_caches_of_both_tools_and_by_their_id() {
    needs!("python3");
    let source = format!(
        "# verification-helper: PROBLEM {AOJ}\n# verification-helper: ERROR 1e-2\nfrom lib.half import half\nprint(half(int(input())))\n"
    );
    for place in [
        ".verify-helper/cache/fbdb181defb159dce09f4dc9338a6728/test",
        ".competitive-verifier/cache/problems/e128a4d2859247e106283caaf0d12563/test",
        "downloads/ITP1_1_A",
    ] {
        let folder = Folder::with(&[
            ("judge.toml", "packages = ['downloads']"),
            ("tests/half.test.py", &source),
        ]);
        folder.write("lib/half.py", "def half(n): return n / 2 + 0.001\n");
        folder.write(&format!("{place}/1.in"), "3\n").write(&format!("{place}/1.out"), "1.5\n");
        assert_eq!(problem_names(&finds(&folder, "ci", 0, &[])), ["half.test.py"], "{place}");
        folder.write("lib/half.py", "def half(n): return n // 2\n");
        finds(&folder, "ci", 1, &["error failing-solution"]);
    }
}

#[test]
fn a_problem_that_is_not_there_is_skipped_with_the_command_that_gets_it() {
    needs!("python3");
    let mark = |text: &str| format!("# competitive-verifier: {text}\n");
    let folder = Folder::with(&[("a.py", &mark(&format!("PROBLEM {AOJ}")))]);
    folder.write("b.py", mark(&format!("PROBLEM {YOSUPO}")));
    folder.write("c.py", mark("STANDALONE") + &mark("IGNORE") + "raise SystemExit(1)\n");
    let ran = folder.judge("ci");
    ran.exits(2)
        .says("nothing was judged")
        .says("oj download --system -d .verify-helper/cache/fbdb181defb159dce09f4dc9338a6728/test");
    ran.says("git clone https://github.com/yosupo06/library-checker-problems")
        .says("marked IGNORE");
    folder.write("d.py", mark("STANDALONE") + "print('anything')\n");
    folder.judge("ci").exits(0).says("1 of 1 problem passed").says("3 skipped");
}

#[test]
fn standalone_files_local_cases_and_limits() {
    needs!("python3");
    let folder = Folder::with(&[("cases/1.in", "2\n"), ("cases/1.out", "4\n")]);
    let mark = |text: &str| format!("# competitive-verifier: {text}\r\n");
    folder.write("t/alone.py", mark("STANDALONE") + "assert 1 + 1 == 3\n");
    assert_mentions(
        message(&finds(&folder, "ci t/alone.py", 1, &["error failing-solution"])),
        "got RE",
    );
    let marks = mark("LOCALCASE ../cases") + &mark("TLE 3.5") + &mark("MLE 100");
    folder.write("t/alone.py", marks + "print(int(input()) * 2)\n");
    let problem = &finds(&folder, "ci", 0, &[])["verify"]["problems"][0];
    assert_eq!(
        (&problem["time_limit_ms"], &problem["memory_limit_kib"]),
        (&3500.0.into(), &102_400.into())
    );
    folder.write("t/alone.py", mark("STANDALONE") + &mark("TLE soon"));
    folder.judge("ci").exits(2).says("alone.py").says("TLE 2.5");
}

#[test]
fn a_rust_library_keeps_its_tests_among_its_examples() {
    let folder = Folder::with(&[
        (
            "Cargo.toml",
            "[package]\nname = 'twice'\nversion = '0.1.0'\nedition = '2021'\n[workspace]\n",
        ),
        ("src/lib.rs", "pub fn twice(n: i32) -> i32 { n * 2 }\n"),
        (
            "examples/t.rs",
            "// verification-helper: STANDALONE\nfn main() { assert_eq!(twice::twice(3), 6); }\n",
        ),
    ]);
    finds(&folder, "ci", 0, &[]);
}

#[test]
fn nothing_that_looks_like_a_test_is_passed_over_and_a_module_is_no_test() {
    needs!("python3");
    let mark = |text: &str| format!("# competitive-verifier: {text}\n");
    let folder = Folder::with(&[
        ("module.py", "def show(x): print(x)\n"),
        ("data/1.in", "1"),
        ("data/1.out", "1"),
    ]);
    folder.write("t/a.test.py", mark("LOCALCASE ../data") + "print(input())\n");
    assert_eq!(problem_names(&finds(&folder, "ci", 0, &[])), ["a.test.py"]);
    folder.write("t/bare.test.py", "").write("t/typo.py", mark(&format!("PROBELM {AOJ}")));
    folder
        .write("t/open.py", mark("LOCALCASE open") + "print('anything')\n")
        .write("t/open/1.in", "1");
    let ran = folder.judge("ci");
    ran.exits(0)
        .says("1 of 1 problem passed")
        .says("3 skipped")
        .says("no test in t/open has an answer");
    ran.says("bare.test.py was not judged: it has no mark").says("typo.py was not judged");
}

#[test]
fn shards_that_judge_nothing_do_not_pass_together() {
    let folder = Folder::with(&[("a.py", &format!("# verification-helper: PROBLEM {YOSUPO}\n"))]);
    for shard in [1, 2] {
        folder.write(
            &format!("{shard}.json"),
            folder.judge(&format!("ci --shard {shard}/2 --json")).stdout,
        );
    }
    folder.judge("report 1.json 2.json").exits(2).says("no shard judged anything");
}
