//! The way in: chooses how a program is built.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use judge_base::files::RealPath;
use judge_base::{Cancel, Error, Result, locked};

use super::build::cargo::Binary;
use super::build::compilation::Compilation;
use super::build::dependencies::header_folders;
use super::build::invocation::Invocation;
use super::build::precompile::{self, Wanted};
use super::build::{advice, cargo, script};
use super::error::{Built, CompileError};
use super::program::{Program, Purpose, Request};
use super::rewrite::changes::Rewrite;
use super::rewrite::lenient;
use super::servers::{NODE_PRELOAD, ServedProgram, ServerFiles, TRACER};
use super::sources::fingerprint;
use super::sources::kind::{self, ProgramKind, Sources};
use super::sources::text::Cleaned;
use super::toolchain::command::{Values, mentions};
use super::toolchain::lookup::{Toolchain, Toolchains};
use super::toolchain::runner::Runner;
use crate::cache::{Area, Cache, Key};
use crate::config::{Config, Language};
use crate::model::{ProgramRef, Source};

/// The nearest one at or above a program is on its include path.
const TESTLIB: &str = "testlib.h";

pub struct Builder {
    pub config: Arc<Config>,
    pub(super) runner: Runner,
    pub(super) toolchains: Toolchains,
    headers: Wanted,
    fingerprints: Mutex<HashMap<String, Option<Key>>>,
}

impl Builder {
    pub fn new(config: Arc<Config>, cache: Cache, cancel: Cancel) -> Self {
        let cache = cache.with_plain_path();
        Self {
            config,
            toolchains: Toolchains::new(cache.clone()),
            runner: Runner::new(cache, cancel),
            headers: Wanted::default(),
            fingerprints: Mutex::default(),
        }
    }

    /// An error of kind `Toolchain` names what to install.
    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>> {
        self.toolchains.of(language)
    }

    /// May be called from several threads at once.
    pub fn build(&self, reference: &ProgramRef, purpose: Purpose) -> Result<Built> {
        let mut built = self.build_with(Request { reference, purpose, trace: &[] })?;
        for program in built.iter_mut() {
            program.own_files.extend(reference.data_files.clone());
            // Its debug build, its traced build and its variants all start from this reference.
            program.reference = program.in_same_standard(program.reference.clone());
        }
        Ok(built)
    }

    /// The Cargo features that are on in each local package, when the one in `folder` is built.
    pub fn cargo_features(&self, folder: &Path) -> Result<HashMap<PathBuf, Vec<String>>> {
        cargo::features(&self.runner, folder)
    }

    /// For work with many builds. Starting a helper for each adds a tenth to that of a C program.
    pub fn keeping_helpers<T>(&self, work: impl FnOnce() -> T) -> T {
        self.runner.keeping_helpers(work)
    }

    pub(super) fn build_with(&self, request: Request) -> Result<Built> {
        let Request { reference, purpose, .. } = request;
        let path = match reference.source.clone() {
            Source::Path(path) => path,
            Source::Cargo { name, from } => {
                let binary = Binary { name, from, file: None, is_example: false };
                return self.build_binary(request, &binary);
            }
        };
        match kind::identify(&self.config, &self.toolchains, reference, &path, purpose)? {
            ProgramKind::Executable => Ok(Ok(Program::executable(request, &path))),
            ProgramKind::BuildScript => script::build(&self.runner, request, &path),
            ProgramKind::Sources(sources) if reference.is_lenient => {
                lenient::build(&self.runner.cache, reference, &sources, |attempt| {
                    let reference = &ProgramRef { is_lenient: false, ..attempt.clone() };
                    let built = self.build_with(Request { reference, ..request })?;
                    Ok(built.map_err(|failure| CompileError { habits: Vec::new(), ..failure }))
                })
            }
            ProgramKind::Sources(sources) => {
                let built = match &reference.graders {
                    Some(graders) => self.build_graded(request, graders, &sources)?,
                    None => self.build_named(request, &sources)?,
                };
                Ok(built.map_err(|failure| CompileError {
                    habits: lenient::habits_behind(&sources.main, &failure.said),
                    doubt_about_bytes: Cleaned::read(&sources.main, sources.encoding)
                        .and_then(|main| main.doubt_about_bytes(&sources.main, sources.encoding)),
                    ..failure
                }))
            }
        }
    }

    /// Another build of the program, with these words. None if that fails, or if they change nothing.
    pub(super) fn rebuilt(&self, program: &Program, trace: &[OsString]) -> Result<Option<Program>> {
        let request = Request { reference: &program.reference, purpose: program.purpose, trace };
        Ok(self.build_with(request)?.ok().filter(|built| built.build != program.build))
    }

    fn build_binary(&self, request: Request, binary: &Binary) -> Result<Built> {
        let language = self.config.language("rust").cloned().unwrap_or_default();
        Ok(match cargo::build(&self.runner, request, binary)? {
            Ok(program) => Ok(Program { language: language.into(), ..program }),
            Err(failure) => Err(advice::with_places(failure, Path::new("main.rs"))),
        })
    }

    pub(super) fn build_sources(&self, request: Request, sources: &Sources) -> Result<Built> {
        let Request { reference, purpose, trace } = request;
        let encoding = self.config.encoding;
        let rewrite = &match Rewrite::of(&sources.main, reference, encoding)? {
            Ok(rewrite) => rewrite,
            Err(failure) => return Ok(Err(failure)),
        };
        let is_rewritten = rewrite.is_needed();
        if reference.path() == Some(&sources.main)
            && !is_rewritten
            && let Some(binary) = Binary::of_file(&sources.main)
        {
            return self.build_binary(request, &binary);
        }
        let offline = reference.lacks_online_judge.then(|| sources.language.without_online_judge());
        let language = offline.as_ref().unwrap_or(sources.language);
        let sources = &Sources { language, ..sources.clone() };
        let mut flags = reference.flags.clone();
        if let (Some(flag), Some(library)) = (&language.include_flag, &reference.library) {
            flags.push(format!("{flag}{}", library.display()));
        }
        if language.include_flag.as_deref() == Some("-I")
            && (purpose == Purpose::Tool || rewrite.text.contains(TESTLIB))
        {
            let mut above = sources.main.ancestors().skip(1);
            let home = above.find(|folder| folder.join(TESTLIB).is_file());
            flags.extend(home.map(|folder| format!("-idirafter{}", folder.display())));
        }
        let tools = &*self.toolchain(language)?;
        let secrets = reference.secrets.as_ref().map(|secrets| {
            let libraries = header_folders(language).into_iter().chain(language.libraries());
            let supplied = self.runner.cache.area(Area::Headers).into_iter();
            secrets.opening(libraries.chain(supplied).chain(tools.readable.clone()))
        });
        let mut invocation = Invocation {
            runner: &self.runner,
            headers: &self.headers,
            language,
            tools,
            secrets: secrets.as_ref(),
            flags: &flags,
            debug: purpose.is_debug() && language.debug.is_some(),
            trace,
        };
        let without_sanitizers =
            Language { debug: language.plain_debug.clone(), ..language.clone() };
        if invocation.debug && language.plain_debug.is_some() && !invocation.has_debug_build()? {
            invocation.language = &without_sanitizers;
        }
        let mut compilation =
            Compilation { invocation, reference, sources, purpose, rewrite, is_rewritten };
        let mut built = compilation.build()?;
        let needs_cleaning = |file: &PathBuf| Cleaned::if_needed(file, encoding).is_some();
        // Headers and modules are looked at only when a compiler has refused them, or may have
        // taken their bytes as they are.
        let has_read_unclean = |program: &Program| program.inputs.iter().any(needs_cleaning);
        let is_misread = encoding.is_some() && sources.is_compiled_in_place();
        if built.as_ref().ok().is_none_or(|program| is_misread && has_read_unclean(program))
            && !is_rewritten
            && compilation.named_modules()?.named.iter().any(needs_cleaning)
        {
            compilation.is_rewritten = true;
            built = compilation.build()?;
        }
        if let Ok(program) = &mut built
            && mentions(&program.run, "{node_preload}")
        {
            program.values =
                program.values.clone().with("node_preload", self.install(&NODE_PRELOAD)?);
        }
        Ok(built.map_err(|failure| {
            let failure = advice::with_places(failure, &sources.main);
            advice::with_advice(&failure.said, language, rewrite, reference.function.as_deref())
        }))
    }

    /// The program with its server. None if its language has none.
    pub fn served(&self, program: &Program) -> Result<Option<ServedProgram>> {
        let Some(server_files) = ServerFiles::for_program(program) else { return Ok(None) };
        Ok(Some(ServedProgram::new(program.clone(), server_files, self.install(server_files)?)))
    }

    /// The same for another build of it, which reports its coverage.
    pub fn served_traced(&self, program: &Program) -> Result<Option<ServedProgram>> {
        let words = Language::words(&program.language.trace);
        // Cargo would build every dependency once more, within the time of a search.
        let is_cargos = program.reference.path().is_none_or(|path| Binary::of_file(path).is_some());
        if words.is_empty() || program.is_debug() || is_cargos {
            return Ok(None);
        }
        let mut trace = Values::default().with("tracer", self.install(&TRACER)?).expand(words);
        // It would link a runtime of its own, which is often not installed.
        if self.toolchain(&program.language)?.version.contains("clang") {
            trace.push("-fno-sanitize-link-runtime".into());
        }
        self.rebuilt(program, &trace)?.map_or(Ok(None), |traced| self.served(&traced))
    }

    pub(super) fn install(&self, server_files: &ServerFiles) -> Result<PathBuf> {
        let Some((id, _)) = server_files.build else {
            return server_files.install(&self.runner, None);
        };
        let missing = || Error::toolchain(format!("the language {id} has no compiler"));
        let tools = self.toolchain(self.config.language(id).ok_or_else(missing)?)?;
        let compiler = tools.compiler.as_deref().ok_or_else(missing)?;
        server_files.install(&self.runner, Some((compiler, &tools.identity)))
    }

    /// Changes with all that may decide what a program prints outside the sandbox, given these
    /// arguments. `problem` is the problem's folder. None if that cannot be told.
    pub fn unconfined_fingerprint(
        &self,
        program: &Program,
        problem: &Path,
        args: &[String],
    ) -> Option<Key> {
        let tools = self.toolchain(&program.language).ok()?;
        let cache = self.runner.cache.root.real_path().ok()?;
        let of_tool = locked(&self.fingerprints)
            .entry(program.fingerprint().word(problem).finish())
            .or_insert_with(|| fingerprint::unconfined(program, &tools, problem, &cache))
            .clone();
        fingerprint::with_arguments(of_tool?, args, &cache)
    }

    /// Starts a process for each header that a build has missed.
    pub fn precompile_in_background(&self) {
        if !self.runner.cancel.is_cancelled() {
            self.headers.start_in_background();
        }
    }
}

/// The body of the process that precompiles a header.
pub fn precompile_now(builder: &Builder, job: &str) -> Result<()> {
    precompile::run_in_background(&builder.runner, job)
}
