//! A class's ranking as CSV.

use judge_base::text::printable;
use judge_base::units::trimmed;
use judge_base::{Error, Result};

use crate::model::grade::Grade;

/// Without it, Excel reads the file in the system's own encoding.
const BOM: &str = "\u{feff}";

/// A spreadsheet would take a cell for a formula by its first character.
fn text(raw: &str) -> String {
    let text = printable(raw.as_bytes()).replace(['\n', '\t'], " ");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}

pub fn render(grade: &Grade) -> Result<String> {
    let problems = grade.problems.iter().map(|problem| text(&problem.name));
    let named = |names: [&str; 2]| names.map(String::from).into_iter();
    let headings = named(["rank", "name"]).chain(problems).chain(named(["total", "remarks"]));
    let mut rows: Vec<Vec<_>> = vec![headings.collect()];
    for student in &grade.students {
        let mut row = vec![student.rank.to_string(), text(&student.name)];
        row.extend(grade.marks_of(student).map(|(_, mark)| trimmed(mark.score, 4)));
        row.extend([trimmed(student.total, 4), text(&grade.remarks_on(student).join(" | "))]);
        rows.push(row);
    }
    let mut bytes = BOM.as_bytes().to_vec();
    let mut table =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(&mut bytes);
    let written = rows.iter().try_for_each(|row| table.write_record(row));
    drop(table);
    written.map_err(|cause| Error::judge(format!("cannot make the CSV: {cause}")))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether a file that starts like this has the headings of a ranking.
pub fn is_ranking(start: &str) -> bool {
    let headings = start.trim_start_matches(BOM).lines().next().unwrap_or_default();
    headings.starts_with("rank,name,") && headings.ends_with(",total,remarks")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_becomes_a_formula_or_a_second_line() {
        assert_eq!(
            ["=1+1", " @a", "＋1", "a\nb", "김"].map(text),
            ["'=1+1", "' @a", "'＋1", "a b", "김"]
        );
    }

    #[test]
    fn a_ranking_is_known_again() {
        assert!(is_ranking(&render(&Grade::default()).unwrap()));
        assert!(!is_ranking("rank,name,mark\n"));
    }
}
