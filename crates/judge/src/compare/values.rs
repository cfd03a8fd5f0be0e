//! Comparing two results of a function as JSON values.

use judge_base::text::{clip, printable};
use serde_json::Value;

use crate::model::Comparison;

/// LeetCode's, for a problem that sets none.
const TOLERANCE: f64 = 1e-5;
const WIDTH: usize = 60;

/// Says how they differ, if they do.
pub fn difference(answer: &Value, output: &Value, rules: &Comparison) -> Option<String> {
    let [answer, got] = [answer, output].map(|value| {
        let mut value = if value.is_null() { Value::Array(Vec::new()) } else { value.clone() };
        sort(&mut value, &[rules.any_order, rules.any_inner_order]);
        value
    });
    let mut place = String::new();
    let (wanted, found) = first_unequal(&answer, &got, rules, &mut place)?;
    let shown = |value: &Value| clip(&printable(value.to_string().as_bytes()), WIDTH);
    let is_short = answer.to_string().len().max(got.to_string().len()) <= WIDTH / 2;
    Some(match (wanted, found) {
        _ if rules.any_order || rules.any_inner_order => {
            format!("expected {} in any order, got {}", shown(&answer), shown(output))
        }
        _ if is_short => format!("expected {}, got {}", shown(&answer), shown(output)),
        (Value::Array(wanted), Value::Array(found)) => {
            format!("result{place} should have the length {}, not {}", wanted.len(), found.len())
        }
        _ if place.is_empty() => format!("expected {}, got {}", shown(wanted), shown(found)),
        _ => format!("result{place}: expected {}, got {}", shown(wanted), shown(found)),
    })
}

/// `levels` says for each depth whether its lists are sorted.
fn sort(value: &mut Value, levels: &[bool]) {
    if let (Value::Array(items), [is_sorted, inner @ ..]) = (value, levels) {
        items.iter_mut().for_each(|item| sort(item, inner));
        if *is_sorted {
            items.sort_by_cached_key(|item| (item.as_i64(), item.to_string()));
        }
    }
}

fn first_unequal<'a>(
    answer: &'a Value,
    output: &'a Value,
    rules: &Comparison,
    place: &mut String,
) -> Option<(&'a Value, &'a Value)> {
    let is_equal = match (answer, output) {
        (Value::Array(wanted), Value::Array(found)) => {
            for (at, (wanted, found)) in wanted.iter().zip(found).enumerate() {
                if let Some(pair) = first_unequal(wanted, found, rules, place) {
                    place.insert_str(0, &format!("[{at}]"));
                    return Some(pair);
                }
            }
            wanted.len() == found.len()
        }
        (Value::Number(wanted), Value::Number(found)) if wanted.is_f64() || found.is_f64() => {
            let (wanted, found) = (wanted.as_f64()?, found.as_f64()?);
            let whole = if answer.is_f64() { TOLERANCE } else { 0.0 };
            let relative = rules.relative.unwrap_or(whole) * wanted.abs();
            (wanted - found).abs() <= rules.absolute.unwrap_or(TOLERANCE).max(relative)
        }
        (Value::String(wanted), Value::String(found)) if rules.ignore_case => {
            wanted.eq_ignore_ascii_case(found)
        }
        // An empty tree or linked list is written in both ways.
        (Value::Null, Value::Array(items)) | (Value::Array(items), Value::Null) => items.is_empty(),
        _ => answer == output,
    };
    (!is_equal).then_some((answer, output))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_orders_that_are_free_may_differ() {
        for (answer, output, [any_order, any_inner_order], is_right) in [
            ("[[1,2],[3]]", "[[3], [1, 2]]", [true, false], true),
            ("[[1,2],[3]]", "[[3],[2,1]]", [true, false], false),
            ("[[1,2],[3]]", "[[3],[2,1]]", [true, true], true),
            ("[1,2]", "[2,1]", [false, false], false),
            ("[1,1,2]", "[1,2,2]", [true, false], false),
            ("[2.00000,0.33333]", "[2,0.333333333]", [false, false], true),
            ("1000000", "1000001", [false, false], false),
            ("1000000", "1000001.0", [false, false], false),
            ("\"a b\"", "\"a  b\"", [false, false], false),
            ("[]", "null", [false, false], true),
            ("true", "1", [false, false], false),
        ] {
            let rules = Comparison { any_order, any_inner_order, ..Comparison::default() };
            let [answer, output] = [answer, output].map(|text| serde_json::from_str(text).unwrap());
            assert_eq!(
                difference(&answer, &output, &rules).is_none(),
                is_right,
                "{answer} {output}"
            );
        }
    }
}
