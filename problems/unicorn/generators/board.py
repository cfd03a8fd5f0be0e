"""Print an input for `unicorn` whose word can be spelt on the board.

A uniformly random word almost never can, so the word is read off a random walk of the
unicorn. The defaults make a small input.
"""

import argparse
import random


def between(rng: random.Random, low: int, high: int) -> int:
    """Draw from low to high inclusive, the same way on every Python version."""
    return low + int(rng.random() * (high - low + 1))


def fill_board(cells: int, letters: int, seed: int) -> list[str]:
    """Return the board's letters, row after row."""
    width = 65535 // letters + 1
    x = seed
    board = []
    for _ in range(cells):
        x = (x * 25173 + 13849) % 65536
        board.append(chr(ord("A") + x // width))
    return board


def is_jump(down: int, across: int) -> bool:
    return min(down, across) >= 2 and max(down, across) >= 3


def walk(rng: random.Random, rows: int, columns: int, length: int) -> list[int]:
    """Return the cells of a path, as indices into the board."""

    def can_move(row: int, column: int) -> bool:
        return is_jump(max(row, rows - 1 - row), max(column, columns - 1 - column))

    path: list[tuple[int, int]] = []
    while len(path) < length:
        row, column = between(rng, 0, rows - 1), between(rng, 0, columns - 1)
        # Jumps are reversible, so only the first cell could be a dead end.
        if path:
            allowed = is_jump(abs(row - path[-1][0]), abs(column - path[-1][1]))
        else:
            allowed = can_move(row, column)
        if allowed:
            path.append((row, column))
    return [row * columns + column for row, column in path]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    ranges = {"rows": (4, 9), "columns": (3, 9), "letters": (1, 4), "length": (2, 8)}
    for name, default in ranges.items():
        parser.add_argument(
            f"--{name}", type=int, nargs=2, default=default, metavar=("MIN", "MAX")
        )
    parser.add_argument("seed", type=int)
    args = parser.parse_args()

    rng = random.Random(args.seed)
    rows = between(rng, *args.rows)
    columns = between(rng, *args.columns)
    if not is_jump(rows - 1, columns - 1):
        parser.error(f"a unicorn cannot move on a {rows} by {columns} board")
    letters = between(rng, *args.letters)
    board_seed = between(rng, 0, 65535)

    board = fill_board(rows * columns, letters, board_seed)
    path = walk(rng, rows, columns, between(rng, *args.length))
    print(rows, columns, letters, board_seed)
    print("".join(board[cell] for cell in path))


if __name__ == "__main__":
    main()
