//! What is special on Windows, in a folder with a Hangul name and a space.

use std::fs::File;
use std::io::Read;
use std::net::TcpListener;
use std::process::Stdio;

use crate::needs;
use crate::support::{Folder, assert_mentions};

const LIMITS: &str = "time_limit = '2s'\nmemory_limit = '128MiB'\noutput_limit = '1MiB'\n";

fn sum(files: &[(&str, &str)]) -> Folder {
    let mut folder = Folder::new();
    folder.root = folder.root.join("내 풀이");
    folder.write("problem.toml", LIMITS).write("1.in", "1 2\n").write("1.ans", "3\n");
    for (name, text) in files {
        folder.write(name, text);
    }
    folder
}

fn cpp(body: &str) -> String {
    format!(
        "#include <bits/stdc++.h>\nusing namespace std;\nint main() {{ int a, b; cin >> a >> b; {body} }}\n"
    )
}

fn assert_each_verdict(folder: &Folder, name: &str, sources: [String; 7]) {
    for (verdict, source) in ["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE"].iter().zip(sources) {
        let ran = folder.write(name, source).judge(&format!("run {name} --json"));
        assert_eq!(ran.omits(r"\\\\?\\").json()["runs"][0]["verdict"], *verdict, "{}", ran.all());
    }
}

#[test]
fn cpp_gets_each_verdict() {
    needs!("g++");
    let bodies = [
        "cout << a + b << endl;",
        "cout << a - b << endl;",
        "for (volatile long long i = 0; i < 1e12; i = i + 1);",
        "vector<char> v(300 << 20, a); for (volatile int i = 0; i < 3e8; i = i + 1); cout << v[b];",
        "for (int i = 0; i < 3000; i++) cout << string(1000, 'x');",
        "cout << a / (b - 2);",
        "cout << c;",
    ];
    let folder = sum(&[]);
    assert_each_verdict(&folder, "합.cpp", bodies.map(cpp));
    folder.judge("run 합.cpp").says("합.cpp:3").omits("~");
}

#[test]
fn python_gets_each_verdict() {
    needs!("python3");
    let sources = [
        "print(sum(map(int, open(0).read().split())))",
        "print(4)",
        "for _ in range(10**10): pass",
        "import time\nx = b'x' * (300 << 20)\ntime.sleep(0.5)",
        "print('x' * 3000000)",
        "print(1 // 0)",
        "print(",
    ];
    let folder = sum(&[]);
    assert_each_verdict(&folder, "합.py", sources.map(String::from));
    folder
        .write("합.py", "x = 0\nprint(1 // x)")
        .judge("run 합.py")
        .says("합.py:2")
        .says("File \"합.py\"");
}

#[test]
fn java_gets_each_verdict() {
    needs!("javac");
    let bodies = [
        "System.out.println(3);",
        "System.out.println(4);",
        "long x = 1; for (long i = 0; i < 1e12; i++) x = x * 31 + i; System.out.println(x);",
        "System.out.println(new long[100_000_000].length);",
        "System.out.println(new String(new char[3000000]));",
        "System.out.println(1 / words.length);",
        "oops",
    ];
    let java = |body| {
        format!("public class Main {{ public static void main(String[] words) {{ {body} }} }}")
    };
    assert_each_verdict(&sum(&[]), "Main.java", bodies.map(java));
}

#[test]
fn node_reads_dev_stdin() {
    needs!("node");
    let source = "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ');\nconsole.log(+a + +b);";
    sum(&[("a.js", source)]).expect("run a.js", "AC");
}

#[test]
fn crashes_are_named_and_the_stack_is_the_problems() {
    needs!("gcc");
    let deep =
        "int f(int n) { volatile char pad[1000]; pad[0] = 0; return n ? f(n - 1) + pad[0] : 3; }";
    let c = |body| {
        format!(
            "#include <assert.h>\n#include <stdio.h>\n{deep}\nint main(int n, char **w) {{ {body} }}"
        )
    };
    let folder = sum(&[]);
    for (body, words) in [
        ("*(volatile int *)8 = 1;", "access violation"),
        ("volatile int zero = 0; return 7 / zero;", "division by zero"),
        ("assert(n == 0);", "aborted"),
    ] {
        assert_mentions(&folder.write("a.c", c(body)).expect("run a.c", "RE")["message"], words);
    }
    folder.write("a.c", c(r#"printf("%d\n", f(90000));"#)).expect("run a.c", "AC");
    folder.judge("run a.c --memory-limit 32MiB").exits(1);
}

#[test]
fn a_changed_header_is_noticed() {
    needs!("gcc");
    let source =
        "#include <stdio.h>\n#include \"my lib/n.h\"\nint main(void) { printf(\"%d\\n\", N); }";
    let folder = sum(&[("a.c", source), ("my lib/n.h", "#define N 3\n")]);
    folder.expect("run a.c", "AC");
    let bundle = "bundle a.c --out one.c";
    folder.judge(bundle).exits(0);
    folder.write("my lib/n.h", "#define N 4\n").expect("run a.c", "WA");
    folder.judge(bundle).exits(0);
    assert!(folder.read("one.c").contains("#define N 4"));
}

#[test]
fn crlf_is_right_in_every_mode_but_exact() {
    needs!("python3");
    let folder = sum(&[("a.py", "print(3)")]);
    for (mode, verdict) in [("tokens", "AC"), ("lines", "AC"), ("exact", "WA")] {
        folder
            .write("problem.toml", format!("[check]\nmode = '{mode}'\n"))
            .expect("run a.py", verdict);
    }
    let folder = Folder::with(&[("a.py", "print(3)")]);
    folder
        .write("g.py", "print(1, 2)")
        .write("problem.toml", "solution = 'a.py'\n[[generate]]\nname = 'g'\nrun = 'g.py'\n");
    folder.judge("gen").exits(0);
    let made = judge_base::files::files_of(&folder.path("tests/generated")).unwrap();
    let texts: Vec<_> = made.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    assert!(texts.contains(&"1 2\n".into()) && texts.contains(&"3\n".into()), "{texts:?}");
}

#[test]
fn paths_take_backslashes_any_case_and_wildcards() {
    needs!("python3");
    let folder = sum(&[
        ("sol/a.py", "print(3)"),
        ("sol/b.py", "print(3)"),
        ("tests/big/2.in", "2 1\n"),
        ("tests/big/2.ans", "3\n"),
    ]);
    folder.expect(r"run .\SOL\A.PY", "AC");
    folder.expect(&format!("run {}sol/a.py", &folder.root.to_str().unwrap()[..2]), "AC");
    let report = folder.json(r"run sol\*.py --test big/*");
    assert_eq!(report["runs"][1]["tests"][0]["name"], "big/2", "{report:#}");
    folder.judge("new con").exits(2).says("con_");
}

#[test]
fn a_pasted_statement_leads_to_a_shrunk_counterexample() {
    needs!("g++", "python3");
    let statement = "Input\r\nThe first line contains two integers a and b (1 ≤ a, b ≤ 100).\r\nOutput\r\nPrint their sum.\r\nExample\r\nInput\r\n1 2\r\nOutput\r\n3\r\n";
    let folder = sum(&[
        ("page.txt", statement),
        ("my a.cpp", &cpp("cout << (a > 9 ? 0 : a + b) << endl;")),
        ("brute.py", "print(sum(map(int, input().split())))"),
    ]);
    let paste = File::open(folder.path("page.txt")).unwrap();
    assert!(
        folder.command(r"new .\p --statement -").stdin(paste).output().unwrap().status.success()
    );
    let ran = folder.judge("stress p 'my a.cpp' --against brute.py --seed 1 --runs 200");
    ran.exits(1).says("│ 10 1\n").says("\"my a.cpp\"").omits(r"\r");
}

#[test]
fn an_interactor_talks_and_a_missing_flush_is_a_timeout() {
    needs!("gcc", "python3");
    let interactor = "def interact(case, talk):\n    for i in range(300):\n        talk.say(i)\n        assert talk.int() == i + case.b, 'wrong'\n";
    let c = |end| {
        format!(
            "#include <stdio.h>\nint main(void) {{ for (int i = 0, x; i < 300 && scanf(\"%d\", &x) == 1; i++) {{ printf(\"%d\\n\", x + 2); {end} }} }}"
        )
    };
    let folder = sum(&[("i.py", interactor), ("a.c", &c("fflush(stdout);")), ("b.c", &c(""))]);
    folder.write("problem.toml", "[input]\nformat = 'a b'\n[check]\ninteractor = 'i.py'\n");
    folder.expect("run a.c", "AC");
    folder.expect("run b.c", "TLE");
    folder.write("1.in", "1 3\n").expect("run a.c", "WA");
}

#[test]
fn ci_holds_the_margin_and_grade_warns() {
    needs!("python3");
    let busy = "import time\nend = time.process_time() + 0.6\nwhile time.process_time() < end: pass\nprint(3)";
    let folder = Folder::with(&[
        ("problems/sum/problem.toml", "time_limit = '3s'\nsolution = 'a.py'\n"),
        ("problems/sum/a.py", busy),
        ("problems/sum/tests/1.in", "1 2\n"),
        ("problems/sum/tests/1.ans", "3\n"),
        ("우리 반/가/sum.py", "print(3)"),
        ("우리 반/나/sum.py", "print(4)"),
    ]);
    folder.judge("ci --margin 50").exits(0);
    folder.judge("ci --margin 90").exits(1).says("over-margin");
    folder.judge("grade '우리 반'").says("not confined").says("가").says("WA");
}

#[test]
fn no_process_outlives_a_killed_judge() {
    needs!("python3");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    // The grandchild holds the connection, and says so if it lives to its end.
    let source = format!(
        "import socket, subprocess, sys, time\nif len(sys.argv) == 1:\n    subprocess.run([sys.executable, __file__, 'child'])\nelse:\n    s = socket.create_connection(('127.0.0.1', {port}))\n    time.sleep(40)\n    s.send(b'alive')\n"
    );
    let folder = sum(&[("a.py", &source)]);
    let mut judge =
        folder.command("run a.py --time-limit 60s").stdout(Stdio::null()).spawn().unwrap();
    let (mut connection, _) = listener.accept().unwrap();
    judge.kill().unwrap();
    judge.wait().unwrap();
    let mut said = String::new();
    _ = connection.read_to_string(&mut said);
    assert_eq!(said, "");
}

#[test]
fn a_build_script_is_named_as_skipped() {
    needs!("python3");
    let folder = sum(&[("a.py", "print(3)"), ("check/run", "exit 0\n")]);
    folder.judge("run a.py --checker check").says("needs a Unix shell").omits("AC");
}

#[test]
fn a_pause_is_named_and_forgiven() {
    needs!("g++");
    let folder = sum(&[("a.cpp", &cpp("cout << a + b << endl; system(\"PAUSE\");"))]);
    folder.judge("run a.cpp").exits(1).says("system(\"pause\")");
    folder.expect("run a.cpp --lenient", "AC");
}
