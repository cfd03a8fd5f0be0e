//! The commands, configuration and links that the docs show.

use std::fs::{self, File};
use std::path::PathBuf;

use regex_lite::Regex;

use crate::needs;
use crate::support::{Folder, Ran, workspace};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(workspace().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([workspace().join("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// The arguments of each line that calls `judge`, without comments and redirections.
fn calls(text: &str) -> Vec<String> {
    let call = Regex::new(r"(?m)^(?:\$ |  )?judge ([a-z].*?)(?:  .*| [#<>|] .*)?$").unwrap();
    call.captures_iter(text).map(|found| found[1].to_owned()).collect()
}

fn in_workspace() -> Folder {
    let mut folder = Folder::new();
    folder.root = workspace();
    folder
}

#[test]
fn every_command_in_the_docs_and_in_the_help_is_accepted() {
    let folder = Folder::new();
    let mut shown = Vec::new();
    for (_, text) in pages() {
        shown.extend(
            [blocks(&text, "sh"), blocks(&text, "console")].concat().into_iter().flat_map(calls),
        );
    }
    let overview = folder.judge("--help").stdout;
    let listed = overview.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !["", "help"].contains(name)) {
        let help = folder.judge(&format!("{name} --help")).stdout;
        let examples = calls(help.split_once("Examples:").expect(name).1);
        assert!(!examples.is_empty(), "{name}");
        shown.extend(examples);
    }
    assert!(shown.len() > 40, "{shown:?}");
    // The parser reads every flag and value before it comes to `--help`.
    for args in shown {
        let own = args.split(" -- ").next().unwrap();
        folder.judge(&format!("{own} --help")).exits(0);
    }
}

#[test]
fn every_toml_example_is_read() {
    let mut read = 0;
    for (page, text) in pages() {
        for block in blocks(&text, "toml") {
            let settings =
                ["[languages.", "[templates]", "cache_limit", "language =", "packages ="];
            let is_settings = settings.iter().any(|key| block.contains(key));
            let folder =
                Folder::sum(&[(if is_settings { "judge.toml" } else { "problem.toml" }, block)]);
            for grader in ["grader.cpp", "task.h", "grader.py"] {
                folder.write(grader, "");
            }
            let ran = folder.judge("list .");
            assert_eq!(ran.code, 0, "{}:\n{}", page.display(), ran.all());
            read += 1;
        }
    }
    assert!(read > 10);
}

#[test]
fn the_examples_of_running_pass() {
    let folder = in_workspace();
    let page = fs::read_to_string(workspace().join("docs/running.md")).unwrap();
    let examples = calls(blocks(&page, "sh")[0]);
    assert_eq!(examples.len(), 3);
    for args in examples {
        folder.judge(&args).exits(0);
    }
}

#[test]
fn the_readme_shows_what_the_judge_prints() {
    needs!("python3");
    // Measurements, counts of tries and places in the cache differ from run to run.
    let varying = Regex::new(
        r"slowest .*|[\d.]+ (ms|s|MiB)\b|<?\d+%|\S*/cache/\S+|~/\S+|\d+ (inputs|tries|runs)",
    )
    .unwrap();
    let steady =
        |line: &str| varying.replace_all(line, "").split_whitespace().collect::<Vec<_>>().join(" ");
    let (folder, readme) =
        (in_workspace(), fs::read_to_string(workspace().join("README.md")).unwrap());
    let sessions = blocks(&readme, "console");
    assert_eq!(sessions.len(), 2);
    let scratch = Folder::new();
    for name in ["statement.txt", "wrong.rs", "right.rs"] {
        let path = format!("examples/{name}");
        scratch.write(&path, folder.read(&path));
    }
    for (session, folder) in sessions.into_iter().zip([&scratch, &folder]) {
        let mut printed = Vec::new();
        for line in session.lines().filter(|line| line.trim() != "…") {
            let Some(call) = line.strip_prefix("$ judge ") else {
                assert!(printed.contains(&steady(line)), "{line:?} is not in {printed:#?}");
                continue;
            };
            let ran = match call.split_once(" < ") {
                Some((args, file)) => {
                    Ran::of(folder.command(args).stdin(File::open(folder.path(file)).unwrap()))
                }
                None => folder.judge(call),
            };
            printed = ran.all().lines().map(steady).collect();
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    let link = Regex::new(r"\]\(([^)#:]*)(?:#([^)]+))?\)").unwrap();
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (page, text) in pages() {
        for found in link.captures_iter(&text) {
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            assert!(target.exists(), "{}: {}", page.display(), &found[0]);
            if let Some(wanted) = found.get(2) {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|line| anchor(line) == wanted.as_str()),
                    "{}: {}",
                    page.display(),
                    &found[0]
                );
            }
        }
    }
}
