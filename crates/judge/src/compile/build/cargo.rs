//! `cargo:NAME`, or its source file: a binary of the enclosing Cargo workspace, in the release profile.

use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use judge_base::files::{RealPath, entries, has_extension};
use judge_base::text::{nearest, shown};
use judge_base::{Error, IoContext, Limits, Message, Result};
use judge_syntax::pattern;
use regex_lite::Captures;
use serde::Deserialize;

use super::dependencies::Dependencies;
use super::invocation::EXE;
use super::secrecy::screened;
use super::store::stored;
use crate::cache::{Area, Key, seal};
use crate::compile::error::{Built, CompileError};
use crate::compile::program::{Program, Purpose};
use crate::compile::sources::mentions::resolve;
use crate::compile::sources::modules::real;
use crate::compile::sources::text::text_of;
use crate::compile::toolchain::probe::{answer, probe};
use crate::compile::toolchain::runner::Runner;
use crate::model::{ProgramRef, Secrets};

/// A workspace may have dependencies to build.
const LIMITS: Limits =
    Limits { time: Duration::from_secs(1800), memory: 16 << 30, ..Limits::MAKER };
/// Read from the folder that cargo runs in, and from each one above it.
const SETTINGS: [&str; 4] =
    [".cargo/config.toml", ".cargo/config", "rust-toolchain.toml", "rust-toolchain"];
/// Files of a package that cargo finds by their names alone.
const FOUND_BY_NAME: [&str; 3] = ["build.rs", "src/lib.rs", "src/main.rs"];
const SYMBOLS: [&str; 2] = ["debug=true", "strip=false"];
const CHECKS: [&str; 3] = ["overflow-checks=true", "debug-assertions=true", "opt-level=1"];

#[derive(Deserialize)]
struct Metadata {
    workspace_root: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

impl Package {
    /// `kind` is `bin` or `example`.
    fn binaries<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a str> {
        self.targets
            .iter()
            .filter(move |target| target.kind.iter().any(|other| other == kind))
            .map(|t| t.name.as_str())
    }
}

struct Cargo<'a> {
    runner: &'a Runner,
    tool: PathBuf,
    /// Such as `+stable`, where the project asks for one that is not installed.
    toolchain: Option<String>,
    folder: &'a Path,
    debug: bool,
    /// The binary was named by its source, so it sees `ONLINE_JUDGE` as any other file does.
    is_file: bool,
    /// For rustc, on the binary's own crate. With any, the build has symbols.
    words: &'a [OsString],
    secrets: Option<&'a Secrets>,
}

pub struct Binary {
    pub name: String,
    /// A folder in its package or workspace.
    pub from: PathBuf,
    /// Its main source, if it was named by that.
    pub file: Option<PathBuf>,
    /// It is one of a library's examples, which is where verification tools keep their tests.
    pub is_example: bool,
}

impl Binary {
    /// The binary whose main source this is, by Cargo's rules.
    pub fn of_file(file: &Path) -> Option<Self> {
        let file = Some(real(file)).filter(|file| has_extension(file, "rs"))?;
        let from = file.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
        let manifest: toml::Table = text_of(&from.join("Cargo.toml")).parse().ok()?;
        let package = manifest.get("package")?;
        let listed = |kind: &str| {
            let is_it = |target: &&toml::Value| {
                target
                    .get("path")
                    .and_then(toml::Value::as_str)
                    .is_some_and(|path| resolve(from, path) == file)
            };
            manifest.get(kind)?.as_array()?.iter().find(is_it)?.get("name")
        };
        let parts: Vec<_> =
            file.strip_prefix(from).ok()?.iter().filter_map(|rest| rest.to_str()).collect();
        let name = match (listed("bin").or(listed("example")), &parts[..]) {
            (Some(name), _) => name.as_str()?,
            (None, ["src", "main.rs"]) => package.get("name")?.as_str()?,
            (None, ["src", "bin", name] | ["examples", name]) => name.strip_suffix(".rs")?,
            (None, ["src", "bin", name, "main.rs"] | ["examples", name, "main.rs"]) => name,
            _ => return None,
        };
        let is_example =
            listed("bin").is_none() && (listed("example").is_some() || parts[0] == "examples");
        Some(Self {
            name: name.to_owned(),
            from: from.to_owned(),
            file: Some(file.clone()),
            is_example,
        })
    }
}

pub fn build(
    runner: &Runner,
    reference: &ProgramRef,
    binary: &Binary,
    purpose: Purpose,
    words: &[OsString],
) -> Result<Built> {
    let Binary { name, from, file, is_example } = binary;
    let folder =
        from.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).ok_or_else(|| {
            Error::usage(format!("cargo:{name} needs a Cargo.toml at or above {}", from.display()))
                .help("run it inside the workspace, or name a source file instead")
        })?;
    let missing = || {
        Error::toolchain(format!("cargo:{name} needs a working `cargo` on PATH"))
            .help("install Rust with rustup")
    };
    let tool = which::which("cargo").map_err(|_| missing())?;
    let version = |toolchain: &Option<String>| {
        let words: Vec<_> = toolchain.iter().cloned().chain(["--version".into()]).collect();
        probe(&runner.cache, &tool, &words, folder)
    };
    let (version, toolchain) = match version(&None) {
        Ok(version) => (version, None),
        Err(_) => {
            let default = default_toolchain(&tool, folder);
            (version(&default).map_err(|_| missing())?, default)
        }
    };
    let note = toolchain.is_some().then(|| {
        let used = version.split_whitespace().nth(1).unwrap_or_default();
        Message::new(format!("the project's version of Rust is not installed, so {used} was used"))
            .help("run `rustup toolchain install` in the project, to get its own version")
    });
    let (debug, secrets) = (purpose.is_debug(), reference.secrets.as_ref());
    let cargo =
        Cargo { runner, tool, toolchain, folder, debug, is_file: file.is_some(), words, secrets };
    let steers = |name: &str| {
        let starts = ["CARGO_PROFILE_", "CARGO_BUILD_", "RUSTC"];
        name.ends_with("RUSTFLAGS") || starts.iter().any(|start| name.starts_with(start))
    };
    let mut env: Vec<_> =
        std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(steers)).collect();
    env.sort();
    let recipe = || {
        let key = Key::default()
            .word(folder)
            .bytes(name)
            .bytes(&version)
            .words(file)
            .words(words)
            .words(secrets.map(|secrets| secrets.is_enforced.to_string()))
            .bytes([u8::from(cargo.debug)]);
        env.iter().fold(key, |key, (name, value)| key.word(name).word(value))
    };
    let make = |to: &Path| {
        let main = file.as_deref().unwrap_or(folder);
        Ok(screened(secrets, main, file.as_slice(), cargo.build(name, *is_example, to)?))
    };
    let stored = stored(&runner.cache, &reference.label, recipe, make)?;
    let stored = stored.map_err(|failure| match &note {
        Some(note) => CompileError::new(format!("{}\nnote: {}", failure.said, note.text)),
        None => failure,
    });
    Ok(stored.map(|stored| {
        let mut inputs = stored.dependencies.read;
        let is_main = |input: &PathBuf| match file {
            Some(file) => input == file,
            None => Binary::of_file(input).is_some_and(|binary| binary.name == *name),
        };
        inputs.sort_by_cached_key(|input| !is_main(input));
        let executable = Program::executable(reference, &stored.folder.join(EXE), purpose);
        let notes = Vec::from_iter(note);
        Program {
            inputs,
            purpose,
            notes,
            build: stored.name,
            compiler: Some(cargo.tool.clone()),
            ..executable
        }
    }))
}

/// The word by which rustup's `cargo` is made to use the default toolchain.
fn default_toolchain(cargo: &Path, folder: &Path) -> Option<String> {
    let said = answer(&cargo.with_file_name("rustup"), &["default"], folder).ok()?;
    Some(format!("+{}", said.split_whitespace().next()?))
}

/// The features that are on, by the real folder of each local package that the one in `folder` is
/// built from.
pub fn features(runner: &Runner, folder: &Path) -> Result<HashMap<PathBuf, Vec<String>>> {
    let tool = which::which("cargo").unwrap_or_default();
    let cargo = Cargo {
        runner,
        tool,
        toolchain: None,
        folder,
        debug: false,
        is_file: false,
        words: &[],
        secrets: None,
    };
    let words = ["tree", "--edges=normal", "--prefix=none", "--no-dedupe", "--format={p}|{f}"];
    let listed =
        cargo.run(words.map(OsString::from), None)?.map_err(|CompileError { said, .. }| {
            Error::toolchain(format!(
                "cargo cannot list the features in {}:\n{said}",
                shown(folder)
            ))
        })?;
    let package = |found: Captures| {
        let names = found[2].split(',').map(str::to_owned).collect();
        Some((Path::new(&found[1]).real_path().ok()?, names))
    };
    let line = pattern(r"(?m)^\S+ \S+ (?:\(proc-macro\) )?\((.*)\)\|(.*)$");
    Ok(line.captures_iter(&String::from_utf8_lossy(&listed)).filter_map(package).collect())
}

impl Cargo<'_> {
    /// `target` is the folder that it builds into.
    fn run(
        &self,
        args: impl IntoIterator<Item = OsString>,
        target: Option<&Path>,
    ) -> Result<Built<Vec<u8>>> {
        let argv = [self.tool.clone().into()]
            .into_iter()
            .chain(self.toolchain.iter().map(OsString::from))
            .chain(["--color=never".into(), "--quiet".into()])
            .chain(args);
        let secrets = self.secrets.map(|secrets| secrets.opening(target));
        self.runner.run_without(secrets, argv.collect(), Some(self.folder), LIMITS)
    }

    fn metadata(&self) -> Result<Metadata> {
        let unreadable = |cause: String| {
            Error::problem(format!(
                "cargo cannot read {}:\n{cause}",
                shown(&self.folder.join("Cargo.toml"))
            ))
        };
        let json =
            self.run(["metadata", "--no-deps", "--format-version=1"].map(OsString::from), None)?;
        serde_json::from_slice(&json.map_err(|failure| unreadable(failure.said))?)
            .map_err(|e| unreadable(e.to_string()))
    }

    /// Builds the binary, copies it into `folder`, and lists what it was made from.
    fn build(&self, name: &str, is_example: bool, folder: &Path) -> Result<Built<Dependencies>> {
        let (kind, place) = if is_example { ("example", "examples") } else { ("bin", "") };
        let Metadata { workspace_root, packages } = self.metadata()?;
        let package = packages
            .iter()
            .filter(|package| package.binaries(kind).any(|binary| binary == name))
            .min_by_key(|package| package.manifest_path.parent() != Some(self.folder))
            .ok_or_else(|| {
                let known: Vec<_> =
                    packages.iter().flat_map(|package| package.binaries(kind)).collect();
                Error::usage(format!(
                    "the workspace in {} has no binary `{name}`",
                    workspace_root.display()
                ))
                .help(
                    nearest(name, known.iter().copied())
                        .map_or(format!("it has: {}", known.join(", ")), |near| {
                            format!("did you mean cargo:{near}?")
                        }),
                )
            })?;
        let entry = Key::default()
            .word(&workspace_root)
            .bytes([u8::from(self.debug)])
            .words(self.words)
            .finish();
        let cache = &self.runner.cache;
        let target = cache.folder(Area::Cargo, &entry, |_| Ok(()))?;
        let _lock = cache.lock(Area::Cargo, &entry, &self.runner.cancel)?;
        let release = target.join("release");
        // Cargo trusts a library of an earlier build for as long as its file exists.
        if release.exists() && !seal::holds(&release) {
            fs::remove_dir_all(&release).cannot("remove", &release)?;
        }
        let command = |verb: &str, rest: Vec<String>| {
            let words =
                [verb.into(), "--release".into(), "--target-dir".into(), OsString::from(&target)];
            self.run(words.into_iter().chain(rest.into_iter().map(OsString::from)), Some(&target))
        };
        // Cargo goes by modification times, and would miss an older file that was moved into place.
        if release.exists() {
            _ = command(
                "clean",
                packages.iter().map(|package| format!("--package={}", package.name)).collect(),
            )?;
        }
        let mut words = vec![format!("--package={}", package.name), format!("--{kind}={name}")];
        let symbols = SYMBOLS.iter().filter(|_| self.debug || !self.words.is_empty());
        let keys = symbols.chain(CHECKS.iter().filter(|_| self.debug));
        words.extend(keys.map(|key| format!("--config=profile.release.{key}")));
        let online = ["--cfg=ONLINE_JUDGE", "-Aunexpected_cfgs"].iter().filter(|_| self.is_file);
        let own = self.words.iter().map(|word| word.to_string_lossy().into_owned());
        let for_rustc: Vec<_> = online.map(|word| word.to_string()).chain(own).collect();
        let built = match for_rustc.is_empty() {
            true => command("build", words)?,
            false => command("rustc", [words, vec!["--".into()], for_rustc].concat())?,
        };
        if release.exists() {
            seal::write(&release)?;
        }
        if let Err(CompileError { said, .. }) = built {
            // Cargo's paths start from the workspace.
            let whole =
                |found: &Captures| format!("--> {}", workspace_root.join(&found[1]).display());
            return Ok(Err(CompileError::new(
                pattern("--> (.*)").replace_all(&said, whole).into_owned(),
            )));
        }
        let binary = release.join(place).join(format!("{name}{EXE_SUFFIX}"));
        if !binary.is_file() {
            return Ok(Err(CompileError::new(format!(
                "cargo built no {name} for this machine; is `build.target` set?"
            ))));
        }
        fs::copy(&binary, folder.join(EXE)).cannot("copy", &binary)?;
        let mut found =
            Dependencies::in_rule(&release.join(place).join(format!("{name}.d")), cache);
        found.read.retain(|path| !path.starts_with(&target));
        found.read.extend(packages.iter().map(|package| package.manifest_path.clone()));
        found.read.extend(["Cargo.lock", "Cargo.toml"].map(|file| workspace_root.join(file)));
        found.read.extend(SETTINGS.map(|file| workspace_root.join(file)));
        self.watch_what_cargo_looks_for(&mut found);
        // Only rustc's own lists name the variables that `env!` has read.
        for list in entries(&release.join("deps"))?.iter().filter(|file| has_extension(file, "d")) {
            found.variables.extend(Dependencies::in_rule(list, cache).variables);
        }
        found.variables.retain(|name| !name.starts_with("CARGO_"));
        Ok(Ok(found))
    }

    fn watch_what_cargo_looks_for(&self, found: &mut Dependencies) {
        for above in self.folder.ancestors() {
            found.watched.extend(SETTINGS.map(|file| above.join(file)));
        }
        for file in &found.read {
            // This finds the packages outside the workspace too.
            if let Some(package) = file.ancestors().find(|up| up.join("Cargo.toml").is_file()) {
                found.watched.insert(package.join("Cargo.toml"));
                found.watched.extend(FOUND_BY_NAME.map(|file| package.join(file)));
            }
        }
    }
}
