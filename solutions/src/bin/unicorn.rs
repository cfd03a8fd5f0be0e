//! Unicorn, TopCoder Open 2009, round 1, 900 points.
//!
//! Idea: letter by letter, count the paths that end on each cell. A cell is reached from all
//! others except those in its three nearest rows, its three nearest columns, and the four at
//! (±2, ±2). Row and column totals give that sum in O(1) by inclusion and exclusion.
//!
//! Complexity: O(R·C·|word|) time, O(R·C) memory.
//!
//! Verified: on the official examples, against two-dimensional prefix sums on large random inputs,
//! and against the sum over all pairs of cells on small ones.

use std::io;

const MODULUS: i32 = 1_000_000_007;
/// Empty cells on each side of the counts, so that looking two cells away needs no edge cases.
const PAD: usize = 2;

fn fill_board(rows: usize, columns: usize, letters: usize, seed: usize) -> Vec<Vec<u8>> {
    let width = 65535 / letters + 1;
    let mut x = seed;
    let mut board = vec![vec![0; columns]; rows];
    for cell in board.iter_mut().flatten() {
        x = (x * 25173 + 13849) % 65536;
        *cell = b'A' + (x / width) as u8;
    }
    board
}

/// Maps `-MODULUS..MODULUS` to `0..MODULUS`. With no division or branch, loops over it vectorise.
fn lift(x: i32) -> i32 {
    x + ((x >> 31) & MODULUS)
}

fn add(a: i32, b: i32) -> i32 {
    lift(a - MODULUS + b)
}

fn subtract(a: i32, b: i32) -> i32 {
    lift(a - b)
}

fn sum<'a>(counts: impl IntoIterator<Item = &'a i32>) -> i32 {
    let exact: i64 = counts.into_iter().map(|&count| i64::from(count)).sum();
    (exact % i64::from(MODULUS)) as i32
}

/// Extends the paths counted in `paths` by one jump onto `letter`, and counts those in `extended`.
fn jump(board: &[Vec<u8>], letter: u8, paths: &[Vec<i32>], extended: &mut [Vec<i32>]) {
    let width = paths[0].len();
    let row_totals: Vec<i32> = paths.iter().map(sum).collect();
    let total = sum(&row_totals);
    let mut column_totals = vec![0; width];
    for row in paths {
        for (column_total, &count) in column_totals.iter_mut().zip(row) {
            *column_total = add(*column_total, count);
        }
    }

    // Per column: its paths at least two rows away, and those exactly two rows away.
    let (mut far, mut corners) = (vec![0; width], vec![0; width]);
    for (r, letters) in (PAD..).zip(board) {
        let near: [&[i32]; 5] = std::array::from_fn(|i| &paths[r - 2 + i][..width]);
        for c in 0..width {
            far[c] = subtract(column_totals[c], add(add(near[1][c], near[2][c]), near[3][c]));
            corners[c] = add(near[0][c], near[4][c]);
        }
        let far_rows = subtract(total, sum(&row_totals[r - 1..=r + 1]));

        let cells = extended[r][PAD..].iter_mut().zip(letters);
        let around = far[PAD - 1..].windows(3).zip(corners.windows(5));
        for ((count, &shown), (far, corners)) in cells.zip(around) {
            let too_close = add(add(add(far[0], far[1]), far[2]), add(corners[0], corners[4]));
            *count = subtract(far_rows, too_close) * i32::from(shown == letter);
        }
    }
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let (rows, columns, letters, seed) = (next(), next(), next(), next());
    let word = tokens.next().unwrap().as_bytes();
    let board = fill_board(rows, columns, letters, seed);

    let mut paths = vec![vec![0; columns + 2 * PAD]; rows + 2 * PAD];
    let mut extended = paths.clone();
    for (counts, letters) in paths[PAD..].iter_mut().zip(&board) {
        for (count, &shown) in counts[PAD..].iter_mut().zip(letters) {
            *count = i32::from(shown == word[0]);
        }
    }
    for &letter in &word[1..] {
        jump(&board, letter, &paths, &mut extended);
        std::mem::swap(&mut paths, &mut extended);
    }
    println!("{}", sum(paths.iter().flatten()));
}
