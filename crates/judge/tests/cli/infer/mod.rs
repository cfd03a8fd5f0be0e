//! `judge infer`, and the commands that infer `[input]` on their way.

mod daily;
mod forms;
mod refusals;
mod samples;
mod writing;

use std::fs::File;

use serde_json::Value;

use crate::support::{Folder, Ran};

/// As a browser copies it: the powers and the subscripts are flat.
const LARGEST_GAP: &str = "\
Largest Gap
time limit per test
2 seconds
memory limit per test
512 megabytes

Find the largest difference between two neighbours of an array.

Input
The first line contains an integer n (2≤n≤2⋅105).

The second line contains n integers a1,a2,…,an (1≤ai≤109).

Output
Print the largest difference.

Example
Input
4
1 5 6 8
Output
4
";

const GAP_RS: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i64> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    println!("{}", a.windows(2).map(|pair| (pair[1] - pair[0]).abs()).max().unwrap());
}"#;

/// The command, with this text pasted into it.
fn pasting(folder: &Folder, args: &str, text: &str) -> Ran {
    let pasted = folder.root.with_file_name("pasted");
    std::fs::write(&pasted, text).unwrap();
    Ran::of(folder.command(args).stdin(File::open(pasted).unwrap()))
}

#[track_caller]
fn inferred(statement: &str) -> Value {
    pasting(&Folder::new(), "infer --statement - --json", statement).exits(0).json()["infer"].take()
}

#[track_caller]
fn assert_complete(infer: &Value) {
    assert!(infer["guessed"][0].is_null() && infer["unread"][0].is_null(), "{infer:#}");
}
