//! Python looks for a module beside the script before it looks in its own library. On a real judge a
//! solution is alone and has a name of the judge's, so `queue.py` may import from the standard `queue`.

use std::path::{Path, PathBuf};

use judge_base::files::{entries, name_of, stem_of};
use judge_syntax::{Dialect, pattern};

use super::kind::Sources;
use super::modules::{Modules, real};
use super::text::text_of;
use crate::compile::toolchain::lookup::Toolchain;

fn is_standard(name: &str, tools: &Toolchain) -> bool {
    let Some(library) = tools.homes.iter().find(|home| home.join("os.py").is_file()) else {
        return false;
    };
    let folders = [library.join("lib-dynload"), library.with_file_name("DLLs")];
    let mut compiled = folders.iter().flat_map(|folder| entries(folder).unwrap_or_default());
    // Only Python's own tests import the package `test`.
    name != "test"
        && (library.join(format!("{name}.py")).is_file()
            || library.join(name).join("__init__.py").is_file()
            || compiled.any(|file| name_of(&file).split('.').next() == Some(name)))
}

fn imports_own_name(file: &Path) -> bool {
    let name = regex_lite::escape(&stem_of(file));
    let import = format!(r"(?m)(?:^|;)\s*(?:from\s+|import\s+(?:[\w. ]+,\s*)*){name}\b");
    pattern(&import).is_match(&Dialect::Python.code(&text_of(file)))
}

/// Takes out of the way each file that would hide a standard module, and is not meant as a module:
/// the main source, one of the `other_solutions`, or one that asks for that standard module itself.
pub fn uncover(
    modules: &mut Modules,
    sources: &Sources,
    tools: &Toolchain,
    other_solutions: &[PathBuf],
) {
    if Dialect::of(&sources.main) != Some(Dialect::Python) {
        return;
    }
    let main = real(&sources.main);
    let is_in_the_way = |file: &PathBuf| {
        *file != main
            && file.parent() == main.parent()
            && is_standard(&stem_of(file), tools)
            && (other_solutions.iter().any(|other| real(other) == *file) || imports_own_name(file))
    };
    modules.named.retain(|file| !is_in_the_way(file));
    modules.spare.retain(|file| !is_in_the_way(file));
    modules.renamed = is_standard(&stem_of(&main), tools).then_some(main);
}
