//! `judge new`.

use super::with_files_up_to;
use crate::needs;
use crate::support::{Folder, Ran, SUM_RS};

fn passes_at_once(language: &str) {
    let folder = Folder::new();
    folder.judge(&format!("new sum --lang {language}")).exits(0).says("judge stress sum");
    folder.judge("run sum --time-limit 10s").exits(0).says("4/4 passed");
    let stress = folder.json("stress sum --runs 3 --time-limit 10s");
    assert_eq!(
        (&stress["ok"], &stress["stress"]["compared"]),
        (&true.into(), &3.into()),
        "{stress}"
    );
    folder.judge("ci --time-limit 10s").exits(0).says(" 0 warnings");
    folder.judge(&format!("new talk --interactor --lang {language}")).exits(0);
    folder.judge("run talk --time-limit 10s").exits(0).says("4/4 passed");
}

#[test]
fn a_new_checker_or_interactor_accepts_and_rejects() {
    needs!("g++", "python3");
    for language in ["cpp", "python", "rust"] {
        for role in ["checker", "interactor"] {
            let folder = Folder::new();
            folder.judge(&format!("new sum --{role} --lang {language}")).exits(0).says(role);
            folder.judge("ci --time-limit 10s").exits(0).says(" 0 warnings");
            for source in ["print(4)", "print('x')", ""] {
                folder.write("a.py", source).expect("run sum a.py", "WA");
            }
        }
    }
}

macro_rules! in_each_language {
    ($($language:ident: $($tool:literal)+,)*) => {$(
        #[test]
        fn $language() {
            needs!($($tool),+);
            super::passes_at_once(stringify!($language));
        }
    )*};
}

mod passes_run_stress_and_ci_in {
    use super::needs;

    in_each_language! {
        c: "gcc",
        cpp: "g++",
        rust: "rustc",
        python: "python3",
        pypy: "pypy3",
        java: "javac",
        kotlin: "kotlinc",
        javascript: "node",
        go: "go",
    }
}

#[test]
fn stress_finds_a_bug_that_the_tests_miss() {
    let folder = Folder::new();
    folder.judge("new sum --lang rs").exits(0);
    folder.write(
        "sum/main.rs",
        folder.read("sum/main.rs").replace("a + b", "a + b + i64::from(a > b)"),
    );
    folder.judge("run sum").exits(0);
    assert_eq!(folder.json("stress sum --seed 1 --runs 500")["stress"]["failure"]["verdict"], "WA");
}

#[test]
fn goes_under_the_nearest_problems_folder_unless_given_a_path() {
    let folder = Folder::with(&[("problems/.keep", ""), ("notes/.keep", "")]);
    let from_notes = |args| Ran::of(folder.command(args).current_dir(folder.path("notes")));
    if cfg!(unix) {
        from_notes("new '두 수의 \"합\"' --lang rust").exits(0).says("judge run '두 수의 \"합\"'");
        assert_eq!(folder.json("list")["problems"][0]["title"], "두 수의 \"합\"");
    }
    from_notes("new round/a --lang rust").exits(0).says("judge run round/a");
    assert!(folder.path("notes/round/a/main.rs").is_file());
}

#[test]
fn in_a_workspace_the_solution_is_a_cargo_binary() {
    let folder = Folder::with(&[
        ("Cargo.toml", "[workspace]\nmembers = [\"solutions\"]\nresolver = \"2\"\n"),
        ("solutions/Cargo.toml", "[package]\nname = \"solutions\"\nedition = \"2021\"\n"),
        ("solutions/src/bin/taken.rs", SUM_RS),
        ("problems/.keep", ""),
    ]);
    folder.judge("new two-sum").exits(0).says("solutions/src/bin/two-sum.rs");
    folder.judge("new build").exits(0).says("problems/build/main.rs");
    assert_eq!(folder.json("run two-sum")["runs"][0]["solution"], "cargo:two-sum");
    folder.judge("new taken").exits(2).says("solutions/src/bin/taken.rs already exists");
    assert!(!folder.path("problems/taken").exists());
}

#[test]
fn never_overwrites() {
    let folder = Folder::with(&[("sum/main.rs", "mine")]);
    folder.judge("new sum --lang rust").exits(2).says("sum already exists");
    assert_eq!(folder.read("sum/main.rs"), "mine");
    assert!(!folder.path("sum/problem.toml").exists());
}

#[test]
fn takes_the_language_and_the_template_from_judge_toml() {
    let template = "// {{ mine }}\nfn main() {}\n";
    let settings = "language = \"rust\"\ntime_limit = 3\n[templates]\nrust = \"my.rs\"\n";
    let folder = Folder::with(&[("judge.toml", settings), ("my.rs", template)]);
    folder.judge("new sum").exits(0).says("your template");
    assert_eq!(folder.read("sum/main.rs"), template);
    assert!(folder.read("sum/problem.toml").contains("time_limit = \"3s\""));
    std::fs::remove_file(folder.path("my.rs")).unwrap();
    folder.judge("new other").exits(2).says("cannot read the template my.rs");
}

#[test]
fn explains_a_bad_name_or_language() {
    let folder = Folder::with(&[(
        "judge.toml",
        "[languages.sh]\nextensions = [\"sh\"]\nrun = \"sh {source}\"",
    )]);
    folder.judge("new sum --lang pyhton").exits(2).says("did you mean `python`?");
    folder.judge("new sum --lang sh").exits(2).says("[templates]");
    for name in ["''", "..", "a/..", ".hidden"] {
        folder.judge(&format!("new {name} --lang rust")).exits(2).says("cannot be the name");
    }
    assert_eq!(std::fs::read_dir(&folder.root).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_nothing_in_the_way_of_a_retry() {
    let settings = "language = \"rust\"\n[templates]\nrust = \"my.rs\"\n";
    let folder = Folder::with(&[("judge.toml", settings), ("my.rs", &"/".repeat(100_000))]);
    std::fs::create_dir(folder.path("empty")).unwrap();
    for name in ["round/sum", "empty"] {
        let ran = Ran::of(&mut with_files_up_to(32, &folder, &format!("new {name}")));
        ran.exits(2).says(&format!("cannot write {name}/main.rs"));
    }
    assert!(!folder.path("round").exists());
    assert_eq!(std::fs::read_dir(folder.path("empty")).unwrap().count(), 0);
    folder.judge("new round/sum").exits(0);
    assert_eq!(folder.read("round/sum/tests/sample/2.ans"), "-2\n");
}
