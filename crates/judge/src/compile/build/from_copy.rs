//! The builds that start from an `Assembly`: with a grader, or under another extension.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge_base::files::name_of;
use judge_base::text::shown;
use judge_base::{Error, Result};
use judge_syntax::{Dialect, Habits, has_main};

use crate::compile::builder::Builder;
use crate::compile::error::{Built, CompileError};
use crate::compile::program::Purpose;
use crate::compile::rewrite::assembly::Assembly;
use crate::compile::rewrite::grader;
use crate::compile::sources::kind::{self, ProgramKind, Sources};
use crate::compile::sources::text::text_of;
use crate::model::{Graders, ProgramRef};

impl Builder {
    /// A compiler tells the language by the extension, in which letter case counts.
    pub(in crate::compile) fn build_named(
        &self,
        reference: &ProgramRef,
        sources: &Sources,
        purpose: Purpose,
        trace: &[OsString],
    ) -> Result<Built> {
        let extension = sources.plain_extension();
        let is_misspelt = sources.main.extension().is_some_and(|part| *part != *extension);
        if !is_misspelt || sources.compiled.len() > 1 || !sources.is_compiled_in_place() {
            return self.build_sources(reference, sources, purpose, trace);
        }
        let name = name_of(&sources.main.with_extension(extension));
        let copy = Assembly::write(&self.runner.cache, reference, sources, &name, &[])?;
        Ok(copy.restore(self.build_copy(&copy.reference(&name), purpose, trace)?))
    }

    fn build_copy(&self, copy: &ProgramRef, purpose: Purpose, trace: &[OsString]) -> Result<Built> {
        let folder = copy.path().unwrap_or(Path::new(""));
        match kind::identify(&self.config, &self.toolchains, copy, folder, Purpose::Solution)? {
            ProgramKind::Sources(sources) => self.build_sources(copy, &sources, purpose, trace),
            _ => Err(Error::judge(format!("the copy of {} holds no source", copy.label))),
        }
    }

    pub(in crate::compile) fn build_graded(
        &self,
        reference: &ProgramRef,
        graders: &Graders,
        sources: &Sources,
        purpose: Purpose,
        trace: &[OsString],
    ) -> Result<Built> {
        let main = &sources.main;
        let text = text_of(main);
        let dialect = Dialect::of(main);
        let Some(files) = graders.of(&sources.language.id) else {
            let lack = grader::lack(graders, sources, &self.config);
            if graders.is_required
                || dialect.is_some_and(|dialect| !has_main(dialect, &dialect.code(&text)))
            {
                return Ok(Err(CompileError::new(format!("{}:1:1: error: {lack}", shown(main)))));
            }
            let mut built = self.build_named(reference, sources, purpose, trace)?;
            let note = format!("{lack}, so {} is judged as a whole program", reference.label);
            built.iter_mut().for_each(|program| program.notes.push(note.as_str().into()));
            return Ok(built);
        };
        // The check of a script looks only at the file where it starts.
        if dialect.is_some_and(Dialect::is_script)
            && let Err(failure) = self.build_sources(reference, sources, purpose, trace)?
        {
            return Ok(Err(failure));
        }
        let name = grader::solution_name(graders, files, sources)?;
        let language_of = |file: &Path| self.config.language_of(file).map(|language| &language.id);
        let is_source = |file: &&PathBuf| language_of(file) == language_of(Path::new(&name));
        let start = files.iter().find(is_source).map_or(name.clone(), |file| name_of(file));
        let copy = Assembly::write(&self.runner.cache, reference, sources, &name, files)?;
        let mut built = copy.restore(self.build_copy(&copy.reference(&start), purpose, trace)?);
        for program in built.iter_mut() {
            program.habits = dialect
                .map(|dialect| Habits::at_run_time(dialect, &text).names)
                .unwrap_or_default();
        }
        Ok(built.map_err(|said| grader::with_advice(said, main, &files[0])))
    }
}
