//! Paths for a compiler that reads them in the system's code page, as most do on Windows.

use std::ffi::OsString;
use std::path::Path;

use judge_base::files::name_of;
use judge_sandbox::places;

use crate::config::split_before_path;

/// The command, and each spelling in it with the one that it stands for, the longest first.
pub fn in_ascii(mut argv: Vec<OsString>) -> (Vec<OsString>, Vec<(String, String)>) {
    let mut renames = Vec::new();
    for word in argv.iter_mut().skip(1).filter(|word| !word.is_ascii()) {
        let Some((option, path)) = word.to_str().and_then(split_before_path) else { continue };
        let short = places::in_ascii(Path::new(path));
        let pairs = short.ancestors().zip(Path::new(path).ancestors());
        for (short, long) in pairs.filter(|(short, long)| name_of(short) != name_of(long)) {
            renames.push((short.display().to_string(), long.display().to_string()));
        }
        if short != Path::new(path) {
            *word = format!("{option}{}", short.display()).into();
        }
    }
    renames.sort_by_key(|(short, _)| std::cmp::Reverse(short.len()));
    (argv, renames)
}

pub fn restored(said: &str, renames: &[(String, String)]) -> String {
    renames.iter().fold(said.to_owned(), |text, (short, long)| text.replace(short, long))
}
