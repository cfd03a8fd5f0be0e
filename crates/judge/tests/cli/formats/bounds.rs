//! Small files that ask for huge amounts of memory or time are refused.

use super::polygon::polygon;
use super::{SUM_PY, icpc, package};
use crate::needs;
use crate::support::SUM_RS;

fn list(item: &str, times: usize) -> String {
    format!("[{}]", vec![item; times].join(","))
}

/// Each key merges the one before it twice over.
fn merges() -> String {
    let level = |n: usize| format!("m{n}: &m{n} {{<<: [*m{0}, *m{0}], k{n}: 1}}\n", n - 1);
    format!(
        "m0: &m0 {{k: 1}}\npad: {}\n{}",
        list("x", 2000),
        (1..40).map(level).collect::<String>()
    )
}

#[test]
fn aliases_that_multiply_are_refused_in_every_yaml_file() {
    let wide = format!("a: &a {}\nb: {}\n", list("x", 2000), list("*a", 2000));
    let long = format!("a: &a {}\nb: {}\n", "x".repeat(100_000), list("*a", 20_000));
    let tagged = format!("a: &a !{} x\nb: {}\n", "t".repeat(100_000), list("*a", 20_000));
    let places = [
        "problem.yaml",
        "submissions/submissions.yaml",
        "data/testdata.yaml",
        "data/secret/test_group.yaml",
        "data/secret/1.yaml",
    ];
    let cases = places.map(|place| (place, &wide));
    let merges = merges();
    for (place, text) in
        cases.into_iter().chain([&long, &tagged, &merges].map(|text| (places[0], text)))
    {
        let ran = icpc("name: Sum", &[(place, text)]).judge("run p");
        ran.exits(2).says(&format!("{place}: with its aliases written out")).says("help:");
    }
}

#[test]
fn other_yaml_without_a_bound_is_refused() {
    let digits = format!("a: &a 1.{}\nb: {}", "0".repeat(100_000), list("*a", 20_000));
    let arguments = format!("validation: custom\nvalidator_flags: {}", list("x", 1001));
    for (yaml, words) in [
        (digits.as_str(), "more than 4300 digits"),
        (&arguments, "at most 1000 arguments"),
        ("a: &a [*a]", "problem.yaml: it is not YAML"),
        ("name: A\nname: B", "`name` is there twice"),
    ] {
        icpc(yaml, &[]).judge("run p").exits(2).says(words);
    }
}

#[test]
fn ordinary_anchors_merges_and_tags_are_read() {
    let yaml = "a: &small {memory: 100, time_limit: 9}\nb: &quick {time_limit: !!float 8, output: 3}\n\
        limits: {<<: [*quick, *small], memory: 200}\nname: &name 1.50\nsource: !mine {name: *name}";
    let folder = icpc(yaml, &[(".timelimit", "")]);
    let run = &folder.write("a.rs", SUM_RS).json("run p a.rs")["runs"][0];
    assert_eq!(run["time_limit_ms"], 8000.0);
    assert_eq!(run["memory_limit_kib"], 200 * 1024);
    assert_eq!(folder.json("list p")["problems"][0]["title"], "1.50");
}

#[test]
fn constants_do_not_expand_each_other_or_without_a_bound() {
    needs!("python3");
    let chain = (0..40).map(|n| format!("  c{n:02}: '{0}{0}'\n", format!("{{{{c{:02}}}}}", n + 1)));
    let yaml = format!("constants:\n{}", chain.collect::<String>());
    let source = format!("assert '{{{{c00}}}}'.count('c01') == 2\n{SUM_PY}");
    icpc(&yaml, &[("submissions/accepted/a.py", &source)]).judge("run p").exits(0);

    let yaml = format!("constants: {{c: {}}}", "x".repeat(100_000));
    for place in ["submissions/accepted/a.py", "data/secret/test_group.yaml"] {
        let ran = icpc(&yaml, &[(place, &"{{c}}".repeat(20_000))]).judge("run p");
        ran.exits(2).says(&format!("{place}: its constants add more than 1 MiB"));
    }
}

#[test]
fn problem_xml_cannot_expand_or_nest_without_a_bound() {
    let entities = r#"<!DOCTYPE problem [<!ENTITY a "xx"><!ENTITY b "&a;&a;">]><problem "#;
    let attributes: String = (0..50_000).map(|n| format!(" a{n}=''")).collect();
    for (from, to, words) in [
        ("<problem ", entities.to_owned(), "<!DOCTYPE>"),
        ("<names>", "<a>/>".repeat(100_000), "nest more than 64 deep"),
        ("<names>", "<a b='/>'>".repeat(100_000), "nest more than 64 deep"),
        ("<names>", "<a><!-- </a> -->".repeat(100_000), "nest more than 64 deep"),
        ("<names>", format!("<names{attributes}>"), "more than 100 attributes"),
        ("<test-count>3", format!("<test-count>{}", "9".repeat(30)), "100000 is the most"),
        ("<test-count>3", "<test-count>100000".into(), "missing and have no generator"),
    ] {
        polygon(&[(from, &to)], &[]).judge("run p").exits(2).says(words);
    }
}

#[test]
fn info_toml_cannot_ask_for_tests_without_a_bound() {
    let tests = "[[tests]]\nname = 'g.cpp'\nnumber = 10000\n".repeat(1000);
    let folder = package(&[("info.toml", &format!("timelimit = 1\n{tests}")), ("gen/g.cpp", "?")]);
    folder.judge("run p").exits(2).says("info.toml: it has 10000000 tests");
}
