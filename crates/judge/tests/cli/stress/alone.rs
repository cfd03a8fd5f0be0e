//! What a search finds with no oracle, and what it leaves alone.

use serde_json::Value;

use super::{PRINT_SUM, input_of, program, summing};
use crate::needs;
use crate::support::{Folder, assert_mentions};

const CASES: &str = r#"[input]
format = "T\nrepeat T { N; A[N] }"
constraints = ["1 <= T <= 50", "1 <= N <= 50", "1 <= A <= 9"]
"#;

fn failure(folder: &Folder, args: &str) -> Value {
    let report = folder.judge(&format!("stress {args} --runs 300 --json")).exits(1).json();
    let failure = &report["stress"]["failure"];
    let again = folder.json(failure["replay"].as_str().unwrap().trim_start_matches("judge "));
    assert_eq!(again["stress"]["failure"]["verdict"], failure["verdict"], "{failure:#}");
    failure.clone()
}

/// The codes of the findings of a search that must hold.
fn doubts(folder: &Folder, args: &str) -> Vec<String> {
    let report = folder.judge(&format!("stress {args} --runs 60 --seed 1 --json")).exits(0).json();
    let findings = report["findings"].as_array().cloned().unwrap_or_default();
    findings.iter().map(|finding| finding["code"].as_str().unwrap().to_owned()).collect()
}

/// Adds up each case in `sum`, which `reset` may clear first, and prints it with `print`.
fn by_case(reset: &str, print: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int t, n, x, sum = 0; scanf(\"%d\", &t);\n\
         for (int c = 1; c <= t; c++) {{ {reset} scanf(\"%d\", &n); while (n--) scanf(\"%d\", &x), sum += x; {print} }} }}"
    )
}

#[cfg(unix)]
#[test]
fn an_overflow_is_found_with_its_line_and_shrunk() {
    needs!("gcc");
    let folder = summing("");
    let body = "int total = 0;\nfor (int i = 0; i < n; i++) total += (int)a[i];\nprintf(\"%d\\n\", total);";
    folder.write("a.c", program(body));
    let failure = failure(&folder, "a.c");
    assert_eq!((&failure["verdict"], &failure["tokens"]), (&"RE".into(), &4.into()));
    assert_eq!(failure["test"]["cause"]["line"], 8, "{failure:#}");
    assert_mentions(&failure["test"]["cause"]["message"], "signed integer overflow");
    assert_eq!(failure["self_check"], "debug_build");
}

#[cfg(unix)]
#[test]
fn the_debug_build_finds_an_index_out_of_range_that_an_oracle_misses() {
    needs!("gcc");
    let folder = summing("solution = 'right.c'");
    let body =
        "volatile int *seen = calloc(n, sizeof(int));\nif (n > 2 && seen[n] == 12345) sum++;\n";
    folder.write("a.c", program(&format!("{body}{PRINT_SUM}")));
    folder.judge("stress a.c --runs 20 --no-save").exits(1).says("heap-buffer-overflow");
    folder.write("copy.c", program(PRINT_SUM));
    folder.judge("stress copy.c --runs 20").exits(0).omits("undefined");
    let failure = failure(&folder, "a.c --debug");
    assert_eq!(input_of(&failure), "3\n1 1 1\n");
    assert_eq!((&failure["test"]["cause"]["line"], &failure["expected"]), (&8.into(), &"3".into()));
}

#[cfg(unix)]
#[test]
fn an_overflow_beyond_the_reach_of_a_brute_force_is_still_found() {
    needs!("gcc");
    let manifest =
        "time_limit = '200ms'\n[input]\nformat = 'K'\nconstraints = ['1 <= K <= 2 * 10^5']";
    let with = |body: &str| {
        format!("#include <stdio.h>\nint main(void) {{ int k; scanf(\"%d\", &k);\n{body} }}")
    };
    let pairs =
        "volatile long long n = 0; for (int i = 0; i < k; i++) for (int j = 0; j < i; j++) n++;";
    let folder = Folder::with(&[
        ("problem.toml", manifest),
        ("a.c", &with(r#"printf("%d\n", k * (k - 1) / 2);"#)),
        ("brute.c", &with(&format!(r#"{pairs} printf("%lld\n", n);"#))),
    ]);
    let report = folder.json("stress a.c --against brute.c --runs 40 --no-shrink");
    assert_eq!(report["stress"]["failure"]["test"]["cause"]["line"], 3, "{report:#}");
}

#[test]
fn an_overflow_in_rust_is_found_too() {
    needs!("rustc");
    let folder = summing("");
    let source = "fn main() {\nlet text = std::io::read_to_string(std::io::stdin()).unwrap();\nlet mut sum = 0_u32;\n\
                  for word in text.split_whitespace().skip(1) { sum += word.parse::<u32>().unwrap(); }\nprintln!(\"{sum}\");\n}";
    folder.write("a.rs", source);
    assert_eq!(failure(&folder, "a.rs --no-shrink")["test"]["cause"]["line"], 4);
}

#[cfg(unix)]
#[test]
fn what_right_programs_do_is_no_failure() {
    needs!("gcc");
    let folder = summing("");
    let hash = "long long h = 0;\nfor (int i = 0; i < n; i++) h = h * 1000003 + a[i];\nlong long twice = h + h;\n\
                printf(\"%d\\n\", twice == 7);";
    folder.write("hash.c", program(hash));
    assert_eq!(doubts(&folder, "hash.c"), ["undefined-behaviour"]);
    let shifts = r#"int below[n - 1]; printf("%d %d\n", (n | 1) << 31, -n << 2);"#;
    let pivot = "srand((long)&n >> 12); int at = rand() % n; long long first = a[at]; a[at] = a[0]; a[0] = first;";
    folder.write("plain.c", program(&format!("{shifts} {pivot}")));
    assert_eq!(doubts(&folder, "plain.c"), [""; 0]);

    let unused = "volatile int far = 2000000000; far = far + far;\n";
    folder.write("unused.c", program(&format!("{unused}{PRINT_SUM}")));
    folder.judge("stress unused.c --runs 5 --no-save --no-shrink").exits(1);
    folder.write("tests/1.in", "1\n5\n").write("tests/1.ans", "5\n");
    assert_eq!(doubts(&folder, "unused.c"), ["undefined-behaviour"]);
}

#[cfg(unix)]
#[test]
fn output_that_depends_on_the_build_is_a_wrong_answer() {
    needs!("gcc");
    let folder = summing("");
    let body = "#ifdef __SANITIZE_ADDRESS__\nsum += n > 1;\n#endif\n";
    folder.write("a.c", program(&format!("{body}{PRINT_SUM}")));
    let failure = failure(&folder, "a.c");
    assert_mentions(&failure["test"]["message"], "changes with the optimisation level");
    assert_eq!((input_of(&failure).as_str(), &failure["expected"]), ("2\n1 1\n", &"3".into()));
    let path = std::path::Path::new(failure["input_path"].as_str().unwrap());
    assert!(!path.with_extension("ans").exists());
}

#[test]
fn output_that_changes_between_runs_is_a_verdict_only_with_one_right_answer() {
    needs!("python3");
    let folder = summing("");
    folder.write("a.py", "import random\nprint(random.getrandbits(60))");
    assert_eq!(failure(&folder, "a.py --no-shrink")["self_check"], "second_run");
    folder.write("order.py", "import random\nprint(*random.sample(range(20), 20))");
    assert_eq!(doubts(&folder, "order.py"), ["unstable-output"]);
    folder.write("check.py", "exit(0)");
    assert_eq!(doubts(&folder, "a.py --checker check.py"), ["unstable-output"]);
}

#[test]
fn state_left_over_from_an_earlier_case_is_found() {
    needs!("gcc");
    let labelled = r#"printf("Case #%d: %d\n", c, sum);"#;
    let folder = Folder::with(&[
        ("problem.toml", CASES),
        ("stale.c", &by_case("", labelled)),
        ("right.c", &by_case("sum = 0;", labelled)),
    ]);
    assert_eq!(doubts(&folder, "right.c"), [""; 0]);
    let failure = failure(&folder, "stale.c --no-save");
    assert_eq!(input_of(&failure), "2\n1\n1\n1\n1\n");
    assert_eq!(failure["expected"], "Case #1: 1\nCase #2: 1");
    folder.judge("stress right.c --runs 30").exits(0).says("each case alone on ");
}

#[test]
fn rows_that_depend_on_one_another_are_no_cases() {
    needs!("gcc");
    let folder = Folder::with(&[
        ("problem.toml", &CASES.replace('T', "Q")),
        ("running.c", &by_case("", r#"printf("%d\n", sum);"#)),
        ("total.c", &by_case("", r#"if (c == t) printf("%d\n", sum);"#)),
    ]);
    assert_eq!(doubts(&folder, "total.c"), [""; 0]);
    assert_eq!(doubts(&folder, "running.c"), ["unstable-output"]);
    folder.write("problem.toml", CASES);
    folder.write("tests/1.in", "2\n1\n1\n1\n2\n").write("tests/1.ans", "1\n3\n");
    assert_eq!(doubts(&folder, "running.c"), [""; 0]);
}

#[test]
fn an_assertion_that_turns_on_local_habits_is_no_fault() {
    needs!("javac");
    let manifest = "[input]\nformat = 'N'\nconstraints = ['1 <= N <= 9']";
    let source = |local: &str| {
        format!(
            "public class Main {{
                static boolean local() throws Exception {{ {local} }}
                public static void main(String[] words) throws Exception {{
                    assert local();
                    System.out.println(1);
                }}
            }}"
        )
    };
    for (local, code) in [
        ("new java.io.FileInputStream(\"input.txt\"); return true;", 0),
        ("System.out.println(\"debug\"); return true;", 0),
        ("return false;", 1),
    ] {
        let folder = Folder::with(&[("problem.toml", manifest), ("Main.java", &source(local))]);
        folder.judge("stress Main.java --runs 1").exits(code);
    }
}
