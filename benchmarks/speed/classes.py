"""`judge grade` beside the builds and runs themselves, and on ten times the class."""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rows import Row, listing, ratio, show
from workspace import PROGRAMS, Workspace

PROBLEMS = ("a", "b", "c")
TESTS = 20
GCC = ("gcc", "-O2", "-std=gnu17", "-pipe", "-pthread", "-static")


def entrants(workspace: Workspace, name: str, count: int) -> list[Path]:
    """C builds fastest, so it hides the least of the judge's own cost."""
    source = (PROGRAMS / "sum.c").read_text()
    return [
        workspace.write(f"{name}/{at}/{problem}.c", f"{source}// {at} {problem}\n")
        for at in range(count)
        for problem in PROBLEMS
    ]


def grading(workspace: Workspace) -> Iterator[Row]:
    for problem in PROBLEMS:
        workspace.write(f"round/{problem}/problem.toml", "")
        for i in range(1, TESTS + 1):
            workspace.write(f"round/{problem}/{i}.in", f"{i} 7\n")
            workspace.write(f"round/{problem}/{i}.ans", f"{i + 7}\n")
    sources, bare = entrants(workspace, "thirty", 30), workspace.compile("bare.c")
    entrants(workspace, "crowd", 300)

    def build_and_run(source: Path) -> None:
        program = workspace.root / f"{source.parent.name}-{source.stem}"
        workspace.run(*GCC, "-o", program, source, "-lm")
        workspace.run(bare, program, workspace.root / "round" / source.stem, TESTS)

    def themselves() -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(build_and_run, sources))

    def grade(name: str, count: int) -> float:
        cache = workspace.root / "empty-cache"
        started = time.perf_counter()
        table = workspace.run(
            workspace.judge, "grade", name, "round", JUDGE_CACHE_DIR=str(cache)
        )
        spent = time.perf_counter() - started
        assert table.count("100 AC") == count * len(PROBLEMS), table
        # What the disk has left to do would be charged to the next turn.
        shutil.rmtree(cache)
        os.sync()
        return spent

    thirty = {"30 entrants": lambda: grade("thirty", 30)}
    times = workspace.medians({"builds and runs": themselves, **thirty}, rounds=3)
    yield Row(
        "Grade 30 entrants in C, on 3 problems of 20 tests",
        show(times["30 entrants"]),
        listing(times, "builds and runs"),
        ratio(times, "30 entrants", "builds and runs"),
        "the builds and runs",
    )
    times = workspace.medians({"300 entrants": lambda: grade("crowd", 300), **thirty})
    yield Row(
        "Grade 300 entrants",
        show(times["300 entrants"]),
        listing(times, "30 entrants"),
        ratio(times, "300 entrants", "30 entrants"),
        "30 entrants",
    )
