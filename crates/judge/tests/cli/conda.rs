//! conda-forge's toolchains, which are newer than Debian's and lie in a prefix of their own.
//! `.ci/run` installs them where there is a micromamba.
#![cfg(target_os = "linux")]

use std::process::Command;

use judge_base::files::RealPath;

use crate::support::{Folder, Ran, first_test, say_skipped, workspace};

/// The command with that toolchain first on PATH. None if the test is skipped.
fn with(toolchain: &str, folder: &Folder, args: &str) -> Option<Command> {
    let bin = workspace().join("target/ci-toolchains").join(toolchain).join("bin");
    let Ok(bin) = bin.real_path() else {
        say_skipped(&format!("there is no {}", bin.display()));
        return None;
    };
    let mut command = folder.command(args);
    command.env("PATH", format!("{}:{}", bin.display(), std::env::var("PATH").unwrap()));
    Some(command)
}

#[track_caller]
fn passes(toolchain: &str, file: &str, source: &str) {
    let folder = Folder::sum(&[(file, source)]);
    if let Some(mut command) = with(toolchain, &folder, &format!("run {file} --time-limit 20s")) {
        Ran::of(&mut command).exits(0);
    }
}

#[test]
fn node_starts() {
    passes("node", "a.js", "console.log(require('crypto').randomInt(3, 4))");
}

#[test]
fn python_has_its_fork_server() {
    let pool = "import multiprocessing as mp\nif __name__ == '__main__':\n    with mp.Pool(2) as pool:\n        print(sum(pool.map(int, input().split())))";
    passes("python", "a.py", pool);
    let process = "import multiprocessing as mp\nif __name__ == '__main__':\n    mp.Process(target=print, args=[3]).start()";
    passes("python", "a.py", process);
}

#[test]
fn gcc_links_threads_statically() {
    let source = "#include <condition_variable>\n#include <cstdio>\n#include <future>\n#include <shared_mutex>\n#include <thread>
        std::mutex lock; std::condition_variable changed; std::shared_mutex shared; int n;
        int main() {
            std::thread([] { std::lock_guard held(lock); n++; changed.notify_all(); }).detach();
            { std::unique_lock held(lock); changed.wait(held, [] { return n > 0; }); }
            std::jthread([] { std::shared_lock held(shared); n++; }).join();
            std::printf(\"%d\", n + std::async(std::launch::async, [] { return 1; }).get());
        }";
    passes("gcc", "a.cpp", source);
}

#[test]
fn gcc_builds_old_and_new_c() {
    passes("gcc", "a.c", "n = 3; main() { for (int i = 0; i < 1; i++) printf(\"%d\", n); }");
    let new = "#include <stdio.h>\nconstexpr int n = 3;\nint main() { bool b = true; printf(\"%d\", n * b); }";
    passes("gcc", "a.c", new);
    passes("gcc", "a.cpp", "#include <print>\nint main() { std::println(\"{}\", 3); }");
}

#[test]
fn the_headers_of_gcc_are_not_the_users() {
    let source =
        "#include <vector>\nint main() {\n    std::vector<int> none;\n    return none[1];\n}";
    let folder = Folder::sum(&[("a.cpp", source)]);
    let Some(mut run) = with("gcc", &folder, "run a.cpp --json") else { return };
    let cause = &first_test(&Ran::of(&mut run).json())["cause"];
    assert_eq!((&cause["file"], &cause["line"]), (&"a.cpp".into(), &4.into()), "{cause}");
}
