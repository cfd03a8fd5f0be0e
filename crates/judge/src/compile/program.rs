//! A built program, and how to launch it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_base::files::RealPath;
use judge_base::units::MIB;
use judge_base::{Limits, Message};
use judge_sandbox::places::in_ascii;
use judge_sandbox::{Bounds, Launch};

use super::toolchain::command::Values;
use crate::cache::Key;
use crate::config::{Language, ServerKind};
use crate::model::ProgramRef;

/// The most for a tool, and for a runtime's threads. Each thread reserves a whole stack, and the
/// kernel refuses a reservation that is larger than the machine's memory.
const LARGEST_STACK: u64 = 1024 * MIB;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Runs confined, so an interpreted program runs from a copy of its sources.
    Solution,
    /// A solution with sanitizers and overflow checks. `halt` makes every finding fatal.
    Debug { halt: bool },
    /// One of the problem's own programs: a checker, interactor, validator or generator.
    Tool,
}

impl Purpose {
    pub(super) fn is_debug(self) -> bool {
        matches!(self, Self::Debug { .. })
    }
}

/// What to build, and for what.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub reference: &'a ProgramRef,
    pub purpose: Purpose,
    /// Words for the compiler, with which a tracer, a sampler or a debugger can follow the program.
    pub trace: &'a [OsString],
}

#[derive(Clone, Debug)]
pub struct Program {
    pub reference: ProgramRef,
    /// Empty for a ready executable. It is shared, since each run of a search copies its program.
    pub language: Arc<Language>,
    /// The user's files that it was made from, the main source first.
    pub inputs: Vec<PathBuf>,
    /// The main source as another judge could run it, if it was cleaned or given a driver.
    pub standalone: Option<PathBuf>,
    /// What a real judge may not forgive in its sources.
    pub notes: Vec<Message>,
    /// The one of those that names its standard, if that had to be searched for.
    pub standard_note: Option<Message>,
    /// The Windows habits that were mended in a lenient build. In another, those that the compiler
    /// lets through and that may break it.
    pub habits: Vec<String>,
    /// In a lenient build, the names of files that its source spells out.
    pub file_names: Vec<String>,
    /// The folders from which a script imports modules.
    pub module_roots: Vec<PathBuf>,
    /// What a folder holds besides its sources, to be put into the working folder: each file's
    /// relative place there, and the file. Empty for a program of one file.
    pub own_files: Vec<(PathBuf, PathBuf)>,
    /// For Java, the class that is started, with its package.
    pub main_class: Option<String>,
    /// The words that chose its standard, if that is not the one of its language's command.
    pub(super) standard: Vec<String>,
    pub(super) purpose: Purpose,
    /// Changes with all that the build was made from.
    pub(super) build: String,
    /// Its compile command asks for a sanitizer, in a debug build or not.
    pub(super) is_sanitized: bool,
    /// For an interpreted program, the files that it may load.
    pub(super) loadable: Vec<PathBuf>,
    /// It changes where modules are looked for, or loads one by a name that it computes.
    pub(super) computes_imports: bool,
    /// The variable that lists the folders of modules, and its value.
    pub(super) module_path: Option<(String, OsString)>,
    pub(super) run: Vec<String>,
    /// Replaces the first word of `run`.
    pub(super) runner: Option<PathBuf>,
    /// What made its executable, if the judge had that built.
    pub(super) compiler: Option<PathBuf>,
    /// What stands before `run`, such as a tool that counts instructions.
    pub(super) wrapper: Vec<OsString>,
    pub(super) values: Values,
    pub(super) readable: Vec<PathBuf>,
    /// Paths of copies in the cache, and the user's names for them.
    pub(super) renames: Vec<(String, String)>,
}

impl Program {
    /// The user's file that holds its start. None for a ready executable.
    pub fn main_source(&self) -> Option<&Path> {
        self.inputs.first().filter(|_| self.language.run.is_some()).map(PathBuf::as_path)
    }

    pub(super) fn executable(request: Request, path: &Path) -> Self {
        let Request { reference, purpose, .. } = request;
        Self {
            reference: reference.clone(),
            language: Arc::default(),
            inputs: vec![path.to_owned()],
            standalone: None,
            notes: Vec::new(),
            standard_note: None,
            habits: Vec::new(),
            file_names: Vec::new(),
            module_roots: Vec::new(),
            own_files: Vec::new(),
            main_class: None,
            standard: Vec::new(),
            // There is no other build of it to debug.
            purpose: if purpose.is_debug() { Purpose::Solution } else { purpose },
            build: Key::default().stamp(path).finish(),
            is_sanitized: false,
            loadable: Vec::new(),
            computes_imports: false,
            module_path: None,
            run: vec!["{exe}".into()],
            runner: None,
            compiler: None,
            wrapper: Vec::new(),
            values: Values::default().with("exe", path),
            readable: vec![path.to_owned()],
            renames: Vec::new(),
        }
    }

    /// Has `reference` built under the standard of this program, and under no other.
    pub fn in_same_standard(&self, mut reference: ProgramRef) -> ProgramRef {
        if !self.standard.is_empty() {
            reference.flags.extend_from_slice(&self.standard);
            reference.languages = vec![self.language.id.clone()];
        }
        ProgramRef { preferred_standard: None, keeps_standard: true, ..reference }
    }

    /// Has a tool start it. The tool may read the folder that it is installed in, above `bin`.
    pub fn run_under(&mut self, tool: &Path, options: Vec<OsString>) {
        self.wrapper = [vec![tool.into()], options].concat();
        let real = tool.real_path().unwrap_or_default();
        let home = real.ancestors().nth(2).filter(|home| home.parent().is_some());
        self.readable.extend(home.map(Path::to_owned));
    }

    pub fn label(&self) -> &str {
        &self.reference.label
    }

    /// The file that is all of it, for a program that needs no runtime.
    pub fn executable_file(&self) -> Option<PathBuf> {
        self.started_file().filter(|_| self.run.len() == 1)
    }

    /// Its executable. None if its command runs something else, such as an emulator.
    pub(super) fn started_file(&self) -> Option<PathBuf> {
        (self.run.first()? == "{exe}").then(|| self.values.fill("{exe}").into())
    }

    pub fn is_debug(&self) -> bool {
        self.purpose.is_debug()
    }

    /// Equal for two programs made from equal files, wherever those are.
    pub fn digest(&self) -> String {
        self.inputs.iter().fold(Key::default(), |key, path| key.file(path)).finish()
    }

    /// Changes with the content of every file that it may read, wherever the files lie. None if it
    /// computes the names of some.
    pub fn whole_digest(&self) -> Option<String> {
        let others = self.loadable.iter().chain(self.own_files.iter().map(|(_, file)| file));
        let key = others.fold(Key::default().bytes(self.digest()), |key, path| key.file(path));
        (!self.computes_imports).then(|| key.finish())
    }

    /// Changes with all that decides what it prints in the sandbox: the build, and how it is run.
    pub fn fingerprint(&self) -> Key {
        Key::default().bytes(&self.build).bytes(format!("{:?}", (&self.language, self.purpose)))
    }

    fn relaxed(&self, limits: Limits) -> Limits {
        if self.is_debug() { limits.relaxed() } else { limits }
    }

    /// The limits with this language's allowances.
    pub fn allowed(&self, limits: Limits) -> Limits {
        let language = &self.language;
        let limits = self.relaxed(limits);
        let time = language.time_factor.map_or(limits.time, |factor| limits.time.mul_f64(factor.0));
        Limits {
            time: time + language.extra_time.map(|extra| extra.0).unwrap_or_default(),
            memory: limits.memory + language.extra_memory.map_or(0, |extra| extra.0),
            output: limits.output,
        }
    }

    /// The most stack that it can be given here. The JVM makes a thread of its own for the program.
    pub fn stack_ceiling(&self) -> u64 {
        let is_jvm = self.language.server == Some(ServerKind::Jvm);
        let runner = self.runner.as_deref().filter(|_| !is_jvm);
        runner.map_or_else(judge_sandbox::stack_ceiling, judge_sandbox::main_stack_of)
    }

    pub fn launch(
        &self,
        limits: Limits,
        args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Launch {
        let memory = self.relaxed(limits).memory;
        let stack = if self.purpose == Purpose::Tool { memory.min(LARGEST_STACK) } else { memory };
        let runtime_stack = stack.min(self.stack_ceiling()).min(LARGEST_STACK);
        let values = (self.values.clone())
            .with("memory_mib", memory.div_ceil(MIB).max(8).to_string())
            .with("heap_mib", (memory / MIB * 7 / 8).max(8).to_string())
            // A runtime must notice the end of its stack before the kernel does.
            .with("stack_kib", (runtime_stack / 1024 * 15 / 16).max(512).to_string())
            .with("halt", if self.purpose == (Purpose::Debug { halt: true }) { "1" } else { "0" });
        let mut argv = values.expand(&self.run);
        if let (Some(runner), Some(first)) = (&self.runner, argv.first_mut()) {
            *first = runner.into();
        }
        argv.splice(0..0, self.wrapper.iter().cloned());
        argv.extend(args.into_iter().map(Into::into));
        let starts_directly = self.wrapper.is_empty() && self.started_file().is_some();
        let has_sanitizer = self.is_debug() || self.is_sanitized;
        Launch {
            env: self.environment(&values, has_sanitizer),
            readable: self.readable.iter().map(OsString::from).collect(),
            compiler: self.compiler.as_ref().filter(|_| starts_directly).map(OsString::from),
            fixed_addresses: has_sanitizer || self.has_fixed_hashes(),
            ..Launch::new(argv, Bounds { stack, ..self.allowed(limits).into() })
        }
    }

    /// Python hashes an object, a function and before 3.12 `None` by its address, whatever the seed.
    fn has_fixed_hashes(&self) -> bool {
        let seed = self.language.env.as_ref().and_then(|env| env.get("PYTHONHASHSEED"));
        seed.is_some_and(|seed| seed != "random")
    }

    fn environment(&self, values: &Values, has_sanitizer: bool) -> Vec<(OsString, OsString)> {
        let Language { env, debug_env, .. } = &*self.language;
        // A sanitizer of the user's own gets the settings that work in the sandbox, as defaults.
        let defaults = debug_env.iter().filter(|_| has_sanitizer);
        let layers = defaults.chain(env).chain(debug_env.iter().filter(|_| self.is_debug()));
        let mut env: BTreeMap<_, _> =
            layers.flatten().map(|(name, value)| (name.into(), values.fill(value))).collect();
        if let Some((name, folders)) = &self.module_path {
            env.insert(name.into(), folders.clone());
        }
        env.into_iter().collect()
    }

    /// Puts the user's names for files into a trace or a compiler's message.
    pub fn with_users_paths(&self, text: &str) -> String {
        rename(&self.renames, text)
    }
}

pub(super) fn rename(renames: &[(String, String)], text: &str) -> String {
    let text = renames.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    match std::env::current_dir() {
        Ok(here) if here.parent().is_some() => {
            let prefix = |folder: &Path| folder.join("").display().to_string();
            text.replace(&prefix(&here), "").replace(&prefix(&in_ascii(&here)), "")
        }
        _ => text,
    }
}
