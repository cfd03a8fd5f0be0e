//! Which file of a folder is the solution.

use std::path::{Path, PathBuf};

use judge_base::files::{files_of, stem_of};
use judge_base::text::{shown, slashed, some_of};
use judge_base::{Error, Result};
use judge_syntax::{Dialect, has_main, runs_by_itself};

use super::mentions::words;
use super::text::text_in;
use crate::compile::build::cargo::Binary;
use crate::config::Config;
use crate::model::{ProgramRef, Source};

/// Names that settle it, the best first.
pub const MAIN_NAMES: [&str; 5] = ["__main__", "main", "solution", "sol", "index"];

/// Those that have a main or, among scripts, that no other imports.
/// Each source comes with its text.
pub fn starts_among<'a>(sources: &[(&'a Path, &str)]) -> Vec<&'a Path> {
    let is_start = |(file, text): &&(&Path, &str)| match Dialect::of(file) {
        Some(dialect) if !dialect.is_script() => has_main(dialect, &dialect.code(text)),
        _ => {
            let name = stem_of(file);
            let imports = |line: &str| {
                (line.contains("import") || line.contains("require"))
                    && words(line).any(|word| word == name)
            };
            let mut others = sources.iter().filter(|(other, _)| other != file);
            name != "__init__" && !others.any(|(_, text)| text.lines().any(imports))
        }
    };
    let starts: Vec<_> = sources.iter().filter(is_start).collect();
    let starts = if starts.is_empty() { sources.iter().collect() } else { starts };
    starts.into_iter().map(|(file, _)| *file).collect()
}

/// The folder's program, and the file at which it starts. None if the folder holds no source.
pub fn choose_in_folder(
    config: &Config,
    reference: &ProgramRef,
    folder: &Path,
) -> Result<Option<(ProgramRef, PathBuf)>> {
    let mut sources = files_of(folder)?;
    sources.retain(|file| {
        config.language_of(file).is_some() && !file.starts_with(folder.join("target"))
    });
    let texts: Vec<_> = sources.iter().map(|file| text_in(file, config.encoding)).collect();
    let sources: Vec<_> =
        sources.iter().zip(&texts).map(|(file, text)| (&**file, &**text)).collect();
    let starts = starts_among(&sources);
    let named = |name: &&str| -> Vec<_> {
        starts.iter().copied().filter(|start| stem_of(start).eq_ignore_ascii_case(name)).collect()
    };
    // A scratch file that imports `main.py` does not make a module of it.
    let is_whole = |(file, text): &&(&Path, &str)| {
        let runs = |dialect: Dialect| runs_by_itself(dialect, &dialect.code(text));
        file.parent() == Some(folder)
            && stem_of(file) == "main"
            && Dialect::of(file).is_some_and(runs)
    };
    let best = MAIN_NAMES.iter().map(named).find(|files| !files.is_empty());
    let best = best.or_else(|| sources.iter().find(is_whole).map(|(main, _)| vec![*main]));
    let main = match best.as_deref().unwrap_or(&starts) {
        [] => return Ok(None),
        [only] => only.to_path_buf(),
        several => {
            let names: Vec<_> = several.iter().map(|file| shown(file)).collect();
            let cause =
                format!("{} holds several programs: {}", reference.label, some_of(&names, 6));
            return Err(Error::usage(cause).help("name the file that you mean"));
        }
    };
    let dialect = Dialect::of(&main);
    let cannot_be_linked = !dialect.is_some_and(Dialect::is_script)
        && starts.iter().any(|other| *other != main && Dialect::of(other) == dialect);
    let chosen = if cannot_be_linked || Binary::of_file(&main).is_some() {
        ProgramRef { source: Source::Path(main.clone()), ..reference.clone() }
    } else {
        let place = slashed(main.strip_prefix(folder).unwrap_or(&main));
        let languages =
            config.language_of(&main).map(|language| language.id.clone()).into_iter().collect();
        ProgramRef { entrypoint: Some(place), languages, ..reference.clone() }
    };
    Ok(Some((chosen, main)))
}
