//! `judge ci` in archives of solutions, which have no problem.toml.

use super::{FIRST, SUM, finds, message, problem_names};
use crate::needs;
use crate::support::{Folder, Ran, SUM_RS, assert_mentions};

fn solved(folder: &Folder, place: &str, source: &str) {
    folder.write(&format!("{place}/main.py"), source);
    folder.write(&format!("{place}/tests/sample-1.in"), "1 2\n");
    folder.write(&format!("{place}/tests/sample-1.out"), "3\n");
}

#[test]
fn each_folder_with_a_solution_and_tests_is_a_problem() {
    needs!("python3");
    let folder = Folder::with(&[("round1/a/review.py", FIRST), ("helpers/sieve.py", "")]);
    solved(&folder, "round1/a", SUM);
    solved(&folder, "round1/b", "def main():\n    pass\n");
    solved(&folder, "round2/a", FIRST);
    let report = finds(&folder, "ci round1", 0, &["skipped not-judged"]);
    assert_eq!(problem_names(&report), ["a"]);
    assert_mentions(message(&report), "round1/b/main.py was not judged: it is still blank");
    let ran = folder.judge("ci");
    ran.exits(1).says("1 of 2 problems passed").says("failed: round2/a");
    let ran = folder.judge("run round2/a/main.py round1/a/main.py");
    ran.exits(1);
    assert!(
        ran.stdout.ends_with("1 of 2 solutions passed; the others: round2/a/main.py (WA)\n"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_solution_that_has_stopped_printing_is_not_taken_for_blank() {
    needs!("python3");
    let folder = Folder::new();
    solved(&folder, "a", "if False: print(3)\n");
    finds(&folder, "ci", 1, &["error failing-solution"]);
}

#[test]
fn problems_that_share_a_folder_keep_their_own_tests() {
    needs!("python3");
    let folder = Folder::with(&[
        ("a.py", SUM),
        ("a1.in", "1 2\n"),
        ("a1.out", "3\n"),
        ("b.py", FIRST),
        ("b1.in", "7 2\n"),
        ("b1.out", "7\n"),
        ("gen.py", ""),
    ]);
    assert_eq!(problem_names(&finds(&folder, "ci", 0, &[])), ["a.py", "b.py"]);
}

#[test]
fn cargo_competes_suites_give_the_tests_the_limit_and_the_tolerance() {
    let suite = |matching: &str| {
        format!(
            "---\ntype: Batch\ntimelimit: 2s 500ms\nmatch:{matching}\n\ncases:\n  - name: sample1\n    in: |\n      100 200\n    \
             out: |\n      300.5\nextend:\n  - type: Text\n    path: \"./a\"\n    in: /in/*.txt\n    out: /out/*.txt\n"
        )
    };
    let folder = Folder::with(&[
        (
            "abc/Cargo.toml",
            "[package]\nname = 'abc'\nversion = '0.1.0'\nedition = '2021'\n[workspace]\n",
        ),
        ("abc/src/bin/a.rs", SUM_RS),
        ("abc/src/bin/b.rs", "fn main() {}"),
        (
            "abc/testcases/a.yml",
            &suite("\n  Float:\n    relative_error: ~\n    absolute_error: 0.6"),
        ),
        ("abc/testcases/a/in/big.txt", "5 5\n"),
        ("abc/testcases/a/out/big.txt", "10\n"),
        ("abc/testcases/b.yml", "type: Interactive\n"),
    ]);
    let problem = &finds(&folder, "ci", 0, &["skipped not-judged"])["verify"]["problems"][0];
    assert_eq!((&problem["tests"], &problem["time_limit_ms"]), (&2.into(), &2500.0.into()));
    folder.judge("run abc/src/bin/a.rs").exits(0).says("2/2 passed");
    folder.write("abc/src/bin/c.rs", "").write("abc/testcases/a/in/open.txt", "1 1");
    folder.judge("ci").says("there is no testcases/c.yml").says("files/open has no answer");
    folder.write("abc/testcases/a.yml", suite(" Lines").replace('\n', "\r\n"));
    finds(&folder, "ci abc/src/bin/a.rs", 1, &["error failing-solution", "skipped missing-answer"]);
}

#[test]
fn a_version_of_rust_that_is_not_installed_gives_way_to_the_default_with_a_warning() {
    needs!("rustup");
    let folder = Folder::with(&[
        ("rust-toolchain", "not-installed\n"),
        ("Cargo.toml", "[package]\nname = 'abc'\nversion = '0.1.0'\n[workspace]\n"),
        ("src/bin/a.rs", SUM_RS),
        ("testcases/a.yml", "cases:\n  - in: 1 2\n    out: '3'\n"),
    ]);
    let shims = which::which("rustup").unwrap().with_file_name("");
    let path = std::env::var_os("PATH").unwrap();
    let path =
        std::env::join_paths([shims].into_iter().chain(std::env::split_paths(&path))).unwrap();
    let ran = Ran::of(folder.command("ci").env("PATH", path).env_remove("RUSTUP_TOOLCHAIN"));
    ran.exits(0).says("1 of 1 problem passed").says("version of Rust is not installed");
}
