//! Python: the user's modules go into a table, from which `import` loads them as it would from files.

use std::collections::BTreeMap;
use std::path::Path;

use encoding_rs::UTF_8;
use judge_base::files::{RealPath, has_extension};
use judge_base::text::{bytes_of, shown};
use judge_base::{Error, Result};
use judge_syntax::{Dialect, declared_coding, pattern};

use super::reader::Reader;
use crate::compile::Program;
use crate::config::parse_encoding;

const LOADER: &str = include_str!("loader.py.jinja");
const QUOTES: &str = "'''";

/// A literal that keeps the text readable.
fn literal(text: &str) -> String {
    format!("{QUOTES}{}{QUOTES}", text.replace('\\', r"\\").replace(QUOTES, r"\'\'\'"))
}

/// The parts of the module's name, if it is imported from this folder.
fn name_from<'a>(root: &Path, file: &'a Path) -> Option<Vec<&'a str>> {
    let folders = file.strip_prefix(root).ok()?.parent()?.iter();
    let parts = folders.chain(file.file_stem()).map(|part| part.to_str());
    let is_name = |part: &&str| part.chars().all(|c| c.is_alphanumeric() || c == '_');
    parts.map(|part| part.filter(is_name)).collect()
}

/// Each source may declare a code page of its own, but one file can have only one.
fn in_utf8(mut text: String, file: &Path) -> Result<String> {
    let Some(place) = declared_coding(&text) else { return Ok(text) };
    let name = text[place.clone()].to_owned();
    text.replace_range(place, "utf-8");
    let bytes = bytes_of(&text);
    let encoding =
        parse_encoding(&name).or(parse_encoding(&name.replace('_', "-"))).unwrap_or(UTF_8);
    let decoded = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
    let unread =
        || Error::in_file(file, format!("cannot read it as {name}")).help("save it as UTF-8");
    decoded.map(String::from).ok_or_else(unread)
}

pub fn bundle(reader: &mut Reader, main: &Path, program: &Program) -> Result<String> {
    let text = reader.read(main)?;
    let real = main.real_path().unwrap_or_default();
    let modules =
        program.inputs.iter().filter(|file| file.real_path().is_ok_and(|path| path != real));
    let mut sources = vec![literal("")];
    // Each name with its source's number, and whether it is a package.
    let mut names = BTreeMap::new();
    for file in modules {
        if !has_extension(file, "py") {
            return Err(Error::usage(format!("{} is a compiled module", shown(file)))
                .help("a bundle can hold only source"));
        }
        for mut parts in program.module_roots.iter().filter_map(|root| name_from(root, file)) {
            let is_package = parts.pop_if(|last| *last == "__init__").is_some();
            let entry = names.entry(parts.join(".")).or_insert((0, true));
            if entry.0 == 0 {
                *entry = (sources.len(), is_package);
            }
            for length in 1..parts.len() {
                names.entry(parts[..length].join(".")).or_insert((0, true));
            }
        }
        sources.push(literal(&in_utf8(reader.read(file)?, file)?));
    }
    names.remove("");
    if names.is_empty() {
        return Ok(text);
    }
    let text = in_utf8(text, main)?;
    let values = minijinja::context! { sources, names => minijinja::value::Serde(&names) };
    let loader = minijinja::Environment::new()
        .render_str(LOADER, values)
        .map_err(|cause| Error::judge(format!("cannot write the bundle: {cause:#}")))?;
    let code = Dialect::Python.code(&text);
    let future = pattern(r"(?m)^from __future__ import (?:\([^)]*\))?.*\n");
    let first_lines = future.find_iter(&code).last().map_or(0, |found| found.end());
    let (start, rest) = text.split_at(first_lines);
    Ok(format!("{start}{loader}\n{rest}"))
}
