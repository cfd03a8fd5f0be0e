//! Reading a document that `--json` wrote.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use judge_base::text::{decoded, shown};
use judge_base::units::{MIB, show_size};
use judge_base::{Error, Exit, IoContext, Result};
use serde::Deserialize;
use serde_json::error::Category;

use crate::model::{Level, Report};

const LARGEST: u64 = 1024 * MIB;
const EXITS: [Exit; 5] =
    [Exit::Passed, Exit::Unusable, Exit::Failed, Exit::JudgeBroke, Exit::Interrupted];

#[derive(Deserialize)]
struct Header {
    schema: u64,
}

pub fn read(path: &Path) -> Result<Report> {
    let refuse = |cause: String, step| Error::usage(format!("{} {cause}", shown(path))).help(step);
    let how = "save one with `judge ci --json > FILE.json`, with nothing else in the file";
    let mut bytes = Vec::new();
    let file = File::open(path).cannot("read", path)?;
    decoded(file).take(LARGEST + 1).read_to_end(&mut bytes).cannot("read", path)?;
    if bytes.len() as u64 > LARGEST {
        return Err(refuse(format!("is larger than {}", show_size(LARGEST)), how));
    }
    let malformed = |cause: serde_json::Error| match cause.classify() {
        Category::Eof => refuse(
            if bytes.trim_ascii().is_empty() { "is empty" } else { "is cut short" }.into(),
            "the command that wrote it did not finish; run that again",
        ),
        Category::Data => refuse(format!("is not a report of judge: {cause}"), how),
        Category::Syntax | Category::Io => refuse(format!("is not JSON: {cause}"), how),
    };
    let Header { schema } = serde_json::from_slice(&bytes).map_err(malformed)?;
    if schema != u64::from(Report::SCHEMA) {
        let cause = format!("has schema {schema}, and this judge reads schema {}", Report::SCHEMA);
        return Err(refuse(cause, "use the version of judge that wrote it, or a newer one"));
    }
    let mut report: Report = serde_json::from_slice(&bytes).map_err(malformed)?;
    // Reports turn these into bytes.
    let problems = report.verify.iter_mut().flat_map(|verify| &mut verify.problems);
    let sizes = (problems.map(|problem| &mut problem.memory_limit_kib))
        .chain(report.runs.iter_mut().map(|run| &mut run.memory_limit_kib))
        .chain(report.problems.iter_mut().map(|problem| &mut problem.memory_limit_kib));
    sizes.for_each(|kib| *kib = (*kib).min(u64::MAX / 1024));
    Ok(report)
}

/// A code that this version does not know is a failure.
pub fn exit_from(code: u8) -> Exit {
    EXITS.into_iter().find(|exit| exit.code() == code).unwrap_or(Exit::Failed)
}

/// How the command that wrote the report ended. Without its `exit_code`, the results tell.
pub fn exit_of(report: &Report) -> Exit {
    let stated = report.exit_code.map(exit_from).unwrap_or_else(|| {
        let problems = report.verify.iter().flat_map(|verify| &verify.problems);
        let errors = report.findings.iter().filter(|finding| finding.level == Level::Error);
        let runs = report.runs.iter().filter(|run| run.expected.is_none()).map(|run| run.exit());
        let exits = (problems.map(|problem| exit_from(problem.exit_code)))
            .chain(errors.map(|_| Exit::Failed))
            .chain(runs)
            .chain(report.error.as_ref().map(Error::exit));
        exits.max().unwrap_or(Exit::Passed)
    });
    if stated == Exit::Passed && !report.ok { Exit::Failed } else { stated }
}
