//! For each length, writes out the runs that start at 0, 1, 2 and so on, and adds each one up.
//! O(N) per length.

use std::io;

fn run_of_length(sum: u64, length: u64) -> Option<Vec<u64>> {
    let mut run: Vec<u64> = (0..length).collect();
    while run.iter().sum::<u64>() < sum {
        for term in &mut run {
            *term += 1;
        }
    }
    (run.iter().sum::<u64>() == sum).then_some(run)
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|s| s.parse().unwrap());
    let mut next = || -> u64 { numbers.next().unwrap() };
    let (sum, min_length) = (next(), next());

    match (min_length..=100).find_map(|length| run_of_length(sum, length)) {
        Some(run) => {
            let terms: Vec<String> = run.iter().map(u64::to_string).collect();
            println!("{}\n{}", terms.len(), terms.join(" "));
        }
        None => println!("0"),
    }
}
