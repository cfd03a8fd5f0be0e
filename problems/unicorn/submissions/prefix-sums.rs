//! Adds up the cells from which a jump is allowed, as rectangles in a table of prefix sums.
//! O(R·C·|word|).

use std::io;
use std::ops::Range;

const MODULUS: u64 = 1_000_000_007;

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

/// `sums[r][c]` is the total of the first r rows and the first c columns.
fn prefix_sums(grid: &[Vec<u64>]) -> Vec<Vec<u64>> {
    let mut sums = vec![vec![0; grid[0].len() + 1]; grid.len() + 1];
    for (r, row) in grid.iter().enumerate() {
        let mut in_row = 0;
        for (c, count) in row.iter().enumerate() {
            in_row += count;
            sums[r + 1][c + 1] = sums[r][c + 1] + in_row;
        }
    }
    sums
}

/// The two parts of `0..size` that lie at least `gap` away from `at`.
fn beyond(at: usize, gap: usize, size: usize) -> [Range<usize>; 2] {
    [0..(at + 1).saturating_sub(gap), (at + gap).min(size)..size]
}

/// The total of the cells at least `down` rows and at least `across` columns away from (r, c).
fn distant(sums: &[Vec<u64>], r: usize, c: usize, down: usize, across: usize) -> u64 {
    let mut total = 0;
    for rows in beyond(r, down, sums.len() - 1) {
        let (top, bottom) = (&sums[rows.start], &sums[rows.end]);
        for Range { start, end } in beyond(c, across, top.len() - 1) {
            total += bottom[end] + top[start] - bottom[start] - top[end];
        }
    }
    total
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let (rows, columns, letters, seed) = (next(), next(), next(), next());
    let word = tokens.next().unwrap().as_bytes();
    let board = fill_board(rows, columns, letters, seed);

    let mut paths: Vec<Vec<u64>> = board
        .iter()
        .map(|row| row.iter().map(|&cell| u64::from(cell == word[0])).collect())
        .collect();
    for &letter in &word[1..] {
        let sums = prefix_sums(&paths);
        for (r, row) in paths.iter_mut().enumerate() {
            for (c, count) in row.iter_mut().enumerate() {
                let from = |down, across| distant(&sums, r, c, down, across);
                *count = if board[r][c] == letter {
                    (from(3, 2) + from(2, 3) - from(3, 3)) % MODULUS
                } else {
                    0
                };
            }
        }
    }
    println!("{}", paths.iter().flatten().sum::<u64>() % MODULUS);
}
