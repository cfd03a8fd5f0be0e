//! Wrong: overlooks the cap of 100 numbers, and tries every length that the sum allows.

use std::io;
use std::ops::Range;

fn run_of_length(sum: u64, length: u64) -> Option<Range<u64>> {
    let excess = sum.checked_sub(length * (length - 1) / 2)?;
    let first = excess / length;
    (first * length == excess).then_some(first..first + length)
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> u64 { numbers.next().unwrap() };
    let (sum, min_length) = (next(), next());

    let run = (min_length..)
        .take_while(|length| length * (length - 1) / 2 <= sum)
        .find_map(|length| run_of_length(sum, length));
    match run {
        Some(run) => {
            let terms: Vec<String> = run.map(|term| term.to_string()).collect();
            println!("{}\n{}", terms.len(), terms.join(" "));
        }
        None => println!("0"),
    }
}
