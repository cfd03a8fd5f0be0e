//! Other people's machines: toolchains that lack things, odd paths, and too little room.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::needs;
use crate::support::{Folder, JUDGE, Ran, SUM_C, SUM_RS, available, first_test};

const BITS: &str = "#include <bits/stdc++.h>\nusing namespace std;\nint main() { vector<long long> v(2); cin >> v[0] >> v[1]; cout << accumulate(v.begin(), v.end(), 0) * __gcd(-v[0], 0LL) * -__lg(2); }\n";
const JAVA: &str =
    "public class Main { public static void main(String[] a) { System.out.println(3); } }";
const MANIFEST: &str = "[package]\nname = 'mine'\nversion = '0.1.0'\nedition = '2021'\n[workspace]";

fn script(folder: &Folder, name: &str, body: &str) {
    // Another test's fork could hold a file open that this process wrote, and it could not be run.
    folder.write("script.txt", format!("#!/bin/sh\n{body}\n"));
    fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
    succeed(folder, "cp", &format!("script.txt {name}"));
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[track_caller]
fn succeed(folder: &Folder, program: &str, args: &str) {
    Ran::of(&mut folder.command_of(Path::new(program), args)).exits(0);
}

fn real(tool: &str) -> String {
    which::which(tool).unwrap().display().to_string()
}

/// The command, with the folder's `bin` first on PATH.
fn with_bin(folder: &Folder, args: &str) -> Command {
    let mut command = folder.command(args);
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    command.env("PATH", path);
    command
}

#[track_caller]
fn accepts(command: &mut Command) {
    let test = first_test(&Ran::of(command.arg("--json")).json());
    assert_eq!(test["verdict"], "AC", "{test:#}");
}

#[test]
fn compilers_and_tools_get_a_stack_that_any_machine_can_map() {
    needs!("gcc");
    let manifest = "[check]\nchecker = 'checker'\n[[generate]]\nname = 'g'\nrun = 'checker'";
    let folder = Folder::sum(&[("a.c", SUM_C), ("problem.toml", manifest)]).with_own_cache();
    let log = format!("ulimit -s >> {}", folder.path("stacks").display());
    script(
        &folder,
        "bin/gcc",
        &format!("[ $1 = --version ] || {log}\nexec {} \"$@\"", real("gcc")),
    );
    script(&folder, "checker/build", &log);
    script(&folder, "checker/run", &format!("{log}\n[ $# = 0 ] && echo 1 2\nexit 0"));
    Ran::of(&mut with_bin(&folder, "run a.c")).omits("error");
    folder.write("Cargo.toml", MANIFEST).write("src/main.rs", SUM_RS);
    let cargo = format!("[ $1 = --version ] || {log}\nexec {} \"$@\"", real("cargo"));
    script(&folder, "bin/cargo", &cargo);
    Ran::of(&mut with_bin(&folder, "run cargo:mine")).omits("error");
    let stacks = folder.read("stacks");
    assert!(stacks.lines().count() >= 6, "{stacks}");
    assert!(stacks.lines().all(|kib| kib.parse::<u64>().unwrap() <= 1 << 20), "{stacks}");
}

#[test]
fn a_toolchain_without_a_static_libc_is_probed_once() {
    needs!("gcc");
    let folder = Folder::sum(&[("a.c", SUM_C)]).with_own_cache();
    let log = folder.path("static").display().to_string();
    let refuse = format!("*' -static '*) echo >> {log}; echo 'ld gab 1 zurück' >&2; exit 1");
    script(
        &folder,
        "bin/gcc",
        &format!("case \"$*\" in {refuse};; esac\nexec {} \"$@\"", real("gcc")),
    );
    accepts(&mut with_bin(&folder, "run a.c"));
    let refusals = folder.read("static");
    folder.write("a.c", format!("{SUM_C}\n"));
    accepts(&mut with_bin(&folder, "run a.c"));
    folder.write("a.c", "int main(void) { return nothing; }");
    Ran::of(&mut with_bin(&folder, "run a.c")).exits(1).says("CE").says("nothing");
    assert_eq!(folder.read("static"), refusals);
}

#[test]
fn an_old_compiler_gets_the_newest_standard_that_it_has() {
    needs!("g++");
    let source =
        "#include <cstdio>\nint main() { std::puts(__cplusplus > 201703L ? \"3\" : \"old\"); }";
    let folder = Folder::sum(&[("a.cpp", source)]).with_own_cache();
    let refuse = "*++20*|*++2[3bc6]*) echo unbekannt >&2; exit 1";
    script(
        &folder,
        "bin/g++",
        &format!("case \"$*\" in {refuse};; esac\nexec {} \"$@\"", real("g++")),
    );
    accepts(&mut with_bin(&folder, "run a.cpp"));
    folder.write(
        "judge.toml",
        "[languages.cpp]\ncompile = 'g++ -std=gnu++20 -std=c++23 -o {exe} {sources}'",
    );
    accepts(&mut with_bin(&folder, "run a.cpp"));
    folder.write("a.cpp", "int main() { nothing; }");
    Ran::of(&mut with_bin(&folder, "run a.cpp")).exits(1).says("CE").says("given -std=c++2a");
}

#[test]
fn clang_with_libcxx_compiles_the_header_of_gcc() {
    needs!("clang", "clang++");
    let folder = Folder::sum(&[("a.cpp", BITS), ("a.c", SUM_C), ("v.cpp", "#include <version>")])
        .with_own_cache();
    let mut probe = folder.command_of(Path::new("clang++"), "-stdlib=libc++ -fsyntax-only v.cpp");
    if !available(Ran::of(&mut probe).code == 0, "libc++ is not installed") {
        return;
    }
    script(&folder, "bin/g++", &format!("exec {} -stdlib=libc++ \"$@\"", real("clang++")));
    script(&folder, "bin/gcc", &format!("exec {} \"$@\"", real("clang")));
    accepts(&mut with_bin(&folder, "run a.c"));
    // The third of these builds tries to precompile the header.
    let checked = format!("{BITS}#ifndef _LIBCPP_VERSION\n#error not libc++\n#endif\n");
    folder.write("b.cpp", &checked).write("c.cpp", &checked);
    Ran::of(&mut with_bin(&folder, "run a.cpp b.cpp c.cpp")).exits(0);
}

/// A folder of links to these tools, each under the name that follows it, to be all of PATH.
fn only(folder: &Folder, tools: &[(PathBuf, &str)]) -> PathBuf {
    let bin = folder.path("bin");
    fs::create_dir_all(&bin).unwrap();
    for (tool, name) in tools {
        symlink(tool, bin.join(name)).unwrap();
    }
    bin
}

#[test]
fn a_tool_is_found_by_its_other_names() {
    needs!("python3", "gcc", "g++", "node");
    let folder = Folder::sum(&[
        ("a.py", "print(3)"),
        ("a.c", SUM_C),
        ("a.cpp", SUM_C),
        ("a.js", "console.log(3)"),
    ])
    .with_own_cache();
    let mut ask = folder.command_of(Path::new("python3"), "-c 'import sys; print(sys.executable)'");
    let python = Ran::of(&mut ask).stdout.trim().into();
    let others = [("gcc", "cc"), ("g++", "c++"), ("node", "nodejs"), ("as", "as"), ("ld", "ld")];
    let mut tools = others.map(|(tool, name)| (real(tool).into(), name)).to_vec();
    tools.push((python, "python"));
    let bin = only(&folder, &tools);
    Ran::of(folder.command("run a.py a.c a.cpp a.js").env("PATH", &bin)).exits(0);

    fs::remove_file(bin.join("python")).unwrap();
    let python2 = "[ $1 = --version ] && echo Python 2.7.18 || { echo SyntaxError; exit 1; }";
    script(&folder, "bin/python", python2);
    let ran = Ran::of(folder.command("run a.py").env("PATH", &bin));
    ran.exits(2).says("`python` is not python3").says("Python 3");
}

#[test]
fn a_runtime_starts_with_libraries_from_sibling_folders() {
    needs!("gcc");
    let folder = Folder::sum(&[
        ("three.c", "int three(void) { return 3; }"),
        (
            "linked.c",
            "#include <stdio.h>\nint three(void);\nint main(void) { printf(\"%d\", three()); }",
        ),
        (
            "loads.c",
            "#include <dlfcn.h>\n#include <stdio.h>\nint main(void) { printf(\"%d\", ((int (*)(void)) dlsym(dlopen(\"libthree.so\", RTLD_NOW), \"three\"))()); }",
        ),
        ("a.toy", ""),
    ]).with_own_cache();
    let base = folder.root.parent().unwrap().display().to_string();
    for place in
        ["brew/Cellar/toy/1/bin", "brew/Cellar/three/2/lib", "brew/opt", "x/toy/bin", "x/dep"]
    {
        fs::create_dir_all(Path::new(&base).join(place)).unwrap();
    }
    symlink("../Cellar/three/2", format!("{base}/brew/opt/three")).unwrap();
    for place in ["brew/opt/three/lib", "x/dep"] {
        succeed(&folder, "gcc", &format!("-shared -fPIC three.c -o {base}/{place}/libthree.so"));
    }
    let linked = format!("-L{base}/x/dep -lthree -Wl,-rpath,{base}/x/dep");
    let loads = format!("loads.c -ldl -Wl,-rpath,{base}/brew/opt/three/lib");
    for (runtime, args) in [("x/toy", format!("linked.c {linked}")), ("brew/Cellar/toy/1", loads)] {
        succeed(&folder, "gcc", &format!("{args} -o {base}/{runtime}/bin/toy"));
        let row = format!(
            "[languages.toy]\nextensions = ['toy']\nrun = '{base}/{runtime}/bin/toy {{source}}'"
        );
        folder.write("judge.toml", row).expect("run a.toy", "AC");
    }
    // The same for a solution that is linked to a library which has no static form.
    let row = format!("[languages.c]\ncompile = 'gcc -o {{exe}} {{sources}} {linked}'");
    folder.write("judge.toml", row).expect("run linked.c", "AC");
}

#[test]
fn the_cache_may_have_any_path() {
    needs!("javac", "gcc", "python3");
    let mut folder = Folder::sum(&[
        ("Main.java", JAVA),
        ("a.py", "import lib\nprint(lib.N)"),
        ("lib.py", "N = 3"),
        ("a.c", "#include <stdio.h>\n#include \"a#$: b/n.h\"\nint main(void) { puts(N); }"),
        ("a#$: b/n.h", "#define N \"3\""),
        ("Cargo.toml", MANIFEST),
        ("src/main.rs", "mod n; fn main() { print!(\"{}\", n::N); }"),
        ("src/n.rs", "pub const N: u8 = 3;"),
    ])
    .with_own_cache();
    folder.cache.set_file_name("a:b c,d=e#f$g é");
    let temporary = folder.root.with_file_name("tmp");
    fs::create_dir(&temporary).unwrap();
    let judge =
        |args: &str| Ran::of(folder.command(args).env("TMPDIR", &temporary).env("LC_ALL", "C"));
    judge("run Main.java a.py a.c src/main.rs cargo:mine").exits(0);
    folder.write("src/n.rs", "pub const N: u8 = 4;").write("a#$: b/n.h", "#define N \"4\"");
    for program in ["a.c", "src/main.rs", "cargo:mine"] {
        judge(&format!("run {program}")).exits(1).says("WA");
    }
    folder.write("lib.py", "N = 1 // 0");
    judge("run a.py").exits(1).says("File \"lib.py\"");
}

#[test]
fn judge_toml_may_ask_for_what_a_static_program_cannot_have() {
    needs!("gcc");
    let leaks = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { for (int i = 0; i < 9; i++) *(volatile char *) malloc(9) = 0; puts(\"3\"); }";
    let folder = Folder::sum(&[("a.c", leaks)]).with_own_cache();
    let sanitizers = ["address", "undefined", "leak", "thread"].map(|s| format!("-fsanitize={s}"));
    for flag in sanitizers.iter().map(String::as_str).chain(["-shared-libgcc"]) {
        let row = format!("[languages.c]\ncompile = 'gcc {flag} -o {{exe}} {{sources}}'");
        folder.write("judge.toml", row).expect("run a.c", "AC");
    }
    // This clashes with the static libc only.
    let own = "#include <unistd.h>\nint __libc_setup_tls;\nint main(void) { return write(1, \"3\", 1) != 1; }";
    folder.write("judge.toml", "").write("a.c", own).expect("run a.c", "AC");
}

#[test]
fn a_toolchain_that_builds_nothing_is_not_the_solutions_fault() {
    needs!("gcc");
    let row = "[languages.c]\ncompile = 'gcc -fno-such-option -o {exe} {sources}'";
    let folder = Folder::sum(&[("a.c", SUM_C), ("judge.toml", row)]).with_own_cache();
    folder.judge("run a.c").exits(2).says("not even an empty C program").says("-fno-such-option");
}

#[test]
fn a_low_limit_is_named_and_not_remembered() {
    needs!("prlimit", "g++", "javac", "node");
    let large = "#include <stdio.h>\nchar large[40 << 20] = {1};\nint main(void) { printf(\"%d\", large[0] + 2); }";
    let folder =
        Folder::sum(&[("a.cpp", BITS), ("a.rs", SUM_RS), ("Main.java", JAVA), ("large.c", large)])
            .with_own_cache();
    folder.write("a.js", "console.log(3)");
    let under = |limit: &str, program: &str| {
        Ran::of(
            &mut folder.command_of(Path::new("prlimit"), &format!("{limit} {JUDGE} run {program}")),
        )
    };
    for (limit, program, flag) in [
        ("--fsize=100000", "a.rs", "-f"),
        ("--fsize=20000000", "large.c", "-f"),
        ("--as=150000000", "a.cpp", "-v"),
        ("--as=1200000000", "Main.java", "-v"),
        ("--nofile=17", "a.js", "-n"),
    ] {
        under(limit, program).exits(2).says(&format!("ulimit {flag}")).omits("CE");
    }
    // A limit that leaves enough room excuses nothing.
    folder.write("wrong.c", "int main(void) { return nothing; }");
    under("--fsize=20000000 --as=8000000000", "wrong.c").exits(1).says("CE");
    folder.judge("run a.rs large.c").exits(0);
}

#[test]
fn a_full_disk_is_named() {
    needs!("unshare", "gcc");
    let folder = Folder::sum(&[("a.rs", SUM_RS), ("a.c", SUM_C)]).with_own_cache();
    fs::create_dir(&folder.cache).unwrap();
    let on_small_disk = |command: &str| {
        let mount = "mount -t tmpfs -o size=64k none \"$JUDGE_CACHE_DIR\"";
        Ran::of(
            folder
                .command_of(Path::new("unshare"), "-Urm sh -c")
                .arg(format!("{mount} && {command}")),
        )
    };
    // Many containers allow no mounts, even in CI.
    if on_small_disk("true").code != 0 {
        return eprintln!("skipped: a test cannot mount a small disk here");
    }
    on_small_disk(&format!("{JUDGE} run a.rs")).exits(2).says("free some space").omits("CE");
    on_small_disk(&format!("{JUDGE} run a.c")).omits("CE");
}

#[test]
fn the_folder_of_a_build_script_stays_where_it_ran() {
    let folder = Folder::sum(&[
        ("a.rs", SUM_RS),
        ("problem.toml", "[check]\nchecker = 'checker'"),
        ("checker/build", "touch made\necho \"test -f $PWD/made\" > run"),
    ])
    .with_own_cache();
    folder.expect("run a.rs", "AC");
    folder.expect("run a.rs", "AC");
}
