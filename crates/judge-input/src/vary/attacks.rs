//! Inputs that are known to defeat common hashes, sorts and tables.

use super::sheet::{Sheet, Text};
use super::strings;

/// Two Thue–Morse strings of this length, one the other's complement, have the same polynomial
/// hash modulo 2^64 for every odd base.
const BLOCK: usize = 2048;
/// Strings that agree in their last letters have the same hash for every even base.
const SHARED_END: usize = 64;

fn thue_morse(at: usize) -> usize {
    at.count_ones() as usize % 2
}

/// Makes the strings, or else a list, out of pieces that differ and hash alike.
pub fn collide_hashes(sheet: &mut Sheet) -> Option<()> {
    let Some(&first) = sheet.columns.texts.first() else {
        let var = sheet.choose(&sheet.columns.values)?;
        let low = sheet.plan.overall[var].nearest(1);
        (0..sheet.rows(var)).for_each(|row| sheet.set((var, row), low + thue_morse(row) as i128));
        return Some(());
    };
    let one = strings::letter(sheet, first);
    let alphabet = sheet.alphabet(first);
    let letters = [one, alphabet.next(one + 1, true).or(alphabet.next(one - 1, false))?];
    let style = sheet.random.below(4);
    let mut made = 0;
    for &var in &sheet.columns.texts {
        let is_only = sheet.columns.texts.len() == 1 && sheet.rows(var) == 1;
        let blocks = if is_only { sheet.random.pick(&[1, 2, 2, 4]) } else { 1 };
        let mut texts = sheet.texts(var);
        for text in texts.iter_mut().take(8) {
            let length = text.len().max(BLOCK * blocks);
            *text = match style {
                0 => {
                    (0..SHARED_END * 2 + 2).map(|at| letters[usize::from(at == made % 3)]).collect()
                }
                _ => (0..length).map(|at| letters[(thue_morse(at) + made) % 2]).collect::<Text>(),
            };
            made += 1;
        }
        sheet.set_texts(var, &texts);
    }
    Some(())
}

/// Orders one list against a quicksort or a hash table, or makes strings with very many repeats.
pub fn slow_down(sheet: &mut Sheet) -> Option<()> {
    let style = sheet.random.below(4);
    let seed = sheet.random.bits() as usize;
    for &var in &sheet.columns.texts {
        let letters = [strings::letter(sheet, var), strings::letter(sheet, var)];
        let rewrite = |text: &Text| match style {
            0 => fibonacci_word(text.len()).map(|bit| letters[bit]).collect(),
            1 => (0..text.len()).map(|at| letters[usize::from(at == text.len() / 2)]).collect(),
            _ => (1..=text.len()).map(|at| letters[usize::from(at == text.len())]).collect(),
        };
        let texts: Vec<Text> = sheet.texts(var).iter().map(rewrite).collect();
        sheet.set_texts(var, &texts);
    }
    let lists: Vec<_> =
        sheet.columns.values.iter().copied().filter(|var| sheet.rows(*var) > 16).collect();
    let var = *lists.get(seed.checked_rem(lists.len())?)?;
    let rows = sheet.rows(var);
    let values = match style {
        0 => against_median_of_three(rows),
        1 => against_middle_pivot(rows),
        2 => against_python_tables(rows),
        _ => (1..=rows).map(|at| at << 16).collect(),
    };
    let start = sheet.plan.overall[var].nearest(1) - 1;
    values
        .into_iter()
        .enumerate()
        .for_each(|(row, value)| sheet.set((var, row), start + value as i128));
    Some(())
}

fn fibonacci_word(length: usize) -> impl Iterator<Item = usize> {
    let mut word = vec![0, 1];
    let mut shorter = 1;
    while word.len() < length {
        let longer = word.len();
        word.extend_from_within(..shorter);
        shorter = longer;
    }
    word.into_iter().take(length)
}

/// Musser's permutation, in which the median of the first, middle and last value is always the second least.
fn against_median_of_three(count: usize) -> Vec<usize> {
    let half = count / 4 * 2;
    let value = |at: usize| match at {
        _ if at > half * 2 => at,
        _ if at > half => (at - half) * 2,
        _ if at % 2 == 1 => at,
        _ => half + at - 1,
    };
    (1..=count).map(value).collect()
}

/// The middle value is always the largest that is left.
fn against_middle_pivot(count: usize) -> Vec<usize> {
    let mut values: Vec<_> = (1..=count).collect();
    (2..count).for_each(|at| values.swap(at, at / 2));
    values
}

/// Half of the values fill the slots that CPython's `dict` probes for 1, and the other half are 1.
fn against_python_tables(count: usize) -> Vec<usize> {
    let slots = (count / 2 * 3 / 2 + 2).next_power_of_two();
    let probed = std::iter::successors(Some(6), |slot| Some((slot * 5 + 1) % slots));
    let blockers =
        std::iter::once(slots + 1).chain(probed.map(|slot| if slot > 1 { slot } else { slots }));
    blockers.take(count / 2).chain(std::iter::repeat(1)).take(count).collect()
}
