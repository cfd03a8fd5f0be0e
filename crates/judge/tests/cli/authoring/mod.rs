//! The daily loop: `new`, `listen`, `run --watch`, `--html` and the housekeeping commands.

mod cache;
mod housekeeping;
mod html;
mod listen;
mod new;
mod schema;
mod watch;

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

use crate::support::{Folder, JUDGE, eventually};

/// The judge where no file can grow beyond a size, which is how the tests imitate a full disk.
pub fn with_files_up_to(kib: u32, folder: &Folder, args: &str) -> Command {
    let script = format!("ulimit -f {}; exec \"$0\" \"$@\"", 2 * kib);
    folder.command_of(Path::new("sh"), &format!("-c '{script}' '{JUDGE}' {args}"))
}

/// A judge that keeps running, with stdout and stderr in one file.
struct Background {
    child: Child,
    log: NamedTempFile,
}

impl Background {
    fn start(folder: &Folder, args: &str) -> Self {
        Self::of(&mut folder.command(args))
    }

    fn of(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let stream = || File::options().append(true).open(log.path()).unwrap();
        let child = command.stdout(stream()).stderr(stream()).spawn().unwrap();
        Self { child, log }
    }

    fn said(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// Waits until it has said these words so many times.
    fn wait_for(&mut self, words: &str, times: usize) {
        eventually(&format!("it said {words:?} {times} times"), || {
            let ended = self.child.try_wait().unwrap();
            let enough = self.said().matches(words).count() >= times;
            assert!(enough || ended.is_none(), "it ended with {ended:?}:\n{}", self.said());
            enough
        });
    }

    /// Presses Ctrl-C, and gives the exit status.
    #[cfg(unix)]
    fn interrupt(&mut self) -> Option<i32> {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        self.child.wait().unwrap().code()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("the judge said:\n{}", self.said());
        }
    }
}
