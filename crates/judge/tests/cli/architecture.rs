//! The rules of docs/architecture.md: imports point down the floors, and never go in a circle.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::sync::LazyLock;

use regex_lite::Regex;
use walkdir::WalkDir;

use crate::support::workspace;

static USE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(pub(?:\(\w+\))? )?\buse (\w+::[\w:{}*,\s]+);").unwrap());
static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r" as \w+|\w+|[{},]").unwrap());

/// Each file's code, without comments and unit tests, by its module's path.
type Modules = BTreeMap<Vec<String>, String>;

fn crates() -> Vec<String> {
    let folders = fs::read_dir(workspace().join("crates")).unwrap();
    folders.map(|folder| folder.unwrap().file_name().into_string().unwrap()).collect()
}

fn modules(package: &str) -> Modules {
    let source = workspace().join("crates").join(package).join("src");
    let comment = Regex::new(r"(?m)^\s*//.*").unwrap();
    let mut modules = Modules::new();
    for entry in WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let relative = entry.path().strip_prefix(&source).unwrap().to_str().unwrap();
        let Some(stem) = relative.strip_suffix(".rs") else { continue };
        let text = fs::read_to_string(entry.path()).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let parts = stem.split('/').filter(|part| !["mod", "lib", "main"].contains(part));
        let path = parts.map(String::from).collect();
        modules.insert(path, comment.replace_all(code, "").into_owned());
    }
    modules
}

/// `a::{b, c::{self, D}}` gives a::b, a::c::self and a::c::D.
fn expand(tree: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    let mut path: Vec<String> = Vec::new();
    let mut starts = vec![0];
    for token in TOKEN.find_iter(tree).map(|found| found.as_str()) {
        let start = *starts.last().unwrap();
        match token {
            "{" => starts.push(path.len()),
            "," | "}" => {
                if path.len() > start {
                    paths.push(path.clone());
                }
                path.truncate(start);
                if token == "}" {
                    starts.pop();
                    path.truncate(*starts.last().unwrap());
                }
            }
            _ if token.starts_with(' ') => {}
            name => path.push(name.to_owned()),
        }
    }
    paths.extend(Some(path).filter(|path| !path.is_empty()));
    paths
}

/// The file that defines what a path means inside `from`, through any re-exports.
fn definer(modules: &Modules, from: &[String], path: &[String]) -> Option<Vec<String>> {
    let mut at = from.to_vec();
    for (place, name) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => at = child,
            _ if place == 0 => return None,
            _ => {
                let uses = USE.captures_iter(modules.get(&at)?);
                let mut imported = uses.flat_map(|found| expand(&found[2]));
                let origin =
                    imported.find(|import| import.len() > 1 && import.last() == Some(name));
                return origin.and_then(|origin| definer(modules, &at, &origin)).or(Some(at));
            }
        }
    }
    Some(at)
}

/// The other files whose names each file uses. Passing a name on with `pub use` is no use of it.
fn imports(modules: &Modules) -> BTreeMap<Vec<String>, BTreeSet<Vec<String>>> {
    let path = Regex::new(r"\b[a-z_]+(?:::\w+)+").unwrap();
    let of = |(module, code): (&Vec<String>, &String)| {
        let declared = USE.captures_iter(code).filter(|found| found.get(1).is_none());
        let mut paths: Vec<_> = declared.flat_map(|found| expand(&found[2])).collect();
        let body = USE.replace_all(code, "");
        let lines = body.lines().filter(|line| line.contains("::"));
        paths.extend(
            lines.flat_map(|line| path.find_iter(line)).flat_map(|found| expand(found.as_str())),
        );
        let files = paths.iter().filter_map(|path| definer(modules, module, path));
        (module.clone(), files.filter(|file| file != module).collect())
    };
    modules.iter().map(of).collect()
}

/// One shortest circle through each file that is on any.
fn circles(modules: &Modules) -> BTreeSet<String> {
    let imports = imports(modules);
    let mut circles = BTreeSet::new();
    for start in imports.keys() {
        let mut seen = BTreeSet::new();
        let mut trails = vec![vec![start]];
        while let Some(trail) = trails.pop() {
            let next = imports.get(*trail.last().unwrap()).into_iter().flatten();
            if next.clone().any(|file| file == start) {
                let names: Vec<_> = trail.iter().map(|file| file.join("::")).collect();
                circles.insert(names.join(" -> "));
                break;
            }
            for file in next.filter(|file| seen.insert(*file)) {
                trails.insert(0, [&trail[..], &[file]].concat());
            }
        }
    }
    circles
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for package in crates() {
        let circles = circles(&modules(&package));
        assert!(circles.is_empty(), "{package}: {circles:#?}");
    }
}

#[test]
fn a_circle_is_seen_however_it_is_spelled() {
    let circles_in = |files: [(&str, &str); 3]| {
        let module =
            |(path, code): (&str, &str)| (path.split('/').map(String::from).collect(), code.into());
        circles(&files.map(module).into()).len()
    };
    let front = ("m", "mod a; mod b; pub use a::A;");
    let a = ("m/a", "use super::b::{self, B};");
    assert_eq!(circles_in([front, a, ("m/b", "use std::fs;")]), 0);
    for back in ["use super::A;", "use crate::m::{a::A as C};", "fn f() { super::a::g() }"] {
        assert_eq!(circles_in([front, a, ("m/b", back)]), 2, "{back}");
    }
    let caller = ("m", "mod a; mod b; struct M; fn f() { a::g() }");
    assert_eq!(circles_in([caller, a, ("m/b", "use super::M;")]), 3);
}

#[test]
fn imports_point_down_the_floors() {
    let table = fs::read_to_string(workspace().join("docs/architecture.md")).unwrap();
    let row = Regex::new(r"(?m)^\| (\d) \| `(\w+)` \|").unwrap();
    let floors: HashMap<_, _> =
        row.captures_iter(&table).map(|row| (row[2].to_owned(), row[1].to_owned())).collect();
    // A `crate::` that no name or brace follows is a text that is written into a user's program.
    let import = Regex::new(r"\bcrate::(\w+|\{\s*\w)").unwrap();
    let command = Regex::new(r"\bcrate::commands::(\w*)").unwrap();
    for (path, code) in modules("judge") {
        let Some(top) = path.first() else { continue };
        for used in import.captures_iter(&code).filter(|used| used[1] != **top) {
            let is_lower = floors.get(&used[1]).is_some_and(|floor| *floor < floors[top]);
            assert!(is_lower, "{} imports {}", path.join("::"), &used[0]);
        }
        for used in command.captures_iter(&code).filter(|_| top == "commands") {
            assert_eq!(used[1], path[1], "{} imports another command", path.join("::"));
        }
    }
}

/// The compiler keeps the rest, since no other crate depends on `libc` or `rustix` or allows `unsafe`.
#[test]
fn only_the_sandbox_knows_of_unix_and_only_the_reporter_prints() {
    let unix = Regex::new(r#"\bos::(unix|fd)\b|"/(dev|proc|sys|tmp|usr|bin|lib)\b"#).unwrap();
    for package in crates() {
        for (path, code) in modules(&package) {
            let (top, name) = (path.first().map_or("", String::as_str), path.join("::"));
            if code.contains("os::") || code.contains("\"/") {
                assert!(top == "unix" || !unix.is_match(&code), "{package}: {name} assumes Unix");
            }
            let printing = ["print!(", "println!(", "io::stdout(", "io::stderr("];
            let prints = printing.iter().any(|call| code.contains(call));
            assert!(top == "report" || !prints, "{package}: {name} prints");
        }
    }
}
