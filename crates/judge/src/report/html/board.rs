//! What the scoreboard shows of a class, and what an entrant's own page may.

use judge_base::units::trimmed;
use serde::Serialize;

use super::runs::{View, view};
use crate::model::grade::{Grade, GradedProblem, Mark, Status, Student, Unmatched};
use crate::model::{TestResult, Verdict};

#[derive(Serialize)]
pub struct Board<'a> {
    problems: &'a [GradedProblem],
    entrants: Vec<Entrant<'a>>,
    unmatched: &'a [Unmatched],
    has_forgiven: bool,
}

#[derive(Serialize)]
struct Entrant<'a> {
    anchor: String,
    name: &'a str,
    rank: usize,
    total: f64,
    marks: Vec<Cell<'a>>,
    unmatched: &'a [Unmatched],
}

#[derive(Serialize)]
struct Cell<'a> {
    anchor: String,
    problem: &'a str,
    score: f64,
    max_score: f64,
    verdict: Verdict,
    outcome: &'static str,
    /// A class of the style sheet.
    tone: &'static str,
    is_forgiven: bool,
    remarks: Vec<String>,
    view: Option<View<'a>>,
}

fn tone_of(mark: &Mark) -> &'static str {
    match mark.status {
        Status::Judged if mark.verdict == Verdict::Ac => "good",
        Status::Judged if mark.score > 0.0 => "partial",
        Status::Judged => "bad",
        Status::Missing => "skipped",
        Status::Ambiguous | Status::NotJudged => "note",
    }
}

pub fn of(grade: &Grade) -> Board<'_> {
    let runs = grade.runs().count();
    let mut number = 0;
    let mut entrants = Vec::new();
    for (place, student) in grade.students.iter().enumerate() {
        let marks = grade.marks_of(student).map(|(problem, mark)| {
            number += 1;
            Cell {
                anchor: format!("m{number}"),
                problem: &problem.name,
                score: mark.score,
                max_score: problem.max_score,
                verdict: mark.verdict,
                outcome: mark.outcome(),
                tone: tone_of(mark),
                is_forgiven: mark.run.as_ref().is_some_and(|run| !run.forgiven.is_empty()),
                remarks: mark.remarks(),
                view: mark.run.as_ref().map(|run| view(run, number, runs)),
            }
        });
        entrants.push(Entrant {
            anchor: format!("e{place}"),
            name: &student.name,
            rank: student.rank,
            total: student.total,
            marks: marks.collect(),
            unmatched: &student.unmatched,
        });
    }
    let has_forgiven = grade.runs().any(|run| !run.forgiven.is_empty());
    Board { problems: &grade.problems, entrants, unmatched: &grade.unmatched, has_forgiven }
}

/// A class of this entrant alone. Of a secret test, only its number, its share and the measurements are left:
/// a message, an output or stderr may quote the input or the answer.
pub fn for_handout(grade: &Grade, student: &Student) -> Grade {
    let mut student = Student { rank: 0, ..student.clone() };
    for problem in &grade.problems {
        let Some(mark) = student.problems.get_mut(&problem.name) else { continue };
        mark.notes.clear();
        if mark.verdict == Verdict::Je || mark.status == Status::NotJudged {
            mark.reason = "the fault is the judge's, and not yours".into();
        }
        let tests = mark.run.iter_mut().flat_map(|run| run.tests.iter_mut().zip(1..));
        for (test, number) in tests.filter(|(test, _)| !problem.samples.contains(&test.name)) {
            let TestResult { verdict, cpu_ms, wall_ms, memory_kib, idle, score, .. } = *test;
            let name = format!("test {number}");
            let earned = format!("earns {}%", trimmed(100.0 * test.share(), 2));
            let message = if test.is_partial() { earned } else { String::new() };
            let blank = TestResult { message, ..TestResult::default() };
            *test = TestResult { name, verdict, cpu_ms, wall_ms, memory_kib, idle, score, ..blank };
        }
    }
    Grade { problems: grade.problems.clone(), students: vec![student], unmatched: Vec::new() }
}
