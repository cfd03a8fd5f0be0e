//! Sources as editors and web pages leave them.

use crate::needs;
use crate::support::Folder;

/// `~` stands where a page has a no-break space. Each prints 3 only if its string keeps one.
const SOURCES: [(&str, &str); 6] = [
    ("a.cpp", "#include <cstdio>\nint main() {\n~~printf(\"%d\",~(int)sizeof \"~\");\n}\n"),
    ("a.py", "if~True:\n~~~~print(len('~'.encode()) + 1)\n"),
    ("a.rs", "fn main() {\n~~println!(\"{}\",~\"~\".len() + 1);\n}\n"),
    (
        "a.java",
        "class A {\n~~public static void main(String[] a) { System.out.println('~' - 157); }\n}\n",
    ),
    ("a.go", "package main\nimport \"fmt\"\nfunc main() {\n~~fmt.Println(len(`~`) + 1)\n}\n"),
    ("a.js", "~~console.log('~'.charCodeAt(0) - 157)\n"),
];

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn no_break_spaces_and_utf16_are_judged_as_meant_with_a_note() {
    needs!("g++", "python3", "javac", "go", "node");
    let folder = Folder::sum(&[]);
    for ((name, source), order) in
        SOURCES.into_iter().zip([u16::to_le_bytes, u16::to_be_bytes].iter().cycle())
    {
        let source = source.replace('~', "\u{a0}");
        let ran = folder.write(name, &source).judge(&format!("run {name}"));
        assert_eq!(
            (ran.code, ran.stderr.contains("no-break")),
            (0, name != "a.js"),
            "{}",
            ran.all()
        );
        let saved = utf16(&source, *order);
        folder
            .write(name, &saved)
            .judge(&format!("run {name}"))
            .exits(0)
            .says("UTF-16")
            .says("a real judge may refuse");
        assert_eq!(std::fs::read(folder.path(name)).unwrap(), saved);
    }
}

#[test]
fn so_are_headers_modules_and_the_problems_own_programs() {
    needs!("gcc", "python3");
    let folder = Folder::sum(&[
        (
            "a.c",
            "#include <stdio.h>\n#include \"three.h\"\nint main(void) { printf(\"%d\", THREE); }",
        ),
        ("a.py", "import three"),
        ("three.py", "if True:\n\u{a0}print(3)"),
    ]);
    folder.write("three.h", utf16("#define THREE 3\n", u16::to_le_bytes));
    folder.write("check.py", utf16("exit(0)\n", u16::to_le_bytes));
    folder.judge("run a.c --checker check.py").exits(0).says("three.h is saved as UTF-16");
    folder.judge("run a.py").exits(0).says("three.py has no-break");
    folder.write("three.h", utf16("#define THREE 4\n", u16::to_le_bytes)).expect("run a.c", "WA");
}
