//! Packages whose format is not read in full: each setting is used, or named as unused.

use crate::needs;
use crate::support::Folder;

const SUM: &str = "print(sum(map(int, input().split())))";

/// The package `p` with one test, whose files start with these stems, and `a.py` beside it.
fn package([input, answer]: [&str; 2], files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("a.py", SUM)]);
    folder.write(&format!("p/{input}.in"), "1 2\n").write(&format!("p/{answer}.out"), "3\n");
    files.iter().for_each(|(name, text)| _ = folder.write(&format!("p/{name}"), text));
    folder
}

#[track_caller]
fn assert_limits(folder: &Folder, time_ms: f64, memory_mib: u64) {
    let run = &folder.judge("run p a.py --json").exits(0).json()["runs"][0];
    assert_eq!(run["time_limit_ms"], time_ms);
    assert_eq!(run["memory_limit_kib"], memory_mib * 1024);
}

#[test]
fn hydro_is_not_taken_for_icpc() {
    needs!("python3");
    let settings = "testdata/config.yaml";
    let folder = package(["testdata/1"; 2], &[("problem.yaml", "pid: P1\ntitle: Sum\n")]);
    folder.write(&format!("p/{settings}"), "\u{feff}time: 3s\r\nmemory: 64m\r\n");
    assert_limits(&folder, 3000.0, 64);
    folder.judge("run p a.py").omits("skipped").omits("unknown");

    let with = |text: &str| folder.write(&format!("p/{settings}"), text).judge("run p a.py");
    folder.write("p/testdata/chk.py", "import sys\nsys.exit('never')");
    with("checker_type: testlib\nchecker: chk.py").exits(1).says("never");
    with("checker_type: lemon\nchecker: chk.py").says("Hydro").says("not used: checker");
    with("type: interactive\ninteractor: i.cc").exits(2).says("`interactive`");
    with("time: soon").exits(2).says("config.yaml").says("`time`");
}

#[test]
fn sinol_gives_its_limits() {
    needs!("python3");
    let settings = "title: Suma\ntime_limit: 2500\nmemory_limit: 65536\ntime_limits:\n  2: 9000\n";
    let files = [("config.yml", settings), ("prog/sumchk.cpp", "")];
    let folder = package(["in/sum1a", "out/sum1a"], &files);
    assert_limits(&folder, 2500.0, 64);
    folder.judge("run p a.py").says("sinol").says("not used: checker, `time_limits`");
}

#[test]
fn other_tools_are_named_with_what_is_not_used() {
    needs!("python3");
    for (file, text, tool) in [
        ("init.yml", "checker: floats\ntest_cases:\n- {in: 1.in, out: 1.out}", "DMOJ"),
        ("problem.conf", "use_builtin_judger on\nuse_builtin_checker rcmp6", "UOJ"),
        ("data.yml", "specialJudge:\n  fileName: judge.cpp", "another judge"),
    ] {
        let folder = package(["1"; 2], &[(file, text)]);
        folder.judge("run p a.py").exits(0).says(tool).says("not used: checker, limits");
        folder.write("gen.py", "print(5, 5)").write("b.py", "print(3)");
        let ran = folder.judge("stress p b.py --against a.py --generator gen.py");
        ran.exits(1).says("the problem's own checker is not used");
    }
    let folder = package(["1"; 2], &[("config.yml", "theme: dark")]);
    folder.judge("run p a.py").exits(0).omits("config.yml");
    folder.write("p/checker.py", "").judge("run p a.py").says("--checker p/checker.py");
}

#[test]
fn atcoder_tools_gives_its_limit_and_its_tolerance() {
    needs!("python3");
    let settings = r#"{"judge": {"diff": 1e-06, "error_type": "absolute", "judge_type": "decimal"}, "timeout_ms": 2000}"#;
    let folder = package(["1"; 2], &[("metadata.json", settings)]);
    assert_limits(folder.write("a.py", "print(3.0000001)"), 2000.0, 256);
    folder.write("a.py", "print(3.00001)").expect("run p a.py", "WA");
}
