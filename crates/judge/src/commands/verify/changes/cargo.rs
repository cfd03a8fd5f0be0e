//! The files from which Cargo starts when it builds a binary.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use judge_base::files::RealPath;
use toml::Value;

use super::files::Files;
use crate::compile::{Binary, text_of};
use crate::model::Source;

/// There are none for a program that Cargo does not build. None if they are in doubt, as where one is gone.
pub fn starts(source: &Source, files: &Files) -> Option<Vec<PathBuf>> {
    let mains: Vec<_> = match source {
        Source::Path(path) => Vec::from_iter(Binary::of_file(path)),
        Source::Cargo { name, .. } => {
            let candidates = files.modules(name).iter().chain(files.modules("main"));
            let binaries = candidates.filter_map(|file| Binary::of_file(file));
            Some(binaries.filter(|binary| binary.name == *name).collect::<Vec<_>>())
                .filter(|found| !found.is_empty())?
        }
    };
    let mut starts: Vec<_> = mains.iter().flat_map(|binary| binary.file.clone()).collect();
    // A workspace above a package may name its dependencies.
    let mut waiting: Vec<_> =
        mains.iter().flat_map(|binary| binary.from.ancestors()).map(Path::to_owned).collect();
    let mut seen = HashSet::new();
    while let Some(folder) = waiting.pop() {
        let manifest = folder.join("Cargo.toml");
        if !seen.insert(folder.clone()) || !manifest.is_file() {
            continue;
        }
        let mut table: toml::Table = text_of(&manifest).parse().ok()?;
        table.retain(|key, _| !["bin", "example", "test", "bench"].contains(&key));
        // Cargo reads the manifests of all members, whichever it builds.
        let is_of_member = |file: &Path| file.starts_with(&folder) && file.ends_with("Cargo.toml");
        if table.contains_key("workspace") && files.changed().any(is_of_member) {
            return None;
        }
        for path in paths(&Value::Table(table)) {
            let path = folder.join(path).real_path().ok()?;
            if path.is_dir() && !path.join("Cargo.toml").is_file() {
                return None;
            }
            if path.is_dir() { waiting.push(path) } else { starts.push(path) }
        }
        starts.extend(
            ["Cargo.toml", "Cargo.lock", "build.rs", "src/lib.rs"].map(|name| folder.join(name)),
        );
    }
    Some(starts)
}

/// Every `path` and `build` in it, at any depth.
fn paths(value: &Value) -> Vec<String> {
    let of_entry = |(key, value): (&String, &Value)| match value.as_str() {
        Some(path) if key == "path" || key == "build" => vec![path.to_owned()],
        _ => paths(value),
    };
    value.as_table().into_iter().flatten().flat_map(of_entry).collect()
}
