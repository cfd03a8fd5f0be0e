//! `*` and `?` in paths, which the shells of Windows leave to each program.

use std::ffi::OsString;
use std::path::{Component, Path, absolute};

use clap::Command;
use glob::{MatchOptions, glob_with};
use judge_base::text::slashed;

/// The value of an option is left alone, since `--test` and `--where` have their own use for `*`.
/// So is a pattern that matches nothing.
pub fn expanded(args: Vec<OsString>, mut judge: Command) -> Vec<OsString> {
    let args: Vec<_> = args.into_iter().map(with_whole_drive).collect();
    if !args.iter().any(|word| word.to_string_lossy().contains(['*', '?'])) {
        return args;
    }
    judge.build();
    let command = args.iter().find_map(|word| judge.find_subcommand(word)).unwrap_or(&judge);
    let takes_value = |word: &str| {
        command.get_opts().any(|option| match word.strip_prefix("--") {
            Some(long) => option.get_long() == Some(long),
            None => word.starts_with('-') && option.get_short() == word.chars().last(),
        })
    };
    let (mut words, mut is_value, mut is_passed_on) = (Vec::new(), true, false);
    for word in &args {
        let text = word.to_string_lossy();
        let is_path = !is_value && !is_passed_on && !text.starts_with('-');
        let found = if is_path && text.contains(['*', '?']) { matches(&text) } else { Vec::new() };
        words.extend(if found.is_empty() { vec![word.clone()] } else { found });
        is_passed_on |= text == "--";
        is_value = !is_value && takes_value(&text);
    }
    words
}

/// `D:a.cpp` starts from that drive's current folder, which no program of ours inherits.
fn with_whole_drive(word: OsString) -> OsString {
    let path = Path::new(&word);
    let has_drive = matches!(path.components().next(), Some(Component::Prefix(_)));
    let is_partial = has_drive && !path.has_root() && path.exists();
    is_partial.then(|| absolute(path).ok()).flatten().map_or(word, OsString::from)
}

fn matches(pattern: &str) -> Vec<OsString> {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    // A bracket is an ordinary part of a name there.
    let found = glob_with(&pattern.replace('[', "[[]"), options).into_iter().flatten().flatten();
    found.map(|path| slashed(&path).into()).collect()
}
