//! cargo-compete's test suites: `testcases/a.yml` for `src/bin/a.rs`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use judge_base::files::{Kind, Walk, entry_named, has_extension, stem_of};
use judge_base::units::{MIB, parse_time};
use judge_base::{Message, Result};

use super::own_tests::drop_unanswered;
use crate::cache::{Area, Cache, Key};
use crate::formats::package::{give_up, inside, skip};
use crate::formats::yaml::Yaml;
use crate::model::{Comparison, Mode};
use crate::problem::{Problem, Test, TestSettings};

/// A suite states none, and this is AtCoder's.
const MEMORY: u64 = 1024 * MIB;

/// The package's folder of suites, and the name of the one for this source.
fn place_of(source: &Path) -> Option<(PathBuf, String)> {
    let is_in_folder = source.ends_with("main.rs") && !source.ends_with("bin/main.rs");
    let binary = if is_in_folder { source.parent()? } else { source };
    let folder = binary
        .parent()
        .filter(|folder| folder.ends_with("src/bin") && has_extension(source, "rs"))?;
    let suites =
        Some(folder.parent()?.with_file_name("testcases")).filter(|suites| suites.is_dir())?;
    Some((suites, format!("{}.yml", stem_of(binary))))
}

pub fn suite_of(source: &Path) -> Option<PathBuf> {
    let (suites, name) = place_of(source)?;
    entry_named(&suites, &name)
}

/// What a source with no suite lacks, where its package has suites.
pub fn lack_of(source: &Path) -> Option<String> {
    place_of(source).map(|(_, name)| format!("there is no testcases/{name}"))
}

pub fn read(mut problem: Problem, path: &Path, cache: &Cache) -> Result<Problem> {
    let folder = path.parent().unwrap_or(path);
    problem.root = folder.to_owned();
    problem.format = "cargo-compete";
    problem.policy.takes_manifest = false;
    problem.limits.memory = MEMORY;
    let name = inside(&problem, path);
    let suite = Yaml::read(path)?;
    if let Some(kind) =
        suite.get("type").map(|kind| kind.text()).transpose()?.filter(|kind| kind != "Batch")
    {
        give_up(&mut problem, format!("{name} has the type {kind}, and only Batch can be judged"));
        return Ok(problem);
    }
    problem.limits.time = time_limit(&suite)?.unwrap_or(problem.limits.time);
    problem.check.comparison = comparison(&suite, &mut problem)?.unwrap_or_default();
    for (number, case) in (1..).zip(suite.get("cases").iter().flat_map(Yaml::items)) {
        let stored = |key: &str| {
            let Some(text) = case.get(key).map(|text| text.text()).transpose()? else {
                return Ok(None);
            };
            cache
                .store(Area::Tests, &Key::default().bytes(&text).finish(), text.as_bytes())
                .map(Some)
        };
        let name =
            case.get("name").map(|name| name.text()).transpose()?.unwrap_or(number.to_string());
        let input = stored("in")?.ok_or_else(|| case.mistake("a case with `in`"))?;
        let Some(answer) = stored("out")? else {
            skip(&mut problem, format!("the case {name} has no `out`, so it was not run"));
            continue;
        };
        let settings = TestSettings {
            comparison: comparison(&case, &mut problem)?,
            ..TestSettings::default()
        };
        problem.limits.time = problem.limits.time.max(time_limit(&case)?.unwrap_or_default());
        problem
            .tests
            .push(Test { settings: Arc::new(settings), ..Test::new(name, input, Some(answer)) });
    }
    for extension in suite.get("extend").iter().flat_map(Yaml::items) {
        match extension.get("path") {
            Some(place) => {
                problem.tests.extend(files(&extension, &folder.join(place.text()?))?);
            }
            None => skip(
                &mut problem,
                format!("{name} asks for system tests, which are not downloaded"),
            ),
        }
    }
    drop_unanswered(&mut problem, &format!("{name} has no case with `in` and `out`"));
    Ok(problem)
}

/// It is written in parts, as in `2s 500ms`.
fn time_limit(yaml: &Yaml) -> Result<Option<Duration>> {
    let Some(value) = yaml.get("timelimit") else { return Ok(None) };
    let parts: Result<Duration, _> = value.text()?.split_whitespace().map(parse_time).sum();
    parts.map(Some).map_err(|_| value.mistake("a time, like 2s"))
}

fn comparison(yaml: &Yaml, problem: &mut Problem) -> Result<Option<Comparison>> {
    let Some(kind) = yaml.get("match") else { return Ok(None) };
    let mut comparison = Comparison::default();
    if let Some(errors) = kind.get("Float") {
        let error = |key| errors.get(key).map(|value| value.number()).transpose();
        (comparison.absolute, comparison.relative) =
            (error("absolute_error")?, error("relative_error")?);
        comparison.tolerate_integers = true;
    } else if kind.has("Checker") {
        let cause = Message::new("its `match` is a shell command, which the judge does not run");
        give_up(problem, cause.help("write a problem.toml with a checker"));
    } else {
        comparison.mode = match kind.text()?.as_str() {
            "Exact" => Mode::Exact,
            "Lines" => Mode::Lines,
            "SplitWhitespace" => Mode::Tokens,
            _ => return Err(kind.mistake("Exact, Lines, SplitWhitespace, Float or Checker")),
        };
    }
    Ok(Some(comparison))
}

/// The files below a folder that the globs `in` and `out` match, paired by their stems.
fn files(extension: &Yaml, folder: &Path) -> Result<Vec<Test>> {
    let all = Walk::new(folder).flatten().filter(|entry| entry.kind == Kind::File);
    let all: Vec<_> = all.map(|entry| entry.path).collect();
    let matching = |key: &str| -> Result<Vec<&PathBuf>> {
        let Some(value) = extension.get(key) else { return Ok(Vec::new()) };
        let glob = globset::Glob::new(&format!("**/{}", value.text()?.trim_start_matches('/')));
        let matcher = glob.map_err(|_| value.mistake("a glob, like /in/*.txt"))?.compile_matcher();
        Ok(all
            .iter()
            .filter(|file| matcher.is_match(file.strip_prefix(folder).unwrap_or(file)))
            .collect())
    };
    let answers = matching("out")?;
    let test = |input: &PathBuf| {
        let answer = answers.iter().find(|answer| answer.file_stem() == input.file_stem());
        Test::new(format!("files/{}", stem_of(input)), input.clone(), answer.copied().cloned())
    };
    let mut tests: Vec<_> = matching("in")?.into_iter().map(test).collect();
    Test::sort(&mut tests);
    Ok(tests)
}
