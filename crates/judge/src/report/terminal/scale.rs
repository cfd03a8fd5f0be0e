//! What `scale` shows: a plot with a row for each size, and what it means for the limits.

use judge_base::units::{show_limit, show_ms};

use super::console::Console;
use super::line::{BOLD, CYAN, DIM, GREEN, Line, RED, YELLOW};
use super::{failure, run};
use crate::model::scale::{Point, Scale, ScaleEvent};

/// The width of the longest bar.
const COLUMNS: f64 = 44.0;
/// How many of the sizes that take only start-up time are shown.
const IDLE_ROWS: usize = 2;

pub fn show(console: &mut Console, event: &ScaleEvent) {
    match event {
        ScaleEvent::Started(run) => console.line(run::heading(run)),
        ScaleEvent::Finished(scale) => {
            console.end_progress();
            console.gap();
            plot(console, scale);
            console.gap();
            match &scale.failure {
                Some(test) => failure::show(console, test),
                None => conclusions(console, scale),
            }
        }
    }
}

fn plot(console: &mut Console, scale: &Scale) {
    let Some(longest) = scale.points.iter().map(|point| point.cpu_ms).reduce(f64::max) else {
        return;
    };
    let idle = scale
        .points
        .iter()
        .take_while(|point| (point.cpu_ms - scale.startup_ms) * 300.0 < longest - scale.startup_ms)
        .count();
    let hidden = if console.verbose { 0..0 } else { 1..idle.saturating_sub(IDLE_ROWS - 1) };
    let row = |Point { size, cpu_ms }: &Point| {
        let eighths = (8.0 * COLUMNS * cpu_ms / longest).round().max(1.0) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        vec![Line::plain(size), Line::plain(show_ms(*cpu_ms)), Line::new(CYAN, bar)]
    };
    let shown = scale.points.iter().enumerate().filter(|(at, _)| !hidden.contains(at));
    let mut rows: Vec<_> = shown.map(|(_, point)| row(point)).collect();
    rows.extend(scale.stopped.map(|stop| {
        vec![
            Line::plain(stop.size),
            Line::plain(format!("> {}", show_limit(stop.cpu_ms))),
            Line::new(DIM, "stopped"),
        ]
    }));
    console.table(&[&scale.by, "time", ""], &[0, 1], rows);
}

fn conclusions(console: &mut Console, scale: &Scale) {
    let by = &scale.by;
    let limit = show_limit(scale.time_limit_ms);
    console.line(Line::new(BOLD, &scale.summary));
    if let Some(pattern) = &scale.pattern {
        console.line(Line::plain(format!(
            "  on inputs with {pattern}, which are slower than uniform ones"
        )));
    }
    if let Some(forecast) = scale.forecast_ms {
        let (style, relation) = match forecast <= scale.time_limit_ms {
            true if scale.guessed.is_empty() => (GREEN, "within"),
            true => (YELLOW, "within"),
            false => (RED, "over"),
        };
        let how = if scale.reached_limit { "measured" } else { "forecast" };
        let line = Line::plain(format!("  {how} {}: ", scale.place()));
        console.line(
            line.with(style.bold(), duration(forecast))
                .with(style, format!(", {relation} {limit}")),
        );
    }
    scale.gaps().iter().for_each(|gap| console.line(Line::new(YELLOW, format!("  {gap}"))));
    if let Some(size) = scale.largest_size.filter(|size| *size < scale.limit_size) {
        console.line(Line::plain(format!(
            "  the largest {by} that fits in {limit} is about {}",
            rounded(size)
        )));
    }
    if scale.forecast_ms.is_some_and(|forecast| forecast <= scale.time_limit_ms) {
        console.line(Line::new(DIM, "  other inputs may be slower; `judge stress` looks for them"));
    }
    if scale.exponent.is_some() {
        console.line(Line::new(
            DIM,
            format!(
                "  starting the program takes {}, which is not counted as growth",
                show_ms(scale.startup_ms)
            ),
        ));
    }
}

/// To two significant digits, which is all that a forecast deserves.
fn rounded(size: u64) -> u64 {
    size - size % 10_u64.pow(size.max(1).ilog10().saturating_sub(1))
}

fn duration(ms: f64) -> String {
    match ms / 1000.0 {
        ..100.0 => show_ms(ms),
        seconds @ ..7200.0 => format!("{:.0} minutes", seconds / 60.0),
        seconds @ ..172_800.0 => format!("{:.0} hours", seconds / 3600.0),
        seconds @ ..63_072_000.0 => format!("{:.0} days", seconds / 86_400.0),
        _ => "years".to_owned(),
    }
}
