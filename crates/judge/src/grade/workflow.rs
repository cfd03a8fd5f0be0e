//! The steps of `judge grade`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entrants::{self, Entrant};
use super::matching::{Matcher, are_all_alike, folded};
use super::schedule::{self, Job};
use super::sheet::Sheet;
use super::submission::{Entry, Submission, Terms};
use crate::judging::{Session, rate_against_best, rounded};
use crate::model::grade::{Grade, Mark, Status, Student, Unmatched};
use crate::model::text::{count, shown, some_of};
use crate::model::{Error, Event, Exit, Limits, Message, Result, SCORE_SLACK, Verdict};
use crate::problem::Problem;

pub struct Options<'a> {
    pub folder: &'a Path,
    /// What may lie in that folder and is no entrant: the problems, and the reports.
    pub foreign: &'a [PathBuf],
    pub terms: Terms,
}

/// The entrants' verdicts do not decide the exit status. What could not be judged does.
pub fn grade(session: &Session, problems: &[Arc<Problem>], options: &Options) -> Result<Exit> {
    refuse_namesakes(problems)?;
    let class = entrants::read(options.folder, options.foreign, &session.cache)?;
    let sheets = problems.iter().map(|problem| Sheet::prepare(session, problem));
    let sheets = sheets.collect::<Result<Vec<_>>>()?;
    let matcher = Matcher::new(&session.builder.config, problems.iter().map(|own| &*own.name));

    let mut students = Vec::new();
    // Each with the place of its student.
    let mut submissions = Vec::new();
    let mut accounted = HashSet::new();
    for entrant in &class.entrants {
        let mut student = Student { name: entrant.name.clone(), ..Student::default() };
        for (at, sheet) in sheets.iter().enumerate() {
            let files = matcher.candidates(&entrant.files, at);
            accounted.extend(files.iter().map(|file| file.path.clone()));
            let mut mark = Mark::default();
            if !are_all_alike(&files) {
                mark.status = Status::Ambiguous;
                mark.files = files.iter().map(|file| file.label.clone()).collect();
                mark.reason = format!("it could be {}; keep one", some_of(&mark.files, 6));
            } else if let Some(file) = files.first() {
                submissions.push((students.len(), Submission { entrant, sheet, file }));
            }
            student.problems.insert(problems[at].name.clone(), mark);
        }
        students.push(student);
    }
    accounted.extend(judge(session, &submissions, options.terms, &mut students)?);
    for (student, entrant) in students.iter_mut().zip(&class.entrants) {
        student.unmatched = unmatched(entrant, &accounted, &matcher);
    }
    rank(&mut students, &sheets);
    let problems = sheets.iter().map(Sheet::summary).collect();
    let grade = Grade { problems, students, unmatched: class.unmatched };
    let exit = conclude(session, &grade);
    session.events.emit(Event::Graded(Box::new(grade)));
    Ok(exit)
}

fn refuse_namesakes(problems: &[Arc<Problem>]) -> Result<()> {
    for (at, problem) in problems.iter().enumerate() {
        if let Some(other) =
            problems[..at].iter().find(|it| folded(&it.name) == folded(&problem.name))
        {
            let both = format!("{} and {}", shown(&other.root), shown(&problem.root));
            return Err(Error::usage(format!(
                "{both} have one name, so a file could be for either"
            ))
            .help("name the problems to grade after the folder"));
        }
    }
    Ok(())
}

/// Fills in the marks. Gives the files that the programs were built from.
fn judge(
    session: &Session,
    submissions: &[(usize, Submission)],
    terms: Terms,
    students: &mut [Student],
) -> Result<Vec<PathBuf>> {
    let at_once = session.jobs(Limits::default());
    let entries = session.builder.keeping_helpers(|| {
        session.map_with_progress("building", submissions, at_once, |_, (_, own)| {
            Ok(own.build(session, terms))
        })
    })?;
    session.cancel.check()?;
    let mut jobs = Vec::new();
    let mut sources = Vec::new();
    for ((_, submission), entry) in submissions.iter().zip(&entries) {
        if let Entry::Runnable(contestant) = entry {
            jobs.push(Job { prepared: &submission.sheet.prepared, contestant });
            sources.extend(contestant.program.inputs.clone());
        }
    }
    let mut runs = schedule::run_all(session, &jobs)?.into_iter();
    for ((student, submission), entry) in submissions.iter().zip(entries) {
        let mark = match entry {
            Entry::Runnable(own) => {
                submission.mark(runs.next().unwrap_or_default(), Some(&own.program))
            }
            Entry::Marked(mark) => *mark,
        };
        students[*student].problems.insert(submission.sheet.prepared.problem().name.clone(), mark);
    }
    Ok(sources)
}

fn unmatched(entrant: &Entrant, accounted: &HashSet<PathBuf>, matcher: &Matcher) -> Vec<Unmatched> {
    let is_accounted = |path: &Path| {
        accounted.contains(path) || path.canonicalize().is_ok_and(|real| accounted.contains(&real))
    };
    let left = entrant.files.iter().filter(|file| !is_accounted(&file.path));
    let left = left
        .map(|file| Unmatched { file: file.label.clone(), reason: matcher.why_unmatched(file) });
    entrant.unreadable.iter().cloned().chain(left).collect()
}

fn rank(students: &mut [Student], sheets: &[Sheet]) {
    for sheet in sheets.iter().filter(|sheet| sheet.max_score.is_none()) {
        let problem = sheet.prepared.problem();
        let mut marks: Vec<_> =
            students.iter_mut().filter_map(|own| own.problems.get_mut(&problem.name)).collect();
        rate_against_best(marks.iter_mut().filter_map(|mark| mark.run.as_mut()), problem.objective);
        for mark in marks {
            mark.score = mark.run.as_ref().and_then(|run| run.relative_score).unwrap_or(0.0);
        }
    }
    for student in students.iter_mut() {
        student.total = rounded(student.problems.values().fold(0.0, |sum, mark| sum + mark.score));
    }
    let totals: Vec<_> = students.iter().map(|student| student.total).collect();
    for student in students.iter_mut() {
        student.rank =
            1 + totals.iter().filter(|&&other| other > student.total + SCORE_SLACK).count();
    }
    students.sort_by(|a, b| {
        a.rank.cmp(&b.rank).then_with(|| natord::compare_ignore_case(&a.name, &b.name))
    });
}

/// Warns where the ranking cannot be trusted yet.
fn conclude(session: &Session, grade: &Grade) -> Exit {
    let marks = || grade.students.iter().flat_map(|student| student.problems.values());
    let unjudged = marks().filter(|mark| mark.status == Status::NotJudged).count();
    let broken = marks().filter(|mark| mark.verdict == Verdict::Je).count();
    if unjudged + broken > 0 {
        let some = count(unjudged + broken, "submission");
        let text = format!("the ranking is not final: {some} could not be judged in full");
        session.warn(Message::new(text).help("mend what the remarks name, and grade again"));
    } else if marks().all(|mark| mark.status == Status::Missing) {
        let names: Vec<_> = grade.problems.iter().map(|problem| &problem.name).collect();
        let step = format!("the problems are {}", some_of(&names, 8));
        session.warn(Message::new("no file is named like a problem").help(step));
        return Exit::Unusable;
    }
    match (broken, unjudged) {
        (1.., _) => Exit::JudgeBroke,
        (_, 1..) => Exit::Unusable,
        _ => Exit::Held,
    }
}
