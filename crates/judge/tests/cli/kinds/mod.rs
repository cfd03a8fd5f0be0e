//! Problems whose output is not simply compared: several answers, conversations, and functions.

mod checker_function;
mod interactor_function;
mod output_form;
mod posed;
mod several_answers;

use crate::support::Folder;

/// Any two different positive numbers with the sum n are right.
const SPLIT: &str = "Split

time limit per test: 1 second
memory limit per test: 256 megabytes

Write n as the sum of two different positive integers.

Input
The first line contains one integer t (1 ≤ t ≤ 100) — the number of test cases.
The only line of each test case contains one integer n (1 ≤ n ≤ 1000).

Output
For each test case, print NO if it is impossible. Otherwise print YES, and the two integers on the next line. Any valid pair will be accepted.

Example
Input
3
2
5
8
Output
NO
YES
2 3
YES
3 5
";

/// `pair` is Python for the two numbers, and `least` is the least n that gets them.
fn splitter(least: u32, pair: &str) -> String {
    format!(
        "for _ in range(int(input())):\n    n = int(input())\n    if n < {least}:\n        print('NO')\n    else:\n        print('YES')\n        print({pair})\n"
    )
}

/// The problem is in the folder `p`.
fn pasted(statement: &str, flags: &str) -> Folder {
    let folder = Folder::with(&[("page.txt", statement)]);
    folder.judge(&format!("new ./p --lang py --statement page.txt {flags}")).exits(0);
    folder
}
