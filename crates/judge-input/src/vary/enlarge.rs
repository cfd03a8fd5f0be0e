//! A small input's values, repeated until they fill a large one.

use super::sheet::Sheet;
use crate::values::data::Data;

/// A count that is high for a small input is often beyond its type for the same pattern at full size.
pub fn repeat_values(sheet: &mut Sheet, small: Data) {
    let is_stretched = sheet.random.one_in(3);
    let keeps_single_values = !sheet.random.one_in(3);
    // Either the whole list comes over and over, or each of its values does in turn.
    let origin = |at: usize, long: usize, short: usize| {
        if is_stretched { at * short / long } else { at % short }
    };
    let large = std::mem::replace(&mut sheet.edit.data, small);
    let column = |&var| (0..sheet.rows(var)).map(|row| sheet.get((var, row))).collect();
    let numbers: Vec<Vec<i128>> = sheet.columns.values.iter().map(column).collect();
    let strings: Vec<_> = sheet.columns.texts.iter().map(|&var| sheet.texts(var)).collect();
    sheet.edit.data = large;

    for (&var, values) in sheet.columns.values.iter().zip(numbers) {
        let rows = sheet.rows(var);
        if !values.is_empty() && (rows > 1 || keeps_single_values) {
            for row in 0..rows {
                sheet.set((var, row), values[origin(row, rows, values.len())]);
            }
        }
    }
    for (&var, short) in sheet.columns.texts.iter().zip(strings) {
        if short.is_empty() || short.iter().any(Vec::is_empty) {
            continue;
        }
        let mut texts = sheet.texts(var);
        let rows = texts.len();
        for (row, text) in texts.iter_mut().enumerate() {
            let letters = &short[origin(row, rows, short.len())];
            let length = text.len();
            *text = (0..length).map(|at| letters[origin(at, length, letters.len())]).collect();
        }
        sheet.set_texts(var, &texts);
    }
}
