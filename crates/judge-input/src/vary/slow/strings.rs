//! Strings on which a comparison runs long before it fails.

use crate::vary::sheet::{Sheet, Text};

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
}

impl Letters {
    pub const ALL: [Letters; 7] = [
        Self::LastDiffers,
        Self::Same,
        Self::SameOther,
        Self::FirstDiffers,
        Self::MiddleDiffers,
        Self::Alternating,
        Self::Fibonacci,
    ];

    /// Which of two letters stands at each place.
    fn bits(self, length: usize, is_pattern: bool) -> Vec<usize> {
        let only =
            |place: usize| (0..length).map(|at| usize::from(is_pattern && at == place)).collect();
        match self {
            Self::LastDiffers => only(length.saturating_sub(1)),
            Self::FirstDiffers => only(0),
            Self::MiddleDiffers => only(length / 2),
            Self::Same => vec![0; length],
            Self::SameOther => vec![1; length],
            Self::Alternating => (0..length).map(|at| at % 2).collect(),
            Self::Fibonacci => fibonacci_word(length).collect(),
        }
    }
}

pub fn overwrite(sheet: &mut Sheet, kind: Letters) {
    let names = sheet.columns.texts.iter().copied().filter(|var| sheet.rows(*var) > 0);
    let names: Vec<_> = names.rev().collect();
    let pattern = names.iter().copied().min_by_key(|var| sheet.get((*var, 0)));
    for var in names {
        let alphabet = sheet.alphabet(var);
        let lowest = alphabet.next(0, true).unwrap_or(0);
        let letters = [lowest, alphabet.next(lowest + 1, true).unwrap_or(lowest)];
        let rewrite = |row| kind.bits(sheet.get((var, row)) as usize, pattern == Some(var));
        let texts = (0..sheet.rows(var))
            .map(rewrite)
            .map(|bits| bits.into_iter().map(|bit| letters[bit]).collect());
        sheet.set_texts(var, &texts.collect::<Vec<Text>>());
    }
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
