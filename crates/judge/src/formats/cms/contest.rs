//! contest.yaml, and where a task's own settings are.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use judge_base::files::{entry_named, name_of};
use judge_base::text::{shown, some_of};
use judge_base::{Error, Message, Result};

use crate::config::read_text;
use crate::formats::package::{entries, resolve};
use crate::formats::yaml::Yaml;

const CONTEST: &str = "contest.yaml";

/// task.yaml or, as older contests have it, NAME.yaml beside the folder.
pub fn task_file(folder: &Path) -> Option<PathBuf> {
    let beside = || {
        let contest = folder.parent().filter(|above| above.join(CONTEST).is_file())?;
        entry_named(contest, &format!("{}.yaml", name_of(folder)))
    };
    let [plain, original] = ["task.yaml", "task.yaml.orig"].map(|name| entry_named(folder, name));
    // task-maker writes the first from the second, so it may be stale. But only it has the subtasks
    // of a cases.gen.
    let is_derived = |file: &PathBuf| {
        original.is_some()
            && !folder.join("gen/cases.gen").exists()
            && read_text(file).is_ok_and(|text| text.contains("tm-allow-delete"))
    };
    let inside = plain.filter(|file| !is_derived(file)).or(original);
    inside.or_else(beside).filter(|file| file.is_file())
}

/// The folders of a contest's tasks, whether they exist or not. None for any other folder, such as
/// one with the contest.yaml of DOMjudge.
pub fn listed_tasks(folder: &Path) -> Result<Option<Vec<PathBuf>>> {
    let Some(file) = entry_named(folder, CONTEST) else { return Ok(None) };
    if !entries(folder)?.iter().any(|entry| task_file(entry).is_some()) {
        return Ok(None);
    }
    let yaml = Yaml::read(&file)?;
    let Some(tasks) = yaml.get("tasks").or_else(|| yaml.get("problemi")) else { return Ok(None) };
    Ok(Some(tasks.words()?.iter().map(|name| resolve(folder, name)).collect()))
}

/// A folder that a contest lists must not pass for one of loose tests.
pub fn refuse_missing_task(folder: &Path) -> Result<()> {
    let Some(contest) = folder.parent().filter(|above| above.join(CONTEST).is_file()) else {
        return Ok(());
    };
    if !listed_tasks(contest)?.is_some_and(|tasks| tasks.iter().any(|task| task == folder)) {
        return Ok(());
    }
    let lack = if folder.is_dir() { "has no task.yaml" } else { "has no folder" };
    let cause = format!("it lists the task {}, which {lack}", name_of(folder));
    Err(Error::in_file(&contest.join(CONTEST), cause).help("restore it, or take it off the list"))
}

/// A warning for each contest of these problems that leaves out tasks which lie in its folder.
pub fn unlisted_tasks(problems: &[PathBuf]) -> Vec<Message> {
    let warning = |contest: &Path| {
        let listed = listed_tasks(contest).ok()??;
        let mut others = entries(contest).ok()?;
        others.retain(|path| {
            task_file(path).is_some() && !listed.contains(path) && !problems.contains(path)
        });
        let names: Vec<_> = others.iter().map(|folder| name_of(folder)).collect();
        let file = shown(&contest.join(CONTEST));
        let text = format!("skipped, since {file} does not list them: {}", some_of(&names, 8));
        Some(Message::new(text).help("list them, or name their folders"))
            .filter(|_| !names.is_empty())
    };
    let contests: BTreeSet<_> = problems.iter().filter_map(|problem| problem.parent()).collect();
    contests.into_iter().filter_map(warning).collect()
}
