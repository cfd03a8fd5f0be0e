//! The judge in a terminal of 80 columns, at which a test types.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use crate::support::{Folder, eventually};

pub struct Terminal {
    script: Child,
    screen: PathBuf,
    /// How much of the screen has been waited for.
    seen: usize,
}

impl Terminal {
    pub fn open(folder: &Folder, args: &str) -> Self {
        let screen = folder.path(".screen");
        let judge = shell_words::quote(env!("CARGO_BIN_EXE_judge"));
        let line = format!("stty cols 80 rows 500; exec {judge} {args}");
        let mut command = folder.command_of(Path::new("script"), "-qefc");
        command
            .args([&line, "/dev/null"])
            .env("TERM", "xterm")
            .env("NO_COLOR", "1")
            .env("SHELL", "/bin/sh");
        command.stdin(Stdio::piped()).stdout(File::create(&screen).unwrap());
        Self { script: command.spawn().unwrap(), screen, seen: 0 }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.screen).unwrap()).into_owned()
    }

    pub fn shows(&mut self, words: &str) -> &mut Self {
        let place = |terminal: &Self| terminal.text().get(terminal.seen..)?.find(words);
        eventually(&format!("the terminal shows {words:?}"), || place(self).is_some());
        self.seen += place(self).unwrap() + words.len();
        self
    }

    pub fn gets(&mut self, keys: &str) -> &mut Self {
        self.script.stdin.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn exits(&mut self, code: i32) {
        eventually("it ends", || self.script.try_wait().unwrap().is_some());
        assert_eq!(self.script.wait().unwrap().code(), Some(code), "{}", self.text());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.text());
        }
        _ = self.script.kill();
        _ = self.script.wait();
    }
}
