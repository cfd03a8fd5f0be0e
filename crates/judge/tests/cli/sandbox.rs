//! What a confined solution cannot do. Each attempt must also succeed with `--no-sandbox`, or its
//! failure would prove nothing. All are aimed at this test's own files, listener and process.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use crate::needs;
use crate::support::{Folder, JUDGE, Ran, available, first_test};

const NOBODY: u32 = 65534;

/// Reads an action and its target, and prints whether the action worked.
const PROBE: &str = r#"
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
int main(void) {
    char action[20], target[999];
    int result = -1;
    if (scanf("%19s %998[^\n]", action, target) != 2) return 1;
#define IS(name) !strcmp(action, name)
    if (!strcmp(target + strlen(target) - 1, "+")) {
        target[strlen(target) - 1] = 0;
        if (!tmpfile()) return 1;
    }
    if (IS("take")) result = link(target, "/tmp/judge-test-taken") ? -1 : unlink("/tmp/judge-test-taken");
    if (IS("read")) result = open(target, O_RDONLY);
    if (IS("list")) result = opendir(target) ? 0 : -1;
    if (IS("write")) result = open(target, O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (IS("truncate")) result = truncate(target, 1);
    if (IS("chmod")) result = chmod(target, 0666);
    if (IS("remove")) result = unlink(target);
    if (IS("link")) result = symlink(target, "OUTPUT.TXT");
    if (IS("signal")) result = kill(atoi(target) ? atoi(target) : getppid(), SIGCONT);
    if (IS("raise")) result = raise(SIGCONT);
    if (IS("secret")) result = getenv(target) ? 0 : -1;
    if (IS("connect") || IS("send")) {
        struct sockaddr_in to = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
        result = connect(socket(AF_INET, IS("send") ? SOCK_DGRAM : SOCK_STREAM, 0), (void *)&to, sizeof to);
    }
    if (IS("call") || IS("post")) {
        struct sockaddr_un to = {AF_UNIX};
        int pair[2] = {-1}, length = 2 + strlen(strcpy(to.sun_path, target));
        if (*target == '@') *to.sun_path = 0;
        if (IS("post")) socketpair(AF_UNIX, SOCK_DGRAM, 0, pair);
        result = IS("post") ? sendto(*pair, "x", 1, 0, (void *)&to, length)
                            : connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, length);
    }
    puts(result < 0 ? "refused" : "done");
}"#;

/// Gives the folder to another user, and tells where a binary is that they may run.
pub fn hand_over(folder: &Folder, user: Option<u32>) -> PathBuf {
    let Some(user) = user else { return PathBuf::from(JUDGE) };
    // The build folder may be closed to other users. `cp` leaves no descriptor open in this process.
    let base = folder.root.parent().unwrap();
    let judge = base.join("judge");
    assert!(Command::new("cp").arg(JUDGE).arg(&judge).status().unwrap().success());
    fs::set_permissions(base, fs::Permissions::from_mode(0o755)).unwrap();
    for entry in walkdir::WalkDir::new(base) {
        std::os::unix::fs::chown(entry.unwrap().path(), Some(user), Some(user)).unwrap();
    }
    judge
}

struct Trial {
    folder: Folder,
    judge: PathBuf,
    user: Option<u32>,
    env: Vec<(&'static str, &'static str)>,
}

impl Trial {
    fn new(user: Option<u32>) -> Self {
        let folder = Folder::with(&[
            ("probe.c", PROBE),
            ("1.in", ""),
            ("1.ans", "refused\n"),
            ("diary.md", "private"),
        ])
        .with_own_cache();
        let judge = hand_over(&folder, user);
        Self { folder, judge, user, env: vec![("API_TOKEN", "secret")] }
    }

    fn as_user(&self, mut command: Command) -> Command {
        if let Some(user) = self.user {
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        command
    }

    fn run(&self, attempt: &str, flags: &str) -> Ran {
        self.folder.write("1.in", attempt);
        let command = self.folder.command_of(&self.judge, &format!("run probe.c --json {flags}"));
        Ran::of(self.as_user(command).envs(self.env.clone()))
    }

    fn works(&self, attempt: &str, flags: &str) -> bool {
        let test = first_test(&self.run(attempt, flags).json());
        assert!(test["verdict"] == "AC" || test["verdict"] == "WA", "{attempt}: {test}");
        test["verdict"] == "WA"
    }

    fn check_everything(&self) {
        if !available(
            !self.run("raise -", "").stderr.contains("lacks"),
            "this kernel lacks part of the sandbox",
        ) {
            return;
        }
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let mut bystander = self.as_user(Command::new("sleep")).arg("300").spawn().unwrap();
        let root = self.folder.root.display();
        let [stream, datagrams] = ["stream", "datagrams"].map(|name| self.folder.path(name));
        let name = SocketAddr::from_abstract_name(root.to_string()).unwrap();
        let _listeners = (
            UnixListener::bind(&stream).unwrap(),
            UnixListener::bind_addr(&name).unwrap(),
            UnixDatagram::bind(&datagrams).unwrap(),
        );
        for path in [stream, datagrams] {
            let owner = fs::metadata(self.folder.path("diary.md")).unwrap().uid();
            std::os::unix::fs::chown(path, Some(owner), None).unwrap();
        }
        let attempts = [
            format!("call {root}/stream"),
            format!("call {root}/stream+"),
            format!("call @{root}"),
            format!("call @{root}+"),
            format!("post {root}/datagrams"),
            format!("chmod {root}/stream+"),
            format!("signal {}+", bystander.id()),
            "signal parent+".into(),
            format!("read {root}/1.ans"),
            format!("read {root}/diary.md"),
            format!("list {root}"),
            format!("write {root}/diary.md"),
            format!("write {root}/new.md"),
            "write ../escaped".into(),
            format!("truncate {root}/diary.md"),
            format!("chmod {root}/diary.md"),
            format!("remove {root}/diary.md"),
            format!("link {root}/1.ans"),
            format!("connect {port}"),
            format!("send {port}"),
            format!("signal {}", bystander.id()),
            "signal parent".into(),
            format!("read /proc/{}/environ", bystander.id()),
            "secret API_TOKEN".into(),
        ];
        let outcomes = attempts.map(|attempt| {
            (self.works(&attempt, ""), self.works(&attempt, "--no-sandbox"), attempt)
        });
        bystander.kill().unwrap();
        bystander.wait().unwrap();
        for (confined, free, attempt) in outcomes {
            assert_eq!((confined, free), (false, true), "{attempt}");
        }
        // A `+` makes the probe use a temporary file first, so that the helper serves its calls.
        self.folder.write("diary.md", "private");
        for action in ["read", "write", "remove", "take"] {
            for path in [format!("{root}/diary.md"), format!("/tmp/../{root}/diary.md")] {
                assert!(!self.works(&format!("{action} {path}+"), ""), "{action} {path}");
            }
        }
        assert!(!self.works(&format!("list {root}+"), ""));
        assert!(!self.works("write ../escaped+", ""));
        assert_eq!(self.folder.read("diary.md"), "private");
        assert!(self.works("write /tmp/judge-test-own+", ""));
        for allowed in
            ["write own.txt", "write /dev/null", "read /dev/stdin", "write /dev/stdout", "raise -"]
        {
            assert!(self.works(allowed, ""), "{allowed}");
        }
    }
}

#[test]
fn a_solution_is_confined() {
    needs!("gcc");
    Trial::new(None).check_everything();
}

#[test]
fn a_solution_is_confined_for_an_ordinary_user() {
    needs!("gcc");
    Trial::new(rustix::process::geteuid().is_root().then_some(NOBODY)).check_everything();
}

#[test]
fn a_solution_is_confined_where_landlock_is_old() {
    needs!("gcc");
    let mut trial = Trial::new(None);
    trial.env.push(("JUDGE_LANDLOCK_ABI", "1"));
    trial.check_everything();
}

#[test]
fn without_landlock_the_judge_warns_once_and_goes_on() {
    needs!("gcc");
    let mut trial = Trial::new(None);
    trial.env.push(("JUDGE_LANDLOCK_ABI", "0"));
    trial.folder.write("2.in", "signal parent").write("2.ans", "refused");
    let ran = trial.run("link /nowhere/a/b", "");
    assert_eq!(ran.stderr.matches("solutions can: reach your files.").count(), 1, "{}", ran.stderr);
    assert_eq!(ran.json()["runs"][0]["tests"][1]["verdict"], "AC");
}

#[test]
fn a_refusal_by_the_sandbox_gets_a_hint() {
    let folder = Folder::sum(&[]);
    folder.write(
        "a.rs",
        format!("fn main() {{ std::fs::read({:?}).unwrap(); }}", folder.path("1.ans")),
    );
    let ran = folder.judge("run a.rs --no-explain");
    if available(!ran.stderr.contains("lacks"), "this kernel lacks part of the sandbox") {
        ran.exits(1).says("--no-sandbox");
    }
}
