//! `judge run --watch`.

use std::fs;

use super::Background;
use crate::needs;
use crate::support::{Folder, SUM_RS, eventually};

const IDLE: &str = "watching for changes";

struct Watch {
    judge: Background,
    /// How much of its output has been looked at.
    read: usize,
}

impl Watch {
    fn start(folder: &Folder, args: &str) -> Self {
        Self { judge: Background::start(folder, &format!("run --watch {args}")), read: 0 }
    }

    /// Waits for a round that says these words, and gives all that was said up to its end.
    fn round(&mut self, words: &str) -> String {
        let before = self.judge.said()[..self.read].to_owned();
        self.judge.wait_for(words, before.matches(words).count() + 1);
        let said = self.judge.said();
        let at = self.read + said[self.read..].find(words).unwrap();
        self.judge.wait_for(IDLE, said[..at].matches(IDLE).count() + 1);
        let said = self.judge.said();
        let end = at + said[at..].find(IDLE).unwrap() + IDLE.len();
        said[std::mem::replace(&mut self.read, end)..end].to_owned()
    }
}

fn save_by_rename(folder: &Folder, name: &str, text: &str) {
    folder.write(".draft", text);
    // Windows refuses while the judge looks at the file.
    eventually("it was saved", || fs::rename(folder.path(".draft"), folder.path(name)).is_ok());
}

#[test]
fn runs_again_for_the_source_the_tests_and_problem_toml() {
    let folder = Folder::with(&[("a.rs", SUM_RS), ("tests/1.in", "1 2"), ("tests/1.ans", "3")]);
    let mut watch = Watch::start(&folder, "a.rs");
    watch.round("1/1 passed");
    for wrong in ["7", "8"] {
        save_by_rename(&folder, "a.rs", &format!("fn main() {{ print!(\"{wrong}\") }}"));
        assert!(watch.round(&format!("got {wrong}")).contains("a.rs changed"));
    }
    folder.write("tests/1.ans", "8");
    watch.round("1/1 passed");
    folder.write("tests/new/deep/2.ans", "8").write("tests/new/deep/2.in", "");
    watch.round("2/2 passed");
    fs::remove_dir_all(folder.path("tests/new")).unwrap();
    watch.round("1/1 passed");
    folder.write("problem.toml", "time_limit = 7");
    watch.round("of 7 s");
    #[cfg(unix)]
    assert_eq!(watch.judge.interrupt(), Some(130));
}

#[test]
fn goes_on_after_errors() {
    let folder = Folder::sum(&[("a.rs", "fn main() {"), ("problem.toml", "solutoin = 'a.rs'")]);
    let mut watch = Watch::start(&folder, "");
    watch.round("did you mean `solution`?");
    save_by_rename(&folder, "problem.toml", "solution = 'a.rs'");
    watch.round("does not compile");
    fs::remove_file(folder.path("a.rs")).unwrap();
    watch.round("there is no program a.rs");
    folder.write("a.rs", SUM_RS);
    watch.round("1/1 passed");
}

#[test]
fn a_mistake_in_the_command_ends_it() {
    let folder = Folder::with(&[("problems/luck/problem.toml", "")]);
    folder.judge("run lukc --watch").exits(2).says("did you mean `luck`?");
}

#[test]
fn follows_a_header_elsewhere_even_if_it_never_compiled() {
    needs!("gcc");
    let source = "#include <stdio.h>\n#include \"../lib/n.h\"\nint main() { printf(\"%d\", N); }";
    let files = [("p/1.in", ""), ("p/1.ans", "3"), ("p/a.c", source), ("lib/n.h", "#error no")];
    let folder = Folder::with(&files);
    let mut watch = Watch::start(&folder, "p p/a.c");
    watch.round("does not compile");
    save_by_rename(&folder, "lib/n.h", "#define N 4");
    watch.round("got 4");
    save_by_rename(&folder, "lib/n.h", "#define N 3");
    watch.round("1/1 passed");
}

#[test]
fn a_save_cancels_the_run_in_progress() {
    let stuck =
        "fn main() { std::fs::write(r\"MARK\", \"\").unwrap(); loop { std::thread::park() } }";
    let folder = Folder::sum(&[]);
    folder.write("a.rs", stuck.replace("MARK", folder.path("started").to_str().unwrap()));
    let mut watch = Watch::start(&folder, "a.rs --time-limit 1h --no-sandbox");
    crate::support::eventually("the program started", || folder.path("started").exists());
    save_by_rename(&folder, "a.rs", SUM_RS);
    let said = watch.round("1/1 passed");
    assert!(!said.contains("interrupted") && said.matches(IDLE).count() == 1, "{said}");
}

#[test]
fn tries_the_last_failures_first() {
    let folder = Folder::sum(&[("a.rs", SUM_RS), ("late.in", "2 2"), ("late.ans", "5")]);
    let mut watch = Watch::start(&folder, "a.rs");
    let late_is_first =
        |said: String| said.find("  late ").unwrap() < said.find("AC   1 ").unwrap();
    assert!(!late_is_first(watch.round("1/2 passed")));
    save_by_rename(&folder, "late.ans", "4");
    assert!(late_is_first(watch.round("2/2 passed")));
}

#[test]
fn reports_and_litter_start_no_round_and_the_page_outlives_ctrl_c() {
    let folder = Folder::sum(&[("a.rs", SUM_RS)]);
    let mut watch = Watch::start(&folder, "a.rs --html report.html --junit report.xml");
    watch.round("1/1 passed");
    for name in [".a.rs.swp", "a.rs~", "4913", "notes.md", "other.rs"] {
        folder.write(name, "litter");
    }
    save_by_rename(&folder, "1.ans", "4");
    let said = watch.round("0/1 passed");
    assert!(said.contains("── 1.ans changed") && said.matches(" changed").count() == 1, "{said}");
    #[cfg(unix)]
    assert_eq!(watch.judge.interrupt(), Some(130));
    assert!(folder.read("report.html").contains("<h1>Wrong answer on 1</h1>"));
}

#[test]
fn a_cache_inside_the_problem_starts_no_round() {
    needs!("python3");
    let mut folder = Folder::sum(&[("a.py", "print(3)")]);
    folder.cache = folder.path("cache");
    let said = Watch::start(&folder, "a.py").round("1/1 passed");
    assert!(!said.contains(" changed"), "{said}");
}
