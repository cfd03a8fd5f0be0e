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
