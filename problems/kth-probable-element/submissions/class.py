"""A class, as on TopCoder. Counts the draws exactly, and divides once."""

from math import comb


class KthProbableElement:
    def probability(
        self, draws: int, low: int, high: int, target: int, rank: int
    ) -> float:
        def at_most(value: int) -> int:
            """The draws whose element of this rank is at most `value`."""
            small, large = value - low + 1, high - value
            counts = range(rank, draws + 1)
            return sum(comb(draws, n) * small**n * large ** (draws - n) for n in counts)

        return float(
            (at_most(target) - at_most(target - 1)) / (high - low + 1) ** draws
        )
