//! Whether two tokens are the same number within a tolerance.

use crate::model::Comparison;

/// A finite decimal. `nan` and `inf` are words, not numbers.
pub fn parse(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// An integer of any length as its sign and its digits without leading zeros.
pub fn integer(token: &[u8]) -> Option<(bool, &[u8])> {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
    Some((token[0] == b'-' && !digits.is_empty(), digits))
}

pub fn close(answer: &[u8], output: &[u8], rules: &Comparison) -> bool {
    if !rules.is_tolerant() {
        return false;
    }
    if !rules.tolerate_integers
        && let Some(answer) = integer(answer)
        && let Some(output) = integer(output)
    {
        return answer == output;
    }
    let (Some(answer), Some(output)) = (parse(answer), parse(output)) else { return false };
    let allowed = rules.absolute.unwrap_or(0.0).max(rules.relative.unwrap_or(0.0) * answer.abs());
    // Each decimal was rounded to binary, so a difference of exactly the tolerance can come out
    // larger by half a unit in the last place of each.
    let rounding = f64::EPSILON * answer.abs().max(output.abs()).max(allowed);
    (answer - output).abs() <= allowed + rounding
}
