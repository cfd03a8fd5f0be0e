//! The validators of ICPC packages.

use super::{SUM_PY, ZERO_PY, assert_finds, findings, icpc, snapshot};
use crate::needs;
use crate::support::{SUM_C, assert_mentions, each_test};

/// Accepts an output that is the answer plus its arguments.
const OFFSET_PY: &str = "import sys
if int(input()) == int(open(sys.argv[2]).read()) + sum(map(int, sys.argv[4:])): sys.exit(42)
open(sys.argv[3] + 'judgemessage.txt', 'w').write('off the mark')
sys.exit(43)";

#[test]
fn the_default_validator_follows_its_flags() {
    needs!("gcc");
    let echo =
        "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) >= 0;) putchar(c); }";
    let cases = [
        ("", "Yes 1\n", "yES\n\n1", "AC"),
        ("", "1\n", "1.0\n", "WA"),
        ("", "1\n", "1 1\n", "WA"),
        ("case_sensitive", "Yes\n", "yes\n", "WA"),
        #[cfg(unix)]
        ("space_change_sensitive", "a b\n", "A b\n", "AC"),
        ("space_change_sensitive", "a b\n", "a b", "WA"),
        ("float_tolerance 1e-2", "1000 x\n", "1009 X\n", "AC"),
        ("float_tolerance 1e-2", "1000\n", "1011\n", "WA"),
        ("float_tolerance 1e-2", "1\n", "nan\n", "WA"),
        ("float_absolute_tolerance 0.1", "1000\n", "1000.05\n", "AC"),
        ("float_absolute_tolerance 0.1", "1000\n", "1001\n", "WA"),
        ("float_relative_tolerance 0.1", "0.01\n", "0.02\n", "WA"),
    ];
    let folder = icpc("name: Echo", &[("submissions/accepted/echo.c", echo)]);
    for (at, (flags, answer, output, _)) in cases.iter().enumerate() {
        let group = format!("p/data/secret/g{at:02}");
        folder.write(&format!("{group}/testdata.yaml"), format!("output_validator_flags: {flags}"));
        folder.write(&format!("{group}/1.in"), output).write(&format!("{group}/1.ans"), answer);
    }
    let report = folder.json("run p --test 'secret/g*'");
    assert_eq!(each_test(&report, "verdict"), cases.map(|case| case.3));
}

#[test]
fn a_custom_validator_gets_the_problems_flags_and_then_the_groups() {
    needs!("python3");
    let folder = icpc(
        "validation: custom\nvalidator_flags: 5",
        &[
            ("output_validators/offset/offset.py", OFFSET_PY),
            ("data/secret/testdata.yaml", "output_validator_flags: '-2 -3'"),
        ],
    );
    let report = folder.write("a.py", SUM_PY).json("run p a.py");
    assert_eq!(each_test(&report, "verdict"), ["WA", "AC"]);
    assert_eq!(each_test(&report, "message")[0], "off the mark");

    folder.write("p/output_validators/second.py", "exit(43)");
    assert_eq!(each_test(&folder.json("run p a.py"), "verdict"), ["WA", "WA"]);
    folder.write("p/output_validators/second.py", "exit(0)");
    folder.judge("run p a.py").exits(3).says("42 or 43");
}

#[test]
fn a_validator_that_is_declared_must_exist_and_one_that_is_not_is_named() {
    needs!("gcc");
    let solution = ("submissions/accepted/a.c", SUM_C);
    for yaml in ["validation: custom", "problem_format_version: 2025-09\ntype: interactive"] {
        let folder = icpc(yaml, &[solution]);
        folder.judge("run p").exits(2).says("holds no program");
        assert_finds(&folder.judge("verify p --json").exits(1).json(), "error", "holds no program");
    }
    let folder = icpc("name: Sum", &[solution, ("output_validators/no.py", "exit(43)")]);
    folder.judge("run p").exits(0).says("output_validators/no.py is not run");
}

#[cfg(unix)]
#[test]
fn a_validator_builds_itself_even_with_windows_line_ends() {
    needs!("gcc", "python3");
    let folder = icpc(
        "problem_format_version: 2025-09\nconstants: {code: 42}",
        &[
            ("output_validator/build", "#!/bin/sh\r\ngcc -DCODE={{code}} -o check check.c\r\n"),
            ("output_validator/run", "exec \"$(dirname \"$0\")/check\"\r\n"),
            (
                "output_validator/check.c",
                "int getchar(void);\nint main(void) { return CODE + (getchar() == '3'); }",
            ),
        ],
    );
    assert_eq!(
        each_test(&folder.write("a.py", SUM_PY).json("run p a.py"), "verdict"),
        ["WA", "AC"]
    );
}

#[test]
fn an_interactive_problem_needs_no_answers() {
    needs!("python3");
    let interactor = "import sys
a, b = map(int, open(sys.argv[1]).read().split())
print(b, a, flush=True)
sys.exit(42 if int(input()) == a + b else 43)";
    let files = [
        ("output_validators/talk.py", interactor),
        ("data/secret/1.ans", ""),
        ("submissions/accepted/a.py", SUM_PY),
        ("submissions/wrong_answer/b.py", ZERO_PY),
    ];
    for yaml in [
        "validation: custom interactive",
        "problem_format_version: 2023-07-draft\ntype: interactive",
    ] {
        let report = icpc(yaml, &files).judge("verify p --json").exits(0).json();
        assert_eq!(each_test(&report, "verdict"), ["AC", "AC"]);
        assert_eq!(findings(&report, "warning"), "");
    }
}

#[test]
fn a_solution_runs_once_for_each_pass() {
    needs!("python3");
    let validator = "import sys
said = int(input())
if said < 12: open(sys.argv[3] + 'nextpass.in', 'w').write(f'{said} {said}')
sys.exit(43 if said > 42 else 42)";
    let folder = icpc(
        "problem_format_version: 2025-09\ntype: multi-pass",
        &[("output_validator/v.py", validator)],
    );
    folder.write("a.py", SUM_PY).write("b.py", "print(6 if input() == '1 2' else 50)");
    assert_mentions(&folder.expect("run p a.py", "JE")["message"], "pass 3");
    assert_mentions(&folder.expect("run p b.py", "WA")["message"], "pass 2");
    folder.write("p/problem.yaml", "type: [multi-pass]\nlimits: {validation_passes: 3}");
    folder.judge("run p a.py").exits(0);
}

const BELOW_PY: &str =
    "import sys\nsys.exit(42 if int(input().split()[0]) < int(sys.argv[1]) else 1)";

#[test]
fn input_validators_get_their_own_arguments() {
    needs!("gcc", "python3");
    for (key, passing, failing) in [
        ("input_validator_flags", "21", "20"),
        ("input_validator_flags", "{name: below, flags: 21}", "{name: below, flags: 20}"),
        ("input_validator_args", "{below: ['21']}", "{below.py: ['20']}"),
    ] {
        let folder = icpc(
            "name: Sum",
            &[("input_format_validators/below.py", BELOW_PY), ("submissions/accepted/a.c", SUM_C)],
        );
        folder
            .write("p/data/testdata.yaml", format!("{key}: {passing}"))
            .judge("verify p")
            .exits(0);
        folder.write("p/data/testdata.yaml", format!("{key}: {failing}"));
        folder.judge("verify p").exits(1).says("secret/1 is invalid").omits("sample/1 is invalid");
    }
}

#[test]
fn the_packages_own_cases_try_its_validators() {
    needs!("gcc", "python3");
    let folder = icpc(
        "problem_format_version: 2025-09",
        &[
            ("input_validators/below.py", BELOW_PY),
            ("data/test_group.yaml", "input_validator_args: ['50']"),
            ("submissions/accepted/a.c", SUM_C),
            ("data/invalid_input/big.in", "50 1\n"),
            ("data/invalid_output/off.in", "1 1\n"),
            ("data/invalid_output/off.ans", "2\n"),
            ("data/invalid_output/off.out", "3\n"),
            ("data/valid_output/wide.in", "1 1\n"),
            ("data/valid_output/wide.ans", "2\n"),
            ("data/valid_output/wide.out", "  2"),
        ],
    );
    folder.judge("verify p").exits(0);
    folder.write("p/data/invalid_input/big.in", "49 1\n");
    folder.write("p/data/invalid_output/off.out", "2").write("p/data/valid_output/wide.out", "3");
    (folder.judge("verify p").exits(1))
        .says("invalid_input/big must be rejected")
        .says("invalid_output/off must be rejected")
        .says("valid_output/wide must be accepted");
}

#[test]
fn stress_gives_the_validators_their_flags_too() {
    needs!("gcc", "python3");
    let folder = icpc(
        "validation: custom\nvalidator_flags: 1",
        &[
            ("output_validators/offset.py", OFFSET_PY),
            ("input_validators/below.py", BELOW_PY),
            ("data/secret/testdata.yaml", "input_validator_flags: 50"),
            ("submissions/accepted/a.c", SUM_C),
        ],
    );
    folder.write("g.py", "import sys\nprint(int(sys.argv[1]) % 50, 1)");
    folder.write("more.c", SUM_C.replace("a + b", "a + b + 1")).write("same.c", SUM_C);
    let before = snapshot(&folder.root);
    folder.judge("stress p more.c --generator g.py --runs 2").exits(0);
    folder.judge("stress p same.c --generator g.py --runs 2").exits(1).says("off the mark");
    assert_eq!(snapshot(&folder.root), before);
}
