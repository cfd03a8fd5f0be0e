//! Windows habits: named by default, and forgiven by `--lenient`.

use serde_json::json;

use super::student;
use crate::needs;
use crate::support::Folder;

const READ: &str = r#"int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b);"#;

fn program(before: &str, body: &str) -> String {
    format!("{before}\r\n#include <stdio.h>\r\nint main() {{ {body} return 0; }}\r\n")
}

/// Each source fails with its habits named, and passes with them forgiven.
#[track_caller]
fn forgives(manifest: &str, sources: &[(&str, String, &[&str])]) {
    let folder =
        Folder::with(&[("p/problem.toml", manifest), ("p/1.in", "1 2\n"), ("p/1.ans", "3\n")]);
    for (at, (file, source, _)) in sources.iter().enumerate() {
        folder.write(&format!("class/{at}/{file}"), source);
    }
    let (strict, lenient) = (folder.json("grade class p"), folder.json("grade class p --lenient"));
    for (at, (_, source, habits)) in sources.iter().enumerate() {
        let mark = |report| student(report, &at.to_string())["problems"]["p"].clone();
        let (strict, lenient) = (mark(&strict), mark(&lenient));
        assert_eq!(lenient["verdict"], "AC", "{source}\n{lenient:#}");
        if habits.is_empty() {
            assert_eq!(
                (&strict["verdict"], &lenient["run"]["forgiven"]),
                (&json!("AC"), &json!(null)),
                "{source}"
            );
            continue;
        }
        assert_eq!(lenient["run"]["forgiven"], json!(habits), "{source}");
        assert_eq!(strict["score"], 0.0, "{source}");
        assert!(
            habits.contains(&strict["run"]["habits"][0].as_str().unwrap_or("none")),
            "{source}\n{strict:#}"
        );
    }
}

#[cfg(unix)]
#[test]
fn habits_of_the_source() {
    needs!("gcc", "g++");
    let void_main =
        format!("#include <stdio.h>\nvoid main(void) {{ {READ} if (a) return; puts(\"no\"); }}");
    let sized = r#"char a[9], c; int b; scanf_s("%s%c%*[ ]%d", a, 9, &c, 1, &b); scanf_s("%d", &b); printf_s("%d", a[0] - '0' + b);"#;
    let wide = r#"unsigned __int64 a, b; scanf("%I64u %I64u", &a, &b); printf("%I64u", (a + b << 40) / (1ull << 40));"#;
    let strings = r#"char s[9], t[9]; gets_s(s); strcpy_s(t, s); strcat_s(t, 9, "!"); sprintf_s(s, "%d", t[0] + t[2] - 96); puts(strrev(itoa(s[0] - 48, t, 10)));"#;
    let only_c = "int new = 0; char *class = malloc(1);";
    forgives(
        "",
        &[
            ("p.cpp", void_main.clone(), &["void main"]),
            ("p.c", void_main.replace("if (a) return; puts(\"no\");", ""), &["void main"]),
            (
                "p.cpp",
                program("#include <conio.h>", &format!("getch(); {READ}")),
                &["conio.h", "getch"],
            ),
            ("p.cpp", program("#include \"StdAfx.h\"", READ), &["stdafx.h"]),
            ("p.c", program("", sized), &["scanf_s", "printf_s"]),
            ("p.cpp", program("", sized), &["scanf_s", "printf_s"]),
            ("p.cpp", program("", wide), &["%I64d", "__int64"]),
            (
                "p.cpp",
                program("", strings),
                &["sprintf_s", "strcpy_s", "strcat_s", "gets_s", "itoa", "strrev"],
            ),
            (
                "P.C",
                program("#include <stdlib.h>", &format!("{only_c} {READ}")),
                &["C in a file named .C"],
            ),
            (
                "P.C",
                void_main.replace("int a,", "int new, a,"),
                &["void main", "C in a file named .C"],
            ),
            (
                "p.cpp",
                program("", r#"char s[9]; gets(s); printf("%d", s[0] + s[2] - 96);"#),
                &["gets"],
            ),
            ("p.c", program("#include <stdlib.h>", &format!("{READ} system(\"pause\");")), &[]),
            ("P.C", program("", READ), &[]),
            ("P.Cpp", program("#ifdef _WIN32\n#include <conio.h>\n#endif", READ), &[]),
        ],
    );
}

fn with_files(input: &str, output: &str) -> String {
    let open = |name: &str, mode, stream| match name {
        "" => String::new(),
        _ => format!("if (!freopen(\"{name}\", \"{mode}\", {stream})) return 1;"),
    };
    program("", &format!("{} {} {READ}", open(input, "r", "stdin"), open(output, "w", "stdout")))
}

#[cfg(unix)]
#[test]
fn other_files_than_the_problem_names() {
    needs!("gcc", "python3");
    let python =
        "print(sum(map(int, open('Input.txt').read().split())), file=open('OUTPUT.TXT', 'w'))";
    forgives(
        "time_limit = 10\nfiles = { input = 'INPUT.TXT', output = 'OUTPUT.TXT' }",
        &[
            ("p.c", with_files("INPUT.TXT", "OUTPUT.TXT"), &[]),
            (
                "p.c",
                with_files("", ""),
                &["stdin instead of INPUT.TXT", "stdout instead of OUTPUT.TXT"],
            ),
            ("p.c", with_files("INPUT.TXT", ""), &["stdout instead of OUTPUT.TXT"]),
            (
                "p.c",
                with_files("input.txt", "Output.txt"),
                &["input.txt instead of INPUT.TXT", "Output.txt instead of OUTPUT.TXT"],
            ),
            ("p.py", python.into(), &["Input.txt instead of INPUT.TXT"]),
        ],
    );
}

#[test]
fn files_where_the_problem_has_none() {
    needs!("gcc");
    forgives(
        "",
        &[
            (
                "p.c",
                with_files("input.txt", "output.txt"),
                &["input.txt instead of stdin", "output.txt instead of stdout"],
            ),
            ("p.c", with_files("", "p.out"), &["p.out instead of stdout"]),
            (
                "p.c",
                program("", &format!("fputs(\"log\", fopen(\"out.txt\", \"w\")); {READ}")),
                &[],
            ),
        ],
    );
}

#[test]
fn run_names_them_too_and_leniency_hides_no_real_fault() {
    needs!("g++");
    let source = program("#include \"stdafx.h\"", &READ.replace("scanf", "scanf_s"));
    let folder = Folder::sum(&[("a.cpp", &source)]);
    folder
        .judge("run a.cpp")
        .exits(1)
        .says("Windows habits: stdafx.h, scanf_s; --lenient forgives them");
    folder.write("stdafx.h", "#include \"targetver.h\"\n#include <tchar.h>");
    folder.judge("run a.cpp --lenient").exits(0).says("forgiven: stdafx.h, scanf_s");
    assert_eq!(folder.read("a.cpp"), source);
    folder
        .write("a.cpp", source.replace("a + b", "a - b"))
        .judge("run a.cpp --lenient")
        .exits(1)
        .says("expected 3");
    let ran = folder.write("a.cpp", source.replace("a + b", "c")).judge("run a.cpp --lenient");
    ran.exits(1).says("\na.cpp:3:").omits("Windows");
}

#[test]
fn an_error_in_a_mended_source_quotes_its_own_line() {
    needs!("gcc");
    let source = "#include <conio.h>\nint main() {\n    int a;\n    getch();\n    oops = 2;\n}\n";
    super::contest(&[("kim/sum.c", source)])
        .judge("grade class sum --lenient -v")
        .says("oops = 2;");
}
