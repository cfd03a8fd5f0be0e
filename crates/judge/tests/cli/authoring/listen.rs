//! `judge listen`. Each test talks only to the listener that it started.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};

use serde_json::{Value, json};

use super::{Background, with_files_up_to};
use crate::needs;
use crate::support::{Folder, SUM_RS};

struct Listener {
    judge: Background,
    port: u16,
}

impl Listener {
    fn start(folder: &Folder, flags: &str) -> Self {
        Self::of(Background::start(folder, &format!("listen {flags}")))
    }

    fn of(mut judge: Background) -> Self {
        judge.wait_for("Ctrl-C stops", 1);
        let said = judge.said();
        let port = said.split("127.0.0.1:").nth(1).and_then(|rest| rest.split(';').next());
        Self { port: port.unwrap().parse().unwrap(), judge }
    }

    fn send_raw(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    fn open(&self, headers: &str, length: usize, body: &str) -> TcpStream {
        let head =
            format!("POST / HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {length}");
        self.send_raw(&format!("{head}\r\n\r\n{body}"))
    }

    fn post(&self, headers: &str, body: &str) -> u16 {
        status(self.open(headers, body.len(), body))
    }

    fn send(&self, task: &Value) {
        assert_eq!(self.post("Origin: chrome-extension://abc\r\n", &task.to_string()), 200);
    }
}

fn status(stream: TcpStream) -> u16 {
    let line = BufReader::new(stream).lines().next().unwrap().unwrap();
    line.split(' ').nth(1).unwrap().parse().unwrap()
}

fn task(name: &str) -> Value {
    json!({
        "name": name, "group": "Judge - Round 1", "url": "https://judge.example/1",
        "interactive": false, "timeLimit": 2500, "memoryLimit": 512, "testType": "single",
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5 5\n", "output": "10\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "batch": {"id": "1", "size": 1},
    })
}

fn listening() -> (Folder, Listener) {
    let folder = Folder::with(&[("problems/.keep", "")]);
    let listener = Listener::start(&folder, "--port 0 --lang rust");
    (folder, listener)
}

#[test]
fn a_contest_becomes_folders_with_limits_and_samples() {
    let (folder, mut listener) = listening();
    listener.send(&task("A. Two Sum"));
    listener.send(&task("B. 두 수의 합"));
    folder.write("problems/b-두-수의-합/main.rs", SUM_RS);
    let run = &folder.json("run b-두-수의-합")["runs"][0];
    assert_eq!((&run["verdict"], run["tests"].as_array().unwrap().len()), (&json!("AC"), 2));
    assert_eq!((&run["time_limit_ms"], &run["memory_limit_kib"]), (&json!(2500.0), &json!(524288)));
    #[cfg(unix)]
    assert_eq!(listener.judge.interrupt(), Some(130));
    assert!(listener.judge.said().contains("judge run a-two-sum --watch"));
}

#[test]
fn the_comments_in_problem_toml_lead_to_a_counterexample() {
    let (folder, listener) = listening();
    listener.send(&task("Sum"));
    let manifest = folder.read("problems/sum/problem.toml");
    let keys = ["brute =", "[input]", "format", "N\n", "A[N]", "\"\"\"", "constraints"];
    let uncommented =
        keys.iter().fold(manifest, |text, key| text.replace(&format!("# {key}"), key));
    folder.write("problems/sum/problem.toml", uncommented).write("problems/sum/brute.rs", SUM_RS);
    folder.write("problems/sum/main.rs", SUM_RS.replace("unwrap())", "unwrap().abs())"));
    assert_eq!(folder.json("stress sum --seed 1 --runs 500")["stress"]["failure"]["verdict"], "WA");
}

/// The outline compiles, and opens the problem's files: without the output file, the WA says so.
fn outline_uses_the_files(language: &str) {
    let folder = Folder::new();
    let mut task = task("Cows");
    task["input"] = json!({"type": "file", "fileName": "cows.in"});
    task["output"] = json!({"type": "file", "fileName": "cows.out"});
    task["tests"] = json!([{"input": "1\n", "output": ""}]);
    Listener::start(&folder, &format!("--port 0 --lang {language}")).send(&task);
    assert!(folder.read("cows/problem.toml").contains("input = \"cows.in\""));
    folder.expect("run cows --time-limit 10s", "AC");
}

#[test]
fn the_rust_outline_uses_the_problems_files() {
    outline_uses_the_files("rust");
}

#[test]
fn the_other_outlines_use_the_problems_files() {
    needs!("gcc", "g++", "python3", "javac", "kotlinc", "node", "go");
    for language in ["c", "cpp", "python", "java", "kotlin", "javascript", "go"] {
        outline_uses_the_files(language);
    }
}

#[test]
fn sending_twice_keeps_the_users_work() {
    let (folder, mut listener) = listening();
    listener.send(&task("Sum"));
    let manifest = folder.read("problems/sum/problem.toml") + "# mine\n";
    folder.write("problems/sum/main.rs", "mine").write("problems/sum/problem.toml", &manifest);
    folder.write("problems/sum/tests/sample/1.ans", "4\n");
    std::fs::remove_file(folder.path("problems/sum/tests/sample/2.in")).unwrap();
    listener.send(&task("Sum"));
    listener.judge.wait_for("1.ans differs from the site's and is kept", 1);
    assert_eq!(folder.read("problems/sum/main.rs"), "mine");
    assert_eq!(folder.read("problems/sum/problem.toml"), manifest);
    assert_eq!(folder.read("problems/sum/tests/sample/1.ans"), "4\n");
    assert_eq!(folder.read("problems/sum/tests/sample/2.in"), "5 5\n");

    let mut namesake = task("Sum");
    namesake["url"] = json!("https://judge.example/12");
    listener.send(&namesake);
    assert!(folder.path("problems/sum-2/main.rs").is_file());
}

#[test]
fn odd_names_and_limits_give_readable_problems_inside_the_folder() {
    let (folder, listener) = listening();
    let names = ["../../up", "/", "a\"\nsolution = \"x\u{1b}[2J", &"가".repeat(150)];
    for name in names {
        let mut task = task(name);
        task["input"] = json!({"type": "file", "fileName": "../x\".txt"});
        (task["timeLimit"], task["memoryLimit"]) = (json!(0), Value::Null);
        listener.send(&task);
    }
    let listed = folder.json("list");
    let problems = listed["problems"].as_array().unwrap();
    for name in names {
        let problem = problems.iter().find(|problem| problem["title"] == name).unwrap();
        assert_eq!(problem["solution"], "main.rs");
    }
    assert_eq!(std::fs::read_dir(&folder.root).unwrap().count(), 1);
    let said = listener.judge.said();
    assert!(said.contains("no usable time limit") && said.contains("no plain name"), "{said}");
    assert!(!said.contains('\u{1b}'), "{said}");
}

#[test]
fn the_samples_of_an_interactive_problem_are_not_tests() {
    let (folder, listener) = listening();
    let mut task = task("Guess");
    task["interactive"] = json!(true);
    listener.send(&task);
    assert!(listener.judge.said().contains("needs an interactor"));
    assert!(folder.read("problems/guess/conversations.md").contains("5 5"));
    assert_eq!(folder.json("list")["problems"][0]["tests"], 0);
}

#[test]
fn refuses_web_pages_and_bad_bodies_and_goes_on() {
    let (folder, mut listener) = listening();
    let body = task("Sum").to_string();
    let _stalled = listener.open("", 5000, "{");
    for origin in ["https://page.example", "http://localhost:8000", "null"] {
        assert_eq!(listener.post(&format!("Origin: {origin}\r\n"), &body), 403);
    }
    assert_eq!(listener.post("", "{\"name\": 1}"), 400);
    for length in [(16 << 20) + 1, 1 << 60] {
        assert_eq!(status(listener.open("", length, "")), 413);
    }
    assert!(!folder.path("problems/sum").exists());
    assert_eq!(listener.post("", &(" ".repeat((16 << 20) - body.len()) + &body)), 200);
    assert!(folder.path("problems/sum/main.rs").is_file());
    #[cfg(unix)]
    assert_eq!(listener.judge.interrupt(), Some(130));
}

#[test]
fn a_busy_default_port_is_passed_over_and_a_chosen_one_is_an_error() {
    let folder = Folder::new();
    let [first, second] = [(); 2].map(|()| Listener::start(&folder, "--lang rust"));
    let extensions = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
    assert!(extensions.contains(&first.port) && extensions.contains(&second.port));
    assert_ne!(first.port, second.port);
    let busy = folder.judge(&format!("listen --lang rust --port {}", first.port));
    busy.exits(2).says(&format!("cannot listen on port {}", first.port));
}

#[test]
fn a_body_may_come_in_chunks_after_a_go_ahead_or_a_byte_at_a_time() {
    let (folder, listener) = listening();
    let body = task("Chunks").to_string();
    let chunks = body
        .as_bytes()
        .chunks(26)
        .map(|chunk| format!("{:X};note=1\r\n{}\r\n", chunk.len(), String::from_utf8_lossy(chunk)));
    let head = "POST / HTTP/1.1\r\ntransfer-encoding: Chunked\r\n\r\n";
    let request = format!("{head}{}0\r\nTrailer: x\r\n\r\n", chunks.collect::<String>());
    assert_eq!(status(listener.send_raw(&request)), 200);

    let body = task("Asked").to_string();
    let mut stream = listener.open("Expect: 100-continue\r\n", body.len(), "");
    let mut go_ahead = [0; 25];
    stream.read_exact(&mut go_ahead).unwrap();
    assert_eq!(&go_ahead, b"HTTP/1.1 100 Continue\r\n\r\n");
    stream.write_all(body.as_bytes()).unwrap();
    assert_eq!(status(stream), 200);

    let body = task("Slow").to_string();
    let request = format!("POST / HTTP/1.0\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    let mut stream = listener.send_raw("");
    stream.set_nodelay(true).unwrap();
    for (at, byte) in request.bytes().enumerate() {
        stream.write_all(&[byte]).unwrap();
        if at == 10 {
            listener.send(&task("Meanwhile"));
        }
    }
    assert_eq!(status(stream), 200);
    for name in ["chunks", "asked", "slow", "meanwhile"] {
        assert_eq!(folder.read(&format!("problems/{name}/tests/sample/2.ans")), "10\n");
    }
}

#[test]
fn a_malformed_request_gets_its_status() {
    let (folder, listener) = listening();
    let post = "POST / HTTP/1.1\r\n";
    let chunked = format!("{post}Transfer-Encoding: chunked\r\n\r\n");
    for (request, expected) in [
        ("GET / HTTP/1.1\r\n\r\n".to_owned(), 405),
        ("hello\r\n\r\n".to_owned(), 400),
        (format!("{post}Name: {}\r\n\r\n", "x".repeat(70_000)), 431),
        (format!("{post}Content-Length: -1\r\n\r\n"), 400),
        (format!("{post}Content-Length: {}\r\n\r\n", "9".repeat(30)), 413),
        (format!("{post}Content-Length: 9999\r\n\r\n{}", task("Cut")), 400),
        (format!("{post}Expect: 100-continue\r\nContent-Length: 99999999\r\n\r\n"), 413),
        (format!("{post}Transfer-Encoding: gzip\r\n\r\n"), 501),
        (format!("{chunked}zz\r\n"), 400),
        (format!("{chunked}1\r\nab\r\n"), 400),
        (format!("{chunked}1\r\na\r\nffffffffffffffff\r\n"), 413),
    ] {
        let stream = listener.send_raw(&request);
        stream.shutdown(Shutdown::Write).unwrap();
        assert_eq!(status(stream), expected, "{request:.80}");
    }
    // The sender of a refused body can finish it, and then read why.
    assert_eq!(listener.post("", &" ".repeat(17 << 20)), 413);
    assert!(!folder.path("problems/cut").exists());
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_input_without_its_answer_and_a_retry_completes_the_folder() {
    let (folder, roomy) = listening();
    let mut command = with_files_up_to(32, &folder, "listen --port 0 --lang rust");
    let cramped = Listener::of(Background::of(&mut command));
    let mut large = task("Sum");
    large["tests"][1]["output"] = json!("1\n".repeat(50_000));
    assert_eq!(cramped.post("", &large.to_string()), 500);
    assert!(cramped.judge.said().contains("send the problem again"));
    assert!(!folder.path("problems/sum").exists());

    let mut first_sample = large.clone();
    first_sample["tests"].as_array_mut().unwrap().pop();
    cramped.send(&first_sample);
    assert_eq!(cramped.post("", &large.to_string()), 500);
    assert_eq!(std::fs::read_dir(folder.path("problems/sum/tests/sample")).unwrap().count(), 2);
    roomy.send(&large);
    assert_eq!(folder.read("problems/sum/tests/sample/2.ans").len(), 100_000);
    assert_eq!(folder.read("problems/sum/tests/sample/2.in"), "5 5\n");
}

#[test]
fn a_contest_gets_one_folder_and_its_samples_are_tidied() {
    let (folder, listener) = listening();
    for name in ["A. Sum", "B. Square"] {
        let mut task = task(name);
        task["batch"]["size"] = 2.into();
        task["tests"] = json!([{"input": "1\u{a0}2", "output": "3"}]);
        listener.send(&task);
    }
    listener.send(&task("C. Late"));
    assert_eq!(folder.read("problems/round-1/a-sum/tests/sample/1.in"), "1 2\n");
    assert_eq!(folder.read("problems/round-1/b-square/tests/sample/1.ans"), "3\n");
    folder.write("sum.rs", SUM_RS).expect("run b sum.rs", "AC");
    assert!(folder.path("problems/round-1/c-late/problem.toml").exists());
}
