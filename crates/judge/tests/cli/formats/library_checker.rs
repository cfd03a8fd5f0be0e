//! Library Checker's problems.

use sha2::{Digest, Sha256};

use super::{assert_finds, assert_labels, run_of, snapshot};
use crate::needs;
use crate::support::{Folder, each_test};

const INFO: &str = r#"title = "Sum"
timelimit = 3.0
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "step.cpp"
number = 2
[params]
BASE = 4_000_000_000
GAP = " "
"#;
const GENERATOR: &str = r#"#include "io.h"
#include "../params.h"
int main(int, char **argv) { printf("%lld" GAP "%s\n", BASE, argv[1]); }"#;
const HEADER: &str = r#"#include <cstdio>
inline long long next(FILE *from = stdin) { long long n; return fscanf(from, "%lld", &n) == 1 ? n : -1; }"#;
/// Like some real ones, it reports a failure of its own for a wrong output.
const CHECKER: &str = r#"#include "io.h"
int main(int, char **argv) { return next(fopen(argv[2], "r")) == next(fopen(argv[3], "r")) ? 0 : 3; }"#;

fn printing(value: &str) -> String {
    format!("#include \"io.h\"\nint main() {{ printf(\"%lld\\n\", (long long)({value})); }}")
}

fn hashes(last_answer: &str) -> String {
    let files = [
        ("example_00.in", "1 2\n"),
        ("example_00.out", "3\n"),
        ("step_00.in", "4000000000 0\n"),
        ("step_00.out", "4000000000\n"),
        ("step_01.in", "4000000000 1\n"),
        ("step_01.out", last_answer),
    ];
    let each =
        files.map(|(name, text)| format!("\"{name}\": \"{}\"", hex::encode(Sha256::digest(text))));
    format!("{{{}}}", each.join(","))
}

fn repository() -> Folder {
    Folder::with(&[
        ("common/io.h", HEADER),
        ("math/sum/info.toml", INFO),
        ("math/sum/hash.json", &hashes("4000000001\n")),
        ("math/sum/gen/example_00.in", "1 2\n"),
        ("math/sum/gen/step.cpp", GENERATOR),
        ("math/sum/checker.cpp", CHECKER),
        (
            "math/sum/verifier.cpp",
            "#include \"io.h\"\n#include \"params.h\"\nint main() { return next() > BASE; }",
        ),
        ("math/sum/sol/correct.cpp", &printing("next() + next()")),
    ])
}

#[test]
fn tests_are_generated_from_the_parameters_and_solutions_held_to_their_labels() {
    needs!("g++");
    let folder = repository();
    let listed = [
        "name = 'narrow.cpp'\nexpect = 'WA'",
        "name = 'allowed.cpp'\nallow_wa = true",
        "name = 'unexpected.cpp'\nallow_tle = true",
        "name = 'function.cpp'\nfunction = true",
    ];
    folder.write(
        "math/sum/info.toml",
        format!("{INFO}[[solutions]]\n{}", listed.join("\n[[solutions]]\n")),
    );
    for name in ["narrow", "allowed", "unexpected", "unlisted"] {
        folder.write(&format!("math/sum/sol/{name}.cpp"), printing("(int)(next() + next())"));
    }
    folder.write("math/sum/grader/add.h", "long long add(long long, long long);");
    folder.write(
        "math/sum/grader/grader.cpp",
        format!("#include \"add.h\"\n{}", printing("add(next(), next())")),
    );
    folder.write(
        "math/sum/sol/function.cpp",
        "#include \"add.h\"\nlong long add(long long a, long long b) { return a + b; }",
    );
    let before = snapshot(&folder.root);
    let report = folder.judge("verify --json").exits(1).json();
    assert_eq!(each_test(&report, "name"), ["example_00", "step_00", "step_01"]);
    assert_labels(
        &report,
        &["correct.cpp", "narrow.cpp", "allowed.cpp", "function.cpp"],
        &["unexpected.cpp"],
    );
    assert_eq!(run_of(&report, "correct.cpp")["time_limit_ms"], 3000.0);
    assert_finds(&report, "skipped", "sol/unlisted.cpp");
    assert_eq!(snapshot(&folder.root), before);
}

#[test]
fn a_test_that_differs_from_its_hash_stops_the_run() {
    needs!("g++");
    let folder = repository();
    folder.judge("run math/sum").exits(0);
    folder.write("math/sum/hash.json", hashes("0\n"));
    folder.judge("run math/sum").exits(3).says("answer to step_01 has the SHA-256");
    folder.write("math/sum/info.toml", INFO.replace("4_000", "5_000"));
    folder.judge("run math/sum").exits(3).says("input of step_00 has the SHA-256");
    folder.write("math/sum/gen/example_00.in", "2 1\n");
    folder.judge("run math/sum").exits(2).says("gen/example_00.in does not have the SHA-256");
}

#[test]
fn a_broken_problem_gets_an_error_that_names_the_place() {
    for (from, to, words) in [
        ("timelimit = 3.0", "", "timelimit"),
        ("step.cpp", "gone.cpp", "declares the generator gen/gone.cpp"),
        ("title", "verifier = 'v.cpp'\ntitle", "declares the verifier v.cpp"),
        ("number = 2", "number = 2000000", "is the most"),
        ("\" \"", "[1]", "the parameter `GAP`"),
    ] {
        let folder = repository();
        folder.write("math/sum/info.toml", INFO.replace(from, to));
        folder.judge("run math/sum").exits(2).says(words);
    }
}
