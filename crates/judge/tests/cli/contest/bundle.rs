//! `judge bundle`. Each bundle is judged in a folder that has none of the libraries.

use crate::needs;
use crate::support::Folder;

#[track_caller]
fn bundle_that_prints_three(folder: &Folder, source: &str) -> String {
    let ran = folder.judge(&format!("bundle {source}"));
    assert_eq!(ran.code, 0, "{}", ran.all());
    let name = format!("alone.{}", source.rsplit('.').next().unwrap());
    Folder::sum(&[(&name, &ran.stdout)]).expect(&format!("run {name}"), "AC");
    ran.stdout
}

#[test]
fn headers_are_put_in_once_and_conditions_keep_their_meaning() {
    needs!("g++");
    let main = "#ifdef LOCAL\n#include \"debug.h\"\n#endif\n#include <one.h> /* a\nb */\n#include \"two.h\"\n#include \"two.h\"\n/*\n#include \"debug.h\"\n*/\n#include <cstdio>\nint main() { int n = 0;\n#include \"step.h\"\n#include \"step.h\"\nprintf(\"%d\", one() + two() + n - 2); }";
    let folder = Folder::with(&[
        ("judge.toml", "[languages.cpp]\ninclude = ['lib']\nflags = '-DLOCAL'"),
        ("a.cpp", main),
        ("lib/debug.h", "#include \"one.h\"\n"),
        ("lib/one.h", "\u{feff}#pragma once\r\nint one() { return 1; }"),
        (
            "lib/two.h",
            "#ifndef TWO\n#define TWO\n#include \"two.h\"\nint two() { return 2; }\n#endif\n",
        ),
        ("lib/step.h", "n++;"),
    ]);
    let text = bundle_that_prints_three(&folder, "a.cpp");
    assert_eq!(text.matches("int two()").count(), 1);
    assert_eq!(folder.json("bundle a.cpp")["bundle"]["text"], text);
}

#[test]
fn a_bundle_that_needs_more_is_not_printed() {
    needs!("gcc", "python3");
    let folder = Folder::with(&[
        ("judge.toml", "[languages.c]\nflags = '-DSIZE=3'"),
        ("a.c", "int main(void) { return SIZE; }"),
        ("broken.c", "int main("),
        ("a.py", "import absent_module\n"),
    ]);
    for (source, cause) in
        [("a.c", "bundle.c:1:25"), ("broken.c", "does not compile"), ("a.py", "absent_module")]
    {
        let ran = folder.judge(&format!("bundle {source}"));
        assert!(
            ran.code == 1 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{}",
            ran.all()
        );
    }
}

#[test]
fn python_modules_and_packages_keep_their_own_names() {
    needs!("python3");
    let folder = Folder::with(&[
        ("judge.toml", "[languages.python]\ninclude = ['lib']"),
        (
            "a.py",
            "from __future__ import annotations\nimport near\nfrom tools.deep import two\nVALUE = 0\nprint(near.VALUE + two.VALUE)",
        ),
        (
            "near.py",
            "'''It's \\\\ quoted'''\nVALUE = len('\\n')\nif __name__ == '__main__':\n    print('no')",
        ),
        ("lib/tools/__init__.py", "ONE = 1"),
        ("lib/tools/deep/two.py", "from .. import ONE\nVALUE = ONE + 1"),
        ("lib/unused.py", "SECRET = 1"),
    ]);
    assert!(!bundle_that_prints_three(&folder, "a.py").contains("SECRET"));
}

#[test]
fn rust_modules_get_their_files_as_bodies() {
    let folder = Folder::with(&[
        (
            "a.rs",
            "// mod absent;\n#[path = \"lib/x.rs\"]\npub mod one;\nmod outer { pub mod two; }\ninclude!(\"more.rs\");\nfn main() { println!(\"{}\", one::V + outer::two::inner::V + ZERO) }",
        ),
        ("lib/x.rs", "pub const V: usize = include_str!(\"quote.txt\").len();"),
        ("lib/quote.txt", "\""),
        ("more.rs", "const ZERO: usize = 0;"),
        ("outer/two.rs", "pub mod inner; // the last line"),
        ("outer/two/inner/mod.rs", "pub const V: usize = 2;"),
    ]);
    bundle_that_prints_three(&folder, "a.rs");
}

#[test]
fn local_crates_become_modules() {
    let library = "pub mod two;\npub const ONE: i32 = 1;\n#[macro_export]\nmacro_rules! one { () => { $crate::ONE } }";
    let folder = Folder::with(&[
        (
            "Cargo.toml",
            "[package]\nname = 'round'\nedition = '2021'\n[dependencies]\nmy-lib = { path = 'lib' }",
        ),
        ("lib/Cargo.toml", "[package]\nname = 'my-lib'\nedition = '2021'"),
        ("lib/src/lib.rs", library),
        ("lib/src/two.rs", "pub const V: i32 = crate::ONE + 1;"),
        (
            "src/bin/a.rs",
            "use my_lib::{one, two};\nmod own { pub const V: i32 = my_lib::ONE; }\nfn main() { println!(\"{}\", one!() * own::V + two::V) }",
        ),
    ]);
    bundle_that_prints_three(&folder, "src/bin/a.rs");
}

#[test]
fn a_question_for_a_header_keeps_its_answer() {
    needs!("gcc");
    let main = "#include <stdio.h>\n#if __has_include(\"g.h\") && !__has_include(<absent.h>)\n#include \"g.h\"\n#else\n#define N 0\n#endif\nint main() { printf(\"%d\", N); }";
    bundle_that_prints_three(&Folder::with(&[("a.c", main), ("g.h", "#define N 3\n")]), "a.c");
}

#[test]
fn a_bundle_that_does_something_else_on_a_test_is_not_printed() {
    needs!("gcc");
    let main =
        "#include <stdio.h>\n#ifndef N\n#define N 3\n#endif\nint main() { printf(\"%d\", N); }";
    let folder = Folder::sum(&[("a.c", main)]);
    folder.judge("bundle a.c").exits(0).says("does the same as its sources on 1 test");
    folder.write("judge.toml", "languages.c.flags = '-DN=4'");
    let ran = folder.judge("bundle a.c");
    assert_eq!(ran.exits(1).says("it is AC on 1, and not WA").stdout, "");
    std::fs::remove_file(folder.path("1.ans")).unwrap();
    folder.judge("bundle a.c").exits(1).says("prints something else on 1");
    Folder::with(&[("a.c", main)]).judge("bundle a.c").exits(0).says("was run on no test");
}

#[test]
fn crates_keep_their_features_their_macros_and_alloc() {
    needs!("cargo");
    let package = |name: &str, rest: &str| {
        format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{rest}")
    };
    let library = "#![no_std]\nextern crate alloc;\npub mod list { use alloc::vec::Vec;\n pub fn one() -> usize { let mut all = Vec::new(); #[cfg(all(feature = \"wide\", not(feature = \"off\")))] all.push(0); all.len() } }
        #[macro_export(local_inner_macros)]\nmacro_rules! one { () => { inner!() } }\n#[macro_export]\nmacro_rules! inner { () => { $crate::list::one() + cfg!(feature = \"wide\") as usize } }";
    let own = "[features]\ndefault = ['fast']\nfast = []\n[dependencies]\ntools = { path = 'tools', features = ['wide'] }";
    let folder = Folder::sum(&[
        ("Cargo.toml", &package("contest", own)),
        ("tools/Cargo.toml", &package("tools", "[features]\nwide = []\noff = []")),
        ("tools/src/lib.rs", library),
        (
            "src/bin/a.rs",
            "use tools::one;\nfn main() { println!(\"{}\", one!() + tools::list::one() + cfg!(feature = \"fast\") as usize); }",
        ),
        (
            "src/bin/b.rs",
            "#[macro_use]\nextern crate tools;\nmod m { pub fn f() -> usize { one!() } }\nfn main() { println!(\"{}\", m::f() + 2); }",
        ),
        (
            "src/bin/c.rs",
            "extern crate tools as t;\nfn main() { println!(\"{}\", t::list::one() + 2); }",
        ),
    ]);
    for name in ["a", "b", "c"] {
        bundle_that_prints_three(&folder, &format!("src/bin/{name}.rs"));
    }
}

#[test]
fn out_replaces_its_own_bundle_and_nothing_else() {
    needs!("python3");
    let folder = Folder::sum(&[("a.py", "print(3)\n"), ("b.py", "print(1 + 2)\n")]);
    assert_eq!(folder.judge("bundle a.py --out one.py").exits(0).stdout, "");
    folder.judge("bundle a.py --out a.py").exits(0);
    // A source is the user's, although it has the bytes of a bundle.
    assert_eq!(folder.read("one.py"), folder.read("a.py"));
    folder.judge("bundle b.py --out a.py").exits(2).says("a.py exists");
    folder.judge("bundle b.py --out one.py").exits(0);
    assert_eq!(folder.read("one.py"), folder.read("b.py"));
    folder.write("one.py", "# edited").judge("bundle a.py --out one.py").exits(2);
    assert_eq!([folder.read("a.py"), folder.read("one.py")], ["print(3)\n", "# edited"]);
}
