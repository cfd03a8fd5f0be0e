//! Which of the modules that a program may load its import statements do load. This decides what
//! is exported and watched, and never whether a program runs.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use judge_base::Result;

use super::kind::Sources;
use super::mentions::{quoted, resolve};
use super::modules::{FOLDER_MODULES, Modules, real};
use super::text::text_in;
use crate::compile::toolchain::lookup::pattern;

/// The program's files and every local module that they import, directly or not.
pub fn used(sources: &Sources, modules: &Modules) -> Result<Vec<PathBuf>> {
    let mut used: Vec<_> = sources.files.iter().map(|file| real(file)).collect();
    let mut unused: HashSet<_> = modules.named.iter().filter(|file| !used.contains(file)).collect();
    let imports = match &sources.language.imports {
        Some(imports) if !unused.is_empty() => pattern(sources.language, "imports", imports)?,
        _ => return Ok(used),
    };
    let mut by_path: HashMap<_, Vec<_>> = HashMap::new();
    for module in &modules.named {
        paths_to(module).for_each(|path| by_path.entry(path).or_default().push(module));
    }
    let mut scanned = 0;
    while let Some(file) = used.get(scanned).cloned() {
        scanned += 1;
        let text = text_in(&file, sources.encoding);
        let mut names = Vec::new();
        for found in imports.captures_iter(&text) {
            let parts: Vec<_> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
            names.extend(stems(&parts));
        }
        if modules.computes_imports || file.ends_with("package.json") {
            names.extend(quoted(&text).flat_map(|string| stems(&[string])));
        }
        let bases: Vec<_> =
            file.parent().into_iter().chain(modules.roots.iter().map(PathBuf::as_path)).collect();
        for name in &names {
            for base in &bases {
                let loaded = by_path.remove(&resolve(base, name)).unwrap_or_default();
                used.extend(loaded.into_iter().filter(|module| unused.remove(module)).cloned());
            }
        }
    }
    Ok(used)
}

/// Importing any of these loads the module.
fn paths_to(module: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = module.with_extension("");
    let opens_folder = FOLDER_MODULES.iter().any(|name| stem.ends_with(name));
    let folder = module.parent().filter(|_| opens_folder).map(Path::to_owned);
    [module.to_owned(), stem].into_iter().chain(folder)
}

/// The paths, without extension, that one import may mean: `a.b` and `c, d` give a, a/b, a/b/c, a/b/d.
fn stems(parts: &[&str]) -> Vec<String> {
    let Some((names, package)) = parts.split_last() else { return Vec::new() };
    if names.contains('/') {
        return vec![(*names).to_owned()];
    }
    let package = package.first().copied().unwrap_or_default();
    let parents = package.chars().take_while(|&c| c == '.').count().saturating_sub(1);
    let mut stems = Vec::new();
    for name in names.split(',') {
        let name = name.split_whitespace().find(|&word| word != "\\").unwrap_or_default();
        let mut stem = "../".repeat(parents);
        for part in package.split('.').chain(name.split('.')).filter(|part| !part.is_empty()) {
            stem += part;
            stems.push(stem.clone());
            stem += "/";
        }
    }
    stems
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_may_mean_each_package_on_its_way() {
        assert_eq!(stems(&["a.b", "c as x"]), ["a", "a/b", "a/b/c"]);
        assert_eq!(stems(&["..", "up"]), ["../up"]);
        assert_eq!(stems(&["./lib/x.js"]), ["./lib/x.js"]);
    }
}
