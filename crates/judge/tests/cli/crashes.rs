//! An RE in plain words, with its cause and the user's line.

use crate::needs;
use crate::support::{Folder, assert_mentions};

/// The crash is on the line that ends with `HERE`.
#[track_caller]
fn explains(file: &str, source: &str, message: &str, cause: &str) {
    let folder = Folder::sum(&[(file, source)]);
    let test = folder.expect(&format!("run '{file}'"), "RE");
    assert_mentions(&test["message"], message);
    assert_mentions(&test["cause"]["message"], cause);
    let line = source.lines().position(|line| line.ends_with("HERE")).unwrap() + 1;
    assert_eq!(
        (&test["cause"]["file"], &test["cause"]["line"]),
        (&file.into(), &line.into()),
        "{test:#}"
    );
    folder.judge(&format!("run '{file}'")).exits(1).says(&format!("\n{file}:{line}:"));
}

const C_START: &str = "#include <assert.h>\n#include <stdio.h>\nint a[10];\nint main(void) {\n  int x; scanf(\"%d\", &x);\n";
const CPP_START: &str = "#include <cstdio>\n#include <vector>\nint main() {\n  int x; scanf(\"%d\", &x); std::vector<int> v(3);\n";

#[cfg(unix)]
#[test]
fn c_crashes_are_explained() {
    needs!("gcc");
    let program = |line| format!("{C_START}  {line} // HERE\n}}\n");
    explains(
        "my sol.c",
        &program("return a[x * 2000000000];"),
        "SIGSEGV: segmentation fault",
        "index 2000000000 out of bounds",
    );
    explains("a.c", &program("assert(x == 2);"), "SIGABRT", "x == 2");
    if cfg!(target_arch = "x86_64") {
        explains("a.c", &program("printf(\"%d\", 7 / (x - 1));"), "SIGFPE", "division by zero");
    }
}

#[cfg(unix)]
#[test]
fn cpp_crashes_are_explained() {
    needs!("g++");
    let program = |line| format!("{CPP_START}  {line} // HERE\n}}\n");
    explains(
        "a.cpp",
        &program("printf(\"%d\", v[x * 1000000000]);"),
        "SIGSEGV",
        "__n < this->size()",
    );
    explains("풀이.cpp", &program("printf(\"%d\", v.at(x + 5));"), "SIGABRT", "std::out_of_range");
}

#[test]
fn a_rust_panic_is_traced_to_the_overflow_behind_it() {
    let source = "fn main() {\n    let zero = std::env::args().count() - 1;\n    let at = zero - 1; // HERE\n    println!(\"{}\", vec![1][at]);\n}\n";
    explains("a.rs", source, "exit code 101", "subtract with overflow");
}

#[test]
fn python_gives_its_own_trace() {
    needs!("python3");
    explains(
        "a.py",
        "def f(a):\n    return a[5]  # HERE\n\nprint(f([1]))\n",
        "exit code 1",
        "IndexError: list index out of range",
    );
}

#[test]
fn java_gives_its_own_trace_under_the_users_file_name() {
    needs!("javac");
    let source = "public class Solution {\n  public static void main(String[] args) {\n    Integer.parseInt(\"x\"); // HERE\n  }\n}\n";
    explains("a.java", source, "exit code 1", "NumberFormatException");
}

#[test]
fn javascript_and_go_give_their_own_traces() {
    needs!("node", "go");
    explains("a.js", "const a = null;\nconsole.log(a.x); // HERE\n", "exit code 1", "TypeError");
    explains(
        "a.go",
        "package main\nfunc main() {\n\ta := []int{}\n\tprintln(a[3]) // HERE\n}\n",
        "exit code 2",
        "index out of range",
    );
}

#[test]
fn explaining_never_changes_the_verdict_and_can_be_turned_off() {
    let folder =
        Folder::sum(&[("a.rs", "fn main() { assert!(cfg!(debug_assertions)); println!(\"3\"); }")]);
    folder.expect("run a.rs", "RE");
    folder.write("b.rs", "fn main() { panic!(\"boom\") }");
    assert_mentions(&folder.expect("run b.rs", "RE")["cause"]["message"], "boom");
    let plain = folder.expect("run b.rs --no-explain", "RE");
    assert!(plain["cause"].is_null());
    assert_mentions(&plain["stderr"], "boom");
}

#[cfg(unix)]
#[test]
fn debug_finds_what_a_release_build_survives() {
    needs!("gcc");
    let overflow =
        format!("{C_START}  volatile int big = 2147483647; big += x;\n  puts(\"3\");\n}}\n");
    let folder = Folder::sum(&[("a.c", &overflow), ("right.c", crate::support::SUM_C)]);
    folder.expect("run a.c", "AC");
    let test = folder.expect("run a.c --debug", "RE");
    assert_mentions(&test["cause"]["message"], "signed integer overflow");
    assert_eq!(test["cause"]["line"], 6);
    folder.expect("run right.c --debug --memory-limit 16", "AC");
}

#[test]
fn a_java_thread_that_dies_is_re_or_mle_unless_the_output_is_right() {
    needs!("javac");
    let program = |body: &str| {
        format!(
            "public class Main {{\n  static int dive() {{ return dive() + 1; }}\n  public static void main(String[] a) {{\n    new Thread(null, () -> {{ {body} }}, \"big\", 1 << 26).start(); // HERE\n  }}\n}}\n"
        )
    };
    explains("Main.java", &program("a[0].length();"), "thread", "ArrayIndexOutOfBounds");
    for (body, verdict) in [
        ("dive();", "MLE"),
        ("System.out.println(new long[1 << 30].length);", "MLE"),
        ("System.out.println(3); a[0].length();", "AC"),
    ] {
        Folder::sum(&[("Main.java", &program(body))])
            .expect("run Main.java --time-limit 20s", verdict);
    }
}

#[test]
fn a_python_thread_that_dies_is_re() {
    needs!("python3");
    let source =
        "import threading\ndef main():\n    [][1]  # HERE\nthreading.Thread(target=main).start()\n";
    explains("a.py", source, "thread", "IndexError");
    let handled = "import traceback\ntry: [][1]\nexcept IndexError: traceback.print_exc()";
    Folder::sum(&[("a.py", handled)]).expect("run a.py", "WA");
}

#[test]
fn a_kotlin_thread_that_dies_is_re() {
    needs!("kotlinc");
    let source = "fun main(args: Array<String>) { Thread(null, { println(args[0]) }, \"big\", 1L shl 26).start() }";
    let test =
        Folder::sum(&[("a.kt", source)]).expect("run a.kt --no-explain --time-limit 20s", "RE");
    assert_mentions(&test["stderr"], "ArrayIndexOutOfBounds");
}

#[test]
fn right_output_with_a_bad_exit_code_gets_a_hint() {
    needs!("gcc");
    let checker = "#include <stdio.h>\nint main(int n, char **a) { return fgetc(fopen(a[2], \"r\")) != '3'; }";
    for (manifest, main, is_right) in [
        ("", "void main() { printf(\"%d\\n\", 3); }", true),
        ("", "int main() { puts(\"3\"); return 1; }", true),
        ("", "int main() { puts(\"4\"); return 1; }", false),
        ("check.checker = 'c.c'", "int main() { puts(\"33\"); return 1; }", true),
        ("files.output = 'o'", "int main() { fputs(\"3\", fopen(\"o\", \"w\")); return 1; }", true),
    ] {
        let source = format!("#include <stdio.h>\n{main}");
        let folder = Folder::sum(&[("a.c", &source), ("c.c", checker), ("problem.toml", manifest)]);
        let test = folder.expect("run a.c --no-explain", "RE");
        let hint = test["hint"].as_str().unwrap_or_default();
        assert_eq!(hint.contains("return 0"), is_right, "{main}: {test:#}");
    }
}

#[test]
fn advice_on_the_wrong_channel_fits_the_programs_role() {
    needs!("gcc");
    let manifest = "solution = 'a.c'\n[files]\ninput = 'in.txt'\noutput = 'out.txt'";
    let folder = Folder::sum(&[("a.c", crate::support::SUM_C), ("problem.toml", manifest)]);
    folder.judge("run a.c --no-explain").says("it read stdin").says("pass --stdio");
    folder.judge("run --no-explain").says("it read stdin").omits("--stdio");
}

#[test]
fn the_cause_is_found_at_the_end_of_a_traceback_that_was_cut() {
    needs!("python3");
    let source = "def f(n):\n    return g(n) + 1234567\ndef g(n):\n    return f(n) + 7654321\nf(0)";
    let test = Folder::sum(&[("a.py", source)]).expect("run a.py", "RE");
    assert!(test["cause"]["message"].as_str().unwrap().starts_with("RecursionError"), "{test:#}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_thread_that_overflows_its_small_stack_has_not_used_up_the_memory() {
    let source = "fn dive(left: u64) -> u64 {
            let room = std::hint::black_box([left; 512]);
            if left == 0 { 0 } else { dive(left - 1) + std::hint::black_box(&room)[7] }
        }
        fn main() { println!(\"{}\", std::thread::spawn(|| dive(3000)).join().unwrap()); }";
    let test = Folder::sum(&[("a.rs", source)]).expect("run a.rs --no-explain", "RE");
    assert_mentions(&test["message"], "a new thread has a small one");
}
