//! A warm cache and an empty one always agree.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::needs;
use crate::support::{Folder, Ran, SUM_C, SUM_RS};

/// Each part of the input comes by another road.
const GENERATOR: &str = r#"import os, sys
here = os.path.dirname(__file__)
sys.path.insert(0, os.path.join(here, "..", "..", "shared"))
import far
print(far.N, open(os.path.join(here, "data" + ".txt")).read(), os.environ["OFFSET"], sys.argv[1])
"#;
const REFERENCE: &str = r#"import colorsys, os; import factor
print(sum(map(int, input().split())) * factor.N + getattr(colorsys, "N", 0) + int(os.environ.get("ROW", 0)))
"#;
const SOLUTION: &str = r#"#include <stdio.h>
#include <pick.h>
#if __has_include("local.h")
#include "local.h"
#else
#define LOCAL 0
#endif
int main(void) { printf("%d\n", 1000000 + PICK + LOCAL + FLAG); }
"#;

/// A problem whose report shows the input, the answer and the output.
struct Project {
    folder: Folder,
    offset: u64,
    flag: u64,
    row: u64,
}

type Edit = fn(&mut Project, u64);

/// Each is given a number that no edit has had before.
const EDITS: &[(&str, Edit)] = &[
    ("a generator's module", |p, n| p.write("shared/far.py", format!("N = {n}"))),
    ("a generator's data", |p, n| p.write("p/gen/data.txt", n.to_string())),
    ("a generator's variable", |p, n| p.offset = n),
    ("a generator's argument", |p, n| p.write("p/problem.toml", manifest(n))),
    ("the reference's module", |p, n| p.write("p/factor.py", format!("N = {n}"))),
    ("a module that hides the library's", |p, n| p.toggle("p/colorsys.py", format!("N = {n}"))),
    ("the reference's row", |p, n| p.row = n),
    ("a flag", |p, n| p.flag = n),
    ("a header", |p, n| p.write("second/pick.h", format!("#define PICK {n}"))),
    ("a header that hides another", |p, n| p.toggle("first/pick.h", format!("#define PICK {n}"))),
    ("an optional header", |p, n| p.toggle("p/local.h", format!("#define LOCAL {n}"))),
    ("damage to the cache", |p, n| {
        let files = cached_files(&p.folder);
        for (at, file) in
            files.iter().enumerate().filter(|(at, _)| (*at as u64 + n).is_multiple_of(2))
        {
            damage(file, at / 2);
        }
    }),
];

fn manifest(argument: u64) -> String {
    format!("solution = 'sol.py'\n[[generate]]\nname = 'g'\nrun = 'gen/gen.py {argument}'")
}

/// The files of all entries, and their seals.
fn cached_files(folder: &Folder) -> Vec<PathBuf> {
    let found = walkdir::WalkDir::new(&folder.cache).sort_by_file_name().into_iter().flatten();
    found.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

fn damage(file: &Path, manner: usize) {
    let bytes = fs::read(file).unwrap();
    match manner % 3 {
        0 => fs::write(file, &bytes[..bytes.len() / 2]).unwrap(),
        1 => fs::write(file, vec![b'7'; bytes.len()]).unwrap(),
        _ => fs::remove_file(file).unwrap(),
    }
}

impl Project {
    fn new() -> Self {
        let folder = Folder::with(&[
            ("p/problem.toml", &manifest(1)),
            ("p/gen/gen.py", GENERATOR),
            ("p/gen/data.txt", "1"),
            ("p/sol.py", REFERENCE),
            ("p/factor.py", "N = 1"),
            ("p/a.c", SOLUTION),
            ("shared/far.py", "N = 1"),
            ("first/other.h", ""),
            ("second/pick.h", "#define PICK 1"),
        ])
        .with_own_cache();
        Self { folder, offset: 0, flag: 0, row: 0 }
    }

    fn write(&self, name: &str, content: String) {
        self.folder.write(name, content);
    }

    fn toggle(&self, name: &str, content: String) {
        if fs::remove_file(self.folder.path(name)).is_err() {
            self.write(name, content);
        }
    }

    /// The result of the one test, without what is measured.
    fn judge(&self, cache: &Path) -> Value {
        let root = self.folder.root.display();
        let compile = format!(
            "gcc -I{root}/first -I {root}/second -DFLAG={} -o {{exe}} {{sources}}",
            self.flag
        );
        let python = format!("env = {{ PYTHONDONTWRITEBYTECODE = '1', ROW = '{}' }}", self.row);
        self.write(
            "judge.toml",
            format!("[languages.c]\ncompile = '{compile}'\n[languages.python]\n{python}"),
        );
        let mut command = self.folder.command("run p p/a.c --json");
        command.env("JUDGE_CACHE_DIR", cache).env("OFFSET", self.offset.to_string());
        let test = crate::support::first_test(&Ran::of(&mut command).json());
        assert_eq!(test["verdict"], "WA", "{test:#}");
        json!([test["message"], test["input"], test["mismatch"]])
    }
}

#[test]
fn after_random_edits_of_every_kind() {
    needs!("gcc", "python3");
    let mut project = Project::new();
    let mut state = 0x5eed_u64;
    let mut edits: Vec<_> = EDITS.iter().chain(EDITS).collect();
    edits.sort_by_cached_key(|_| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        state >> 33
    });
    let mut results = vec![project.judge(&project.folder.cache)];
    for (number, (what, edit)) in (2..).zip(&edits) {
        edit(&mut project, number);
        let warm = project.judge(&project.folder.cache);
        let empty = project.judge(&project.folder.cache.with_extension(number.to_string()));
        assert_eq!(warm, empty, "after edit {number}, of {what}");
        results.push(warm);
    }
    results.dedup();
    assert!(results.len() > edits.len() * 3 / 4, "most edits must show: {results:#?}");
}

#[test]
fn nothing_is_made_again_without_a_reason() {
    needs!("gcc", "python3");
    let project = Project::new();
    let made = || -> BTreeMap<_, _> {
        project.judge(&project.folder.cache);
        let mut files = cached_files(&project.folder);
        files.retain(|file| !file.to_string_lossy().ends_with("seal"));
        files.into_iter().map(|file| (file.metadata().unwrap().modified().unwrap(), file)).collect()
    };
    let first = made();
    assert_eq!(made(), first);
    // A generator that reads no files does not care what lies beside it.
    project.write("p/gen/gen.py", "print(1, 2)".into());
    let second = made();
    project.write("p/gen/notes.txt", "1".into());
    project.write("p/b.c", "".into());
    project.write("p/b.py", "".into());
    assert_eq!(made(), second);
}

#[test]
fn after_files_are_added_to_a_generated_problem() {
    needs!("python3");
    let manifest = "solution = 'sol.py'\n[[generate]]\nname = 'g'\nrun = 'gen.py'\n";
    let folder = Folder::with(&[
        ("problem.toml", manifest),
        ("gen.py", "print(1, 2)"),
        ("sol.py", "print('on stdout')\nprint(3, file=open('out.txt', 'w'))"),
    ])
    .with_own_cache();
    folder.expect("run", "AC");
    folder
        .write("problem.toml", format!("{manifest}[files]\noutput = 'out.txt'"))
        .expect("run", "AC");
}

#[test]
fn after_a_module_hides_one_that_a_generators_library_imports() {
    needs!("python3");
    let folder = Folder::with(&[
        ("problem.toml", "solution = 'sol.py'\n[[generate]]\nname = 'g'\nrun = 'gen.py'"),
        ("gen.py", "import getopt\nprint(1)"),
        ("sol.py", "print(input())"),
        ("a.py", "print(1)"),
    ])
    .with_own_cache();
    folder.expect("run a.py", "AC");
    folder.write("gettext.py", "print(2, end=' ')\ngettext = None").expect("run a.py", "WA");
    folder.write("gettext.py", "gettext = None").expect("run a.py", "AC");
}

#[test]
fn after_a_rust_module_appears_twice_or_a_variable_changes() {
    let folder = Folder::sum(&[
        ("a.rs", "mod n; fn main() { print!(\"{}\", option_env!(\"WRONG\").unwrap_or(n::N)); }"),
        ("n.rs", "pub const N: &str = \"3\";"),
    ])
    .with_own_cache();
    folder.expect("run a.rs", "AC");
    Ran::of(folder.command("run a.rs").env("WRONG", "4")).exits(1).says("WA");
    folder.write("n/mod.rs", "").judge("run a.rs").exits(1).says("CE");
}

#[test]
fn after_a_cargo_package_gains_a_build_script_or_its_libraries_are_damaged() {
    let package =
        |name| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    let main = "fn main() { print!(\"{}\", three::N + u8::from(cfg!(wrong))); }";
    let folder = Folder::sum(&[
        ("Cargo.toml", &(package("mine") + "[workspace]\n[dependencies]\nthree.path = '../three'")),
        ("src/main.rs", main),
        ("../three/Cargo.toml", &package("three")),
        ("../three/src/lib.rs", "pub const N: u8 = 3;"),
    ])
    .with_own_cache();
    folder.expect("run cargo:mine", "AC");
    cached_files(&folder)
        .iter()
        .filter(|f| f.to_string_lossy().contains("libthree"))
        .for_each(|f| damage(f, 0));
    folder.write("build.rs", "fn main() { println!(\"cargo:rustc-cfg=wrong\"); }");
    folder.expect("run cargo:mine", "WA");
}

#[test]
fn after_a_header_of_a_second_source_changes_or_goes() {
    needs!("gcc");
    let folder = Folder::sum(&[
        (
            "both/main.c",
            "#include <stdio.h>\nint n(void);\nint main(void) { printf(\"%d\", n()); }",
        ),
        ("both/n.c", "#include \"../n.h\"\nint n(void) { return N; }"),
        ("n.h", "#define N 3"),
        ("problem.toml", "solution = 'both'"),
    ])
    .with_own_cache();
    folder.expect("run", "AC");
    folder.write("n.h", "#define N 4").expect("run", "WA");
    fs::remove_file(folder.path("n.h")).unwrap();
    folder.judge("run").exits(1).says("CE");
}

#[cfg(unix)]
#[test]
fn after_damage_to_any_one_file_of_the_cache() {
    needs!("gcc", "python3");
    let folder = Folder::with(&[
        (
            "p/problem.toml",
            "solution = 'a.c'\n[check]\nchecker = 'checker'\n[[generate]]\nname = 'g'\nrun = 'gen.py'",
        ),
        ("p/checker/run", "cmp \"$2\" \"$3\" && grep -q '10 20' \"$1\""),
        ("p/gen.py", "print(10, 20)"),
        ("p/a.c", SUM_C),
    ]).with_own_cache();
    let mut zip = folder.command_of(Path::new("python3"), "-m zipfile -c p.zip p");
    Ran::of(&mut zip).exits(0);
    folder.expect("run p.zip", "AC");
    let files = cached_files(&folder);
    for area in ["builds", "packages", "tests", "tools"] {
        assert!(files.iter().any(|file| file.starts_with(folder.cache.join(area))), "{area}");
    }
    for (at, file) in files.iter().enumerate().filter(|(_, file)| file.exists()) {
        damage(file, at);
        assert_eq!(folder.first_test("run p.zip")["verdict"], "AC", "after damage to {file:?}");
    }
}

#[test]
fn several_judges_mend_one_build_at_once() {
    let folder = Folder::sum(&[("a.rs", SUM_RS)]).with_own_cache();
    folder.expect("run a.rs", "AC");
    damage(
        cached_files(&folder)
            .iter()
            .find(|file| file.ends_with(format!("main{}", std::env::consts::EXE_SUFFIX)))
            .unwrap(),
        0,
    );
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| folder.expect("run a.rs", "AC"));
        }
    });
}
