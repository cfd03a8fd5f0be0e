//! YAML's spellings of a number.
//!
//! The format's tools read a number into Python, and print it from there into a program. They
//! differ on `010` and `1e6`, where this follows YAML 1.2 and BAPCtools.

/// A number as Python prints it. None for text that is not a finite number.
pub fn decimal(written: &str) -> Option<String> {
    let unsigned = written.strip_prefix(['+', '-']).unwrap_or(written);
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    let sign = if written.starts_with('-') { "-" } else { "" };
    let digits = unsigned.replace('_', "");
    match integer(&digits) {
        Some(zero) if zero == "0" => Some(zero),
        Some(integer) => Some(format!("{sign}{integer}")),
        None => Some(format!("{sign}{}", float(&digits)?)),
    }
}

fn integer(digits: &str) -> Option<String> {
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x", rest)) => (16, rest),
        Some(("0o", rest)) => (8, rest),
        Some(("0b", rest)) => (2, rest),
        _ => (10, digits),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    if radix != 10 {
        return u128::from_str_radix(digits, radix).ok().map(|value| value.to_string());
    }
    let significant = digits.trim_start_matches('0');
    Some(if significant.is_empty() { "0" } else { significant }.into())
}

fn float(digits: &str) -> Option<String> {
    let value = digits.parse::<f64>().ok().filter(|value| value.is_finite())?;
    let shortest = format!("{value:?}");
    match shortest.split_once('e') {
        Some((mantissa, exponent)) => {
            Some(format!("{mantissa}e{:+03}", exponent.parse::<i32>().ok()?))
        }
        None => Some(shortest),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_printed_as_python_prints_it() {
        for (written, printed) in [
            ("1_000", "1000"),
            ("0x1F", "31"),
            ("010", "10"),
            ("-0", "0"),
            ("1e6", "1000000.0"),
            ("1e-7", "1e-07"),
            ("+.50", "0.5"),
        ] {
            assert_eq!(decimal(written).unwrap(), printed);
        }
        assert_eq!(["inf", "1e999", "0x", "1 2"].map(decimal), [None, None, None, None]);
    }
}
