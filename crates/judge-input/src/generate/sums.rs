//! Starts the running sums that the rows of a column add to.

use std::collections::HashSet;
use std::ops::Range;

use super::column::OpenColumn;
use super::running_sum::RunningSum;
use super::shape::{Cases, Sizes};
use super::tuning::Sharing;
use crate::solve::{Interval, SharedSum};

/// Opens each sum that starts over at `row`. `opened` has, for each sum of the fill, the row of its
/// own axis for which it was last opened.
pub fn open(column: &mut OpenColumn, opened: &mut [Option<usize>], row: usize) -> Option<()> {
    let schema = &column.attempt.plan.schema;
    let fill = column.fill;
    let mut taken = HashSet::new();
    for (sum, opened) in fill.sums.iter().zip(opened) {
        let home = schema.axis_of(sum.total);
        column.solver.cursor.seek(schema, &column.attempt.data, fill.axis, row);
        let home_row = column.solver.cursor.row(home)?;
        if opened.replace(home_row) == Some(home_row) {
            continue;
        }
        column.solver.sums.retain(|running| running.sum.total != sum.total);
        column.solver.enter(column.attempt, home, home_row)?;
        let rows = column.attempt.data.under(schema, home, home_row, fill.axis);
        let allowed = column.solver.group[sum.total];
        let alike = column.solver.group_range(column.attempt, &sum.term);
        let sharing = sharing(column, &rows);
        let mut running = RunningSum::open(sum, rows.clone(), vec![alike], allowed, sharing);
        if running.is_some() && !sum.uniform {
            running = RunningSum::open(sum, rows, spans(column, sum, home_row)?, allowed, sharing);
        }
        let Some(mut running) = running else { continue };
        if column.reused(fill.vars[0], row).is_none() {
            let tuning = &column.attempt.tuning.sums;
            running.pick_rows(tuning, allowed, &mut taken, column.attempt.random);
        }
        column.solver.sums.push(running);
    }
    Some(())
}

/// What each row may add to the sum.
fn spans(column: &mut OpenColumn, sum: &SharedSum, home_row: usize) -> Option<Vec<Interval>> {
    let schema = &column.attempt.plan.schema;
    let axis = column.fill.axis;
    let parent = schema.parent(axis);
    let others = std::mem::take(&mut column.solver.sums);
    let mut spans = Vec::new();
    for parent_row in column.attempt.data.under(schema, schema.axis_of(sum.total), home_row, parent)
    {
        column.solver.enter(column.attempt, parent, parent_row)?;
        for row in column.attempt.data.group(axis, parent_row) {
            column.solver.step(column.attempt, row);
            spans.push(column.solver.span(column.attempt, &sum.term)?);
        }
    }
    column.solver.sums = others;
    Some(spans)
}

/// A way of sharing, and the row that it may favour.
fn sharing(column: &mut OpenColumn, rows: &Range<usize>) -> (Sharing, usize) {
    let random = &mut *column.attempt.random;
    let anywhere = rows.start + random.below(rows.len());
    let lucky = random.pick(&[anywhere, rows.end - 1]);
    match column.attempt.shape.sizes {
        _ if column.attempt.shape.cases == Cases::Lopsided => (Sharing::One, rows.start),
        Sizes::Largest => (Sharing::Even, lucky),
        _ => (random.weighted(column.attempt.tuning.sums.sharings), lucky),
    }
}
