//! Sources and zips from Korean, Japanese and Chinese Windows.

use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS};

use crate::files::zip_of;
use crate::needs;
use crate::support::{Folder, assert_mentions};

const EVEN_C: &str = "#include <stdio.h>\nint main() { puts(\"짝수\"); }\n";
const SUM_PY: &str = "print(sum(map(int, input().split())))\n";

fn saved(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

fn answering(answer: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with(&[("1.in", "2\n")]);
    folder.write("1.ans", answer);
    folder
}

/// The zip crate writes only UTF-8, so each name takes the place of a stand-in of its length.
fn zip_in(encoding: &'static Encoding, files: &[(&str, &str)]) -> Vec<u8> {
    let names: Vec<_> = files.iter().map(|(name, _)| saved(encoding, name)).collect();
    let stand_ins: Vec<_> =
        names.iter().zip('Q'..).map(|(name, c)| c.to_string().repeat(name.len())).collect();
    let entries: Vec<_> =
        stand_ins.iter().zip(files).map(|(name, file)| (&**name, file.1)).collect();
    let mut zip = zip_of(&entries, &[]);
    for (stand_in, name) in stand_ins.iter().zip(&names) {
        while let Some(at) = memchr::memmem::find(&zip, stand_in.as_bytes()) {
            zip[at..at + name.len()].copy_from_slice(name);
        }
    }
    zip
}

fn names_in(folder: &Folder, args: &str) -> Vec<String> {
    let report = folder.json(args);
    let students = report["grade"]["students"].as_array().unwrap().iter();
    students
        .map(|student| format!("{} {}", student["name"].as_str().unwrap(), student["total"]))
        .collect()
}

#[test]
fn a_literal_in_a_code_page_is_named_as_the_cause_and_read_with_the_flag() {
    needs!("gcc", "javac", "node", "rustc");
    let folder = answering("짝수\n");
    let java = "class Main { public static void main(String[] w) throws Exception { System.out.write(\"짝수\\n\".getBytes()); } }";
    for (name, text) in [
        ("a.c", EVEN_C),
        ("Main.java", java),
        ("a.js", "console.log('짝수')"),
        ("a.rs", "fn main() { println!(\"짝수\"); }"),
        ("word.h", "#define WORD \"짝수\""),
    ] {
        folder.write(name, saved(EUC_KR, text));
    }
    folder.write("b.c", "#include <stdio.h>\n#include \"word.h\"\nint main() { puts(WORD); }");
    for name in ["a.c", "b.c", "Main.java", "a.js", "a.rs"] {
        folder.judge(&format!("run {name}")).exits(1).says("is not UTF-8").says("--encoding cp949");
        folder.expect(&format!("run {name} --encoding cp949"), "AC");
    }
    folder.write("judge.toml", "encoding = 'CP949'").expect("run a.c", "AC");
    folder.write("judge.toml", "encoding = 'korea'").judge("run a.c").exits(2).says("no code page");

    let folder = answering(saved(EUC_KR, "짝수\n"));
    assert_mentions(
        &folder.write("a.c", EVEN_C).expect("run a.c", "WA")["hint"],
        "the answer is not",
    );
}

#[test]
fn mending_and_bundling_keep_the_bytes() {
    needs!("g++");
    let folder = answering(saved(EUC_KR, "짝수\n"));
    folder.write("a.cpp", saved(EUC_KR, &EVEN_C.replace("int main", "void main")));
    folder.expect("run a.cpp --lenient", "AC");
    folder
        .write("b.cpp", "// 유니코드\n#include \"even.h\"\n")
        .write("even.h", saved(EUC_KR, EVEN_C));
    let bundle = folder.command("bundle b.cpp").output().unwrap().stdout;
    assert_eq!(bundle, ["// 유니코드\n".as_bytes(), &saved(EUC_KR, EVEN_C)].concat());
    folder.judge("bundle b.cpp --json").exits(2).says("JSON cannot hold it");
    folder.judge("bundle b.cpp --encoding cp949").exits(0).says("짝수");
}

#[test]
fn a_comment_is_named_only_where_it_can_change_the_result() {
    needs!("gcc", "python3");
    let folder = answering("2\n");
    let source = |comment| {
        format!(
            "#include <stdio.h>\nint main() {{ int n = 1; // {comment}\nn++;\nprintf(\"%d\", n); }}"
        )
    };
    folder
        .write("a.c", saved(SHIFT_JIS, &source("可能")))
        .write("b.c", saved(SHIFT_JIS, &source("可能だ")));
    folder.judge("run a.c").exits(1).says("line 2 ends with a backslash");
    folder.expect("run a.c --encoding cp932", "AC");
    folder.judge("run b.c").exits(0).omits("UTF-8");

    folder.write("a.py", saved(EUC_KR, "# 주석\nprint(len('짝수'))\n"));
    folder.judge("run a.py").exits(1).says("a.py is not UTF-8");
    folder.expect("run a.py --encoding cp949", "AC");
    folder.write("b.py", saved(EUC_KR, "# -*- coding: cp949 -*-\nprint(len('짝수'))\n"));
    for flag in ["", "--encoding cp949", "--encoding gbk"] {
        folder.judge(&format!("run b.py {flag}")).exits(0).omits("UTF-8");
    }
}

#[test]
fn names_in_a_zip_stay_apart_and_are_read_with_the_flag() {
    needs!("python3");
    let folder = Folder::with(&[("p/1.in", "1 2"), ("p/1.ans", "3")]);
    for (encoding, flag, [first, second]) in [
        (EUC_KR, "cp949", ["김철수", "박영희"]),
        (SHIFT_JIS, "shift_jis", ["能登", "能美"]),
        // The bytes of the first are valid UTF-8 too.
        (GBK, "gbk", ["陆伟", "王芳"]),
    ] {
        let files = [first, second].map(|name| format!("{name}/p.py"));
        folder
            .write("class.zip", zip_in(encoding, &[(&files[0], SUM_PY), (&files[1], "print(0)")]));
        folder
            .judge("grade class.zip p")
            .exits(2)
            .says("some names are not UTF-8")
            .says("2 entrants");
        let names = names_in(&folder, &format!("grade class.zip p --encoding {flag}"));
        assert_eq!(names, [format!("{first} 100.0"), format!("{second} 0.0")]);
    }
    let document = format!("{}.hwp", "가".repeat(90));
    folder.write("class/kim.zip", zip_in(EUC_KR, &[("p.py", SUM_PY), (&document, "")]));
    for flag in ["", "--encoding cp949"] {
        folder.judge(&format!("grade class p {flag}")).exits(0);
        assert_eq!(names_in(&folder, &format!("grade class p {flag}")), ["kim 100.0"]);
    }
}

#[test]
fn bytes_that_pass_for_utf8_are_named_too() {
    needs!("python3");
    let folder = Folder::with(&[("홀짝/1.in", "1"), ("홀짝/1.ans", "홀\n")]);
    folder.write("class/kim/홀짝.py", saved(EUC_KR, "print('홀')"));
    folder.write("class/lee.zip", zip_in(EUC_KR, &[("홀짝.py", "print('홀')")]));
    let command = "grade class 홀짝 --encoding cp949";
    folder.judge(command).says("the output is right in EUC-KR");
    assert_eq!(names_in(&folder, command), ["lee 100.0", "kim 0.0"]);
}

#[test]
fn python_modules_with_code_pages_of_their_own_become_one_file() {
    needs!("python3");
    let folder = answering("表示 안녕 あ\n");
    let main = "# coding: shift_jis\nimport ko, ja\nprint('表示', ko.S, ja.S)";
    folder.write("a.py", saved(SHIFT_JIS, main)).write("ja.py", "S = 'あ'");
    folder.write("ko.py", saved(EUC_KR, "# coding: euc_kr\nS = '안녕'"));
    let bundle = folder.judge("bundle a.py");
    answering("表示 안녕 あ\n").write("b.py", &bundle.exits(0).stdout).expect("run b.py", "AC");
}
