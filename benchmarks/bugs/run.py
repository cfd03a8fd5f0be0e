"""Measures how well `judge stress` finds and shrinks realistic bugs, from `[input]` alone.

Each folder under problems/ has a right solution, an independent brute force and a bugs.toml.
A bug is the right solution with a few edits, or the brute force submitted as it is. `fewest` is
the least number of tokens in any input that shows the bug, where that input is small.

Prints a Markdown table and the totals. Exits with 1 only on a false alarm, which is a failure
reported for a right solution, or on an error of its own. Needs Python 3.11 and g++.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
WORKSPACE = HERE.parents[1]
SEARCH_SECONDS = 10


@dataclass
class Bug:
    problem: str
    name: str
    kind: str
    fewest: int | None
    source: str


@dataclass
class Result:
    bug: Bug
    verdict: str | None
    inputs: int
    found_seconds: float
    total_seconds: float
    tokens: int | None

    @property
    def broken(self) -> bool:
        return self.verdict is not None and self.found_seconds <= SEARCH_SECONDS

    def row(self) -> str:
        bug = self.bug
        cells = [
            bug.problem,
            bug.name,
            bug.kind,
            self.verdict or "not found",
            str(self.inputs),
        ]
        cells += [f"{self.found_seconds:.2f}", f"{self.total_seconds:.1f}"]
        cells += [str(self.tokens or ""), str(bug.fewest or "")]
        return "| " + " | ".join(cells) + " |"


def bugs_of(folder: Path) -> list[Bug]:
    bugs = []
    for entry in tomllib.loads((folder / "bugs.toml").read_text())["bug"]:
        source = (folder / entry.get("source", "right.cpp")).read_text()
        for old, new in entry.get("edits", []):
            if old not in source:
                sys.exit(f"{folder.name}, {entry['name']}: the source has no {old!r}")
            source = source.replace(old, new)
        bugs.append(
            Bug(folder.name, entry["name"], entry["kind"], entry.get("fewest"), source)
        )
    return bugs


def stress(judge: Path, folder: Path, arguments: list[str]) -> dict[str, Any]:
    command = [str(judge), "stress", *arguments, "--no-save", "--json"]
    ran = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False
    )
    report: dict[str, Any] = json.loads(ran.stdout)
    if "stress" not in report:
        sys.exit(f"{folder.name}: {ran.stderr or ran.stdout}")
    summary: dict[str, Any] = report["stress"]
    return summary


def hunt(judge: Path, folder: Path, bug: Bug, seed: int) -> Result:
    (folder / "wrong.cpp").write_text(bug.source)
    # One input first, so that compiling is not part of the time.
    stress(judge, folder, ["wrong.cpp", "--runs", "1", "--no-shrink"])
    started = time.monotonic()
    found = stress(
        judge, folder, ["wrong.cpp", "--seed", str(seed), "--time", str(SEARCH_SECONDS)]
    )
    total = time.monotonic() - started
    failure = found["failure"] or {}
    seconds = found["elapsed_ms"] / 1000
    return Result(
        bug,
        failure.get("verdict"),
        found["inputs"],
        seconds,
        total,
        failure.get("tokens"),
    )


def build_judge() -> Path:
    subprocess.run(
        ["cargo", "build", "--release", "--quiet"], cwd=WORKSPACE, check=True
    )
    return (
        Path(os.environ.get("CARGO_TARGET_DIR", WORKSPACE / "target"))
        / "release"
        / "judge"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", help="only these problems")
    parser.add_argument(
        "--judge", type=Path, help="the binary to use instead of building one"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--right", type=float, default=10, help="seconds for each right solution"
    )
    options = parser.parse_args()
    judge = (options.judge or build_judge()).resolve()

    print(
        "| Problem | Bug | Kind | Verdict | Inputs | Found (s) | Shrunk (s) | Tokens | Fewest |"
    )
    print("|---|---|---|---|--:|--:|--:|--:|--:|")
    results: list[Result] = []
    rights: dict[str, dict[str, Any]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(HERE, Path(scratch) / "bugs"))
        for folder in sorted((copy / "problems").iterdir()):
            if options.problems and folder.name not in options.problems:
                continue
            for bug in bugs_of(folder):
                results.append(hunt(judge, folder, bug, options.seed))
                print(results[-1].row(), flush=True)
            if options.right > 0:
                arguments = ["--seed", str(options.seed), "--time", str(options.right)]
                rights[folder.name] = stress(judge, folder, arguments)

    broken = sum(result.broken for result in results)
    small = [result for result in results if result.bug.fewest and result.verdict]
    minimal = sum(result.tokens == result.bug.fewest for result in small)
    alarms = [name for name, right in rights.items() if right["failure"]]
    inputs = sum(right["inputs"] for right in rights.values())
    compared = sum(right["compared"] for right in rights.values())
    print(f"\nBroken within {SEARCH_SECONDS} s: {broken} of {len(results)}.")
    print(f"Shrunk to the fewest tokens: {minimal} of {len(small)}.")
    print(
        f"False alarms on {len(rights)} right solutions: {', '.join(alarms) or 'none'}."
    )
    print(f"Their inputs: {inputs}, of which the brute forces finished {compared}.")
    return 1 if alarms else 0


if __name__ == "__main__":
    sys.exit(main())
