//! The output for a list of cases, put together from the output for each case alone.

/// The outputs one after the other. Where one says `Case #1:` and `whole` has the case's own number
/// in that place, it takes that number.
pub fn joined(outputs: &[Vec<u8>], whole: &[u8]) -> Vec<u8> {
    let whole = String::from_utf8_lossy(whole);
    let whole: Vec<_> = whole.split_whitespace().collect();
    let mut joined = String::new();
    let mut start = 0;
    for (before, output) in outputs.iter().enumerate() {
        let output = String::from_utf8_lossy(output);
        let renumbered = renumbered(&output, before, whole.get(start..).unwrap_or_default());
        joined += renumbered.as_deref().unwrap_or(&output).trim_end();
        joined.push('\n');
        start += output.split_whitespace().count();
    }
    joined.into_bytes()
}

/// The label's number is the first in the output, and something that is no number comes before it or with it.
fn renumbered(output: &str, cases_before: usize, expected: &[&str]) -> Option<String> {
    let line = output.trim_start().lines().next()?;
    let mut tokens = line.split_whitespace().enumerate();
    let (place, token) = tokens.find(|(_, token)| token.contains(|c: char| c.is_ascii_digit()))?;
    let digits = token.trim_matches(|c: char| !c.is_ascii_digit());
    let first: usize = digits.parse().ok().filter(|first| *first <= 1)?;
    let is_label = place > 0 || token.parse::<f64>().is_err() || token.ends_with('.');
    let label = token.replacen(digits, &format!("{:01$}", first + cases_before, digits.len()), 1);
    (is_label && expected.get(place) == Some(&label.as_str()))
        .then(|| output.replacen(token, &label, 1))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_labels_are_renumbered() {
        for (outputs, whole, expected) in [
            (
                ["Case #1: 5\n", "Case #1: 1\n"],
                "Case #1: 5\nCase #2: 2\n",
                "Case #1: 5\nCase #2: 1\n",
            ),
            (["Test 1\n7", "Test 1\n8"], "Test 1\n7\nTest 2\n8", "Test 1\n7\nTest 2\n8\n"),
            (["1. 4", "1. 4"], "1. 4 2. 4", "1. 4\n2. 4\n"),
            (["1\n", "1\n"], "1\n2\n", "1\n1\n"),
            (["YES 1\n", "YES 1\n"], "YES 1\nYES 1\n", "YES 1\nYES 1\n"),
        ] {
            let joined = super::joined(&outputs.map(Vec::from), whole.as_bytes());
            assert_eq!(String::from_utf8(joined).unwrap(), expected);
        }
    }
}
