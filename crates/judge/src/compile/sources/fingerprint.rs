//! What a program outside the sandbox may depend on, besides its build.
//!
//! It starts in an empty folder, so to read a file it needs a path: from its text, its arguments,
//! the environment, or the place of its own source. Whatever lies at those paths is counted.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use judge_base::files::{Entry, Kind, RealPath, Walk, entries, name_of};

use super::mentions::{folders_near, quoted, resolve, words};
use super::text::text_of;
use crate::cache::Key;
use crate::compile::program::Program;
use crate::compile::toolchain::lookup::Toolchain;

/// Beyond this many files, looking at them all would cost more than it saves.
const MOST_FILES: usize = 20_000;
/// The words with which programs learn where their source is.
const OWN_PLACE: &[&str] = &[
    "__file__",
    "__FILE__",
    "__dirname",
    "__filename",
    "__spec__",
    "abspath",
    "CARGO_MANIFEST_DIR",
    "Caller",
    "dirname",
    "inspect",
    "meta",
    "pathlib",
    "realpath",
    "source_location",
];
/// The same, where it takes more than a word.
const OWN_PLACE_EXPRESSIONS: &[&str] = &["file!()", "sys.argv[0]", "process.argv[1]", "$0", "${0"];
/// How the variables start that runtimes and the C library read by themselves.
const RUNTIME_VARIABLES: &[&str] =
    &["PYTHON", "PYPY", "NODE_", "JAVA_", "JDK_", "_JAVA", "GODEBUG", "LANG", "LC_", "LD_", "TZ"];

/// None if there is too much to look at. `cache` is the real path of the cache.
pub fn unconfined(
    program: &Program,
    tools: &Toolchain,
    problem: &Path,
    cache: &Path,
) -> Option<Key> {
    let mut files: BTreeSet<_> = program.inputs.iter().chain(&program.loadable).collect();
    // It can name any file, and in a generator names none.
    files.retain(|file| !file.ends_with("testlib.h"));
    let texts: Vec<_> = files.iter().map(|file| text_of(file)).collect();
    let names: HashSet<_> = texts.iter().flat_map(|text| words(text)).collect();
    let mut strings: BTreeSet<_> =
        texts.iter().flat_map(|t| quoted(t)).map(str::to_owned).collect();

    // Nothing can be read from the text of a ready executable.
    let is_opaque = program.language.run.is_none();
    let mut key = program.fingerprint();
    for (name, value) in std::env::vars_os().collect::<BTreeSet<_>>() {
        let name = name.to_string_lossy();
        let is_named = name != "_" && names.contains(&*name);
        if is_named {
            strings.insert(value.to_string_lossy().into_owned());
        }
        if is_named || RUNTIME_VARIABLES.iter().any(|start| name.starts_with(start)) {
            key = key.bytes(&*name).word(value);
        }
    }

    let mut places: BTreeSet<_> = strings.iter().filter_map(|string| absolute(string)).collect();
    let main = program.inputs.first()?;
    let knows_its_place = OWN_PLACE.iter().any(|word| names.contains(word))
        || texts.iter().any(|text| OWN_PLACE_EXPRESSIONS.iter().any(|sign| text.contains(sign)));
    if is_opaque || knows_its_place || program.computes_imports {
        places.insert(problem.to_owned());
        let sources = program.loadable.iter().chain([main]);
        places.extend(sources.filter_map(|file| file.parent()).map(Path::to_owned));
        let folders: BTreeSet<_> = files.iter().flat_map(|file| folders_near(file)).collect();
        for string in strings.iter().filter(|string| string.contains(char::is_alphanumeric)) {
            let relative = string.trim_start_matches('/');
            let paths = folders.iter().map(|folder| resolve(folder, relative));
            places.extend(paths.filter(|path| path.exists() && !folders.contains(path.as_path())));
        }
    }
    if !program.loadable.is_empty() {
        places.extend(hiding_the_library(main.parent()?, tools));
    }
    add_files(key, &places, cache)
}

/// Adds the arguments, and the files that they name.
pub fn with_arguments(key: Key, args: &[String], cache: &Path) -> Option<Key> {
    let places = args.iter().filter_map(|arg| absolute(arg.rsplit('=').next()?)).collect();
    add_files(key.words(args), &places, cache)
}

/// The file or folder that a string names from the root or the home folder, or else the folder
/// that it points into, as `/data/case{}.txt` does.
fn absolute(string: &str) -> Option<PathBuf> {
    let path = match string.strip_prefix("~/") {
        Some(rest) => dirs::home_dir()?.join(rest),
        None => PathBuf::from(string),
    };
    if !path.is_absolute() || judge_sandbox::places::is_device(&path) {
        return None;
    }
    let nearest = path.ancestors().find(|place| place.exists())?;
    let is_specific = nearest.is_file() || nearest.components().count() > 2;
    is_specific.then(|| nearest.to_owned())
}

/// What lies in the folder under the name of a standard module, which another one may import.
fn hiding_the_library(folder: &Path, tools: &Toolchain) -> Vec<PathBuf> {
    let mut found = entries(folder).unwrap_or_default();
    // Where `locate` prints more than the runtime's own path, the standard library comes last.
    let library = tools.homes.iter().skip(1).last();
    found.retain(|path| library.is_some_and(|library| library.join(name_of(path)).exists()));
    found
}

fn add_files(mut key: Key, places: &BTreeSet<PathBuf>, cache: &Path) -> Option<Key> {
    let mut seen = 0;
    let mut outer: Option<&Path> = None;
    for place in places {
        // A hidden place is passed over by the walk of the folder above it.
        if outer.is_some_and(|outer| place.starts_with(outer)) && !name_of(place).starts_with('.') {
            continue;
        }
        outer = Some(place);
        let is_unwanted = |entry: &Entry| {
            let is_cache = || entry.path.real_path().is_ok_and(|real| real == cache);
            entry.is_litter() || entry.kind == Kind::Folder && is_cache()
        };
        for entry in Walk::new(place).skipping(is_unwanted).flatten() {
            seen += 1;
            if seen > MOST_FILES {
                return None;
            }
            if entry.kind == Kind::File {
                key = key.stamp(&entry.path);
            }
        }
    }
    Some(key)
}
