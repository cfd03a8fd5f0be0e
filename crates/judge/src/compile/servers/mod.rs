//! Servers, which run a program again and again without starting it afresh.
//!
//! Their sources are in `servers/`. Each is built once for all programs, and a server's command is
//! made from the program's own, so that it follows judge.toml.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use judge_base::{Error, Limits, Result, files};
use judge_sandbox::{Launch, Service};

use super::program::Program;
use super::toolchain::runner::Runner;
use crate::cache::{Area, Key};
use crate::config::ServerKind;

/// The kernel's limit on CPU time counts all that a server has done, so it is this much higher.
const SPARE_CPU: Duration = Duration::from_secs(60);

/// Files that come with the judge, and how to build them.
pub(super) struct ServerFiles {
    files: &'static [(&'static str, &'static str)],
    /// The language whose compiler builds it, and that compiler's arguments.
    pub(super) build: Option<(&'static str, &'static str)>,
    /// The file that a command names.
    product: &'static str,
}

macro_rules! sources {
    ($($name:literal),*) => { &[$(($name, include_str!($name))),*] };
}

const LOADER: ServerFiles = ServerFiles {
    files: sources!["loader.c", "fork_loop.h"],
    build: Some((
        "c",
        "-O1 -ffreestanding -fno-stack-protector -fPIE -nostdlib -static-pie -o loader loader.c",
    )),
    product: "loader",
};
const PRELOAD: ServerFiles = ServerFiles {
    files: sources!["preload.c", "fork_loop.h"],
    build: Some(("c", "-O1 -fPIC -shared -Wl,-z,now -o preload.so preload.c -pthread -ldl")),
    product: "preload.so",
};
pub(super) const TRACER: ServerFiles = ServerFiles {
    files: sources!["tracer.c"],
    build: Some(("c", "-O2 -fPIE -c -o tracer.o tracer.c")),
    product: "tracer.o",
};
pub(super) const SAMPLER: ServerFiles = ServerFiles {
    files: sources!["sampler.c"],
    build: Some(("c", "-O2 -fPIE -c -o sampler.o sampler.c")),
    product: "sampler.o",
};
pub(super) const PYTHON_LAUNCHER: ServerFiles =
    ServerFiles { files: sources!["judge_launcher.py"], build: None, product: "judge_launcher.py" };
pub(super) const NODE_PRELOAD: ServerFiles =
    ServerFiles { files: sources!["dev_stdin.cjs"], build: None, product: "dev_stdin.cjs" };
pub(super) const JVM_LAUNCHER: ServerFiles = ServerFiles {
    files: sources!["JudgeLauncher.java"],
    build: Some(("java", "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -d . JudgeLauncher.java")),
    product: "",
};
const PYTHON: ServerFiles = ServerFiles {
    files: sources!["judge_server.py", "judge_tracer.py"],
    build: None,
    product: "judge_server.py",
};
const JVM: ServerFiles = ServerFiles {
    files: sources!["JudgeServer.java"],
    build: Some(("java", "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -d . JudgeServer.java")),
    product: "",
};
const NODE: ServerFiles =
    ServerFiles { files: sources!["judge_server.cjs"], build: None, product: "judge_server.cjs" };

impl ServerFiles {
    pub(super) fn for_program(program: &Program) -> Option<&'static Self> {
        Some(match program.language.server? {
            ServerKind::Native if is_static(&program.started_file()?) => &LOADER,
            ServerKind::Native => &PRELOAD,
            ServerKind::Python => &PYTHON,
            ServerKind::Jvm => &JVM,
            ServerKind::Node => &NODE,
            ServerKind::None => return None,
        })
    }

    /// Gives the product. `compiler` comes with its identity.
    pub(super) fn install(
        &self,
        runner: &Runner,
        compiler: Option<(&Path, &str)>,
    ) -> Result<PathBuf> {
        let arguments = self.build.map_or("", |(_, arguments)| arguments);
        let key = Key::default().bytes(arguments).bytes(compiler.map_or("", |compiler| compiler.1));
        let key = self.files.iter().fold(key, |key, (_, text)| key.bytes(text));
        let make = |folder: &Path| {
            for (name, text) in self.files {
                files::replace(&folder.join(name), text.as_bytes())?;
            }
            let Some((compiler, _)) = compiler else { return Ok(()) };
            let mut argv = vec![OsString::from(compiler)];
            argv.extend(arguments.split(' ').map(OsString::from));
            let built = runner.run(argv, Some(folder), Limits::MAKER)?;
            built.map(drop).map_err(|failure| Error::toolchain(failure.said))
        };
        Ok(runner.cache.folder(Area::Headers, &key.finish(), make)?.join(self.product))
    }
}

/// Whether it is a 64-bit ELF file that names no dynamic loader.
fn is_static(executable: &Path) -> bool {
    const INTERPRETER: [u8; 4] = 3u32.to_le_bytes();
    const HEADER: usize = 64;
    const SEGMENT: usize = 56;
    let mut start = [0; 4096];
    let read = File::open(executable).and_then(|mut file| file.read_exact(&mut start));
    let count = u16::from_le_bytes([start[56], start[57]]);
    let mut segments = start[HEADER..].chunks(SEGMENT).take(count.into());
    read.is_ok()
        && start.starts_with(b"\x7fELF\x02")
        && !segments.any(|segment| segment.starts_with(&INTERPRETER))
}

/// A program, and what serves it.
pub struct ServedProgram {
    pub program: Program,
    /// The same for equal programs.
    pub name: String,
    server_files: &'static ServerFiles,
    server: PathBuf,
}

impl ServedProgram {
    pub(super) fn new(
        program: Program,
        server_files: &'static ServerFiles,
        server: PathBuf,
    ) -> Self {
        Self { name: program.fingerprint().finish(), program, server_files, server }
    }

    pub fn forks(&self) -> bool {
        matches!(self.program.language.server, Some(ServerKind::Native | ServerKind::Python))
    }

    /// Whether it traces a run when asked to, with no other build.
    pub fn can_trace(&self) -> bool {
        self.program.language.server == Some(ServerKind::Python)
    }

    /// None if the program's command has a form that is not known here.
    pub fn service(&self, limits: Limits, args: &[String]) -> Option<Service> {
        let mut launch = self.program.launch(limits, args);
        launch.bounds.cpu += SPARE_CPU;
        let folder = if self.server_files.product.is_empty() {
            &self.server
        } else {
            self.server.parent()?
        };
        launch.readable.push(folder.into());
        let server = OsString::from(&self.server);
        match self.program.language.server? {
            ServerKind::Native if self.server_files.product == LOADER.product => {
                launch.argv.insert(0, server)
            }
            ServerKind::Native => preload(&mut launch, server)?,
            ServerKind::Python | ServerKind::Node => {
                let source = self.program.values.fill("{source}");
                let place = launch.argv.iter().position(|word| *word == source)?;
                launch.argv.insert(place, server);
            }
            ServerKind::Jvm => serve_classes(&mut launch.argv, server)?,
            ServerKind::None => return None,
        }
        Some(Service { launch, forks: self.forks() })
    }
}

fn preload(launch: &mut Launch, library: OsString) -> Option<()> {
    for (name, value) in &mut launch.env {
        if name == "LD_PRELOAD" {
            return None;
        } else if name == "ASAN_OPTIONS" {
            value.push(":verify_asan_link_order=0");
        }
    }
    launch.env.push(("LD_PRELOAD".into(), library));
    Some(())
}

/// `-cp FOLDER CLASS` or `-jar FILE` become the arguments of the server's class.
fn serve_classes(argv: &mut Vec<OsString>, server: OsString) -> Option<()> {
    let place = argv.iter().position(|word| word == "-cp" || word == "-jar")?;
    if argv[place] == "-jar" && place + 2 <= argv.len() {
        argv.insert(place + 2, OsString::new());
    }
    argv.splice(place..=place, ["-cp".into(), server, "JudgeServer".into()]);
    Some(())
}
