//! C, C++ and Rust.

use super::{fails, passes_quickly, problem, with_files};
use crate::needs;

pub fn c(before: &str, body: &str) -> String {
    let headers = [
        "fcntl", "pthread", "signal", "stdio", "stdlib", "string", "unistd", "sys/mman", "sys/stat",
    ];
    let includes = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    format!("{includes}int a, b;\n{before}\nint main(int argc, char **argv) {{ {body}; }}\n")
}

pub const READ: &str = "scanf(\"%d %d\", &a, &b);";
pub const WRITE: &str = "printf(\"%d\\n\", a + b)";

#[test]
fn c_starts_and_ends_as_it_always_does() {
    needs!("gcc");
    let folder = problem(&[]);
    let programs = [
        (
            "int runs; __thread int own = 4;",
            format!("{READ} a += runs++ + own++ - 4 + argc - 1; {WRITE}"),
        ),
        (
            &format!(
                "__attribute__((constructor(101))) void first(void) {{ {READ} }} void last(void) {{ {WRITE}; }}"
            ),
            "atexit(last)".into(),
        ),
        (
            "struct stat s;",
            format!(
                "fstat(0, &s); sscanf(strndup(mmap(0, s.st_size, PROT_READ, MAP_PRIVATE, 0, 0), s.st_size), \"%d %d\", &a, &b); {WRITE}"
            ),
        ),
        (
            "",
            format!(
                "freopen(\"/dev/stdin\", \"r\", stdin); {READ} if (open(\"litter\", O_CREAT | O_EXCL, 0600) == 3) {WRITE}"
            ),
        ),
        (
            "int down(int n) { volatile char pad[1000] = {0}; return n ? down(n - 1) + pad[0] : 0; } void *run(void *p) { a += down(40000); return p; } pthread_t t;",
            format!("{READ} pthread_create(&t, 0, run, 0); pthread_join(t, 0); run(0); {WRITE}"),
        ),
        (
            &format!(
                "pthread_t first, t; void on(int s) {{ {WRITE}; exit(0); }} void *run(void *p) {{ pthread_kill(first, SIGUSR1); return p; }}"
            ),
            format!(
                "{READ} signal(SIGUSR1, on); first = pthread_self(); pthread_create(&t, 0, run, 0); sleep(100)"
            ),
        ),
    ];
    for (before, body) in programs {
        passes_quickly(&folder, "a.c", &c(before, &body));
    }
}

#[test]
fn every_way_for_c_to_fail_is_seen() {
    needs!("gcc");
    let folder = problem(&[]);
    let endings = [
        ("_exit(0)", "WA"),
        ("return 3", "RE"),
        ("atexit(abort)", "RE"),
        ("fflush(stdout); *(volatile int *)0 = 1", "RE"),
    ];
    for (ending, verdict) in endings {
        fails(
            &folder,
            "a.c",
            &c("", &format!("{READ} {WRITE}; if (a > 500) {{ {ending}; }}")),
            verdict,
        );
    }
}

#[test]
fn cpp_runs_its_constructors_and_destructors_each_time() {
    let source = "#include <iostream>\nstruct Sum { int a, b; Sum() { std::ios::sync_with_stdio(false); std::cin >> a >> b; } \
        ~Sum() { try { throw a + b; } catch (int sum) { std::cout << sum << '\\n'; } } } sum;\nint main() {}\n";
    needs!("gcc", "g++", "clang++");
    let folder = problem(&[]);
    passes_quickly(&folder, "a.cpp", source);
    for row in ["optional = \"\"", "compile = \"clang++ -O2 -o {exe} {sources}\""] {
        folder.write("judge.toml", format!("[languages.cpp]\n{row}\n"));
        passes_quickly(&folder, "a.cpp", source);
    }
}

#[test]
fn rust_has_its_threads_and_its_panics() {
    needs!("gcc");
    let folder = problem(&[]);
    let source = |check: &str| {
        format!(
            "fn main() {{ std::thread::Builder::new().stack_size(200 << 20).spawn(|| {{
                assert!(std::env::var_os(\"LD_PRELOAD\").is_none());
                let text = std::io::read_to_string(std::io::stdin()).unwrap();
                let v: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
                print!(\"{{}}\", v[0] + v[1]); {check} }}).unwrap().join().unwrap(); }}"
        )
    };
    passes_quickly(&folder, "a.rs", &source(""));
    fails(&folder, "a.rs", &source("assert!(v[0] <= 500);"), "RE");
}

#[test]
fn rust_knows_where_its_main_stack_is() {
    needs!("gcc");
    let source = r#"unsafe extern "C" {
            fn pthread_self() -> usize;
            fn pthread_getattr_np(thread: usize, attributes: *mut [u64; 16]) -> i32;
            fn pthread_attr_getstack(attributes: *const [u64; 16], start: *mut usize, size: *mut usize) -> i32;
        }
        fn check() {
            let (mut attributes, mut start, mut size) = ([0; 16], 0, 0);
            // SAFETY: the array is larger than any `pthread_attr_t`, and each pointer is to a live local.
            unsafe {
                assert_eq!(pthread_getattr_np(pthread_self(), &mut attributes), 0);
                pthread_attr_getstack(&attributes, &mut start, &mut size);
            }
            assert!((start..start + size).contains(&(&raw const size as usize)));
        }
        fn main() {
            check();
            std::thread::spawn(check).join().unwrap();
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            print!("{}", text.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>());
        }"#;
    passes_quickly(&problem(&[]), "a.rs", source);
}

#[test]
fn named_files_are_new_for_each_run() {
    needs!("gcc");
    let folder = problem(&[]);
    with_files(&folder);
    let start = format!("freopen(\"sum.in\", \"r\", stdin); {READ}");
    let end = format!("freopen(\"sum.out\", \"a\", stdout); {WRITE}");
    passes_quickly(&folder, "a.c", &c("", &format!("{start} {end}")));
    fails(&folder, "a.c", &c("", &format!("{start} if (a > 500) return 0; {end}")), "WA");
}
