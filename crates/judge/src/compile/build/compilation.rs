//! Building sources with a row of the language table.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use itertools::{Itertools, chain};
use judge_base::files::{self, name_of, places_in, stem_of};
use judge_base::{IoContext, Message, Result};
use judge_syntax::Dialect;

use super::dependencies::Dependencies;
use super::invocation::{EXE, Invocation, RULE, Target};
use super::options::asks_for_sanitizer;
use super::secrecy;
use super::standards::StandardSearch;
use super::store::{Stored, stored};
use crate::cache::{Area, Key};
use crate::compile::error::{Built, CompileError};
use crate::compile::program::{Program, Purpose, rename};
use crate::compile::rewrite::changes::Rewrite;
use crate::compile::rewrite::source_copy::SourceCopy;
use crate::compile::rewrite::{driver, lenient};
use crate::compile::sources::java::{self, Classes};
use crate::compile::sources::kind::Sources;
use crate::compile::sources::modules::{self, Modules, real};
use crate::compile::sources::text::Cleaned;
use crate::compile::sources::{imports, standard_modules};
use crate::compile::toolchain::command::Values;
use crate::compile::toolchain::libraries;
use crate::config::Language;
use crate::model::ProgramRef;

/// Inside a build's folder: the copy of the sources, the name of the main class with that of its
/// source's copy, and a file that is there if the executable may need shared libraries.
const COPY: &str = "source";
const CLASS: &str = "main-class";
const DYNAMIC: &str = "dynamic";
/// The standard of a build that does not have its command's: on the first line the name of one that
/// was searched for, and then its words.
const STANDARD: &str = "standard";
/// A rewritten main source, as another judge could run it.
const STANDALONE: &str = "standalone";

pub struct Compilation<'a> {
    pub invocation: Invocation<'a>,
    pub reference: &'a ProgramRef,
    pub sources: &'a Sources<'a>,
    pub purpose: Purpose,
    pub rewrite: &'a Rewrite,
    /// Whether to build from a copy in which every file is cleaned.
    pub is_rewritten: bool,
}

impl Compilation<'_> {
    fn is_interpreted(&self) -> bool {
        self.sources.language.is_interpreted()
    }

    fn runs_from_copy(&self) -> bool {
        self.is_interpreted() && (self.purpose != Purpose::Tool || self.is_rewritten)
    }

    fn needs_class(&self) -> bool {
        self.sources.language.needs_class()
    }

    /// Whether `javac` is given one file, and has to find the other classes.
    fn is_lone_class(&self) -> bool {
        self.needs_class() && self.sources.compiled.len() == 1
    }

    /// Whether its sources may be copied and cleaned, for which its modules must be known beforehand.
    fn may_be_cleaned(&self) -> bool {
        self.is_interpreted() || self.is_lone_class() || self.is_rewritten
    }

    /// Every file that may be part of the program, as far as names tell.
    pub fn named_modules(&self) -> Result<Modules> {
        let sources = self.sources;
        let package = java::source_root(&real(&sources.main)).filter(|_| self.needs_class());
        let libraries = sources.language.libraries().filter(|_| self.needs_class());
        let roots: Vec<_> = package.into_iter().chain(libraries).collect();
        let mut modules = modules::find(sources, &roots)?;
        if let Some(secrets) = self.invocation.secrets {
            let Modules { named, spare, installed, .. } = &mut modules;
            for files in [named, spare, installed] {
                files.retain(|file| !secrets.is_reached_by(file));
            }
        }
        if self.runs_from_copy() {
            let others = &self.reference.other_solutions;
            standard_modules::uncover(&mut modules, sources, self.invocation.tools, others);
        }
        Ok(modules)
    }

    /// The rewritten sources, for a compiler that would otherwise read the user's own.
    fn copy_to_compile<'m>(&self, modules: &'m Modules) -> Result<Option<SourceCopy<'m>>> {
        if !self.is_rewritten || self.is_interpreted() || self.is_lone_class() {
            return Ok(None);
        }
        let key = Key::default().word(&self.sources.main).bytes(self.rewrite.compiled());
        let name =
            key.words(self.rewrite.encoding.map(Encoding::name)).files(&modules.named).finish();
        let write = |root: &Path| SourceCopy { root: root.to_owned(), modules }.write(self.rewrite);
        let root = self.invocation.runner.cache.folder(Area::Packages, &name, write)?;
        Ok(Some(SourceCopy { root, modules }))
    }

    pub fn build(&self) -> Result<Built> {
        let Self { invocation, reference, sources, .. } = self;
        let modules = if self.may_be_cleaned() {
            self.named_modules()?
        } else {
            Modules { named: sources.files.iter().map(|f| real(f)).collect(), ..Modules::default() }
        };
        let to_compile = self.copy_to_compile(&modules)?;
        let standards = [&sources.language.newer_standards, &sources.language.older_standards];
        let standalone = self.rewrite.is_needed().then(|| self.rewrite.standalone());
        let recipe = || {
            let key = (invocation.settings().word(&sources.main))
                .words(invocation.flags)
                .words(invocation.trace)
                .words(&reference.preferred_standard)
                .bytes(format!("{standards:?}"))
                .words(&reference.entrypoint)
                .words(&modules.search_path)
                .words(self.rewrite.encoding.map(Encoding::name))
                .words(invocation.secrets.map(|secrets| secrets.is_enforced.to_string()))
                .bytes(standalone.as_deref().unwrap_or_default())
                .bytes([u8::from(self.runs_from_copy()), u8::from(self.is_rewritten)])
                .files(modules.named.iter().chain(&reference.linked));
            let others = chain!(&modules.spare, &modules.installed, &modules.package_files);
            others.fold(key, |key, path| key.stamp(path))
        };
        let make = |folder: &Path| {
            let to_run = SourceCopy { root: folder.join(COPY), modules: &modules };
            if self.runs_from_copy() {
                to_run.write(self.rewrite)?;
            }
            if let Some(standalone) = &standalone {
                files::replace(&folder.join(STANDALONE), &standalone[..])?;
            }
            if Language::words(&sources.language.compile).is_empty() {
                Ok(Ok(Dependencies::default()))
            } else if self.is_lone_class() {
                self.compile_lone_class(folder, &modules.named)
            } else if self.is_rewritten {
                self.compile_copy(folder, to_compile.as_ref().unwrap_or(&to_run))
            } else {
                self.compile_screened(invocation, folder, &sources.main, &sources.compiled)
            }
        };
        // A neighbour that cannot be read is passed over, but not the program itself.
        fs::File::open(&sources.main).cannot("read", &sources.main)?;
        match stored(&invocation.runner.cache, &reference.label, recipe, make)? {
            Ok(stored) => self.program(stored, &modules, to_compile.as_ref()).map(Ok),
            Err(failure) => Ok(Err(failure)),
        }
    }

    fn compile_copy(&self, folder: &Path, copy: &SourceCopy) -> Result<Built<Dependencies>> {
        let Sources { main, compiled, .. } = self.sources;
        let place = |file: &PathBuf| {
            Some(copy.place_of(&real(file))).filter(|path| path.exists()).unwrap_or(file.clone())
        };
        let compiled: Vec<_> = compiled.iter().map(place).collect();
        let secrets = self.invocation.secrets.map(|secrets| secrets.opening([&copy.root]));
        let invocation = &Invocation { secrets: secrets.as_ref(), ..self.invocation };
        Ok(match self.compile_screened(invocation, folder, &place(main), &compiled)? {
            Err(failure) => Err(failure.reworded(|said| rename(&copy.renames(), said))),
            Ok(mut found) => {
                found.read = found.read.iter().map(|path| copy.original_of(path)).collect();
                found.watched = found.watched.iter().map(|path| copy.original_of(path)).collect();
                Ok(found)
            }
        })
    }

    fn compile_screened(
        &self,
        invocation: &Invocation,
        folder: &Path,
        main: &Path,
        compiled: &[PathBuf],
    ) -> Result<Built<Dependencies>> {
        let target = Target { folder, main, sources: compiled, cwd: None };
        let built = self.compile_in_any_standard(invocation, &target)?;
        let secrets = invocation.secrets.map(|secrets| secrets.opening([folder]));
        Ok(secrecy::screened(secrets.as_ref(), main, compiled, built))
    }

    /// Tries the package's standard, the command's own, and then those that a search finds.
    fn compile_in_any_standard(
        &self,
        invocation: &Invocation,
        target: &Target,
    ) -> Result<Built<Dependencies>> {
        let folder = target.folder;
        let compile_with = |name: &str, words: &[String]| -> Result<Option<Dependencies>> {
            let flags = [invocation.flags, words].concat();
            let built = self.compile(&Invocation { flags: &flags, ..*invocation }, target)?;
            if built.is_ok() {
                let record = format!("{name}\n{}", words.join("\n"));
                files::replace(&folder.join(STANDARD), record.as_bytes())?;
            }
            Ok(built.ok())
        };
        if let Some(standard) = &self.reference.preferred_standard
            && let Some(found) = compile_with("", std::slice::from_ref(standard))?
        {
            return Ok(Ok(found));
        }
        let built = self.compile(invocation, target)?;
        if let Err(CompileError { said, .. }) = &built
            && !self.reference.keeps_standard
        {
            for standard in (StandardSearch { invocation, target, said }).candidates()? {
                if let Some(found) = compile_with(&standard.name, standard.words())? {
                    return Ok(Ok(found));
                }
            }
        }
        Ok(built)
    }

    fn compile(&self, invocation: &Invocation, target: &Target) -> Result<Built<Dependencies>> {
        let Target { folder, sources: compiled, .. } = *target;
        let language = self.sources.language;
        let options = match invocation.compile(target)? {
            Ok(options) => options,
            Err(failure) => return Ok(Err(failure)),
        };
        if self.needs_class()
            && let Err(failure) = self.record_main_class(folder, &Classes::read(folder)?, None)?
        {
            return Ok(Err(failure));
        }
        if language.optional.is_some() && !options.with_optional {
            files::replace(&folder.join(DYNAMIC), &[][..])?;
        }
        let cache = &invocation.runner.cache;
        let mut found = Dependencies::in_rule(&folder.join(RULE), cache);
        if !self.is_interpreted() {
            found.watch_search_paths(compiled, &invocation.argv(target, &options)?, cache);
        }
        Ok(Ok(found))
    }

    /// `javac` compiles a neighbour only if a class of that name is needed. One that hides a class of
    /// the library, as a broken `Scanner.java` does, may be unrelated, so a failure is tried alone too.
    fn compile_lone_class(&self, folder: &Path, near: &[PathBuf]) -> Result<Built<Dependencies>> {
        let main = &self.sources.main;
        let copy = java::copy_main(&self.rewrite.compiled(), folder)?;
        let libraries: Vec<_> = self.sources.language.libraries().collect();
        let mut neighbours =
            java::copy_neighbours(near, &libraries, &real(main), &copy, self.rewrite.encoding)?;
        let target = Target { cwd: Some(folder), ..Target::alone(folder, &copy) };
        if let Err(CompileError { said, .. }) = self.invocation.compile(&target)? {
            let mut renames = vec![(copy.display().to_string(), main.display().to_string())];
            for neighbour in neighbours.drain(..) {
                fs::remove_file(&neighbour.copy).cannot("remove", &neighbour.copy)?;
                let names = [neighbour.copy, neighbour.source].map(|p| p.display().to_string());
                renames.push(names.into());
            }
            Classes::read(folder)?.remove(folder)?;
            if renames.len() == 1 || self.invocation.compile(&target)?.is_err() {
                return Ok(Err(CompileError::new(rename(&renames, &said))));
            }
        }
        let classes = Classes::read(folder)?;
        let mut found = Dependencies::default();
        let used = neighbours.into_iter().filter(|neighbour| classes.come_from(&neighbour.copy));
        found.read.extend(used.map(|neighbour| neighbour.source));
        Ok(self.record_main_class(folder, &classes, Some(&copy))?.map(|()| found))
    }

    fn record_main_class(
        &self,
        folder: &Path,
        classes: &Classes,
        copy: Option<&Path>,
    ) -> Result<Built<()>> {
        let stem = stem_of(copy.unwrap_or(&self.sources.main));
        let wanted =
            [driver::NAME, self.reference.entrypoint.as_deref().unwrap_or(&stem), &stem, "Main"];
        let Some(class) = classes.main(copy, &wanted) else {
            let said = "no class has a `public static void main(String[] args)` method";
            return Ok(Err(CompileError::new(said.into())));
        };
        let names = format!("{class}\n{}", copy.map(name_of).unwrap_or_default());
        files::replace(&folder.join(CLASS), names.as_bytes()).map(Ok)
    }

    fn program(
        &self,
        stored: Stored,
        modules: &Modules,
        compiled: Option<&SourceCopy>,
    ) -> Result<Program> {
        let Self { invocation, reference, sources, .. } = self;
        let Stored { name, folder, dependencies } = stored;
        let mut main = sources.main.clone();
        let mut search_path = modules.search_path[..modules.inherited].to_vec();
        let mut readable = invocation.tools.readable.clone();
        let mut renames = compiled.map(SourceCopy::renames).unwrap_or_default();
        if self.runs_from_copy() {
            let copy = SourceCopy { root: folder.join(COPY), modules };
            main = copy.place_of(&real(&main));
            search_path = copy.search_path();
            readable.extend(copy.readable());
            renames = copy.renames();
            if let Some((launcher, _)) = self.rewrite.launcher(&main) {
                main.set_file_name(launcher);
            }
        }
        if folder.join(DYNAMIC).exists() {
            readable.extend(libraries::of_executable(&invocation.runner.cache, &folder.join(EXE)));
        }
        let names = fs::read_to_string(folder.join(CLASS)).unwrap_or_default();
        let (class, copy_name) = names.split_once('\n').unwrap_or_default();
        if !copy_name.is_empty() {
            renames.push((format!("({copy_name}:"), format!("({}:", name_of(&sources.main))));
        }
        let used = imports::used(sources, modules)?;
        let inputs = chain!([&sources.main], &used, &reference.linked, &dependencies.read);
        let inputs: Vec<_> = inputs.unique().cloned().collect();
        let mut others = sources.files.clone();
        others.retain(|file| !sources.compiled.contains(file));
        // A list of folders has no way to hold a `:`.
        search_path.retain(|folder| std::env::join_paths([folder]).is_ok());
        let search_path = std::env::join_paths(search_path).ok().filter(|path| !path.is_empty());
        let values = Target::alone(&folder, &main).values();
        let standalone = self.rewrite.is_needed().then(|| folder.join(STANDALONE));
        let note_on = |file: &PathBuf| {
            let encoding = self.rewrite.encoding;
            let cleaned = Dialect::of(file).and_then(|_| Cleaned::read(file, encoding))?;
            let doubt = cleaned.doubt_about_bytes(file, encoding);
            doubt.or(cleaned.note.filter(|_| self.may_be_cleaned()))
        };
        let mut notes: Vec<_> = inputs.iter().filter_map(note_on).collect();
        let standard = fs::read_to_string(folder.join(STANDARD)).unwrap_or_default();
        let mut standard = standard.lines();
        let standard_note = standard.next().filter(|name| !name.is_empty()).map(|name| {
            let label = &reference.label;
            let text = format!("{label} is built as {name}, since the default standard refuses it");
            Message::new(text).help(format!("choose {name} when you submit it"))
        });
        notes.extend(standard_note.clone());
        readable.push(folder);
        Ok(Program {
            reference: (*reference).clone(),
            language: sources.language.clone().into(),
            inputs,
            standalone,
            notes,
            standard_note,
            habits: lenient::habits_at_run_time(&sources.main, &self.rewrite.text),
            file_names: Vec::new(),
            module_roots: modules.roots.clone(),
            wrapper: Vec::new(),
            own_files: places_in(reference.path().unwrap_or(&sources.main), others),
            purpose: self.purpose,
            main_class: Some(class.to_owned()).filter(|class| !class.is_empty()),
            standard: standard.map(str::to_owned).collect(),
            build: name,
            is_sanitized: asks_for_sanitizer(&invocation.command(&Values::default())),
            loadable: if self.is_interpreted() {
                [&modules.named[..], &modules.package_files].concat()
            } else {
                Vec::new()
            },
            computes_imports: modules.computes_imports,
            module_path: sources.language.module_path.clone().zip(search_path),
            run: Language::words(&sources.language.run).to_vec(),
            runner: invocation.tools.runner.clone(),
            compiler: invocation.tools.compiler.clone(),
            values: values.with("class", class),
            readable,
            renames,
        })
    }
}
