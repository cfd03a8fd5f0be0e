//! The streaming comparison against a naive one that holds both texts whole.

use std::io::{self, Read};

use super::describe::describe;
use super::difference::{LONGEST_NUMBER, first_difference};
use crate::model::{Comparison, Mode};

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<'a>(&mut self, items: &[&'a str]) -> &'a str {
        items[self.below(items.len())]
    }
}

/// Hands out at most `step` bytes at a time, so that everything straddles a read.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// Tokens and single blanks, in order.
fn pieces(text: &str, mode: Mode) -> Vec<String> {
    let blank = |c: char| " \t\n\r\x0b\x0c".contains(c);
    let text = match mode {
        Mode::Exact => text.to_owned(),
        Mode::Tokens => text.split(blank).filter(|t| !t.is_empty()).collect::<Vec<_>>().join(" "),
        Mode::TokensByLine => {
            let tokens = |line| pieces(line, Mode::Tokens).concat();
            let lines: Vec<_> = text.split('\n').map(tokens).collect();
            lines.join("\n").trim_end_matches('\n').to_owned()
        }
        Mode::Lines => {
            let lines: Vec<_> = text.split('\n').map(|line| line.trim_end_matches(blank)).collect();
            lines.join("\n").trim_end_matches('\n').to_owned()
        }
    };
    let chunks = text.as_bytes().chunk_by(|a, b| !blank(*a as char) && !blank(*b as char));
    chunks.map(|chunk| String::from_utf8(chunk.to_vec()).unwrap()).collect()
}

fn naive(answer: &str, output: &str, rules: &Comparison) -> bool {
    let answer = pieces(answer, rules.mode);
    let output = pieces(output, rules.mode);
    let same = |(a, b): (&String, &String)| {
        if a == b || rules.ignore_case && a.eq_ignore_ascii_case(b) {
            return true;
        }
        let Some(tolerance) = rules.absolute else { return false };
        match (a.parse::<i64>(), b.parse::<i64>(), a.parse::<f64>(), b.parse::<f64>()) {
            (Ok(a), Ok(b), ..) => a == b,
            (_, _, Ok(a), Ok(b)) => (a - b).abs() <= tolerance * a.abs().max(1.0),
            _ => false,
        }
    };
    answer.len() == output.len() && answer.iter().zip(&output).all(same)
}

#[test]
fn agrees_with_the_naive_comparison_across_buffer_boundaries() {
    let long = [
        "x".repeat(LONGEST_NUMBER),
        "x".repeat(LONGEST_NUMBER + 1),
        "X".repeat(2 * LONGEST_NUMBER + 2),
        "x".repeat(2 * LONGEST_NUMBER + 2),
    ];
    let words = [
        "0", "-0", "1", "1.0", "1.0004", "1.1", "5000", "5001", "5000.5", "yes", "YES", "nan", "é",
    ];
    let gaps = [" ", " ", "\n", "\n", "\r\n", " \n", "\n\n", "\t", "  ", "\n "];
    let mut dice = Dice(1);
    let mut agreed = [0; 2];
    for round in 0..6000 {
        let length = if round % 300 == 0 { 70_000 } else { dice.below(12) };
        let piece = |dice: &mut Dice, i: usize| match (i + round) % 2 {
            0 => dice.pick(&gaps),
            _ if length < 100 && round % 7 == 0 => long[dice.below(long.len())].as_str(),
            _ => dice.pick(&words),
        };
        let answer: Vec<_> = (0..length).map(|i| piece(&mut dice, i)).collect();
        let mut output = answer.clone();
        for _ in 0..dice.below(3) {
            match (dice.below(output.len() + 1), dice.below(5)) {
                (at, _) if at == output.len() => output.push(piece(&mut dice, at)),
                (at, 0) => output.truncate(at),
                (at, _) => output[at] = piece(&mut dice, at),
            }
        }
        let answer = answer.concat();
        let output = output.concat();
        let mode = [Mode::Tokens, Mode::Lines, Mode::Exact, Mode::TokensByLine][dice.below(4)];
        let mut rules =
            Comparison { mode, ignore_case: dice.below(2) == 0, ..Comparison::default() };
        if dice.below(2) == 0 {
            rules.set_tolerance(1e-3);
        }
        let step = [1, 3, 511, 1 << 20][dice.below(4)];
        let found =
            first_difference(Trickle(answer.as_bytes(), step), output.as_bytes(), &rules).unwrap();
        assert_eq!(
            found.is_none(),
            naive(&answer, &output, &rules),
            "{rules:?}\n{answer:?}\n{output:?}"
        );
        agreed[usize::from(found.is_none())] += 1;
        if let Some(at) = found {
            let (message, mismatch) =
                describe(answer.as_bytes(), output.as_bytes(), at, &rules, false).unwrap();
            assert!(message.len() < 400 && mismatch.diff.len() <= 10, "{message}");
            for line in mismatch.diff {
                let (start, end) = line.mark.unwrap_or_default();
                assert!(line.text.len() < 400 && line.text.get(start..end).is_some(), "{line:?}");
            }
        }
    }
    assert!(agreed.iter().all(|&count| count > 1000), "{agreed:?}");
}
