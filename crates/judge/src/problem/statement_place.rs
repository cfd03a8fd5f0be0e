//! Where a problem's folder keeps its statement.

use std::path::{Path, PathBuf};

use judge_base::files::{Walk, entry_named, name_of};

pub const STATEMENT_EXTENSIONS: [&str; 5] = ["md", "html", "txt", "tex", "htm"];
/// Where ICPC and Polygon packages keep their statements.
const PACKAGE_FOLDERS: [&str; 3] = ["problem_statement", "statement", "statements"];

/// The statement of the problem in this folder. Of a package's, the English one.
pub fn statement_in(root: &Path) -> Option<PathBuf> {
    let names = STATEMENT_EXTENSIONS.map(|extension| format!("statement.{extension}"));
    let usual = names.iter().map(String::as_str).chain(["task.md"]);
    if let Some(path) = usual.filter_map(|name| entry_named(root, name)).find(|path| path.is_file())
    {
        return Some(path);
    }
    let rank = |path: &PathBuf| {
        let name = name_of(path).to_lowercase();
        let (stem, extension) = name.rsplit_once('.')?;
        let form = ["md", "tex", "html"].iter().position(|text| *text == extension)?;
        let is_english = stem.ends_with(".en") || path.parent()?.ends_with("english");
        (stem.split('.').next()? == "problem").then_some((!is_english, stem != "problem", form))
    };
    let folders = PACKAGE_FOLDERS.iter().filter_map(|name| entry_named(root, name));
    let files =
        folders.flat_map(|folder| Walk::new(&folder).flatten().take(1000)).map(|entry| entry.path);
    files.filter_map(|path| Some((rank(&path)?, path))).min().map(|(_, path)| path)
}
