//! The built-in comparison, through a program that prints its input.

use crate::support::{Folder, assert_mentions};

/// Prints the bytes that its input spells in hexadecimal, which no staging of inputs can change.
const ECHO: &str = r#"use std::io::Write;
fn main() {
    let hex = std::io::read_to_string(std::io::stdin()).unwrap();
    let bytes: Vec<u8> = (0..hex.len() / 2).map(|i| u8::from_str_radix(&hex[2 * i..2 * i + 2], 16).unwrap()).collect();
    std::io::stdout().write_all(&bytes).unwrap();
}"#;

const LINES: &str = "mode = 'lines'";
const EXACT: &str = "mode = 'Exact'";
const TOLERANT: &str = "tolerance = 1e-6";

/// The answer, the output, the setting, and for a WA some words of its message.
type Row<'a> = (&'a [u8], &'a [u8], &'a str, Option<&'a str>);

const TABLE: &[Row] = &[
    (b"3\r\n", b"3\n", "", None),
    (b"\xef\xbb\xbf3\n", b"3\n", "", None),
    (b"\xff\xfe3\0\r\0\n\0", b"3\n", "", None),
    (b"", b"", "", None),
    (b"1 2\n", b"1\n2\n", "", None),
    (b"1 2\n", b"1\n2\n", LINES, Some("only white space differs")),
    (b"5\n", b"\n5\n", LINES, Some("line 1")),
    (b"1 2\r\n3\r\n", b"1 2  \n3\n\n\n", LINES, None),
    (b"3\n", b"\xff\n", "", Some("expected 3, got \\xff")),
    (b"3\n", b"\x1b[2J\n", "", Some("got \\x1b[2J")),
    (b"3\n", b"\xef\xbb\xbf3\n", "", Some("byte order mark")),
    (b"2.0\n", b"2\n", TOLERANT, None),
    (b"0.0\n", b"0.0\n", TOLERANT, None),
    (b"0.0\n", b"-0.0000001\n", TOLERANT, None),
    (b"1.5\n", b"nan\n", TOLERANT, Some("got nan")),
    (b"1.5\n", b"inf\n", TOLERANT, Some("got inf")),
    (b"0.25\n", b"0.250001\n", TOLERANT, None),
    (b"0.25\n", b"0.249999\n", TOLERANT, None),
    (b"0.25\n", b"0.2500011\n", TOLERANT, Some("off by")),
    (b"1000000.0\n", b"1000001\n", TOLERANT, None),
    (b"2000000011\n", b"2000000012\n", TOLERANT, Some("integers compare exactly")),
    (b"0.5\n", b"0.50\n", "", Some("--tolerance")),
    (b"YES\n", b"yes\n", "", Some("letter case")),
    (b"YES\n", b"yes\n", "ignore_case = true", None),
    (b"1 2\n3 4\n", b"1 2\n3 5\n", "", Some("line 2, token 2: expected 4, got 5")),
    (b"1 2\n", b"1\n", "", Some("expected 2, but the output ends")),
    (b"1\n", b"1 2\n", "", Some("expected the output to end, got 2")),
    (b"1\n", b"", "", Some("the output is empty")),
    (b"3\n", b"3\n", EXACT, None),
    (b"3\n", b"3", EXACT, Some("expected a line break")),
    (b"3\r\n", b"3\n", EXACT, Some("CRLF")),
];

#[test]
fn every_row_of_the_table_gets_its_verdict() {
    let folder = Folder::with(&[("echo.rs", ECHO)]);
    for (answer, output, setting, complaint) in TABLE {
        folder
            .write("problem.toml", format!("[check]\n{setting}"))
            .write("1.in", hex::encode(output))
            .write("1.ans", answer);
        let test = folder.first_test("run echo.rs");
        assert_eq!(
            test["verdict"],
            if complaint.is_some() { "WA" } else { "AC" },
            "{answer:?} {output:?} {setting}: {test}"
        );
        complaint.inspect(|words| assert_mentions(&test["message"], words));
        folder.judge("run echo.rs").omits("\x1b");
    }
}

#[test]
fn a_difference_deep_in_a_large_output_is_placed_and_bounded() {
    let count = "fn main() { let mut text = String::new(); for i in 1..=1_000_000 { text += if i == 765_432 { \"8\" } else { \"7\" }; text += SEP; } print!(\"{text}\"); }";
    for (separator, place) in [("\n", "line 765432, token 1"), (" ", "line 1, token 765432")] {
        let folder = Folder::with(&[
            ("a.rs", &count.replace("SEP", &format!("{separator:?}"))),
            ("1.in", ""),
        ]);
        let right = format!("7{separator}").repeat(1_000_000);
        let ran = folder.write("1.ans", &right).judge("run a.rs");
        ran.exits(1).says(&format!("{place}: expected 7, got 8"));
        assert!(ran.stdout.len() < 1500, "{}", ran.stdout);
        let mut matching = right.into_bytes();
        matching[2 * 765_431] = b'8';
        folder.write("1.ans", &matching).expect("run a.rs", "AC");
        folder.write("1.ans", &matching[..matching.len() - 2]).expect("run a.rs", "WA");
    }
}

#[test]
fn the_diff_leaves_out_what_the_tolerance_accepts() {
    let folder = Folder::with(&[("echo.rs", ECHO), ("1.ans", "0.1\n0.2\n0.3\n0.4\n")]);
    let ran = folder
        .write("1.in", hex::encode("0.10\n0.25\n0.30\n0.45\n"))
        .judge("run echo.rs --tolerance 1e-6");
    ran.says("1 │   0.10\n    2 │ - 0.2\n    2 │ + 0.25\n    3 │   0.30\n    4 │ - 0.4\n    4 │ + 0.45\n");
}
