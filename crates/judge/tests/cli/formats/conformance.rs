//! Details of the formats' specifications, and of what their own tools do.

use super::polygon::{CHECKER, INTERACTOR, polygon};
use super::{SUM_PY, ZERO_PY, assert_finds, findings, icpc, package};
use crate::needs;
use crate::support::{Folder, each_test};

const CURRENT: &str = "problem_format_version: 2025-09\n";

#[test]
fn tests_and_groups_are_ordered_by_name_without_the_extension() {
    needs!("python3");
    let folder = icpc(CURRENT, &[("data/secret/1.in", ""), ("data/secret/1.ans", "")]);
    let names = ["a", "a-1", "a-2/x", "a.b", "a.b-c/x", "a0", "a_"];
    for name in names {
        folder.write(&format!("p/data/secret/{name}.in"), "1 2\n");
        folder.write(&format!("p/data/secret/{name}.ans"), "3\n");
    }
    let report = folder.write("a.py", SUM_PY).json("run p a.py");
    assert_eq!(each_test(&report, "name")[1..], names.map(|name| format!("secret/{name}")));
}

#[test]
fn a_programs_own_files_are_in_its_working_folder() {
    needs!("python3");
    let reads = |file: &str| format!("assert open('{file}').read() == 'here'\n");
    let validator = format!("{}{}exit(42)", reads("own/v.txt"), reads("test.txt"));
    let solution = format!("{}{}{SUM_PY}", reads("own.txt"), reads("included.txt"));
    let folder = icpc(
        CURRENT,
        &[
            ("input_validators/v/v.py", &validator),
            ("input_validators/v/own/v.txt", "here"),
            ("data/sample/1.files/test.txt", "here"),
            ("data/secret/1.files/test.txt", "here"),
            ("submissions/accepted/s/__main__.py", &solution),
            ("submissions/accepted/s/own.txt", "here"),
            ("include/python3/included.txt", "here"),
        ],
    );
    assert_eq!(findings(&folder.judge("verify p --json").exits(0).json(), "skipped"), "");
    folder.write("mine.py", reads("included.txt") + SUM_PY).judge("run p mine.py").exits(0);
}

#[cfg(unix)]
#[test]
fn a_build_script_may_remember_its_folder() {
    needs!("python3");
    let build = "#!/bin/sh\nprintf '#!/bin/sh\\nexec python3 \"%s/v.py\"\\n' \"$PWD\" > run\nchmod +x run\n";
    let folder = icpc(
        CURRENT,
        &[
            ("output_validator/build", build),
            ("output_validator/v.py", "exit(42 if input() == '3' else 43)"),
        ],
    );
    folder.write("a.py", SUM_PY);
    for _cold_and_warm in 0..2 {
        assert_eq!(each_test(&folder.json("run p a.py"), "verdict"), ["AC", "WA"]);
    }
}

#[test]
fn a_bare_time_is_seconds_however_large() {
    needs!("python3");
    let limit = |folder: Folder| {
        let report = folder.write("a.py", SUM_PY).judge("run p a.py --json").exits(0).json();
        report["runs"][0]["time_limit_ms"].as_f64().unwrap()
    };
    let no_file = (".timelimit", "");
    assert_eq!(limit(icpc("limits: {validation_time: 300}", &[])), 5000.0);
    assert_eq!(limit(icpc("limits: {time_limit: 1_000}", &[no_file])), 1e6);
    assert_eq!(limit(icpc("name: Sum", &[(".timelimit", "300")])), 3e5);
    assert_eq!(
        limit(icpc("name: Sum", &[no_file, ("domjudge-problem.ini", "timelimit=300")])),
        3e5
    );
    let derived = [no_file, ("submissions/accepted/a.py", SUM_PY)];
    assert_eq!(limit(icpc("limits: {time_resolution: 250}", &derived)), 25e4);

    let folder = package(&[("info.toml", "timelimit = 300.0"), ("gen/g.cpp", "?")]);
    assert_eq!(folder.json("list p")["problems"][0]["time_limit_ms"], 3e5);
}

#[test]
fn flags_may_name_their_validator() {
    needs!("python3");
    let expecting = |args: &str| format!("import sys\nexit(42 if sys.argv[{args} else 43)");
    let files = [
        ("data/testdata.yaml", "input_validator_flags: {name: one, flags: a b}"),
        ("data/sample/testdata.yaml", "output_validator_flags: {name: first.py, flags: x 1.50}"),
        ("data/secret/testdata.yaml", "output_validator_flags: second"),
        ("input_validators/one.py", &expecting("1:] == ['a', 'b']")),
        ("input_validators/other.py", &expecting("1:] == []")),
        (
            "output_validators/first.py",
            &expecting("4:] == ['all', 'x', '1.50'] and input() == '3'"),
        ),
        ("output_validators/second.py", &expecting("4:] == ['all'] and input() == '42'")),
        ("submissions/accepted/a.py", SUM_PY),
    ];
    let folder = icpc("validation: custom\nvalidator_flags: all", &files);
    folder.judge("verify p").exits(0);
    let report = folder.write("a.py", ZERO_PY).json("run p a.py");
    assert_eq!(each_test(&report, "verdict"), ["WA", "WA"]);
    folder.write("p/data/testdata.yaml", "input_validator_flags: {name: one}");
    folder.judge("verify p").exits(1).says("one.py rejects it");
    folder.write("p/data/sample/testdata.yaml", "output_validator_flags: {name: third}");
    assert_finds(&folder.json("run p"), "warning", "names no output validator");

    let flags = "output_validator_flags: {name: default, flags: float_tolerance 1}";
    let folder = icpc("name: Sum", &[("data/testdata.yaml", flags)]);
    folder.write("a.py", "print(3.5)").expect("run p a.py", "AC");
}

#[test]
fn a_constant_is_filled_in_as_python_prints_it() {
    needs!("python3");
    let huge = "1234567890".repeat(5);
    let table = [
        ("1_000_000", "1000000"),
        ("-1_000", "-1000"),
        ("+5", "5"),
        ("007", "7"),
        ("0x10", "16"),
        ("0o17", "15"),
        ("1e6", "1000000.0"),
        ("1e-6", "1e-06"),
        ("1e18", "1e+18"),
        ("1.50", "1.5"),
        ("1_000.5", "1000.5"),
        ("18446744073709551616", "18446744073709551616"),
        (&huge, &huge),
        ("'1_000'", "1_000"),
        ("\"007\"", "007"),
        ("'1.50'", "1.50"),
        ("1_a", "1_a"),
        ("{value: 1_0}", "10"),
    ];
    let mut yaml = format!("{CURRENT}constants:\n");
    let mut source = String::new();
    for (number, (written, filled)) in table.iter().enumerate() {
        yaml += &format!("  c{number}: {written}\n");
        source += &format!("assert '{{{{c{number}}}}}' == '{filled}', '{{{{c{number}}}}}'\n");
    }
    source += "assert [*{{{c2}}}] == [5]\n";
    icpc(&yaml, &[("submissions/accepted/a.py", &(source + SUM_PY))]).judge("run p").exits(0);
}

/// Prints the year of its standard, and needs at least the one that the condition names.
fn prints_standard(condition: &str) -> String {
    format!(
        "#include <cstdio>\nstatic_assert({condition}, \"\");\nint main() {{ printf(\"%ld\\n\", __cplusplus); }}"
    )
}

#[cfg(unix)]
#[test]
fn your_cpp_gets_the_standard_of_the_packages_own() {
    needs!("g++", "python3");
    let own = prints_standard("true");
    let said = |folder: &Folder, args: &str| folder.expect(args, "WA")["message"].clone();
    let folder = icpc("name: Sum", &[("submissions/accepted/a.cpp", &own)]);
    folder.write("mine.cpp", &own);
    assert_eq!(said(&folder, "run p mine.cpp"), said(&folder, "run p"));

    // Here the answers are what the package's own solution prints.
    let main = (r#"solutions/main.py" type="python.3"#, r#"solutions/main.cpp" type="cpp.g++14"#);
    let polygon = polygon(&[main], &[("solutions/main.cpp", &own)]);
    let same = "#include <fstream>\nint main(int, char **v) { long a, b; std::ifstream(v[2]) >> a; std::ifstream(v[3]) >> b; return a != b; }";
    let library = package(&[
        ("info.toml", "timelimit = 5\n[[tests]]\nname = 'example.in'\nnumber = 1"),
        ("gen/example_00.in", "1 2\n"),
        ("checker.cpp", same),
        ("verifier.cpp", "int main() {}"),
        ("sol/correct.cpp", &own),
    ]);
    for folder in [polygon, library] {
        folder.write("mine.cpp", &own).expect("run p mine.cpp", "AC");
        // One that needs a newer standard still compiles.
        folder
            .write("new.cpp", prints_standard("__cplusplus > 201703"))
            .expect("run p new.cpp", "WA");
    }
}

#[test]
fn a_polygon_checker_is_told_the_group_and_an_interactor_is_not() {
    needs!("python3");
    let checker = format!(
        "import sys\nassert sys.argv[4:] == ['--testset', 'tests', '--group', open(sys.argv[3]).read().strip()]\n{CHECKER}"
    );
    let groups = [
        (r#"id="1""#, r#"group="3""#),
        (r#"id="2""#, r#"group="42""#),
        (r#"id="3""#, r#"group="11""#),
    ];
    polygon(&groups, &[("files/check.py", &checker)]).judge("run p").exits(0);

    let three_files = "import sys\nassert len(sys.argv) == 4\n";
    polygon(&groups, &[("files/check.py", &format!("{three_files}{CHECKER}"))])
        .judge("run p")
        .exits(0);

    let talk = ("<assets>", r#"<assets><interactor><source path="files/talk.py"/></interactor>"#);
    let files = [
        ("files/check.py", "import sys\nassert '--group' in sys.argv"),
        ("files/talk.py", &format!("{three_files}{INTERACTOR}")),
    ];
    polygon(&[&groups[..], &[talk]].concat(), &files).judge("run p").exits(0);
}

#[test]
fn only_a_testlib_that_reads_the_flags_gets_them() {
    needs!("gcc", "python3");
    let checker =
        "#include \"testlib.h\"\nint main(int argc, char **argv) { return argc == COUNT ? 0 : 3; }";
    let old = "// --group validator.setGroup\n#define COUNT 4";
    let new = "// --group validator.setGroup checker.setGroup\n#define COUNT 6";
    for header in [old, new] {
        let files = [("files/check.c", checker), ("files/testlib.h", header)];
        polygon(&[(r#"check.py" type="python.3"#, "check.c")], &files).judge("run p").exits(0);
    }
}

#[test]
fn no_advice_sends_the_owner_of_a_package_to_problem_toml() {
    needs!("python3");
    let no_solution = (r#"tag="main""#, r#"tag="do-not-run""#);
    let no_validator = [("<validators>", "<!--"), ("</validators>", "-->")];
    let answered = [("tests/01.a", "3\n"), ("tests/02.a", "42\n"), ("tests/03.a", "11\n")];
    for (folder, advice) in [
        (icpc("name: Sum", &[]), "submissions/accepted/"),
        (polygon(&[&no_validator[..], &[no_solution]].concat(), &answered), "on Polygon"),
    ] {
        folder.write("a.py", SUM_PY).write("g.py", "print(1, 2)");
        folder.write("files.py", "print(open('input.txt').read())");
        folder.judge("run p").exits(2).says(advice).omits("problem.toml");
        for command in [
            "verify p",
            "stress p",
            "stress p a.py",
            "stress p a.py --generator g.py --runs 1",
            "scale p a.py",
            "gen p",
            "run p files.py",
            "export p out",
        ] {
            folder.judge(command).omits("problem.toml");
        }
    }
}
