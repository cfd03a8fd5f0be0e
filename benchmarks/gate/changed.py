"""Measures how the cost of `judge ci --changed` grows with the number of problems.

    python3 benchmarks/gate/changed.py --judge target/release/judge

It commits archives of 100 and of 1,000 solved problems, and times the command on each in turns: with
no change, and with a change that reaches no problem. Needs git.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES = (100, 1000)
TURNS = 9


def make_archive(folder: Path, problems: int) -> None:
    files = {"main.py": "print(input())\n", "tests/1.in": "1\n", "tests/1.out": "1\n"}
    for number in range(problems):
        problem = folder / f"round{number // 10}" / f"task{number % 10}"
        (problem / "tests").mkdir(parents=True)
        for name, text in files.items():
            (problem / name).write_text(text)
    git = ["git", "-c", "user.name=trial", "-c", "user.email=trial@example.org"]
    for words in ("init -q", "add .", "commit -qm Start --no-gpg-sign"):
        subprocess.run([*git, *words.split()], cwd=folder, check=True)


def seconds(judge: Path, folder: Path, problems: int) -> float:
    started = time.monotonic()
    command = [str(judge), "ci", "--changed", "HEAD", "--json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    taken = time.monotonic() - started
    if json.loads(done.stdout)["verify"]["unaffected"] != problems:
        sys.exit(f"it did not leave out all {problems} problems")
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--judge", type=Path, required=True, help="the binary")
    judge = parser.parse_args().judge.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        archives = {size: Path(scratch) / str(size) for size in SIZES}
        for size, folder in archives.items():
            make_archive(folder, size)
        for title in ("nothing changed", "a note added"):
            turns = [
                [seconds(judge, folder, size) for size, folder in archives.items()]
                for _ in range(TURNS)
            ]
            few, many = (statistics.median(times) for times in zip(*turns, strict=True))
            print(f"{title}: {few:.3f} s and {many:.3f} s, {many / few:.1f} times")
            for folder in archives.values():
                (folder / "notes.md").write_text("A note.\n")


if __name__ == "__main__":
    main()
