//! What `doctor`, `new`, `listen`, `bundle` and `run --watch` show.

use judge_base::text::{bytes_of, clip, count, some_of};
use judge_base::units::{show_ms, show_size};

use super::console::Console;
use super::line::{BOLD, CYAN, DIM, GREEN, Line, PLAIN, RED, YELLOW};
use crate::model::housekeeping::{Doctor, HousekeepingEvent, SandboxStatus, Started, Timing};

/// Percentages from which timing is called noisy, and the machine busy.
const NOISY_SPREAD: f64 = 10.0;
const BUSY_WAITING: f64 = 20.0;

pub fn show(console: &mut Console, event: &HousekeepingEvent) {
    console.end_progress();
    match event {
        HousekeepingEvent::Examined(report) => doctor(console, report),
        HousekeepingEvent::Started(problem) => started(console, problem),
        HousekeepingEvent::Bundled(bundle) => {
            if bundle.path.is_none() {
                console.document(&bundle.text);
            }
            let mut facts = format!(
                "{}, {}; it builds alone",
                count(bundle.files.len(), "file"),
                count(bytes_of(&bundle.text).len(), "byte")
            );
            if !bundle.crates.is_empty() {
                facts += &format!(" where the judge has {}", bundle.crates.join(", "));
            }
            facts += &match bundle.tests {
                0 => ", but was run on no test".into(),
                tests => format!(", and does the same as its sources on {}", count(tests, "test")),
            };
            facts.extend(bundle.path.iter().map(|path| format!("; written to {path}")));
            console.aside(&facts);
        }
        HousekeepingEvent::NotBundled(why) => console.complain(RED.bold(), "error", why),
        HousekeepingEvent::Changed(files) => {
            console.clear();
            console.gap();
            let rule = Line::new(CYAN, format!("── {} changed ", some_of(files, 1)));
            let rest = "─".repeat(72usize.saturating_sub(rule.width));
            console.line(rule.with(CYAN, rest));
        }
        HousekeepingEvent::Watching { takes_keys } => {
            let keys = if *takes_keys { "q or Ctrl-C" } else { "Ctrl-C" };
            console.line(Line::new(DIM, format!("watching for changes; {keys} stops")));
        }
    }
}

fn columns(console: &mut Console, rows: Vec<(Line, Line)>) {
    let width = rows.iter().map(|(left, _)| left.width).max().unwrap_or(0);
    for (left, right) in rows {
        console.line(Line::plain("  ").join(left.pad(width + 2)).join(right));
    }
}

fn section(console: &mut Console, title: &str, rows: Vec<(Line, Line)>) {
    console.gap();
    console.line(Line::new(BOLD, title));
    columns(console, rows);
}

fn started(console: &mut Console, problem: &Started) {
    let rows = |pairs: &[(String, String)], style| {
        pairs.iter().map(|(what, why)| (Line::new(style, what), Line::new(DIM, why))).collect()
    };
    console.gap();
    console.line(Line::new(BOLD, &problem.headline));
    columns(console, rows(&problem.files, PLAIN));
    if !problem.next.is_empty() {
        console.line(Line::plain("next"));
        columns(console, rows(&problem.next, CYAN));
    }
}

fn doctor(console: &mut Console, doctor: &Doctor) {
    console.line(Line::new(BOLD, format!("judge {}", doctor.version)));
    let languages = doctor.languages.iter().map(|language| {
        let state = if language.works == Some(false) {
            Line::new(RED, "broken   ").text(language.message.in_brief())
        } else if language.found {
            let known = [Some(&language.version).filter(|v| !v.is_empty()), language.path.as_ref()];
            let known = known.into_iter().flatten().next().map(|text| clip(text, 70));
            let word = if language.works.is_some() { "works    " } else { "found    " };
            Line::new(GREEN, word).text(known.unwrap_or_default())
        } else {
            Line::new(YELLOW, "missing  ").text(language.message.in_brief())
        };
        (Line::plain(&language.id), state)
    });
    section(console, "Languages", languages.collect());
    section(console, "Sandbox", sandbox(&doctor.sandbox));
    let cache = &doctor.cache;
    let settings = &doctor.config_files;
    let size = format!("{} of at most {}", show_size(cache.bytes), show_size(cache.limit_bytes));
    let settings = if settings.is_empty() { "no judge.toml".into() } else { settings.join(", ") };
    let files = vec![
        (Line::plain("cache"), Line::plain(&cache.path).with(DIM, " · ").text(size)),
        (Line::plain("settings"), Line::plain(settings)),
    ];
    section(console, "Files", files);
    let cores = format!("{}, so {} at once", doctor.cores, count(doctor.jobs, "test"));
    let mut rows = vec![(Line::plain("cores"), Line::plain(cores))];
    rows.extend(timing(&doctor.timing));
    section(console, "Timing", rows);
}

fn sandbox(status: &SandboxStatus) -> Vec<(Line, Line)> {
    let parts = [
        ("files", status.files, "reach your files"),
        ("network", status.network, "use the network"),
        ("signals", status.signals, "signal other processes"),
    ];
    let mut rows = Vec::from(parts.map(|(name, present, what)| {
        let state = match present {
            true => Line::new(GREEN, "on       ").text(format!("solutions cannot {what}")),
            false => Line::new(YELLOW, "missing  ").text(format!("solutions can {what}")),
        };
        (Line::plain(name), state)
    }));
    rows.extend(status.largest_stack_kib.map(|kib| {
        let text = format!("at most {}; see `ulimit -Hs`", show_size(kib * 1024));
        (Line::plain("stack"), Line::new(YELLOW, "limited  ").text(text))
    }));
    let launch = match &status.fault {
        None => Line::new(GREEN, "works    ").text("a trial program ran"),
        Some(fault) => Line::new(RED, "broken   ").text(fault.in_brief()),
    };
    rows.push((Line::plain("launch"), launch));
    if cfg!(windows) {
        let lacks = [
            ("profile", "a TLE is not explained by its slow lines"),
            ("forks", "`stress` starts each run afresh, so it tries fewer inputs"),
        ];
        rows.extend(
            lacks
                .map(|(name, text)| (Line::plain(name), Line::new(YELLOW, "missing  ").text(text))),
        );
    }
    rows
}

fn timing(timing: &Timing) -> Vec<(Line, Line)> {
    let Timing { samples, median_ms, spread_percent: spread, waiting_percent: waiting } = *timing;
    let measured =
        format!("CPU time varied by {spread:.1}% over {samples} runs of {}", show_ms(median_ms));
    let mut rows = if spread < NOISY_SPREAD {
        vec![(Line::plain("noise"), Line::new(GREEN, "low      ").text(measured))]
    } else {
        let advice = format!("a time within {spread:.0}% of the limit may fall on either side");
        vec![
            (Line::plain("noise"), Line::new(YELLOW, "high     ").text(measured)),
            (Line::default(), Line::default().pad(9).text(advice)),
        ]
    };
    if !judge_sandbox::CLOCK_TICK.is_zero() {
        let text = "CPU time grows in steps of 16 ms, so a short run may show 0 ms";
        rows.push((Line::plain("clock"), Line::new(YELLOW, "coarse   ").text(text)));
    }
    if waiting >= BUSY_WAITING {
        let text = format!("other programs had the core {waiting:.0}% of the time");
        rows.push((Line::plain("load"), Line::new(YELLOW, "busy     ").text(text)));
    }
    rows
}
