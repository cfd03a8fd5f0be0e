//! Strings on which a comparison runs long before it fails.

use crate::vary::sheet::{Sheet, Text};
use crate::vary::strings::known_word;

const WORD_TRIES: usize = 4;

/// Most strings are one letter over and over.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Letters {
    /// In the shortest strings, which are the pattern, one letter is another.
    LastDiffers,
    FirstDiffers,
    MiddleDiffers,
    Same,
    /// The second letter of the alphabet, which in a grid may be the free cell.
    SameOther,
    Alternating,
    Fibonacci,
    /// A known word within itself, over and over, as brackets nest.
    Nested,
    /// The strings of a list differ only at their ends, and those of the last list, which ask about them, are one letter.
    SharedStart,
    /// Each row is the one before it moved by one, so that no two equal cells touch.
    Checkered,
}

impl Letters {
    pub const ALL: [Letters; 10] = [
        Self::LastDiffers,
        Self::Same,
        Self::SameOther,
        Self::FirstDiffers,
        Self::MiddleDiffers,
        Self::Alternating,
        Self::Fibonacci,
        Self::Nested,
        Self::Checkered,
        Self::SharedStart,
    ];

    /// Which of two letters stands at each place.
    fn bits(self, length: usize, row: usize, is_pattern: bool) -> Vec<usize> {
        let only =
            |place: usize| (0..length).map(|at| usize::from(is_pattern && at == place)).collect();
        match self {
            Self::LastDiffers => only(length.saturating_sub(1)),
            Self::FirstDiffers => only(0),
            Self::MiddleDiffers => only(length / 2),
            Self::Same | Self::SharedStart => vec![0; length],
            Self::Checkered => (row..row + length).map(|at| at % 2).collect(),
            Self::SameOther => vec![1; length],
            Self::Alternating => (0..length).map(|at| at % 2).collect(),
            Self::Nested => (0..length).map(|at| usize::from(2 * at >= length)).collect(),
            Self::Fibonacci => fibonacci_word(length).collect(),
        }
    }
}

pub fn overwrite(sheet: &mut Sheet, kind: Letters) {
    let names = sheet.columns.texts.iter().copied().filter(|var| sheet.rows(*var) > 0);
    let names: Vec<_> = names.rev().collect();
    let pattern = names.iter().copied().min_by_key(|var| sheet.get((*var, 0)));
    for &var in &names {
        let alphabet = sheet.alphabet(var);
        let lowest = alphabet.next(0, true).unwrap_or(0);
        let letters: Vec<_> =
            std::iter::successors(Some(lowest), |last| alphabet.next(last + 1, true)).collect();
        let word = (kind == Letters::Nested).then(|| {
            (0..WORD_TRIES).find_map(|_| known_word(sheet, var).filter(|word| word.len() > 1))
        });
        let is_asking = names.len() > 1 && var == names[0];
        let text = |row| {
            let length = sheet.get((var, row)) as usize;
            match (kind, &word) {
                (_, Some(Some(word))) => nested(word, length),
                (Letters::SharedStart, _) if is_asking => {
                    vec![lowest; sheet.bounds((var, row)).low.max(1) as usize]
                }
                (Letters::SharedStart, _) => padded(row, &letters, length),
                _ => {
                    let bits = kind.bits(length, row, pattern == Some(var));
                    bits.into_iter().map(|bit| *letters.get(bit).unwrap_or(&lowest)).collect()
                }
            }
        };
        let texts: Vec<Text> = (0..sheet.rows(var)).map(text).collect();
        sheet.set_texts(var, &texts);
    }
}

/// The number in these digits, with the lowest of them in front.
fn padded(mut number: usize, digits: &[i128], length: usize) -> Text {
    let mut text = vec![digits[0]; length];
    for place in text.iter_mut().rev() {
        *place = digits[number % digits.len()];
        number /= digits.len();
    }
    text
}

fn nested(word: &[i128], length: usize) -> Text {
    let (start, end) = word.split_at(word.len() - 1);
    let mut text = start.repeat(length / word.len());
    text.resize(length, end[0]);
    text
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
