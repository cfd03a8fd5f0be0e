//! What every check on a group takes and gives.

/// A row, and its terms as two numbers.
pub type Entry = (usize, [i128; 2]);
/// The row to blame, if there is one, and what is wrong.
pub type Flaw = (Option<usize>, String);

/// The first entry that is equal to an earlier one. Sorts the entries by their terms.
pub fn repeated(
    entries: &mut [Entry],
    what: &str,
    place: &dyn Fn(usize) -> String,
) -> Option<Flaw> {
    entries.sort_unstable_by_key(|&(row, key)| (key, row));
    let (row, earlier) = entries
        .windows(2)
        .filter(|pair| pair[0].1 == pair[1].1)
        .map(|pair| (pair[1].0, pair[0].0))
        .min()?;
    Some((Some(row), format!("it repeats the {what} at {}", place(earlier))))
}
