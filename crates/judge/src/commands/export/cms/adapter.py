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


def number_in(text: str) -> "float | None":
    is_number = re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text.strip())
    return float(text) if is_number else None


def first_line(printed: str) -> str:
    return printed.strip().partition("\n")[0]


def partial_number(code: int, text: str, says_ok: bool) -> "int | None":
    """Gives the n of testlib's `_pc(n)`, which exits with n or with 50 + n."""
    pattern = r"""(?<!["'])partially correct(?: \((\d+)\))?"""
    for found in reversed(list(re.finditer(pattern, text))):
        starts_line = found.start() == 0 or text[found.start() - 1] == "\n"
        if found[1] is None and starts_line and not says_ok:
            return 0
        if found[1] and code in (int(found[1]) % 256, (int(found[1]) + 50) % 256):
            return int(found[1])
    return None


def points_share(lines: "list[str]") -> "float | None":
    """Reads what `quitp` wrote. Its message may hold the word "points" too."""
    for line in lines:
        for is_info, word in re.findall(r"(?=points \s*(points_info=)?(\S*))", line):
            points = number_in(word)
            if points is not None:
                return as_share(points, 1)
            if is_info:
                return 1.0 if SETTINGS["takes_any_points"] else None
    return None


def doubts_success(said: str, printed: str) -> bool:
    """Tells whether it printed a score or a rejection, so that 0 may not mean success."""
    score = number_in(first_line(printed))
    rejection = (
        r"(wrong|wa|fail|incorrect|rejected|unexpected eof)(?![^\W_])(?![ :=]*0\s*$)"
    )
    ends = [text.strip().rpartition("\n")[2] for text in (said, printed)]
    lines = [first_line(printed), *ends]
    return (score is not None and 0 <= score <= 1) or any(
        re.match(rejection, line.strip().lower()) for line in lines
    )


def testlib_share(code: int, said: str, printed: str) -> "float | None":
    says_ok = any(line.startswith("ok ") for line in said.splitlines()[-1:])
    for text in (said, printed):
        number = partial_number(code, text, says_ok)
        if number is not None:
            share = 0.0 if SETTINGS["takes_any_points"] else as_share(number, 100)
            return share if share < 1 or SETTINGS["has_scoring"] else 0.0
    if code == 7:
        return points_share(said.splitlines()[::-1] + printed.splitlines()[::-1])
    if code in (1, 2, 4, 8) or code == 3 and SETTINGS["failure_rejects"]:
        return 0.0
    return 1.0 if code == 0 and (says_ok or not doubts_success(said, printed)) else None


def icpc_share(code: int, feedback: Path) -> "float | None":
    if code != 42:
        return 0.0 if code == 43 else None
    if (feedback / "score_multiplier.txt").exists():
        return number_in((feedback / "score_multiplier.txt").read_text())
    if (feedback / "score.txt").exists() and SETTINGS["full_score"]:
        points = number_in((feedback / "score.txt").read_text())
        return None if points is None else as_share(points, 1)
    return 1.0


def cms_share(code: int, printed: str) -> "float | None":
    points = number_in(first_line(printed))
    return None if code != 0 or points is None else as_share(points, 1)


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
            share = testlib_share(run.returncode, said, printed)
        elif protocol == "icpc":
            share = icpc_share(run.returncode, folder)
        else:
            share = cms_share(run.returncode, printed)
    if share is None or not 0 <= share <= 1 + 1e-9:
        sys.exit(
            f"the checker failed, with exit code {run.returncode}:\n{printed}{said}"
        )
    print(min(share, 1.0))
    # CMS shows this to the contestant, so it must not quote the answer.
    outcome = "success" if share >= 1 - 1e-9 else "partial" if share > 0 else "wrong"
    print(f"translate:{outcome}", file=sys.stderr)


main()
