//! The language table, and the build cache.

use std::fs;
use std::process::Stdio;

use crate::needs;
use crate::support::{Folder, Ran, SUM_C, SUM_RS, assert_mentions};

const JAVA: &str = r#"// public class Decoy {
import java.util.*;
class Helper { public static class Inner {} }
public final class Whatever {
    public static void main(String[] args) { Scanner in = new Scanner(System.in); BODY; System.out.println(in.nextInt() + in.nextInt()); }
    static int dive(int n) { return n == 0 ? 0 : dive(n - 1) + 1; }
}"#;
const BITS: &str = "// A + B\n#include <bits/stdc++.h>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n";

fn passes(file: &str, source: &str) {
    let folder = Folder::sum(&[(file, source)]);
    folder.expect(&format!("run '{file}'"), "AC");
    folder
        .write(file, "this is not ( a program")
        .judge(&format!("run '{file}'"))
        .exits(1)
        .says("CE")
        .says(file);
}

fn gets(file: &str, source: &str, verdict: &str) -> serde_json::Value {
    Folder::sum(&[(file, source)])
        .expect(&format!("run {file} --time-limit 20 --no-explain"), verdict)
}

#[test]
fn rust() {
    passes("my-solution v2.rs", SUM_RS);
    gets(
        "a.rs",
        "fn main() { println!(\"{}\", std::hint::black_box(vec![1u8; 1 << 46]).len()); }",
        "MLE",
    );
}

#[test]
fn c_and_cpp() {
    needs!("gcc", "g++");
    passes("a.c", SUM_C);
    passes(
        "A.CPP",
        "#include <iostream>\n#include <thread>\nint main() { std::thread([] { std::cout << 3; }).join(); }",
    );
    gets("a.cpp", "int main() { char *volatile p = new char[1LL << 46]; return p[0]; }", "MLE");
}

#[test]
fn python() {
    needs!("python3");
    passes("a.py", "\u{feff}print(sum(map(int, open(0).read().split())))\r\n");
    gets("a.py", "a = [0] * 10**14", "MLE");
    gets("a.py", "while True: print('x' * 999)", "OLE");
}

#[test]
fn java() {
    needs!("javac");
    passes(
        "sol-1.java",
        &format!("\u{feff}package a.b;\n{}", JAVA.replace("BODY", "dive(1000000)")),
    );
    gets("a.java", &JAVA.replace("BODY", "long[] fits = new long[25_000_000]"), "AC");
    gets("a.java", &JAVA.replace("BODY", "long[] huge = new long[100_000_000]"), "MLE");
    let endless = gets("a.java", &JAVA.replace("BODY", "dive(-1)"), "MLE");
    assert_mentions(&endless["message"], if cfg!(unix) { "stack" } else { "MiB" });
}

#[test]
fn javascript() {
    needs!("node");
    let depth = if cfg!(unix) { 200_000 } else { 20_000 };
    let dive = format!("const dive = n => n && dive(n - 1) + 1; dive({depth});");
    passes(
        "a.js",
        &format!(
            "{dive} console.log(require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').reduce((a, b) => +a + +b));"
        ),
    );
    gets(
        "a.js",
        "const all = []; for (let i = 0; i < 3000; i++) all.push(new Array(100000).fill(i));",
        "MLE",
    );
}

#[test]
fn go() {
    needs!("go");
    passes(
        "a.go",
        "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n",
    );
}

#[test]
fn kotlin() {
    needs!("kotlinc");
    gets(
        "a.kt",
        "fun main() { println(readLine()!!.split(\" \").map { it.toInt() }.sum()) }\n",
        "AC",
    );
}

#[test]
fn a_ready_executable() {
    let folder = Folder::sum(&[("a.rs", SUM_RS), ("notes.xyz", "")]);
    let name = if cfg!(windows) { "a.exe" } else { "a.out" };
    assert!(
        folder.command_of("rustc".as_ref(), &format!("a.rs -o {name}")).status().unwrap().success()
    );
    folder.judge(&format!("run {name}")).exits(0).says("1/1 passed").omits("warning");
    folder.judge("run notes.xyz").exits(2).says("judge.toml can add a language");
}

#[test]
fn a_cargo_binary_is_rebuilt_by_content_not_by_date() {
    let manifest = "[package]\nname = 'mine'\nversion = '0.1.0'\nedition = '2021'\n[workspace]";
    let folder = Folder::sum(&[
        ("Cargo.toml", manifest),
        ("older.rs", "fn main() { println!(\"4\"); }"),
        ("src/main.rs", SUM_RS),
    ]);
    folder.expect("run cargo:mine", "AC");
    fs::rename(folder.path("older.rs"), folder.path("src/main.rs")).unwrap();
    folder.expect("run cargo:mine", "WA");
    assert!(!folder.path("target").exists());
    folder.judge("run cargo:mien").exits(2).says("did you mean cargo:mine?");
    folder.write("src/main.rs", "fn main() {\n    panic!();\n}");
    assert_eq!(folder.expect("run cargo:mine", "RE")["cause"]["line"], 2);
    folder
        .write("src/main.rs", "fn main() { x }")
        .judge("run cargo:mine")
        .exits(1)
        .says("cannot find value");
}

#[test]
fn a_missing_toolchain_is_named() {
    let folder = Folder::sum(&[("a.cpp", "")]);
    let ran = Ran::of(folder.command("run a.cpp --json").env("PATH", folder.path("nothing")));
    assert_eq!(
        ran.exits(2)
            .says("`g++`")
            .says(if cfg!(windows) { "MSYS2" } else { "apt install g++" })
            .json()["error"]["kind"],
        "toolchain"
    );
}

#[test]
fn judge_toml_adds_and_changes_languages() {
    let folder = Folder::sum(&[
        ("a.text", "3"),
        ("a.rs", "fn main() { println!(\"{}\", if cfg!(three) { 3 } else { 4 }); }"),
    ]);
    folder.expect("run a.rs", "WA");
    fs::create_dir_all(folder.config.join("judge")).unwrap();
    fs::write(
        folder.config.join("judge/judge.toml"),
        "time_limit = 5\n[languages.text]\nextensions = ['text']\nrun = 'cat {source}'",
    )
    .unwrap();
    folder.write("judge.toml", "time_limit = 2\n[languages.rust]\ncompile = 'rustc --cfg three -o {exe} {source}'\ntime_factor = 3");
    folder.judge("run a.rs").exits(0).says("of 6 s");
    if cfg!(target_os = "linux") {
        folder.expect("run a.text", "AC");
    }
    folder
        .write("judge.toml", "[languages.rust]\ncompil = ''")
        .judge("run a.rs")
        .exits(2)
        .says("judge.toml:2")
        .says("`compile`");
}

#[track_caller]
fn follows_a_change(main: (&str, &str), module: (&str, &str)) {
    let folder = Folder::sum(&[main, module]);
    for (value, verdict) in [("3", "AC"), ("4", "WA"), ("3", "AC")] {
        folder
            .write(module.0, module.1.replace('3', value))
            .expect(&format!("run {}", main.0), verdict);
    }
}

#[test]
fn a_changed_header_or_module_is_noticed() {
    follows_a_change(
        ("a.rs", "mod lib; fn main() { println!(\"{}\", lib::N); }"),
        ("lib/mod.rs", "pub const N: u8 = 3;"),
    );
    needs!("gcc", "python3", "node");
    follows_a_change(
        ("a.c", "#include <stdio.h>\n#include \"my lib/n.h\"\nint main() { puts(N); }"),
        ("my lib/n.h", "#define N \"3\""),
    );
    follows_a_change(
        ("a.c", "#include <stdio.h>\n#include <n.h>\nint main() { puts(N); }"),
        ("n.h", "#define N \"3\""),
    );
    follows_a_change(("a.py", "import sys, lib\nprint(lib.N)"), ("lib.py", "N = 3"));
    follows_a_change(("a.py", "from lib.deep import N\nprint(N)"), ("lib/deep.py", "N = 3"));
    follows_a_change(
        ("src/a.js", "console.log(require('../lib/n'))"),
        ("lib/n.js", "module.exports = 3"),
    );
}

/// A compiler that logs each build and reports the version in a file.
#[cfg(unix)]
fn counting_compiler() -> Folder {
    let folder = Folder::sum(&[("a.c", SUM_C), ("version", "1"), ("log", "")]);
    let (version, log) = (folder.path("version"), folder.path("log"));
    let source = format!(
        "fn main() {{ let args: Vec<_> = std::env::args().skip(1).collect();
            if args == [\"--version\"] {{ return print!(\"{{}}\", std::fs::read_to_string({version:?}).unwrap()); }}
            std::fs::write({log:?}, std::fs::read_to_string({log:?}).unwrap() + \"x\").unwrap();
            std::process::exit(std::process::Command::new(\"gcc\").args(args).status().unwrap().code().unwrap()); }}"
    );
    assert!(
        folder
            .write("shim.rs", source)
            .command_of("rustc".as_ref(), "shim.rs")
            .status()
            .unwrap()
            .success()
    );
    std::os::unix::fs::symlink("shim", folder.path("cc")).unwrap();
    folder.write("judge.toml", "[languages.c]\ncompile = './cc -o {exe} {source}'");
    folder
}

#[cfg(unix)]
#[test]
fn builds_are_cached_by_content_flags_and_compiler_version_but_verdicts_are_not() {
    needs!("gcc");
    let folder = counting_compiler();
    let builds = |verdict| {
        folder.expect("run a.c", verdict);
        folder.read("log").len()
    };
    assert_eq!(builds("AC"), 1);
    folder.write("a.c", SUM_C).write("1.ans", "4");
    assert_eq!(builds("WA"), 1);
    folder.write("version", "2");
    assert_eq!(builds("WA"), 2);
    folder.write("judge.toml", "[languages.c]\ncompile = './cc -O1 -o {exe} {source}'");
    assert_eq!(builds("WA"), 3);
}

#[test]
fn several_judges_share_the_cache() {
    let folder = Folder::sum(&[("a.rs", SUM_RS)]).with_own_cache();
    let judges: Vec<_> = (0..4)
        .map(|_| folder.command("run a.rs").stdout(Stdio::piped()).spawn().unwrap())
        .collect();
    for judge in judges {
        Ran::from(judge.wait_with_output().unwrap()).exits(0);
    }
    let builds = fs::read_dir(folder.cache.join("builds")).unwrap().flatten();
    assert_eq!(builds.filter(|entry| entry.path().is_dir()).count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn the_precompiled_header_does_not_change_what_compiles() {
    needs!("g++");
    let folder = Folder::sum(&[("a.cpp", BITS)]).with_own_cache();
    Ran::of(folder.command("run a.cpp").env_remove("CI")).exits(0);
    crate::support::eventually("the header was made in the background", || {
        let entries = fs::read_dir(folder.cache.join("headers")).into_iter().flatten().flatten();
        entries
            .filter(|e| !e.file_name().to_string_lossy().starts_with("draft"))
            .any(|e| e.path().join("bits/stdc++.h.gch").exists())
    });
    folder.write("a.cpp", format!("{BITS}#include <bits/stdc++.h>\n")).expect("run a.cpp", "AC");
    for entry in fs::read_dir(folder.cache.join("headers")).unwrap().flatten() {
        if let Ok(header) =
            fs::File::options().write(true).open(entry.path().join("bits/stdc++.h.gch"))
        {
            header.set_len(1 << 20).unwrap();
        }
    }
    folder.write("a.cpp", format!("{BITS}// after damage\n")).expect("run a.cpp", "AC");
    folder
        .write("a.cpp", "#include <cstdio>\nint main() { std::vector<int> v; }")
        .judge("run a.cpp")
        .exits(1)
        .says("CE");
}
