#!/usr/bin/env python3
"""Measures judge beside bare programs and its peers, for the table in docs/measurements.md."""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from works import WORKS
from workspace import PEERS, Workspace

PROJECT = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", action="append", choices=WORKS, help="may be repeated"
    )
    parser.add_argument(
        "--repeats", type=int, default=5, help="timed turns of each command"
    )
    parser.add_argument(
        "--judge", type=Path, help="a binary, instead of a fresh release build"
    )
    options = parser.parse_args()
    if not options.judge:
        subprocess.run(
            ["cargo", "build", "--release", "--quiet"], cwd=PROJECT, check=True
        )
    judge = (options.judge or PROJECT / "target/release/judge").resolve()

    with tempfile.TemporaryDirectory(prefix="judge-speed-") as root:
        workspace = Workspace(judge, Path(root), options.repeats)
        for name in set(PEERS) - set(workspace.peers):
            print(f"skipping {name}: it is not on PATH", file=sys.stderr)
        print("| Work | judge | Others | Ratio | Against |\n|---|---|---|---|---|")
        for name in options.only or WORKS:
            for row in WORKS[name](workspace):
                print(row, flush=True)


if __name__ == "__main__":
    main()
