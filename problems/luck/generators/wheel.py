"""Print an input for `luck`: a wheel rich in values that the player can pay.

A uniformly random wheel often has no 0, and then any N above K gives the answer 0.
Here one slot always shows the chosen lowest value. The defaults make a small input.
"""

import argparse
import random


def between(rng: random.Random, low: int, high: int) -> int:
    """Draw from low to high inclusive, the same way on every Python version."""
    return low + int(rng.random() * (high - low + 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    ranges = {"spins": (1, 6), "pebbles": (4, 20), "slots": (3, 9), "lowest": (0, 1)}
    for name, default in ranges.items():
        parser.add_argument(
            f"--{name}", type=int, nargs=2, default=default, metavar=("MIN", "MAX")
        )
    parser.add_argument(
        "--cheap", type=int, default=50, help="percentage of slots held to at most K"
    )
    parser.add_argument("--top", action="store_true", help="make one slot show T - 1")
    parser.add_argument("seed", type=int)
    args = parser.parse_args()

    rng = random.Random(args.seed)
    spins = between(rng, *args.spins)
    pebbles = between(rng, *args.pebbles)
    slots = between(rng, *args.slots)
    top = slots - 1
    lowest = min(between(rng, *args.lowest), top)
    cheap_top = max(lowest, min(pebbles, top))

    wheel = [lowest, top] if args.top else [lowest]
    while len(wheel) < slots:
        cheap = between(rng, 1, 100) <= args.cheap
        wheel.append(between(rng, lowest, cheap_top if cheap else top))
    wheel.sort(key=lambda _: rng.random())

    print(spins, pebbles, slots)
    print(*wheel, sep="\n")


if __name__ == "__main__":
    main()
