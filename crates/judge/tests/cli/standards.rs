//! A source is built under the standard that accepts it, unless the user has chosen one.

use std::path::Path;

use crate::needs;
use crate::support::{Folder, Ran};

const CPP23: &str = "#include <iostream>\n#include <string>\nint main() { std::cout << 2 + std::string(\"ab\").contains('a'); }\n";
const CPP14: &str = "#include <iostream>\nusing namespace std;\nint data[2];\nint main() {\n    cin >> data[0] >> data[1];\n    auto sum = [](auto a, auto b) { return a + b; };\n    cout << sum(data[0], data[1]) << endl;\n}\n";
const RUST2024: &str = "fn main() { if let Some(n) = Some(3) && n > 0 { println!(\"{n}\"); } }\n";

#[track_caller]
fn is_built_as(file: &str, source: &str, standard: &str) {
    let folder = Folder::sum(&[(file, source)]);
    // The second run takes the build from the cache.
    for _ in 0..2 {
        let note = format!("{file} is built as {standard},");
        folder.judge(&format!("run {file}")).exits(0).says(&note);
    }
}

fn cpp(top: &str, body: &str) -> String {
    format!(
        "#include <iostream>\n#include <cstdio>\nusing namespace std;\n{top}\nint main() {{ {body} }}\n"
    )
}

#[test]
fn cpp_gets_the_nearest_standard_that_accepts_it() {
    needs!("g++");
    is_built_as("a.cpp", CPP23, "C++23");
    is_built_as("a.cpp", &CPP14.replace("iostream", "bits/stdc++.h"), "C++14");
    for (top, body, standard) in [
        ("#include <utility>\nenum E { A = 3 };", "cout << to_underlying(A);", "C++23"),
        ("char s[9];", "cin >> (s + 1); cout << 3;", "C++17"),
        ("int a, requires = 3;", "cout << requires;", "C++17"),
        ("int a = 1, b = 3;", "cout << make_pair<int, int>(a, b).second;", "C++98"),
    ] {
        is_built_as("a.cpp", &cpp(top, body), standard);
    }
}

#[test]
fn c_and_rust_get_theirs() {
    needs!("gcc");
    let c = |top: &str| {
        format!("#include <stdio.h>\n{top}\nint main() {{ printf(\"%d\", n); return 0; }}")
    };
    is_built_as("a.c", &c("#if __STDC_VERSION__ > 201710L\nint n = 3;\n#endif"), "C23");
    is_built_as("a.c", &c("int n = 3, restrict;"), "C89");
    is_built_as("a.rs", RUST2024, "Rust 2024");
    let old = "fn main() { for n in [3].into_iter() { println!(\"{}\", *n); } }";
    is_built_as("a.rs", old, "Rust 2018");
    is_built_as("a.rs", "fn main() { let async = 3; println!(\"{}\", async); }", "Rust 2015");
}

#[test]
fn later_builds_keep_the_standard() {
    needs!("g++");
    let format = "[input]\nformat = 'a b'\nconstraints = ['1 <= a, b <= 9']";
    let folder = Folder::sum(&[("a.cpp", CPP14), ("a.rs", RUST2024)]);
    folder.judge("run a.cpp a.rs --debug").exits(0);
    folder.judge("bundle a.cpp").exits(0).says("int data[2]").says("built as C++14");
    folder.judge("bundle a.rs").exits(0).says("built as Rust 2024");
    folder.write("crash.cpp", CPP14.replace("<< endl", "/ (data[0] - 1)"));
    assert_eq!(folder.expect("run crash.cpp", "RE")["cause"]["line"], 7);
    folder.write("habits.cpp", CPP14.replace("cin >> data[0]", "scanf_s(\"%d\", data); cin"));
    folder.judge("run habits.cpp --lenient").exits(0).says("built as C++14").says("scanf_s");

    folder.write("problem.toml", format!("solution = 'a.cpp'\n{format}"));
    folder.write("wrong.cpp", CPP14.replace("a + b", "a == 7 ? 0 : a + b"));
    folder.judge("stress wrong.cpp").exits(1).says("WA");
    folder.judge("harden --time 5s").omits("are left out").says("variants");
}

#[test]
fn a_chosen_standard_is_the_only_one() {
    needs!("g++");
    let folder = Folder::sum(&[("a.cpp", CPP23), ("a.rs", RUST2024)]);
    folder.judge("run a.cpp a.rs").exits(0);
    for (file, row) in [
        ("a.cpp", "cpp]\nflags = '-std=gnu++20'"),
        ("a.cpp", "cpp]\ncompile = 'g++ -std=c++17 -o {exe} {sources}'"),
        ("a.cpp", "cpp]\nnewer_standards = []"),
        ("a.rs", "rust]\nflags = '--edition 2021'"),
    ] {
        folder.write("judge.toml", format!("[languages.{row}"));
        folder.judge(&format!("run {file}")).exits(1).says("CE");
    }
    folder.write("judge.toml", "[languages.cpp]\nflags = '-DLOCAL'").expect("run a.cpp", "AC");
}

#[test]
fn a_wrong_source_shows_the_default_errors_after_few_compilations() {
    needs!("g++");
    let folder = Folder::sum(&[]);
    let log = folder.path("calls");
    let (log_name, compiler) = (log.display(), which::which("g++").unwrap());
    let script =
        format!("#!/bin/sh\necho \"$*\" >> {log_name}\nexec {} \"$@\"", compiler.display());
    folder.write("script.txt", script);
    Ran::of(&mut folder.command_of(Path::new("install"), "-D script.txt bin/g++")).exits(0);
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    for (body, error, compilations) in [
        ("cout << 3", "expected", 1),
        ("cout << answr;", "answr", 1),
        ("string s; s.lenght();", "lenght", 1),
        ("int n = string();", "convert", 4),
    ] {
        folder.write("a.cpp", cpp("", body)).write("calls", "");
        let ran = Ran::of(folder.command("run a.cpp").env("PATH", &path));
        ran.exits(1).says("CE").says(error).omits("built as").omits("-Wfatal-errors");
        let calls = folder.read("calls");
        assert!((1..=compilations).contains(&calls.matches("/a.cpp").count()), "{calls}");
    }
}
