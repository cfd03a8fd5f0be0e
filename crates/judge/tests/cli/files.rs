//! Tests and problem.toml as people really have them.

use std::io::Write;

use zip::write::SimpleFileOptions;

use crate::support::{Folder, SUM_RS, each_test};

pub fn zip_of(entries: &[(&str, &str)], links: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    for (name, target) in links {
        zip.add_symlink(*name, *target, SimpleFileOptions::default()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn every_common_naming_is_paired() {
    // `#` stands for the test's number.
    let namings = [
        ("#.in", "#.ans"),
        ("#.IN", "#.Out"),
        ("test/sample-#.in", "test/sample-#.out"),
        ("Tests/a/b/#.in", "Tests/a/b/#.out"),
        ("input#.txt", "output#.txt"),
        ("INPUT_#.TXT", "output_#.txt"),
        ("in#.txt", "out#.txt"),
        ("#.in.txt", "#.out.txt"),
        ("case_#_input.txt", "case_#_expected.txt"),
        ("input/#.txt", "output/#.txt"),
        ("input/input0#.txt", "output/output0#.txt"),
        ("in/#.in", "out/#.out"),
        ("#/input.txt", "#/output.txt"),
        ("Test0#/TASK.INP", "Test0#/task.out"),
        ("tests/0#", "tests/0#.a"),
        ("#.dat", "#.ans"),
        ("I.#", "O.#"),
        ("task/task.in.#a", "task/task.out.#a"),
        ("task.dummy.in.#", "task.dummy.out.#"),
        ("task.in#", "task.ou#"),
        #[cfg(unix)]
        ("예제 '#\".in", "예제 '#\".ans"),
    ];
    let folder = Folder::with(&[("a.rs", SUM_RS)]);
    for (i, (input, answer)) in namings.iter().enumerate() {
        for n in 1..=2 {
            let name = |pattern: &str| format!("문제 {i}/{}", pattern.replace('#', &n.to_string()));
            folder
                .write(&name(input), format!("{n} 10\n"))
                .write(&name(answer), format!("{}\n", n + 10));
        }
        let report = folder.json(&format!("run '문제 {i}' a.rs"));
        assert_eq!(each_test(&report, "verdict"), ["AC", "AC"], "{input}: {report}");
        assert_eq!(report["findings"], serde_json::json!([]), "{input}");
    }
}

#[test]
fn samples_come_first_then_natural_order_and_ans_beats_out() {
    let folder = Folder::with(&[("a.rs", SUM_RS), ("tests/2.out", "stale")]);
    for name in ["10", "2", "big/1", "z/Example1", "sample/1"] {
        folder.write(&format!("tests/{name}.in"), "1 2").write(&format!("tests/{name}.ans"), "3");
    }
    let report = folder.judge("run a.rs --json").exits(0).json();
    assert_eq!(each_test(&report, "name"), ["sample/1", "z/Example1", "2", "10", "big/1"]);
}

#[cfg(unix)]
#[test]
fn litter_is_ignored_and_leftovers_are_listed() {
    let folder = Folder::with(&[("a.rs", SUM_RS), ("tests/1.in", "1 2"), ("tests/1.ans", "3")]);
    for litter in [
        ".DS_Store",
        "._1.in",
        "1.in~",
        ".1.in.swp",
        "#1.in#",
        "1.in.bak",
        "Thumbs.db",
        "__MACOSX/2.in",
        "README.md",
    ] {
        folder.write(&format!("tests/{litter}"), "junk");
    }
    std::os::unix::fs::symlink("nowhere", folder.path("tests/.#1.in")).unwrap();
    folder.judge("run a.rs").exits(0).says("1/1 passed").omits("warning");
    folder.write("tests/2.ans", "3").write("tests/3.inn", "");
    folder.judge("run a.rs").exits(0).says("could not be paired").says("2.ans, 3.inn");
}

#[test]
fn inputs_reach_the_solution_clean() {
    let strict = "fn main() { assert_eq!(std::io::read_to_string(std::io::stdin()).unwrap(), \"1\\n\".repeat(99_999)); print!(\"3\"); }";
    let folder = Folder::sum(&[("a.rs", strict)]);
    let crlf = format!("\u{feff}{}", "1\r\n".repeat(99_999));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| crlf.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for input in [
        crlf.clone().into_bytes(),
        crlf[3..].into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        folder.write("1.in", input).expect("run a.rs", "AC");
    }
}

#[test]
fn zips_work_as_problems_and_among_tests() {
    let folder = Folder::with(&[("a.rs", SUM_RS)]);
    let entries = [
        ("sum/data\\1.in", "1 2"),
        ("sum/data\\1.out", "3"),
        ("sum/2.in", "2 1"),
        ("__MACOSX/._sum", ""),
    ];
    let zip = zip_of(&entries, &[("sum/2.ans", "data/1.out")]);
    folder.write("sum.ZIP", &zip).judge("run sum.ZIP a.rs").exits(0).says("2/2 passed");
    assert_eq!(
        each_test(&folder.write("p/tests/more.zip", &zip).json("run p a.rs"), "name"),
        ["more/2", "more/data/1"]
    );
    folder
        .write("bad.zip", &zip[..40])
        .judge("run bad.zip a.rs")
        .exits(2)
        .says("bad.zip: cannot unpack");
}

#[test]
fn a_zip_cannot_write_or_point_outside_its_folder() {
    let folder = Folder::with(&[("a.rs", SUM_RS)]);
    let (root, escaped) = (folder.root.to_str().unwrap(), folder.path("escaped"));
    let zips = [
        zip_of(&[("../../../work/escaped", "")], &[]),
        #[cfg(unix)]
        zip_of(&[(escaped.to_str().unwrap(), "")], &[]),
        zip_of(&[("door/escaped", "")], &[("door", root)]),
        zip_of(&[("1.ans", "")], &[("1.in", "../../../work/a.rs")]),
    ];
    for zip in zips {
        folder.write("p.zip", zip).judge("run p.zip a.rs").exits(2).says("outside the archive");
        assert!(!escaped.exists());
    }
}

#[test]
fn sizes_past_the_stated_limits_are_refused() {
    let folder = Folder::sum(&[("a.rs", SUM_RS)]);
    // Three entries whose directory records each claim 2 GiB.
    let mut zip = zip_of(&[("1.in", ""), ("2.in", ""), ("3.in", "")], &[]);
    for at in memchr::memmem::find_iter(&zip.clone(), b"PK\x01\x02") {
        zip[at + 24..at + 28].copy_from_slice(&(1u32 << 31).to_le_bytes());
    }
    folder.write(".big.zip", zip).judge("run .big.zip a.rs").exits(2).says("more than 4 GiB");
    let grow =
        |name, size| std::fs::File::create(folder.path(name)).unwrap().set_len(size).unwrap();
    grow("1.in", 3 << 30);
    folder.judge("run a.rs").exits(2).says("1.in is larger than 1 GiB");
    grow("problem.toml", 1 << 30);
    folder.judge("run a.rs").exits(2).says("problem.toml is larger than 4 MiB");
}

#[test]
fn mistakes_in_problem_toml_show_the_line_and_a_suggestion() {
    let mistakes = [
        ("time_limt = 2", "did you mean `time_limit`?"),
        ("Time_Limit = 2", "did you mean `time_limit`?"),
        ("tolerance = 1e-6", "under [check]"),
        ("time_limit = 2s", "quotes"),
        ("time_limit = \"fast\"", "like \"2s\""),
        ("time_limit = 2000", "\"2000ms\""),
        ("memory_limit = -1", "like \"256MiB\""),
        ("check.mode = \"token\"", "did you mean `tokens`?"),
        ("files.input = \"../in.txt\"", "not a plain file name"),
        ("expect.\"a.rs\" = \"TL\"", "is not a verdict"),
        ("expect.a.rs = \"TLE\"", "quotes"),
        ("subtask = [{ tests = [\"big*\"] }]", "matches no test"),
        ("generate = [{ run = \"python3 gen.py\" }]", "leave out `python3`"),
        ("input = { format = \"N\", constraints = [\"1 <= M\"] }", "M"),
    ];
    let folder = Folder::sum(&[("a.rs", SUM_RS)]);
    for (line, suggestion) in mistakes {
        folder.write("problem.toml", format!("\u{feff}name = \"합\"\r\n\r\n{line}\r\n"));
        folder
            .judge("run a.rs")
            .exits(2)
            .says("problem.toml:3: ")
            .says(&format!("3 | {line}\n"))
            .says(suggestion);
    }
    folder
        .write("problem.toml", format!("a = {}", "[".repeat(100_000)))
        .judge("run a.rs")
        .exits(2)
        .says("problem.toml:1");
}

#[test]
fn a_binary_input_reaches_the_solution_byte_for_byte() {
    let source =
        "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().len()) }";
    Folder::with(&[("a.rs", source), ("1.in", "\r\n\0\0\r\n\0\0"), ("1.ans", "8")])
        .expect("run a.rs", "AC");
}
