#!/usr/bin/env python3
"""Unpacks the checker whose source is in check/source, runs it, and gives its ruling as CMS wants it.

The arguments are the input, the answer and the output. The score goes to stdout.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SETTINGS = json.loads(r"""SETTINGS_GO_HERE""")


def unpack(folder: Path) -> "list[str]":
    """Gives the command that starts the checker."""
    for place, content in SETTINGS["files"]:
        path = folder / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes.fromhex(content))
        path.chmod(0o700)
    main = str(folder / SETTINGS["files"][0][0])
    return [sys.executable, main] if SETTINGS["is_python"] else [main]


def as_share(points: float, usual_full: float) -> float:
    if SETTINGS["takes_any_points"]:
        return float(points > 0)
    return points / float(SETTINGS["full_score"] or usual_full)


def testlib_share(code: int, said: str) -> "float | None":
    for number in map(
        int, re.findall(r"""(?<!["'])partially correct \((\d+)\)""", said)
    ):
        if code in (number % 256, (number + 50) % 256):
            return 0.0 if SETTINGS["takes_any_points"] else as_share(number, 100)
    points = re.findall(r"points (?:points_info=)?([0-9.]+)", said)
    if code == 7 and points:
        return as_share(float(points[-1]), 1)
    if code in (1, 2, 4, 8) or code == 3 and SETTINGS["failure_rejects"]:
        return 0.0
    return 1.0 if code == 0 else None


def icpc_share(code: int, feedback: Path) -> "float | None":
    if code != 42:
        return 0.0 if code == 43 else None
    if (feedback / "score_multiplier.txt").exists():
        return float((feedback / "score_multiplier.txt").read_text())
    if (feedback / "score.txt").exists() and SETTINGS["full_score"]:
        return as_share(float((feedback / "score.txt").read_text()), 1)
    return 1.0


def main() -> None:
    given, answer, output = (str(Path(name).resolve()) for name in sys.argv[1:4])
    protocol = SETTINGS["protocol"]
    with tempfile.TemporaryDirectory(dir=".") as name, open(output, "rb") as stdin:
        folder = Path(name).resolve()
        files = {
            "testlib": [given, output, answer],
            "icpc": [given, answer, f"{folder}/"],
            "cms": [given, answer, output],
        }
        command = unpack(folder) + files[protocol] + SETTINGS["arguments"]
        run = subprocess.run(
            command, stdin=stdin, capture_output=True, cwd=folder, check=False
        )
        printed, said = (
            text.decode(errors="replace") for text in (run.stdout, run.stderr)
        )
        if "Traceback (most recent call last)" in said:
            share = None
        elif protocol == "testlib":
            share = testlib_share(run.returncode, printed + said)
        elif protocol == "icpc":
            share = icpc_share(run.returncode, folder)
        else:
            share = (
                as_share(float(printed.split()[0]), 1) if run.returncode == 0 else None
            )
    if share is None or not 0 <= share <= 1 + 1e-9:
        sys.exit(
            f"the checker failed, with exit code {run.returncode}:\n{printed}{said}"
        )
    print(min(share, 1.0))
    # CMS shows this to the contestant, so it must not quote the answer.
    outcome = "success" if share >= 1 - 1e-9 else "partial" if share > 0 else "wrong"
    print(f"translate:{outcome}", file=sys.stderr)


main()
