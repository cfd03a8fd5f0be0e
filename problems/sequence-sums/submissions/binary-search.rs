//! For each length, finds the first term by binary search: a run's sum grows with its first term.

use std::io;
use std::ops::Range;

fn run_of_length(sum: u64, length: u64) -> Option<Range<u64>> {
    let sum_from = |first: u64| (first..first + length).sum::<u64>();
    let (mut low, mut high) = (0, sum);
    while low < high {
        let middle = (low + high) / 2;
        if sum_from(middle) < sum {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    (sum_from(low) == sum).then_some(low..low + length)
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> u64 { numbers.next().unwrap() };
    let (sum, min_length) = (next(), next());

    let run = (min_length..=100).find_map(|length| run_of_length(sum, length));
    match run {
        Some(run) => {
            let terms: Vec<String> = run.map(|term| term.to_string()).collect();
            println!("{}\n{}", terms.len(), terms.join(" "));
        }
        None => println!("0"),
    }
}
