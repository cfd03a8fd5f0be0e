//! Polygon's packages.

use super::{SUM_PY, ZERO_PY, assert_finds, assert_labels, package, snapshot};
use crate::needs;
use crate::support::{Folder, assert_mentions, each_test};

const XML: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum">
  <names><name language="russian" value="Сумма"/><name language="english" value="Sum"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>4000</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>3</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" id="1"/>
        <test method="generated" cmd="gen &quot;20 22&quot;" id="2"/>
        <test method="generated" cmd="gen 5 6" from-file="7" id="3"/>
      </tests>
    </testset>
  </judging>
  <files><executables><executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions><solution tag="main"><source path="solutions/main.py" type="python.3"/></solution></solutions>
  </assets>
</problem>
"#;
const GENERATOR: &str = "import sys
if len(sys.argv) == 2: print(sys.argv[1])
else: print(*sys.argv[1:], file=open('7', 'w'))";
pub const CHECKER: &str = "import sys
said, answer = (open(name).read().split() for name in sys.argv[2:4])
if said[:1] == ['half']: print('points 50', file=sys.stderr); sys.exit(7)
if said != answer: print('wrong answer: not', *answer, file=sys.stderr); sys.exit(1)";

/// The package `p`, after these replacements in its problem.xml.
pub fn polygon(edits: &[(&str, &str)], files: &[(&str, &str)]) -> Folder {
    let xml = edits.iter().fold(XML.to_owned(), |xml, (from, to)| {
        assert!(xml.contains(from), "{from}");
        xml.replace(from, to)
    });
    let standard = [
        ("problem.xml", xml.as_str()),
        ("tests/01", "1 2\n"),
        ("files/gen.py", GENERATOR),
        ("files/check.py", CHECKER),
        ("files/val.py", "import sys\nassert b'\\r' not in sys.stdin.buffer.read()"),
        ("solutions/main.py", SUM_PY),
    ];
    package(&[&standard[..], files].concat())
}

fn solutions(tagged: &[(&str, &str)]) -> String {
    let each = tagged.iter().map(|(tag, file)| {
        format!(r#"<solution tag="{tag}"><source path="solutions\{file}"/></solution>"#)
    });
    each.chain(["</solutions>".into()]).collect()
}

#[test]
fn absent_tests_and_answers_are_made_in_the_cache() {
    needs!("python3");
    let folder = polygon(&[], &[]);
    let before = snapshot(&folder.write("zero.py", ZERO_PY).root);
    let report = folder.json("run p zero.py");
    assert_eq!(each_test(&report, "name"), ["01", "02", "03"]);
    assert_eq!(
        each_test(&report, "message"),
        [3, 42, 11].map(|n| format!("wrong answer: not {n}"))
    );
    let run = &report["runs"][0];
    assert_eq!(
        (&run["time_limit_ms"], &run["memory_limit_kib"]),
        (&4000.0.into(), &131_072.into())
    );
    assert!(run["score"].is_null());
    folder.judge("verify p").exits(0);
    assert_eq!(folder.json("list p")["problems"][0]["title"], "Sum");
    assert_eq!(snapshot(&folder.root), before);
}

#[test]
fn a_windows_export_with_file_io_is_judged() {
    needs!("python3");
    let main = "open('out.txt', 'w').write(str(sum(map(int, open('in.txt').read().split()))))";
    let folder = polygon(
        &[
            (r#"input-file="" output-file="""#, r#"input-file="in.txt" output-file="out.txt""#),
            ("\n", "\r\n"),
            ("<?xml", "\u{feff}<?xml"),
            ("files/check.py", r"Files\Check.PY"),
        ],
        &[
            ("tests/01", "1 2\r\n"),
            ("tests/01.a", "3\r\n"),
            ("solutions/main.py", main),
            ("check.exe", "MZ"),
        ],
    );
    folder.judge("verify p").exits(0);
    folder.write("a.py", SUM_PY).judge("run p a.py --stdio").exits(0);
    folder.judge("run p a.py").exits(1);
}

#[test]
fn tags_are_held_to() {
    needs!("python3");
    let tagged = solutions(&[
        ("wrong-answer", "zero.py"),
        ("rejected", "crash.py"),
        ("rejected", "right.py"),
        ("time-limit-exceeded-or-accepted", "fine.py"),
        ("time-limit-exceeded", "quick.py"),
        ("do-not-run", "zero.py"),
    ]);
    let folder = polygon(
        &[("</solutions>", &tagged), ("</judging>", r#"<testset name="pretests"/></judging>"#)],
        &[
            ("solutions/zero.py", ZERO_PY),
            ("solutions/quick.py", ZERO_PY),
            ("solutions/crash.py", "1 / 0"),
            ("solutions/right.py", SUM_PY),
            ("solutions/fine.py", SUM_PY),
        ],
    );
    let report = folder.json("verify p");
    assert_labels(
        &report,
        &["main.py", "zero.py", "crash.py", "fine.py"],
        &["right.py", "quick.py"],
    );
    assert_finds(&report, "skipped", "do-not-run");
    assert_finds(&report, "skipped", "pretests");
}

#[test]
fn groups_points_and_dependencies_give_the_score() {
    needs!("python3");
    let groups = r#"</tests><groups>
        <group name="a" points-policy="each-test"/>
        <group name="b" points="70" points-policy="complete-group">
          <dependencies><dependency group="a"/></dependencies>
        </group></groups>"#;
    let folder = polygon(
        &[
            ("</tests>", groups),
            ("<judging", r#"<judging treat-points-from-checker-as-percent="true""#),
            (r#"id="1""#, r#"group="a" points="10""#),
            (r#"id="2""#, r#"group="a" points="20""#),
            (r#"id="3""#, r#"group="b""#),
        ],
        &[(
            "files/val.py",
            "import sys\nassert sys.argv[1:4] == ['--testset', 'tests', '--group']",
        )],
    );
    for (sum, instead, score) in
        [(0, "0", 100.0), (11, "0", 30.0), (3, "0", 20.0), (42, "'half'", 90.0)]
    {
        let source =
            format!("s = sum(map(int, input().split()))\nprint({instead} if s == {sum} else s)");
        let run = &folder.write("s.py", source).json("run p s.py")["runs"][0];
        assert_eq!((&run["score"], &run["max_score"]), (&score.into(), &100.0.into()), "{run:#}");
    }
    folder.judge("verify p").exits(0);
}

pub const INTERACTOR: &str = "import sys
print(open(sys.argv[1]).read().strip(), flush=True)
open(sys.argv[2], 'w').write(input())";

#[test]
fn the_checker_judges_what_the_interactor_wrote() {
    needs!("python3");
    let interactor = r#"<assets><interactor><source path="files/talk.py"/></interactor>"#;
    let folder = polygon(&[("<assets>", interactor)], &[("files/talk.py", INTERACTOR)]);
    folder.judge("run p").exits(0);
    assert_mentions(&folder.write("a.py", ZERO_PY).expect("run p a.py", "WA")["message"], "not 3");
}

#[test]
fn a_grader_is_linked_with_your_solution() {
    needs!("g++", "python3");
    let resource = |name| {
        format!(r#"<file path="files/{name}"><assets><asset name="solution"/></assets></file>"#)
    };
    let resources =
        format!("<files><resources>{}{}</resources>", resource("grader.cpp"), resource("add.h"));
    let grader = r#"#include <cstdio>
#include "add.h"
int main() { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", add(a, b)); }"#;
    let folder = polygon(
        &[("<files>", &resources)],
        &[("files/grader.cpp", grader), ("files/add.h", "int add(int, int);")],
    );
    folder.write("a.cpp", "#include \"add.h\"\nint add(int a, int b) { return a + b; }");
    folder.judge("run p a.cpp").exits(0);
}

#[test]
fn the_validators_own_tests_are_tried() {
    needs!("python3");
    let own = r#"<testset><input-path-pattern>files/v/%d</input-path-pattern>
        <tests><test verdict="valid"/><test verdict="invalid"/></tests></testset></validator>"#;
    let folder =
        polygon(&[("</validator>", own)], &[("files/v/1", "1 1\n"), ("files/v/2", "1 1\n")]);
    folder.judge("verify p").exits(1).says("files/v/2 must be rejected").omits("files/v/1");
}

#[test]
fn what_is_missing_or_malformed_is_an_error() {
    for (file, words) in [
        ("files/val.py", "declares the validator files/val.py, which is missing"),
        ("files/check.py", "declares the checker"),
        ("files/gen.py", "declares the generator"),
        ("tests/01", "missing and have no generator: tests/01"),
    ] {
        polygon(&[], &[(file, "")]).judge("run p").exits(2).says(words);
    }
    let deep = "<a>".repeat(100_000);
    for (from, to, words) in [
        ("</problem>", "", "it is not XML"),
        ("4000", "4 s", "problem.xml:6: <time-limit> is `4 s`"),
        ("%02d<", "01<", "no place for a number"),
        ("<test-count>3", "<test-count>999999999", "is the most"),
        ("cmd=\"gen 5", "cmd=\"other 5", "the generator `other`"),
        (r#"input-file="""#, r#"input-file="../in""#, "not a plain file name"),
        ("<judging", r#"<judging run-count="2""#, "run-count"),
        ("<names>", &deep, "nest more than 64 deep"),
    ] {
        polygon(&[(from, to)], &[]).judge("run p").exits(2).says(words);
    }
}
