//! From a pasted statement to a counterexample.

use super::{GAP_RS, LARGEST_GAP, pasting};
use crate::support::Folder;

fn with_programs() -> Folder {
    Folder::with(&[("slow.rs", GAP_RS), ("wrong.rs", &GAP_RS.replace(".abs()", ""))])
}

fn manifest_of(statement: &str) -> (toml::Table, String) {
    let folder = Folder::new();
    let said = pasting(&folder, "new p --lang rust --statement -", statement).exits(0).all();
    (folder.read("p/problem.toml").parse().unwrap(), said)
}

#[test]
fn two_commands_give_a_minimal_counterexample() {
    let folder = with_programs();
    pasting(&folder, "new gap --lang rust --statement -", LARGEST_GAP).exits(0).says("complete");
    assert_eq!(folder.read("gap/tests/sample/1.in"), "4\n1 5 6 8\n");
    folder.judge("run gap wrong.rs").exits(0);
    let ran = folder.judge("stress gap wrong.rs --against slow.rs --seed 1 --runs 200 --json");
    ran.exits(1).omits("does not allow");
    let path = ran.json()["stress"]["failure"]["input_path"].as_str().unwrap().to_owned();
    assert_eq!(folder.read(&path), "2\n2 1\n");
    folder.judge("run gap wrong.rs").exits(1);
}

#[test]
fn new_takes_the_limits_as_each_site_writes_them() {
    let limits = "time limit per test\n2 seconds\nmemory limit per test\n512 megabytes";
    for (written, time, memory) in [
        (limits, "2s", "512MiB"),
        ("Time Limit: 2.5 sec / Memory Limit: 1024 MiB", "2.5s", "1024MiB"),
        ("Time limit: 1.00 s Memory limit: 512 MB", "1s", "512MiB"),
        ("実行時間制限: 3 sec / メモリ制限: 256 MB", "3s", "256MiB"),
        ("시간 제한\t메모리 제한\t제출\t정답\n0.5 초\t128 MB\t120\t45", "0.5s", "128MiB"),
        ("Time limit: 2,000 ms\nMemory limit: 64 MB", "2s", "64MiB"),
        ("time limit per test 2,5 seconds\nmemory limit per test 64 megabytes", "2.5s", "64MiB"),
        ("실행 시간은 1초를 넘을 수 없다.\n메모리 제한 64 MB", "1s", "64MiB"),
        (
            "ограничение по времени на тест 2 секунды\nограничение по памяти на тест 64 мегабайта",
            "2s",
            "64MiB",
        ),
        ("Time limit: 1500 ms\nMemory limit: 65536 KB", "1.5s", "64MiB"),
    ] {
        let (manifest, _) = manifest_of(&LARGEST_GAP.replace(limits, written));
        let found = ["time_limit", "memory_limit"].map(|key| manifest[key].as_str());
        assert_eq!(found, [Some(time), Some(memory)], "{written}");
    }
    assert!(
        manifest_of(&LARGEST_GAP.replace(limits, ""))
            .1
            .contains("no memory limit, so 256 MiB is used")
    );
}

#[test]
fn new_takes_the_way_of_judging() {
    let with_output =
        |words: &str| manifest_of(&LARGEST_GAP.replace("Print the largest difference.", words));
    for words in [
        "Its absolute or relative error must not exceed 10−6.",
        "Answers with an error of at most $10^{-6}$ are accepted.",
        "절대/상대 오차는 10-6까지 허용한다.",
    ] {
        assert_eq!(with_output(words).0["check"]["tolerance"].as_float(), Some(1e-6), "{words}");
    }
    let any_case = with_output("Print YES or NO. You may print each letter in any case.").0;
    assert_eq!(any_case["check"]["ignore_case"].as_bool(), Some(true));
    let (_, said) = with_output("If there are multiple answers, print any of them.");
    assert!(said.contains("any of several answers"), "{said}");
    let (plain, said) = with_output("Print the answer. In any case it fits into 64 bits.");
    assert!(!plain.contains_key("check") && !said.contains("several answers"), "{said}");
}

#[test]
fn new_takes_the_names_of_files() {
    let usaco = LARGEST_GAP
        .replace("Input\nThe first", "INPUT FORMAT (file gap.in):\nThe first")
        .replace("Output\nPrint", "OUTPUT FORMAT (file gap.out):\nPrint");
    let header = "megabytes\ninput\ngap.in\noutput\ngap.out\n";
    for statement in [usaco, LARGEST_GAP.replace("megabytes\n", header)] {
        let files = &manifest_of(&statement).0["files"];
        let names = ["input", "output"].map(|key| files[key].as_str());
        assert_eq!(names, [Some("gap.in"), Some("gap.out")]);
    }
}

#[test]
fn new_makes_no_tests_of_a_conversation() {
    let folder = Folder::new();
    let statement = LARGEST_GAP.replace("Find the", "This is an interactive problem. Find the");
    pasting(&folder, "new p --lang rust --statement -", &statement).exits(0).says("interactor");
    assert!(!folder.path("p/tests").exists());
}

#[test]
fn searches_infer_what_the_problem_lacks() {
    let folder = with_programs();
    folder.write("statement.txt", LARGEST_GAP).write("1.in", "2\n1 3\n").write("1.ans", "2\n");
    folder
        .judge("stress wrong.rs --against slow.rs --seed 1 --runs 200 --no-save")
        .exits(1)
        .says("inferred from statement.txt and 2 samples: complete");
    folder.judge("scale slow.rs --time-limit 10s").says("2 <= n <= 2 * 10^5").omits("error");
    assert!(!folder.path("problem.toml").exists());
}

#[test]
fn a_counterexample_under_doubt_says_what_to_check_and_is_not_saved() {
    let folder = with_programs();
    let promise = "It is guaranteed that the array can be folded into a swan.";
    let statement = LARGEST_GAP.replace("109).", &format!("109). {promise}"));
    pasting(&folder, "new gap --lang rust --statement -", &statement).exits(0).says("1 unread");
    let stress = "stress gap wrong.rs --against slow.rs --seed 1 --runs 200";
    folder.judge(stress).exits(1).says(&format!("check this rule of the statement: {promise}"));
    folder.judge("run gap wrong.rs").exits(0);

    let checked = folder.read("gap/problem.toml").replace(&format!("\"{promise}\","), "");
    folder.write("gap/problem.toml", checked).judge(stress).exits(1).omits("check that");
    folder.judge("run gap wrong.rs").exits(1);
}

#[test]
fn samples_alone_give_a_start() {
    let folder = with_programs();
    folder
        .write("problem.toml", "")
        .write("tests/1.in", "4\n1 7 6 8\n")
        .write("tests/1.ans", "6\n");
    folder
        .judge("stress wrong.rs --against slow.rs --seed 1 --runs 200")
        .exits(1)
        .says("guessed from 1 sample")
        .says("--statement - --write")
        .says("check this guess: the layout of its lines");
}
