//! Variants in each language, and in each way that a solution can be written.

use super::{AT_LEAST_PY, at_least, survivor};
use crate::needs;

const C: &str = r#"#include <stdio.h>
int main(void) {
    int n, k, a, count = 0; scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) { scanf("%d", &a); if (a >= k) count++; }
    if (count == n)

        puts("all");
    else printf("%d\n", count);
}
"#;

/// The comparison is on line 4, and the branch that the sample misses on line 7.
#[track_caller]
fn finds_the_missing_tie(file: &str, source: &str) {
    let folder = at_least(&format!("solution = '{file}'\ntime_limit = '5s'"), &[(file, source)]);
    let report = folder.json("harden --runs 20 --seed 1 --most 8");
    let harden = &report["harden"];
    assert_eq!(report["exit_code"], 0, "{report:#}");
    let tie = survivor(&report, ">= to >");
    assert_eq!((&tie["file"], &tie["line"]), (&file.into(), &4.into()));
    let input = std::fs::read_to_string(folder.root.join(tie["input_path"].as_str().unwrap()));
    let numbers: Vec<_> = input.unwrap().split_whitespace().map(String::from).collect();
    assert!(numbers[2..].contains(&numbers[1]), "{numbers:?}");
    let lines: Vec<_> =
        harden["unexecuted"].as_array().unwrap().iter().map(|value| &value["line"]).collect();
    assert_eq!(lines, [7], "{harden:#}");
    let count = |key: &str| harden[key].as_u64().unwrap();
    assert!(0 < count("killed") && count("killed") < count("killed_after"), "{harden:#}");
    let survivors = harden["survivors"].as_array().unwrap().len() as u64;
    assert_eq!(count("killed") + survivors, count("mutants"));
    assert_eq!(folder.read(file), source);
}

#[test]
fn c() {
    needs!("gcc");
    finds_the_missing_tie("a.c", C);
}

#[test]
fn cpp_with_macros_crlf_and_a_variant_that_does_not_compile() {
    needs!("g++");
    let source = "#include <cstdio>\n#define rep(i, n) for (int i = 0; i < (n); i++)
int main() { int n, k, a, count = 0; int *none = 0; scanf(\"%d %d\", &n, &k);
    rep(i, n) { scanf(\"%d\", &a); if (a >= k) count++; }
    if (count == n && !none)

        puts(\"all\");
    else printf(\"%d\\n\", count);
}";
    finds_the_missing_tie("풀이 1.cpp", &format!("\u{feff}{}", source.replace('\n', "\r\n")));
}

#[test]
fn rust() {
    let source = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let all: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let count = all[2..].iter().filter(|a| **a >= all[1]).count();
    if count == all[0] {

        println!("all");
    } else { println!("{count}"); }
}
"#;
    finds_the_missing_tie("a.rs", source);
}

#[test]
fn python() {
    needs!("python3");
    finds_the_missing_tie("a.py", AT_LEAST_PY);
}

#[test]
fn java() {
    needs!("javac");
    let source = r#"public class Main { public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    int n = in.nextInt(), k = in.nextInt(), count = 0;
    for (int i = 0; i < n; i++) if (in.nextInt() >= k) count++;
    if (count == n)

        System.out.println("all");
    else System.out.println(count);
} }
"#;
    finds_the_missing_tie("Main.java", source);
}

#[test]
fn a_function_with_no_main() {
    needs!("python3");
    let source = "class Solution:\n    def count(self, k, values):\n        return sum(a >= k for a in values)\n";
    let settings = "solution = 'a.py'\nfunction.call = 'Solution.count(K, A)'";
    let report = at_least(settings, &[("a.py", source)]).json("harden --runs 20 --seed 1");
    assert!(survivor(&report, ">= to >")["input_path"].is_string());
}

#[test]
fn a_variant_that_nothing_breaks_is_not_counted() {
    needs!("python3");
    let folder = at_least("solution = 'a.py'", &[("a.py", AT_LEAST_PY)]);
    let report = folder.json("harden --runs 20 --seed 1");
    assert!(survivor(&report, "== to >=")["input_path"].is_null());
    let count = |key: &str| report["harden"][key].as_u64().unwrap();
    assert_eq!(count("killed_after") + count("equivalent"), count("mutants"));
}

#[test]
fn another_language_gets_tests_but_no_variants() {
    needs!("node");
    let source = "const [n, k, ...a] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/);
const count = a.filter(x => +x >= +k).length;\nconsole.log(count == n ? 'all' : String(count));";
    let folder = at_least("solution = 'a.js'", &[("a.js", source)]);
    folder
        .judge("harden --runs 20")
        .exits(0)
        .says("no variants are made of a.js")
        .says("hardened/1");
}
