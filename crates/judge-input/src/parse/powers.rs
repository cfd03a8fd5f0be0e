//! Powers that were flattened when a statement was copied: a browser gives `2⋅105` for 2⋅10⁵.
//!
//! Such a number may also be meant as written, so it is only a warning, except in a typeset product
//! of two constants. Brackets, as in `(105)`, say that it is meant.

use super::lexer::Token;
use crate::error::Mistake;

/// The signs of multiplication that are pasted and not typed.
const TYPESET_TIMES: [char; 5] = ['×', '·', '⋅', '∙', '∗'];

/// The tokens of one constraint, with its text.
struct Written<'a> {
    text: &'a str,
    tokens: &'a [(Token, usize)],
}

/// A warning for each number that looks like a flattened power, or an error if one surely is.
pub fn flattened(text: &str, tokens: &[(Token, usize)]) -> Result<Vec<Mistake>, Mistake> {
    let written = Written { text, tokens };
    let mut warnings = Vec::new();
    for (at, (_, offset)) in tokens.iter().enumerate() {
        let Some((digits, power)) = written.power_at(at) else { continue };
        let advice = format!("did you mean {power}? For a real {digits}, write `({digits})`");
        if power.starts_with("10^") && written.follows_typeset_factor(at) {
            let message = format!("`{digits}` is a power that was flattened by copying; {advice}");
            return Err(Mistake::new(*offset, message));
        }
        let message = format!("`{digits}` may be a power that was flattened by copying; {advice}");
        warnings.push(Mistake::new(*offset, message));
    }
    Ok(warnings)
}

impl Written<'_> {
    /// The token so many places from `at`.
    fn near(&self, at: usize, distance: isize) -> Option<&(Token, usize)> {
        self.tokens.get(at.checked_add_signed(distance)?)
    }

    fn is_symbol(&self, at: usize, distance: isize, wanted: &str) -> bool {
        matches!(self.near(at, distance), Some((Token::Symbol(symbol), _)) if *symbol == wanted)
    }

    /// The number at `at`, if it is written in plain digits, unlike `1,018` or `1.05e2`.
    fn plain_number(&self, at: usize) -> Option<i128> {
        let (Token::Number(value, 0), offset) = self.tokens.get(at)? else { return None };
        self.text[*offset..].starts_with(&value.to_string()).then_some(*value)
    }

    /// The text from `at` on that may be a power, and that power.
    fn power_at(&self, at: usize) -> Option<(String, String)> {
        let value = self.plain_number(at)?;
        let in_a_power = self.is_symbol(at, -1, "^") || self.is_symbol(at, 1, "^");
        if in_a_power || self.is_bracketed(at, 1) || self.is_index_or_member(at) {
            return None;
        }
        let subtracted = self.plain_number(at + 2).filter(|_| self.is_symbol(at, 1, "-"));
        let is_exclusive = subtracted == Some(1) || self.is_symbol(at, -1, "<");
        let power = match (value, subtracted) {
            (102..=109, _) => format!("10^{}", value - 100),
            (1010..=1018, _) => format!("10^{}", value - 1000),
            (10_100 | 101_000 | 1_010_000 | 10_100_000, _) => {
                format!("10^{}", &value.to_string()[2..])
            }
            (230..=232 | 260..=264, _) => format!("2^{}", value - 200),
            (210..=240, _) if is_exclusive => format!("2^{}", value - 200),
            (10, Some(places @ 2..=18)) if self.is_unspaced(at) && !self.is_bracketed(at, 3) => {
                return Some((format!("10-{places}"), format!("10^-{places}")));
            }
            _ => return None,
        };
        Some((value.to_string(), power))
    }

    /// Whether `length` tokens from `at` on are all that a pair of brackets holds.
    fn is_bracketed(&self, at: usize, length: isize) -> bool {
        self.is_symbol(at, -1, "(") && self.is_symbol(at, length, ")")
    }

    fn is_unspaced(&self, at: usize) -> bool {
        !self.text[self.tokens[at].1..self.tokens[at + 2].1].contains(' ')
    }

    /// Whether the innermost bracket around `at` is that of `A[105]` or of `x in {104, 105}`.
    fn is_index_or_member(&self, at: usize) -> bool {
        let mut closed = 0;
        for (before, (token, _)) in self.tokens[..at].iter().enumerate().rev() {
            match token {
                Token::Symbol(")" | "]" | "}") => closed += 1,
                Token::Symbol("(" | "[" | "{") if closed > 0 => closed -= 1,
                Token::Symbol("[") => return true,
                Token::Symbol("{") => return self.is_symbol(before, -1, "in"),
                Token::Symbol("(") => return false,
                _ => {}
            }
        }
        false
    }

    fn follows_typeset_factor(&self, at: usize) -> bool {
        let is_typeset =
            |(_, offset): &(Token, usize)| self.text[*offset..].starts_with(TYPESET_TIMES);
        self.near(at, -1).is_some_and(is_typeset)
            && matches!(self.near(at, -2), Some((Token::Number(..), _)))
    }
}
