//! Events to terminal, JSON, JUnit, HTML and CSV. The only code that prints.

mod document;
mod github;
mod html;
mod junit;
mod spreadsheet;
mod terminal;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use judge_base::locked;

pub use document::{Document, Kind};

use crate::model::{Event, Events, Report};
use judge_base::text::shown;
use judge_base::{Error, Exit, Result};
use terminal::Terminal;

/// Where results go besides, or instead of, the terminal.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    pub json: bool,
    pub documents: Vec<Document>,
    /// Show every test, and every failure in full.
    pub verbose: bool,
}

impl Outputs {
    /// Refuses files that the reports must not be written to.
    pub fn check(&self) -> Result<()> {
        self.documents.iter().try_for_each(Document::check_place)?;
        for (at, document) in self.documents.iter().enumerate() {
            self.documents[..at].iter().try_for_each(|other| other.check_apart_from(document))?;
        }
        Ok(())
    }
}

pub struct Reporter {
    outputs: Outputs,
    state: Mutex<(Report, Terminal)>,
    /// Whether `finish` has been called before, as it is after each round of `--watch`.
    has_finished: AtomicBool,
}

impl Reporter {
    pub fn new(outputs: Outputs) -> Self {
        let state = Mutex::new((Report::default(), Terminal::new(outputs.json, outputs.verbose)));
        Self { outputs, state, has_finished: AtomicBool::new(false) }
    }

    pub fn is_json(&self) -> bool {
        self.outputs.json
    }

    pub fn is_verbose(&self) -> bool {
        self.outputs.verbose
    }

    /// Where the reports go.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        self.outputs.documents.iter().map(|document| document.path.as_path())
    }

    /// Writes every report of what has happened since the last call, and gives the exit status.
    pub fn finish(&self, outcome: Result<Exit>) -> Exit {
        let (report, terminal) = &mut *locked(&self.state);
        let mut report = Report { schema: Report::SCHEMA, ..std::mem::take(report) };
        terminal.settle();
        let mut conclude = |report: &mut Report, outcome: Result<Exit>| {
            let exit = outcome.as_ref().map_or_else(Error::exit, |exit| *exit);
            if let Err(error) = outcome {
                terminal.error(&error);
                report.error.get_or_insert(error);
            }
            report.ok = exit == Exit::Passed;
            report.exit_code = Some(exit.code());
            exit
        };
        let mut exit = conclude(&mut report, outcome);

        // The Ctrl-C that ends a watch leaves its last round's files as they are.
        let kept = self.has_finished.swap(true, Ordering::Relaxed) && exit == Exit::Interrupted;
        let is_empty = exit != Exit::Passed && !report.has_results();
        let documents = self.outputs.documents.iter().filter(|_| !kept);
        let (left, written): (Vec<_>, Vec<_>) =
            documents.partition(|document| is_empty && document.is_worth_keeping());
        for document in written {
            if let Err(error) = document.write(&report) {
                let unwritten = conclude(&mut report, Err(error));
                exit = conclude(&mut report, Ok(exit.max(unwritten)));
            }
        }
        for document in left {
            let text = format!("{} is left as it was", shown(&document.path));
            terminal.show(&Event::Warning(text.into()));
        }
        github::publish(&report, self.outputs.json);
        if self.outputs.json {
            // A reader that has gone away, like `head`, does not change the exit status.
            let mut stdout = BufWriter::new(io::stdout().lock());
            _ = serde_json::to_writer(&mut stdout, &report);
            _ = writeln!(stdout).and_then(|()| stdout.flush());
        }
        exit
    }
}

impl Events for Reporter {
    fn emit(&self, event: Event) {
        let (report, terminal) = &mut *locked(&self.state);
        if matches!(&event, Event::Warning(text) if report.warnings.contains(text)) {
            return;
        }
        terminal.show(&event);
        report.record(event);
    }
}

/// Prints what the argument parser has to say: help, the version or a mistake.
pub fn print_usage(message: &clap::Error) {
    _ = message.print();
}
