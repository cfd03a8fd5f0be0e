//! Finds the simplest layout that reads every sample.

use itertools::Itertools;

use super::layout::{Cases, Change, Count, Cursor, Layout, Line, Lines, Step};
use crate::layouts::sketch::ROW_MARKS;

/// Short layouts are tried first, since the long ones that start wrongly could use up the work.
const MOST_STEPS: [usize; 2] = [3, 9];
const MOST_VALUES_IN_A_LINE: usize = 10;
const MOST_KINDS: usize = 8;
/// How many tokens the search may look at, so that large samples cannot make it slow.
const MOST_WORK: usize = 600_000;

/// The ways to make a count of a name, and what each costs.
const COUNTS: [(Change, usize); 5] = [
    (Change::Plus(0), 0),
    (Change::Plus(-1), 3),
    (Change::Double, 7),
    (Change::Plus(1), 8),
    (Change::Half, 20),
];

pub fn simplest(samples: &[&Lines]) -> Option<Layout> {
    let last_line = samples.first()?.last()?;
    let ends_in_zeros = last_line.iter().all(|token| *token == "0")
        && samples.iter().all(|lines| lines.len() > 2 && lines.last() == Some(last_line));
    let mut kinds = vec![(Cases::One, 0), (Cases::Counted, 4), (Cases::UntilEnd, 45)];
    if ends_in_zeros {
        kinds.push((Cases::UntilZeros(last_line.len()), 8));
    }
    let tokens = samples.iter().flat_map(|lines| *lines).map(Vec::len).sum();
    let mut search = LayoutSearch { samples, tokens, work: 0, most_steps: 0, best: None };
    for (most_steps, (cases, cost)) in MOST_STEPS.into_iter().cartesian_product(kinds) {
        let begun = samples.iter().map(|lines| {
            let mut cursor = Cursor::new(lines);
            cursor.begin(cases).map(|_| cursor)
        });
        if let Some(cursors) = begun.collect::<Option<Vec<_>>>() {
            let names = usize::from(cases == Cases::Counted);
            (search.work, search.most_steps) = (0, most_steps);
            search.extend(&Layout { cases, steps: Vec::new(), names }, &cursors, cost);
        }
    }
    search.best.map(|(layout, _)| layout)
}

struct LayoutSearch<'a> {
    samples: &'a [&'a Lines<'a>],
    tokens: usize,
    work: usize,
    most_steps: usize,
    best: Option<(Layout, usize)>,
}

impl LayoutSearch<'_> {
    /// The cursors stand after the layout's steps, in the first case of each sample.
    fn extend(&mut self, layout: &Layout, cursors: &[Cursor], cost: usize) {
        self.work += 50 + self.tokens;
        let is_beaten = self.best.as_ref().is_some_and(|(_, best)| cost >= *best);
        if is_beaten || self.work > MOST_WORK / 4 {
            return;
        }
        if !layout.steps.is_empty() && self.is_shown_by_samples(layout) {
            self.best = Some((layout.clone(), cost));
            return;
        }
        if layout.steps.len() == self.most_steps {
            return;
        }
        let mut steps = next_steps(layout, cursors);
        steps.sort_by_key(|(_, cost)| *cost);
        for (step, step_cost) in steps {
            let advanced = cursors.iter().map(|cursor| {
                let mut next = cursor.clone();
                next.step(&step).map(|()| next)
            });
            let Some(advanced) = advanced.collect::<Option<Vec<_>>>() else { continue };
            let (Step::Once(line) | Step::Repeat(_, line)) = &step;
            let mut longer = Layout { names: line.end(), ..layout.clone() };
            longer.steps.push(step);
            self.extend(&longer, &advanced, cost + step_cost);
        }
    }

    /// Whether it reads them all, and each thing that it repeats is seen more than once.
    fn is_shown_by_samples(&self, layout: &Layout) -> bool {
        let read = self.samples.iter().map(|lines| layout.read(lines));
        let Some(read) = read.collect::<Option<Vec<_>>>() else { return false };
        let is_plural = |count: &Count| {
            let values = read.iter().flat_map(|(values, _)| &values[count.name]);
            values.filter_map(|token| token.parse::<i64>().ok()).any(|number| match count.change {
                Change::Plus(addend) => number > 1 - addend,
                Change::Double => number > 1,
                Change::Half => number > 2,
            })
        };
        let has_cases = layout.cases == Cases::One || read.iter().any(|(_, cases)| *cases > 1);
        has_cases && layout.counts().iter().all(is_plural)
    }
}

/// The counts that the layout's single values give. One that is used already costs more for a
/// repeat than one that is not: the M of "N M" is there to count something.
fn counts(layout: &Layout) -> Vec<(Count, usize)> {
    let used = layout.counts();
    let mut counts = Vec::new();
    for (place, step) in layout.steps.iter().enumerate() {
        let Step::Once(Line::Values(names)) = step else { continue };
        for name in names.clone() {
            let reuse = usize::from(used.iter().any(|count| count.name == name));
            let is_far = place > 0 && place + 1 < layout.steps.len();
            let name_cost = reuse + 2 * usize::from(is_far) + (name - names.start) / 2;
            counts.extend(COUNTS.map(|(change, cost)| (Count { name, change }, cost + name_cost)));
        }
    }
    counts
}

/// What may come next, with its cost. Only some of it will fit.
fn next_steps(layout: &Layout, cursors: &[Cursor]) -> Vec<(Step, usize)> {
    let name = layout.names;
    let Some(width) = cursors.iter().find_map(|cursor| Some(cursor.rest.first()?.len())) else {
        return Vec::new();
    };
    let counts = counts(layout);
    let values = (width <= MOST_VALUES_IN_A_LINE).then_some(Line::Values(name..name + width));
    let mut steps = vec![(Step::Once(Line::Counted(name)), 38)];
    steps.extend(values.iter().map(|line| (Step::Once(line.clone()), 8 + 6 * width)));
    for (count, cost) in &counts {
        steps.push((Step::Once(Line::Array(name, *count)), 15 + cost));
        let rows = cursors.iter().map(|cursor| cursor.rest.get(..cursor.count(*count)?));
        let Some(rows) = rows.collect::<Option<Vec<_>>>() else { continue };
        let rows: Vec<_> = rows.into_iter().flatten().collect();
        let Some(width) = rows.first().map(|row| row.len()) else { continue };
        let mut lines = vec![(Line::Counted(name), 30)];
        if width <= MOST_VALUES_IN_A_LINE {
            lines.push((Line::Values(name..name + width), 10 + 5 * width));
        }
        for (length, length_cost) in &counts {
            // A table whose sides are two numbers of the input is seldom a coincidence.
            let base = if length.name == count.name { 27 } else { 22 };
            lines.push((Line::Array(name, *length), base + length_cost));
        }
        lines.extend(kinds(&rows, name).map(|line| (line, 34)));
        if !rows.iter().map(|row| row.len()).all_equal() {
            // A row starts with a value of its own, unless one has only the mark.
            let names = name..name + 1 + usize::from(rows.iter().all(|row| row.len() > 1));
            lines.extend(ROW_MARKS.map(|mark| (Line::Marked(names.clone(), mark), 32)));
        }
        // Two blocks of rows with a width each are two lists, and no mix of two kinds.
        let widths = rows.iter().map(|row| row.len()).sorted().dedup();
        if let Some((short @ 1..MOST_VALUES_IN_A_LINE, long)) = widths.collect_tuple()
            && long == short + 1
            && rows.chunk_by(|first, second| first.len() == second.len()).count() > 2
        {
            lines.push((Line::Ragged(name..name + long), 37));
        }
        steps.extend(
            lines.into_iter().map(|(line, other)| (Step::Repeat(*count, line), other + cost)),
        );
    }
    steps
}

/// Queries: rows of several lengths, each decided by the row's first token.
fn kinds(rows: &[&Vec<&str>], first_name: usize) -> Option<Line> {
    let mut seen = Vec::new();
    for row in rows {
        let (word, values) = row.split_first()?;
        seen.push((*word, values.len()));
    }
    seen.sort_unstable();
    seen.dedup();
    let is_label = |word: &str| {
        word.parse::<i64>().map_or(true, |number| (0..=MOST_KINDS as i64).contains(&number))
            && word.chars().all(|c| c.is_ascii_graphic() && c != '"' && c != '\\')
    };
    let is_decided = seen.windows(2).all(|pair| pair[0].0 != pair[1].0);
    let has_lengths = seen.iter().any(|(_, length)| *length != seen[0].1);
    let fits = |(word, length): &(&str, usize)| is_label(word) && *length < MOST_VALUES_IN_A_LINE;
    if !is_decided || !has_lengths || seen.len() > MOST_KINDS || !seen.iter().all(fits) {
        return None;
    }
    let mut kinds = Vec::new();
    let mut name = first_name;
    for (word, length) in seen {
        kinds.push((word.to_owned(), name..name + length));
        name += length;
    }
    Some(Line::Kinds(kinds))
}
