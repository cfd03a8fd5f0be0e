//! Rust: each `mod name;` gets its file as a body, and a local crate becomes a module.

use std::path::{Path, PathBuf};

use super::crates::Package;
use super::reader::{Reader, check_depth};
use crate::model::Result;
use crate::source::{Dialect, pattern};

const PIECES: &str = r#"(?:#\[\s*path\s*=\s*("[^"]*")\s*\]\s*)?((?:#\[[^\]]*\]\s*)*(?:pub(?:\([^)]*\))?\s+)?\bmod\s+(?:r#)?(\w+))\s*([;{])|\binclude(_str)?!\s*\(\s*("[^"]*")\s*\)|[{}]"#;

pub fn bundle(reader: &mut Reader, main: &Path, package: Option<&Package>) -> Result<String> {
    let mut text = expand(reader, main, folder_of(main), 0)?;
    let mut waiting: Vec<_> = package.iter().flat_map(|package| &package.libraries).collect();
    let is_used = |text: &str, name: &str| {
        pattern(&format!(r"\b{name}\s*::|\buse\s+{name}\b")).is_match(&Dialect::Rust.code(text))
    };
    let mut added = Vec::new();
    while let Some(at) = waiting.iter().position(|(name, _)| is_used(&text, name)) {
        let (name, root) = waiting.remove(at);
        let body = expand(reader, root, folder_of(root), 0)?;
        let body = with_prefix(&body, r"\bcrate::()", &format!("{name}::"));
        // An exported macro is at the root of whichever crate it lands in.
        let exported = pattern(r"#\[macro_export\][^!]*!\s*(\w+)");
        let code = Dialect::Rust.code(&body);
        let macros: String = exported
            .captures_iter(&code)
            .map(|it| format!("pub use crate::{};\n", &it[1]))
            .collect();
        for found in exported.captures_iter(&code) {
            text = without_import(&text, name, &found[1]);
        }
        text += &format!("\n#[allow(unused)]\npub mod {name} {{\n{body}{macros}}}\n");
        added.push(name);
    }
    for name in added {
        text = with_prefix(&text, &format!(r"(?:^|[^:\w])(){name}\s*::"), "crate::");
    }
    Ok(text)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Inserts `prefix` at the first group of each match in the code.
fn with_prefix(text: &str, place: &str, prefix: &str) -> String {
    let mut changed = text.to_owned();
    let code = Dialect::Rust.code(text);
    let places: Vec<_> = pattern(place).captures_iter(&code).filter_map(|it| it.get(1)).collect();
    for place in places.iter().rev() {
        changed.insert_str(place.start(), prefix);
    }
    changed
}

/// The root has the macro already, and may not import a second of that name.
fn without_import(text: &str, library: &str, name: &str) -> String {
    let import = format!(r"(?m)^(use\s+{library}::(?:\{{(?:[^}};]*[\s,])?)?{name})(\s*[;,}}])");
    pattern(&import).replace_all(text, "$1 as _$2").into_owned()
}

/// `modules` is the folder in which the file's own modules lie.
fn expand(reader: &mut Reader, file: &Path, modules: &Path, depth: usize) -> Result<String> {
    check_depth(file, depth)?;
    let text = reader.read(file)?;
    let code = Dialect::Rust.code(&text);
    let (mut expanded, mut copied) = (String::new(), 0);
    // For each open brace, the module that it starts, if it starts one.
    let mut open: Vec<Option<&str>> = Vec::new();
    for found in pattern(PIECES).captures_iter(&code) {
        let part = |group| found.get(group).map(|it| &text[it.range()]);
        let quoted = |group| part(group).map(|literal| literal.trim_matches('"'));
        let inside: PathBuf = open.iter().flatten().collect();
        let new = match (part(3), part(4), quoted(6)) {
            (Some(name), Some(";"), _) => {
                let named = modules.join(&inside).join(name);
                let base = if open.is_empty() {
                    folder_of(file).to_owned()
                } else {
                    modules.join(&inside)
                };
                let (module, below) = match quoted(1).map(|path| base.join(path)) {
                    Some(path) => (path.clone(), folder_of(&path).to_owned()),
                    None if named.with_extension("rs").is_file() => {
                        (named.with_extension("rs"), named)
                    }
                    None => (named.join("mod.rs"), named),
                };
                // One that a `cfg` leaves out need not exist.
                if !module.is_file() {
                    continue;
                }
                let body = expand(reader, &module, &below, depth + 1)?;
                format!("{} {{\n{body}}}", part(2).unwrap_or_default())
            }
            (_, _, Some(path)) if folder_of(file).join(path).is_file() => {
                let path = folder_of(file).join(path);
                match part(5) {
                    Some(_) => format!("{:?}", reader.read_exactly(&path)?),
                    None => expand(reader, &path, folder_of(&path), depth + 1)?,
                }
            }
            (name, ..) => {
                match found[0].chars().next_back() {
                    Some('{') => open.push(name),
                    Some('}') => _ = open.pop(),
                    _ => {}
                }
                continue;
            }
        };
        let Some(whole) = found.get(0) else { continue };
        expanded += &text[copied..whole.start()];
        expanded += &new;
        copied = whole.end();
        // Items that were included need no `;`, and may not have one.
        let has_items =
            part(6).is_some() && part(5).is_none() && new.trim_end().ends_with([';', '}']);
        let starts_line =
            code[..whole.start()].trim_end().chars().next_back().is_none_or(|c| ";{}]".contains(c));
        copied += usize::from(has_items && starts_line && text[copied..].starts_with(';'));
    }
    Ok(expanded + &text[copied..])
}
