//! What the scores do not tell: files that were not judged, copies, and whether the ranking is final.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use judge_base::files::{RealPath, UNREAD_BYTE};
use judge_base::text::{count, some_of};
use judge_base::{Exit, Message};

use super::hand_in::Entrant;
use super::matching::Matcher;
use super::submission::Submission;
use crate::cache::Key;
use crate::config::NAME_THE_ENCODING;
use crate::judging::Session;
use crate::model::Verdict;
use crate::model::grade::{Grade, Status, Student, Unmatched};

/// Of one entrant's files that were not judged. Sources come first.
const MOST_LISTED: usize = 100;

pub fn unmatched(
    entrant: &Entrant,
    accounted: &HashSet<PathBuf>,
    matcher: &Matcher,
) -> Vec<Unmatched> {
    let is_accounted = |path: &Path| {
        accounted.contains(path) || path.real_path().is_ok_and(|real| accounted.contains(&real))
    };
    let mut left: Vec<_> = entrant.files.iter().filter(|file| !is_accounted(&file.path)).collect();
    let mut rest = None;
    if left.len() > MOST_LISTED {
        left.sort_by_key(|file| (!matcher.is_source(file), file.label.matches('/').count()));
        let reason =
            format!("has {} more that were not judged", count(left.len() - MOST_LISTED, "file"));
        rest = Some(Unmatched { file: entrant.name.clone(), reason });
    }
    let listed = left.into_iter().take(MOST_LISTED);
    let listed = listed
        .map(|file| Unmatched { file: file.label.clone(), reason: matcher.why_unmatched(file) });
    entrant.unreadable.iter().chain(&entrant.refused).cloned().chain(listed).chain(rest).collect()
}

/// Each submission comes with the place of its student.
pub fn note_copies(submissions: &[(usize, Submission)], students: &mut [Student]) {
    let mut by_content: HashMap<_, Vec<_>> = HashMap::new();
    for (student, Submission { sheet, file, .. }) in submissions {
        if file.path.metadata().is_ok_and(|file| file.len() > 0) {
            let key = (&sheet.prepared.problem().name, Key::default().file(&file.path).finish());
            by_content.entry(key).or_default().push((*student, &file.label));
        }
    }
    for ((problem, _), copies) in by_content.iter().filter(|(_, copies)| copies.len() > 1) {
        for (student, _) in copies {
            let others = copies.iter().filter(|(other, _)| other != student);
            let others: Vec<_> = others.map(|(_, label)| label).collect();
            if let Some(mark) = students[*student].problems.get_mut(*problem) {
                mark.notes.push(format!("it has the same bytes as {}", some_of(&others, 3)));
            }
        }
    }
}

/// Warns where the ranking cannot be trusted yet.
pub fn conclude(session: &Session, grade: &Grade, entrants: &[Entrant], matcher: &Matcher) -> Exit {
    let marks = || grade.students.iter().flat_map(|student| student.problems.values());
    let unjudged =
        marks().filter(|mark| mark.status == Status::NotJudged && !mark.files.is_empty());
    let unjudged = unjudged.count();
    let broken = marks().filter(|mark| mark.verdict == Verdict::Je).count();
    let unread = entrants.iter().flat_map(|entrant| &entrant.unreadable);
    let unread: Vec<_> = unread.map(|unread| &unread.file).collect();
    let is_misnamed = |entrant: &Entrant| {
        entrant.name.contains(UNREAD_BYTE)
            || entrant.files.iter().any(|file| matcher.may_be_misnamed(file))
    };
    let mend = "mend what the remarks name, and grade again";
    let mut doubts = Vec::new();
    if unjudged + broken > 0 {
        let some = count(unjudged + broken, "submission");
        doubts.push((format!("{some} could not be judged in full"), mend));
    }
    if !unread.is_empty() {
        doubts.push((format!("{} could not be read", some_of(&unread, 5)), mend));
    }
    if entrants.iter().any(is_misnamed) {
        doubts.push(("some names are not UTF-8".into(), NAME_THE_ENCODING));
    }
    for (cause, step) in &doubts {
        session.warn(Message::new(format!("the ranking is not final: {cause}")).help(*step));
    }
    if doubts.is_empty() && marks().all(|mark| mark.status == Status::Missing) {
        let names: Vec<_> = grade.problems.iter().map(|problem| &problem.name).collect();
        let step = format!("the problems are {}", some_of(&names, 8));
        session.warn(Message::new("no file is named like a problem").help(step));
        return Exit::Unusable;
    }
    match (broken, doubts.len()) {
        (1.., _) => Exit::JudgeBroke,
        (_, 1..) => Exit::Unusable,
        _ => Exit::Passed,
    }
}
