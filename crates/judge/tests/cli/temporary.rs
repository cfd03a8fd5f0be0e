//! A solution's temporary files, and the hint that the sandbox may be why it failed.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::limits::c_program;
use crate::needs;
use crate::support::{Folder, Ran, assert_mentions, available, each_test, first_test};

fn is_confined(folder: &Folder) -> bool {
    // With no toolchain on PATH, it has no language to try.
    let doctor = Ran::of(folder.command("doctor --json").env("PATH", "")).json();
    let complete = doctor["doctor"]["sandbox"]["files"] == true;
    available(complete, "this kernel lacks part of the sandbox")
}

/// A name under `/tmp` that no other test uses.
fn unique(folder: &Folder) -> String {
    let base = folder.root.parent().unwrap().file_name().unwrap();
    format!("/tmp/judge-test{}", base.to_str().unwrap())
}

/// Two tests, so that the second shows that it finds nothing of the first.
#[track_caller]
fn passes(file: &str, source: &str) {
    let folder = Folder::sum(&[("2.in", "1 2\n"), ("2.ans", "3\n")]).with_own_cache();
    let name = unique(&folder);
    folder.write(file, source.replace("NAME", &name));
    let report = folder.json(&format!("run {file} -j 1 --time-limit 10s --no-explain"));
    assert_eq!(each_test(&report, "verdict"), ["AC"; 2], "{source}\n{report:#}");
    assert_eq!(fs::read_dir(folder.cache.join("scratch")).unwrap().count(), 0);
    assert!(!Path::new(&name).exists());
}

#[test]
fn c_gets_temporary_files_in_every_usual_way() {
    needs!("gcc");
    if !is_confined(&Folder::new().with_own_cache()) {
        return;
    }
    let round_trip = "fputs(\"7\", f); rewind(f); if (fgetc(f) != '7') return 1";
    for opening in [
        "FILE *f = tmpfile()",
        "char name[] = \"/tmp/xXXXXXX\"; FILE *f = fdopen(mkstemp(name), \"w+\"); if (unlink(name)) return 2",
        "FILE *f = fopen(tmpnam(0), \"w+\")",
        "FILE *f = fopen(\"NAME\", \"wx\"); fclose(f); if (rename(\"NAME\", \"/var/..NAME.2\")) return 2; f = fopen(\"NAME.2\", \"r+\")",
        "char name[99] = \"/var/tmp/xXXXXXX\"; FILE *f = fopen(strcat(mkdtemp(name), \"/a\"), \"w+\")",
    ] {
        passes("a.c", &c_program(&format!("{opening}; {round_trip}")));
    }
}

#[test]
fn cpp_and_rust_get_temporary_files() {
    needs!("g++");
    let cpp = r#"#include <filesystem>
        #include <fstream>
        #include <iostream>
        namespace fs = std::filesystem;
        int main() {
            fs::create_directories("NAME/deep");
            std::ofstream("NAME/deep/a") << 1;
            std::ofstream(fs::temp_directory_path() / "b") << 22;
            std::cout << fs::file_size(fs::canonical("NAME/deep/a")) + fs::file_size(fs::temp_directory_path() / "b");
            return fs::remove_all("NAME") != 3;
        }"#;
    let rust = r#"fn main() {
        std::fs::write("NAME", "abc").unwrap();
        println!("{}", std::fs::metadata("NAME").unwrap().len());
    }"#;
    if is_confined(&Folder::new().with_own_cache()) {
        passes("a.cpp", cpp);
        passes("a.rs", rust);
    }
}

#[test]
fn python_gets_temporary_files_and_multiprocessing() {
    needs!("python3");
    let source = r#"
import multiprocessing, tempfile
for place in (None, "/tmp"):
    with tempfile.TemporaryFile(dir=place) as file, tempfile.TemporaryDirectory(dir=place) as folder:
        file.write(b"x")
        open(folder + "/a", "w").close()
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(sum(pool.map(int, input().split())))
"#;
    passes("a.py", source);
}

#[test]
fn python_processes_talk_through_sockets_of_their_own() {
    needs!("python3");
    let source = r#"import multiprocessing, os, socket
if __name__ == "__main__":
    for name in ["here", "/tmp/there", "\0abstract"]:
        with socket.socket(socket.AF_UNIX) as server, socket.socket(socket.AF_UNIX) as client:
            server.bind(name)
            server.listen()
            client.connect(name)
            client.send(b"x")
            assert server.accept()[0].recv(1) == b"x" and not client.get_inheritable()
    context = multiprocessing.get_context("forkserver")
    with context.Manager() as manager, context.Pool(2) as pool:
        print(sum(manager.list(pool.map(int, input().split()))))
"#;
    passes("a.py", source);
    // Before Landlock 6, only the helper can tell that a pool signals its own workers.
    let folder = Folder::sum(&[("a.py", source)]).with_own_cache();
    Ran::of(folder.command("run a.py --time-limit 10s").env("JUDGE_LANDLOCK_ABI", "1")).exits(0);
}

#[test]
fn a_socket_may_lie_in_a_cache_with_a_long_path() {
    needs!("python3");
    let source = "import socket\na, b = socket.socket(socket.AF_UNIX), socket.socket(socket.AF_UNIX)\na.bind('/tmp/a')\na.listen()\nb.connect(a.getsockname())\nprint(3)";
    let mut folder = Folder::sum(&[("a.py", source)]).with_own_cache();
    folder.cache.set_file_name("long".repeat(30));
    if is_confined(&folder) {
        folder.expect("run a.py", "AC");
    }
}

#[test]
fn java_go_and_node_get_temporary_files() {
    needs!("javac", "go", "node");
    let java = r#"import java.nio.file.*;
        public class Main { public static void main(String[] args) throws Exception {
            Path old = java.io.File.createTempFile("abc", null).toPath();
            Path modern = Files.createTempDirectory("abc").resolve("a");
            Files.write(old, new byte[1]);
            Files.write(modern, new byte[2]);
            System.out.println(Files.size(old) + Files.readAllBytes(modern).length);
        } }"#;
    let go = r#"package main
import ("fmt"; "os")
func main() {
	own, _ := os.CreateTemp("", "a"); own.WriteString("a")
	shared, _ := os.CreateTemp("/tmp", "a"); shared.WriteString("bc")
	a, _ := os.ReadFile(own.Name()); b, _ := os.ReadFile(shared.Name())
	fmt.Println(len(a) + len(b))
}"#;
    let node = "const fs = require('fs'); const name = fs.mkdtempSync('/tmp/a') + '/a';
        fs.writeFileSync(name, '3'); console.log(fs.readFileSync(name, 'utf8'))";
    passes("Main.java", java);
    passes("a.go", go);
    passes("a.js", node);
}

#[test]
fn temporary_files_count_as_output() {
    needs!("gcc");
    for (files, kib, verdict) in
        [(1, 600, "AC"), (2, 600, "OLE"), (1, 2000, "OLE"), (99, 20, "OLE")]
    {
        let body = format!(
            "static char part[{kib} << 10]; for (int i = 0; i < {files}; i++) {{ FILE *f = tmpfile(); fwrite(part, 1, sizeof part, f); fclose(f); }}"
        );
        let folder =
            Folder::sum(&[("a.c", &c_program(&body)), ("problem.toml", "output_limit = 1")])
                .with_own_cache();
        if is_confined(&folder) {
            folder.expect("run a.c", verdict);
        }
    }
}

#[test]
fn an_interactive_solution_gets_temporary_files() {
    needs!("gcc");
    let interactor = "#include <stdio.h>\nint main(void) { return getchar() != '3'; }";
    Folder::sum(&[
        ("a.c", &c_program("fputc(0, tmpfile())")),
        ("i.c", interactor),
        ("problem.toml", "check.interactor = 'i.c'"),
    ])
    .with_own_cache()
    .expect("run a.c", "AC");
}

fn failure(folder: &Folder, file: &str) -> Value {
    let mut command = folder.command(&format!("run {file} --json --no-explain --time-limit 10s"));
    let test = first_test(&Ran::of(command.env("MY_BASE", "3").env_remove("UNSET")).json());
    assert!(test["verdict"] == "WA" || test["verdict"] == "RE", "{test:#}");
    test
}

#[test]
fn a_refused_file_is_named_although_the_program_says_nothing() {
    needs!("gcc", "python3");
    let folder = Folder::sum(&[("table.dat", "3")]).with_own_cache();
    if !is_confined(&folder) {
        return;
    }
    let table = folder.path("table.dat");
    let crashes = c_program(&format!("fgetc(fopen({table:?}, \"r\"))"));
    let errs = c_program(&format!("if (!fopen({table:?}, \"r\")) puts(\"0\")"));
    let swallows =
        format!("try:\n    print(open({table:?}).read())\nexcept OSError:\n    print(0)");
    for (file, source) in [("a.c", crashes), ("b.c", errs), ("a.py", swallows)] {
        let test = failure(folder.write(file, source), file);
        assert_mentions(&test["hint"], "table.dat");
        assert_mentions(&test["hint"], "--no-sandbox");
        folder.expect(&format!("run {file} --no-sandbox"), "AC");
    }
    folder.write("c.c", c_program("getchar(); fgetc(fopen(\"table.dat\", \"r\"))"));
    assert_mentions(&failure(&folder, "c.c")["hint"], "table.dat");
    assert_mentions(&failure(&folder, "c.c")["hint"], "empty folder");
}

#[test]
fn a_socket_a_variable_and_a_module_get_the_hint() {
    needs!("gcc", "python3");
    let folder = Folder::sum(&[("far/mine.py", "")]).with_own_cache();
    if !is_confined(&folder) {
        return;
    }
    let socket = c_program("if (socket(AF_INET, SOCK_STREAM, 0) < 0) return 1");
    let far = folder.path("far");
    // Nothing in the text names the folder.
    let backwards: String = far.to_str().unwrap().chars().rev().collect();
    let module = format!("import sys\nsys.path.append({backwards:?}[::-1])\nimport mine");
    for (file, source, words) in [
        ("a.c", format!("#include <sys/socket.h>\n{socket}"), "socket"),
        ("b.c", c_program("atoi(getenv(\"MY_BASE\")) || puts(\"0\")"), "MY_BASE"),
        ("a.py", "import os\nprint(os.environ.get('MY_BASE', 0))".into(), "MY_BASE"),
        ("b.py", module, "module"),
    ] {
        let test = failure(folder.write(file, source), file);
        assert_mentions(&test["hint"], words);
        assert_mentions(&test["hint"], "--no-sandbox");
    }
}

#[test]
fn ordinary_failures_get_no_hint() {
    needs!("gcc", "python3", "javac", "node");
    let folder = Folder::sum(&[("input.txt", "1 2"), ("package.json", "{}")]).with_own_cache();
    let tries_file =
        "if (fopen(\"input.txt\", \"r\") || getenv(\"UNSET\")) return 1; getchar(); puts(\"4\")";
    let java = "public class Main { public static void main(String[] a) { System.out.println(java.nio.file.Paths.get(\"4\")); } }";
    let python = "import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt')\nprint(input())";
    for (file, source) in [
        ("a.c", c_program("puts(\"4\")")),
        ("b.c", c_program("*(volatile int *)8 = 1")),
        ("c.c", c_program(tries_file)),
        ("d.c", c_program("fputc(0, tmpfile()); puts(\"4\")")),
        ("a.py", python.into()),
        ("b.py", "[][1]".into()),
        ("Main.java", java.into()),
        ("a.js", "require('fs').writeFileSync('/tmp/a', ''); console.log(4)".into()),
    ] {
        let test = failure(folder.write(file, source), file);
        assert!(test["hint"].is_null(), "{file}: {test:#}");
    }
}
