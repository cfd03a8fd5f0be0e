use super::{Hits, Mutation};
use crate::Dialect;

fn changes(dialect: Dialect, text: &str) -> Vec<String> {
    let mutants = Mutation::of(dialect, text).unwrap().mutants;
    mutants.iter().map(|mutant| format!("{}: {}", mutant.line, mutant.change)).collect()
}

#[track_caller]
fn assert_has(dialect: Dialect, text: &str, wanted: &[&str]) {
    let changes = changes(dialect, text);
    for change in wanted {
        assert!(changes.iter().any(|text| text == change), "no `{change}` in {changes:#?}");
    }
}

#[test]
fn c_and_cpp_get_every_kind_of_change() {
    let text = "typedef long long ll;
const ll INF = 1e18, MOD = 1000000007;
ll memo[200005];
ll f(int n) {
    if (memo[n] != -1) return memo[n];
    ll best = INF;
    for (int i = 0; i < n; i++) {
        int count = 0;
        best = min(best, f(i) * n % MOD);
    }
    return memo[n] = best;
}";
    let wanted = [
        "1: every long long to int",
        "2: 1e18 to 1000000000",
        "3: 200005 to 100002",
        "5: memo dropped: memo[n] != -1",
        "6: ll to int for best",
        "7: < to <=",
        "7: n to n - 1",
        "7: 0 to 1",
        "8: count is not reset",
        "9: % MOD dropped",
        "9: f(i) * n in 32 bits",
        "9: min with best dropped",
    ];
    assert_has(Dialect::Cpp, text, &wanted);
    assert!(!changes(Dialect::Cpp, text).iter().any(|change| change.contains("1000000007")));
    let text = "#define N 1000 // rows\nint main() { double x = 0; if (x > N) x = 2; }";
    let wanted = ["1: 1000 // rows to 500", "2: every double to float", "2: x > N never holds"];
    assert_has(Dialect::C, text, &wanted);
}

#[test]
fn python_rust_and_java_get_theirs() {
    let text = "@lru_cache(None)\ndef f(n):\n    for i in range(n):\n        c = 0\n        if 0 < i <= 5 and n: c += n // 2\n";
    let wanted = [
        "1: memo dropped",
        "3: n to n - 1",
        "4: c is not reset",
        "5: <= to <",
        "5: and n dropped",
        "5: c in 32 bits",
        "5: n // 2 to int(n / 2)",
    ];
    assert_has(Dialect::Python, text, &wanted);
    let text = "fn f(n: i64, v: &mut Vec<i64>) {\n    for i in 0..n { if i >= 3 { break; } }\n    v.sort();\n}";
    let wanted =
        ["1: every i64 to i32", "2: n to n - 1", "2: break dropped", "3: v.sort() dropped"];
    assert_has(Dialect::Rust, text, &wanted);
    let text = "class Main { long f(long a) {\n  a %= 7;\n  return Math.abs(a); } }";
    assert_has(
        Dialect::Java,
        text,
        &["1: every long to int", "2: a %= 7 dropped", "3: abs dropped"],
    );
}

#[test]
fn strings_comments_and_unit_tests_are_left_alone() {
    for (dialect, text) in [
        (Dialect::Cpp, "// a < b\nint main() { /* long x = 1 */ puts(\"1 < 2 % 3\"); return 0; }"),
        (Dialect::Python, "# a < b\n'''x = 1 + y'''\nprint('a < 1')\n"),
        (Dialect::Rust, "fn main() { panic!(\"1 < 2\"); }\n#[test]\nfn t() { if 1 < 2 {} }"),
        (Dialect::Java, "class A { void f() { /* i < n */ System.out.println(\"long 1\"); } }"),
    ] {
        assert_eq!(changes(dialect, text), [""; 0], "{text}");
    }
}

#[test]
fn an_error_is_blamed_on_the_variant_whose_line_it_is_on() {
    let mutation = Mutation::of(Dialect::C, "int f(int a, int b) {\n  return a < b;\n}").unwrap();
    let woven = mutation.together(&[0.into()]);
    let line = woven.text.lines().position(|line| line.contains("a <= b")).unwrap() + 1;
    assert_eq!(woven.blamed(line), [0.into()].into());
    assert!(woven.blamed(line - 1).is_empty());
}

#[test]
fn hits_are_read_among_other_text() {
    let hits = Hits::read(b"debug \x014:1;\x014:2; more\n\x017:1;\x01x");
    assert_eq!(hits.points().collect::<Vec<_>>(), [(4, 2), (7, 1)]);
    assert_eq!([1, 2, 3, 4].map(|probe| hits.reaches(probe.into())), [false, true, true, false]);
}

#[test]
fn damaged_and_deep_sources_give_no_panic() {
    let text = "#define rep(i,n) for(int i=0;i<n;i++)\r\nlong 값=1<<30;int main(){rep(i,3)if(a<b&&c%2)x+=min(1,y*z);else break;}";
    let deep = format!("int main() {{ return {}1{}; }}", "(1+".repeat(5000), ")".repeat(5000));
    for dialect in [Dialect::C, Dialect::Cpp, Dialect::Rust, Dialect::Python, Dialect::Java] {
        let cuts = text.char_indices().step_by(3).flat_map(|(at, _)| [&text[..at], &text[at..]]);
        for text in cuts.chain([deep.as_str()]) {
            let mutation = Mutation::of(dialect, text).unwrap();
            let all: Vec<_> = mutation.mutants.indices().collect();
            assert!(all.iter().all(|mutant| mutation.alone(*mutant) != text));
            assert!(!mutation.together(&all).text.is_empty());
            let probes: Vec<_> = mutation.probes.indices().collect();
            assert!(mutation.probed(&probes).text.len() > text.len());
        }
    }
}
