//! `include` and `flags` in judge.toml, and Cargo packages.

use crate::needs;
use crate::support::{Folder, Ran};

const USES_HEADERS: &str = "#include <near.h>\n#include \"far.h\"\n#include <stdio.h>\n#if defined LOCAL && defined ONLINE_JUDGE\nint main(void) { printf(\"%d\", NEAR + FAR); }\n#endif\n";

#[cfg(unix)]
#[test]
fn paths_start_from_the_file_or_home_and_layers_add_up() {
    needs!("gcc");
    let folder = Folder::with(&[
        ("judge.toml", "[languages.c]\nflags = '-DLOCAL -I lib'\n"),
        ("lib/near.h", "#define NEAR 1\n"),
        ("home/my lib/far.h", "#define FAR 2\n"),
        ("../config/judge/judge.toml", "[languages.c]\ninclude = ['~/my lib']\n"),
        ("p/a.c", USES_HEADERS),
        ("p/1.in", ""),
        ("p/1.ans", "3"),
    ]);
    let run = || {
        Ran::of(
            folder
                .command("run a.c")
                .current_dir(folder.path("p"))
                .env("HOME", folder.path("home")),
        )
    };
    run().exits(0);
    folder.write("home/my lib/far.h", "#define FAR 3\n");
    run().exits(1).says("got 4");
}

#[test]
fn a_header_that_is_not_found_gets_a_hint() {
    needs!("gcc");
    let folder = Folder::sum(&[("a.c", USES_HEADERS), ("lib/near.h", "")]);
    folder.judge("run a.c").exits(1).says("put its folder under [languages.c]");
    folder.write("judge.toml", "[languages.c]\ncompile = 'gcc -Ilib -o {exe} {sources}'");
    folder.judge("run a.c").exits(1).says("include = [\"lib\"]");
    folder.write("judge.toml", "[languages.c]\ninclude = ['lbi']");
    folder.judge("run a.c").exits(1).says("there is no folder");
    folder.write("judge.toml", "[languages.rust]\ninclude = ['lib']");
    folder.judge("run a.c").exits(2).says("rust has no search path");
}

#[test]
fn include_is_the_module_path_of_python_java_and_node() {
    needs!("python3", "javac", "node");
    let config: String = ["python", "java", "javascript"]
        .map(|id| format!("[languages.{id}]\ninclude = ['lib']\n"))
        .concat();
    let folder = Folder::sum(&[
        ("judge.toml", &config),
        ("lib/three.py", "VALUE = 3"),
        ("lib/three.js", "exports.value = 3"),
        ("lib/One.java", "class One { static int value = 1; }"),
        ("lib/tools/Two.java", "package tools; public class Two { public static int value = 2; }"),
        ("s/a.py", "import three\nprint(three.VALUE)"),
        ("s/a.js", "console.log(require('three').value)"),
        (
            "s/a.java",
            "class A { public static void main(String[] a) { System.out.println(One.value + tools.Two.value); } }",
        ),
    ]);
    folder.judge("run s/a.py s/a.js s/a.java").exits(0);
}

#[test]
fn flags_reach_interpreters_go_and_rust() {
    needs!("python3", "go");
    let config = "[languages.python]\nflags = '-O'\n[languages.go]\nflags = '-ldflags=-X=main.value=3'\n[languages.rust]\nflags = '--edition 2018 --cfg local'\n";
    let folder = Folder::sum(&[
        ("judge.toml", config),
        ("a.py", "assert False\nprint(3)"),
        (
            "a.go",
            "package main\nimport \"fmt\"\nvar value string\nfunc main() { fmt.Println(value) }",
        ),
        ("a.rs", "#[cfg(all(local, ONLINE_JUDGE))]\nfn main() { println!(\"3\") }"),
    ]);
    folder.judge("run a.py a.go a.rs").exits(0);
}

#[test]
fn a_binarys_source_is_built_by_its_cargo_package() {
    let folder = Folder::sum(&[
        ("Cargo.toml", "[package]\nname = 'round'\nedition = '2021'\n"),
        ("src/lib.rs", "pub const THREE: i32 = 3;"),
        ("src/bin/a.rs", "#[cfg(ONLINE_JUDGE)]\nfn main() { println!(\"{}\", round::THREE) }"),
        ("b.rs", "use proconio::input;\nfn main() {}"),
    ]);
    folder.expect("run src/bin/a.rs", "AC");
    folder.write("src/bin/a.rs", "fn main() {\n  nothing();\n}");
    let place = "src/bin/a.rs:2:3: error".replace('/', std::path::MAIN_SEPARATOR_STR);
    super::assert_starts_line(&folder.judge("run src/bin/a.rs"), &place);
    folder.judge("run b.rs").exits(1).says("if proconio is a crate");
}
