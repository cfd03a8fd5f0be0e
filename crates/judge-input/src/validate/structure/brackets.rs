//! Balanced brackets. Other characters may stand anywhere among them.

use super::entries::{Entry, Flaw};

pub const PAIRS: [[i128; 2]; 4] = [pair(b"()"), pair(b"[]"), pair(b"{}"), pair(b"<>")];

const fn pair(brackets: &[u8; 2]) -> [i128; 2] {
    [brackets[0] as i128, brackets[1] as i128]
}

pub fn pair_of(letter: i128) -> Option<[i128; 2]> {
    PAIRS.into_iter().find(|pair| pair.contains(&letter))
}

pub(super) fn flaw(entries: &[Entry], place: &dyn Fn(usize) -> String) -> Option<Flaw> {
    let mut open = Vec::new();
    for &(row, [letter, _]) in entries {
        let Some([opening, closing]) = pair_of(letter) else { continue };
        if letter == opening {
            open.push((row, closing));
            continue;
        }
        let remark = match open.pop() {
            Some((_, wanted)) if wanted == letter => continue,
            Some((other, _)) => format!("it does not match the bracket at {}", place(other)),
            None => "no bracket is open".to_owned(),
        };
        return Some((Some(row), remark));
    }
    open.pop().map(|(row, _)| (Some(row), "it is never closed".to_owned()))
}
