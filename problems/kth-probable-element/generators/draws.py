"""Print an input for `kth-probable-element` whose answer is far above the tolerance.

With M large, most choices of N have a probability below 1e-9, and printing 0 passes.
Here N lies near the mean of the K-th smallest draw. The defaults make a small input.
"""

import argparse
import random

MAX_VALUE = 1000


def between(rng: random.Random, low: int, high: int) -> int:
    """Draw from low to high inclusive, the same way on every Python version."""
    return low + int(rng.random() * (high - low + 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    ranges = {"draws": (2, 8), "values": (2, 10)}
    for name, default in ranges.items():
        parser.add_argument(
            f"--{name}", type=int, nargs=2, default=default, metavar=("MIN", "MAX")
        )
    parser.add_argument("seed", type=int)
    args = parser.parse_args()

    rng = random.Random(args.seed)
    draws = between(rng, *args.draws)
    rank = between(rng, 1, draws)
    values = between(rng, *args.values)
    low = between(rng, 1, MAX_VALUE - values + 1)
    high = low + values - 1

    # The sorted draws cut the range into M + 1 gaps. Stray by at most one of them.
    centre = low + values * rank // (draws + 1)
    gap = values // (draws + 1)
    target = between(rng, max(low, centre - gap), min(high, centre + gap))
    print(draws, low, high, target, rank)


if __name__ == "__main__":
    main()
