"""Print an input for `sequence-sums` that has an answer.

N is the sum of a planted run, and L lies `--slack` below that run's length, so a
shorter run may win. The defaults make a small input.
"""

import argparse
import random


def between(rng: random.Random, low: int, high: int) -> int:
    """Draw from low to high inclusive, the same way on every Python version."""
    return low + int(rng.random() * (high - low + 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    ranges = {"sum": (50, 3000), "length": (2, 40), "slack": (0, 10)}
    for name, default in ranges.items():
        parser.add_argument(
            f"--{name}", type=int, nargs=2, default=default, metavar=("MIN", "MAX")
        )
    parser.add_argument("seed", type=int)
    args = parser.parse_args()

    rng = random.Random(args.seed)
    length = between(rng, *args.length)
    low, high = args.sum
    sums = range(length * (length - 1) // 2, high + 1, length)
    sums = sums[len(range(sums.start, low, length)) :]
    if not sums:
        parser.error(f"no run of {length} numbers has a sum from {low} to {high}")

    total = sums[between(rng, 0, len(sums) - 1)]
    print(total, max(2, length - between(rng, *args.slack)))


if __name__ == "__main__":
    main()
