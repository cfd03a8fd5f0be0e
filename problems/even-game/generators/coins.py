"""Print an input for `even-game`. The defaults make a small one."""

import argparse
import random

PERIOD = 6


def between(rng: random.Random, low: int, high: int) -> int:
    """Draw from low to high inclusive, the same way on every Python version."""
    return low + int(rng.random() * (high - low + 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    ranges = {"held": (0, 1), "coins": (8, 200)}
    for name, default in ranges.items():
        parser.add_argument(
            f"--{name}", type=int, nargs=2, default=default, metavar=("MIN", "MAX")
        )
    parser.add_argument("--residue", type=int, choices=range(PERIOD), help="K mod 6")
    parser.add_argument("seed", type=int)
    args = parser.parse_args()

    low, high = args.coins
    choices = range(low, high + 1)
    if args.residue is not None:
        choices = choices[(args.residue - low) % PERIOD :: PERIOD]

    rng = random.Random(args.seed)
    print(between(rng, *args.held), choices[between(rng, 0, len(choices) - 1)])


if __name__ == "__main__":
    main()
