//! The files that `--html`, `--junit`, `--csv` and `--handouts` write. None ever takes the place of a user's file.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use judge_base::files::{self, Draft, RealPath, name_of};
use judge_base::text::shown;
use judge_base::{Error, IoContext, Result};

use super::{html, junit, spreadsheet};
use crate::model::Report;
use crate::model::grade::Grade;

/// How much of each end of a file is read to tell whether it is a report.
const SAMPLE: u64 = 1024;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Html,
    Junit,
    Csv,
    /// A folder with a page for each entrant.
    Handouts,
}

#[derive(Clone, Debug)]
pub struct Document {
    pub kind: Kind,
    pub path: PathBuf,
}

impl Kind {
    fn flag(self) -> &'static str {
        match self {
            Self::Html => "--html",
            Self::Junit => "--junit",
            Self::Csv => "--csv",
            Self::Handouts => "--handouts",
        }
    }

    fn usual_name(self) -> &'static str {
        match self {
            Self::Html => "report.html",
            Self::Junit => "junit.xml",
            Self::Csv => "marks.csv",
            Self::Handouts => "pages",
        }
    }

    /// Whether a file with this start and this end is one that the judge wrote, in any version.
    fn recognises(self, start: &str, end: &str) -> bool {
        let start = start.trim_start_matches('\u{feff}');
        match self {
            Self::Csv => spreadsheet::is_ranking(start),
            Self::Html | Self::Handouts => {
                // A report shows secret tests, so it must never take a handout's place.
                let other_kind = if let Self::Html = self { "handout" } else { "report" };
                start.starts_with("<!doctype html>")
                    && end.contains("<footer>judge ")
                    && !start.contains(&format!("<html lang=\"en\" class=\"{other_kind}\">"))
            }
            Self::Junit => {
                start.starts_with("<?xml") && start.contains("<testsuites name=\"judge\"")
            }
        }
    }
}

fn ends_of(path: &Path) -> io::Result<[String; 2]> {
    let mut file = File::open(path)?;
    let tail = file.metadata()?.len().saturating_sub(SAMPLE);
    let mut read_at = |offset| {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(offset))?;
        (&file).take(SAMPLE).read_to_end(&mut bytes)?;
        io::Result::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    Ok([read_at(0)?, read_at(tail)?])
}

impl Document {
    /// A device, a pipe, or a name like /dev/stdout for whatever the caller has opened.
    fn is_stream(&self) -> bool {
        judge_sandbox::places::is_open_stream(&self.path)
            || fs::metadata(&self.path)
                .is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
    }

    /// The file that the path leads to, through any links.
    fn target(&self) -> PathBuf {
        let linked = || Some(self.path.parent()?.join(fs::read_link(&self.path).ok()?));
        let path = self.path.real_path().ok().or_else(linked).unwrap_or(self.path.clone());
        let folder =
            std::path::absolute(&path).ok().and_then(|path| path.parent()?.real_path().ok());
        folder.zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name))
    }

    pub fn is_earlier_report(&self) -> bool {
        ends_of(&self.path).is_ok_and(|[start, end]| self.kind.recognises(&start, &end))
    }

    /// Refuses a place that holds anything but an empty file or an earlier report of this kind.
    pub fn check_place(&self) -> Result<()> {
        let Ok(metadata) = fs::metadata(&self.path) else { return Ok(()) };
        if let Kind::Handouts = self.kind {
            let cause = format!("--handouts names {}, which is not a folder", shown(&self.path));
            let refusal = Error::usage(cause).help("name a new one, like `--handouts pages`");
            return if metadata.is_dir() { Ok(()) } else { Err(refusal) };
        } else if self.is_stream() || metadata.is_file() && metadata.len() == 0 {
            return Ok(());
        }
        let what = if metadata.is_dir() {
            "a folder"
        } else {
            let [start, end] = ends_of(&self.path).cannot("read", &self.path)?;
            if self.kind.recognises(&start, &end) {
                return Ok(());
            }
            "not such a report"
        };
        let flag = self.kind.flag();
        let cause = format!("{flag} would replace {}, which is {what}", shown(&self.path));
        let step = format!(
            "{flag} takes the name of the file to write, like `{flag} {}`; nothing was changed",
            self.kind.usual_name()
        );
        Err(Error::usage(cause).help(step))
    }

    pub fn check_apart_from(&self, other: &Self) -> Result<()> {
        if self.is_stream() || self.target() != other.target() {
            return Ok(());
        }
        let flags = format!("{} and {}", self.kind.flag(), other.kind.flag());
        Err(Error::usage(format!("{flags} both name {}", shown(&self.path)))
            .help("give each report a file of its own"))
    }

    /// Whether it is an earlier report for people, which one with no result must not replace. A
    /// JUnit file is replaced, since a machine would take the old one for a pass.
    pub fn is_worth_keeping(&self) -> bool {
        let holds_any = match self.kind {
            Kind::Junit => false,
            Kind::Handouts => self.path.is_dir(),
            Kind::Html | Kind::Csv => fs::metadata(&self.path).is_ok_and(|file| file.len() > 0),
        };
        holds_any && !self.is_stream()
    }

    pub fn write(&self, report: &Report) -> Result<()> {
        let text = match (self.kind, &report.grade) {
            (Kind::Html, _) => html::render(report)?,
            (Kind::Junit, _) => junit::render(report)?,
            (Kind::Csv, Some(grade)) => spreadsheet::render(grade)?,
            (Kind::Handouts, Some(grade)) => return self.write_handouts(grade),
            (Kind::Csv | Kind::Handouts, None) => return Ok(()),
        };
        if self.is_stream() {
            let stream = File::options().append(true).open(&self.path);
            return stream
                .and_then(|mut file| file.write_all(text.as_bytes()))
                .cannot("write", &self.path);
        }
        // The file may have been saved while the command ran.
        self.check_place()?;
        if let Kind::Csv = self.kind {
            keep_copy(&self.target(), &text)?;
        }
        files::replace(&self.target(), text.as_bytes())
    }

    /// Writes all of the pages or none.
    fn write_handouts(&self, grade: &Grade) -> Result<()> {
        let mut taken = HashSet::new();
        let mut drafts = Vec::new();
        for student in &grade.students {
            // Some file systems tell no letter case apart.
            let name = files::free_name(&student.name, |name| taken.insert(name.to_lowercase()));
            let path = self.path.join(format!("{name}.html"));
            let is_taken = fs::metadata(&path).is_ok_and(|file| !file.is_file() || file.len() > 0);
            if is_taken && !(Self { kind: Kind::Handouts, path: path.clone() }).is_earlier_report()
            {
                let cause =
                    format!("--handouts would replace {}, which is not such a page", shown(&path));
                return Err(Error::usage(cause).help("name another folder; no page was written"));
            }
            drafts.push(Draft::write(&path, html::render_handout(grade, student)?.as_bytes())?);
        }
        drafts.into_iter().try_for_each(Draft::replace)
    }
}

/// A ranking may have been edited by hand, so one that differs from `new` is kept as `FILE.N.bak`.
fn keep_copy(path: &Path, new: &str) -> Result<()> {
    let old = fs::read(path).unwrap_or_default();
    if old.is_empty() || old == new.as_bytes() {
        return Ok(());
    }
    for number in 1.. {
        let copy = path.with_file_name(format!("{}.{number}.bak", name_of(path)));
        if fs::read(&copy).is_ok_and(|kept| kept == old) || files::create(&copy, &old[..])? {
            break;
        }
    }
    Ok(())
}
