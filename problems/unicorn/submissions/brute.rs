//! For each letter, tests the jump between every pair of cells. O((R·C)² · |word|).

use std::io;

const MODULUS: u64 = 1_000_000_007;

type Cell = (usize, usize);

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

fn is_jump(from: Cell, to: Cell) -> bool {
    let (down, across) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    (down >= 3 && across >= 2) || (down >= 2 && across >= 3)
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let (rows, columns, letters, seed) = (next(), next(), next(), next());
    let word = tokens.next().unwrap().as_bytes();
    let board = fill_board(rows, columns, letters, seed);
    let cells: Vec<Cell> = (0..rows)
        .flat_map(|r| (0..columns).map(move |c| (r, c)))
        .collect();

    // paths[i]: the paths that spell the word so far and end on cells[i].
    let mut paths: Vec<u64> = cells
        .iter()
        .map(|&(r, c)| u64::from(board[r][c] == word[0]))
        .collect();
    for &letter in &word[1..] {
        let mut extended = vec![0; cells.len()];
        for (count, &(r, c)) in extended.iter_mut().zip(&cells) {
            if board[r][c] != letter {
                continue;
            }
            for (&from, before) in cells.iter().zip(&paths) {
                if is_jump(from, (r, c)) {
                    *count += before;
                }
            }
            *count %= MODULUS;
        }
        paths = extended;
    }
    println!("{}", paths.iter().sum::<u64>() % MODULUS);
}
