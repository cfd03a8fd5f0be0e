"""A row of the table, and its cells."""

from __future__ import annotations

from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: str
    others: str
    ratio: float | None = None
    """None if a side was skipped, or if the row is compared with nothing."""
    against: str = ""
    """What the ratio is to, such as "the bare loop"."""

    def __str__(self) -> str:
        absent = "skipped" if self.against else ""
        times = absent if self.ratio is None else f"{self.ratio:.3g}×"
        cells = (self.work, self.ours, self.others, times, self.against)
        return f"| {' | '.join(cells)} |"


def show(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def listing(times: dict[str, float], *names: str) -> str:
    return ", ".join(
        f"{name} {show(times[name])}" if name in times else f"{name} skipped"
        for name in names
    )


def ratio(times: dict[str, float], above: str, below: str) -> float | None:
    return times[above] / times[below] if above in times else None
