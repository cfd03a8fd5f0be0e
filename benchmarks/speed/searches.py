"""The workloads of `judge stress`: a right solution against a copy of itself."""

from __future__ import annotations

import json
import shutil
import subprocess
import time
from collections.abc import Iterator

from rows import Row, ratio, show
from workspace import PROGRAMS, Action, Workspace

STRESS_INPUTS = 5000
QUICK_SECONDS = 5
PLAIN_SECONDS = 1
DESCRIPTION = """[input]
format = "N\\nA[N]"
constraints = ["1 <= N <= 10", "0 <= A <= 10^9"]
"""
FULL_SIZE_SECONDS = 4
FULL_SIZE_ROUNDS = 10
# The shape's name for programs/full_size.cpp, its name in the table, its format and its constraints.
SHAPES = (
    ("array", "array", "A[N]", ["1 <= A <= 10^9"]),
    ("tree", "tree", "repeat N - 1 { u v }", ["tree(u, v, N)"]),
    (
        "ranges",
        "array with range queries",
        "A[N]; repeat N { l r }",
        ["1 <= A <= 10^9", "1 <= l <= r <= N"],
    ),
)
# The language, its source in programs/, the name to judge that under, and what it needs.
LANGUAGES = (
    ("Python", "array_sum.py", "a.py", ("python3", "-c", "")),
    ("Python with numpy", "numpy_sum.py", "b.py", ("python3", "-c", "import numpy")),
    ("PyPy", "array_sum.py", "a.pypy", ("pypy3", "-c", "")),
    ("Java", "Sum.java", "Sum.java", ("javac", "-version")),
    ("JavaScript", "sum.js", "a.js", ("node", "--version")),
    ("Rust", "sum.rs", "a.rs", ("rustc", "--version")),
)


def search(
    workspace: Workspace,
    problem: str,
    source: str,
    name: str,
    *flags: object,
    **env: str,
) -> Action:
    """Its action gives the seconds for each compared input, the judge's own start included."""
    text = (PROGRAMS / source).read_text()
    solution = workspace.write(f"solution/{name}", text)
    oracle = workspace.write(f"oracle/{name}", text)
    words = (problem, solution, "--against", oracle, *flags, "--json")

    def seconds_per_input() -> float:
        started = time.perf_counter()
        report = workspace.run(workspace.judge, "stress", *words, cwd=".", **env)
        compared: int = json.loads(report)["stress"]["compared"]
        return (time.perf_counter() - started) / compared

    return seconds_per_input


def rate(times: dict[str, float], name: str) -> str:
    return f"{1 / times[name]:,.0f} inputs/s" if name in times else "skipped"


def stress(workspace: Workspace) -> Iterator[Row]:
    workspace.write("described/problem.toml", DESCRIPTION)
    workspace.write("script/problem.toml", "")
    sampler = workspace.compile("sample.c")
    runs = ("--runs", STRESS_INPUTS)
    generator = ("--generator", PROGRAMS / "sample.c")
    for language, source in (("C", "sum.c"), ("C++", "sum.cpp")):
        ours = {"`[input]`": search(workspace, "described", source, source, *runs)}
        if language == "C":
            ours["a generator"] = search(
                workspace, "script", source, source, *runs, *generator
            )
        program = workspace.compile(source)
        theirs = ("-n", STRESS_INPUTS, "-s", sampler, "-c", program, program)
        times = workspace.medians(
            ours | workspace.peer("stressed", "--no-progress", *theirs)
        )
        if "stressed" in times:
            times["stressed"] /= STRESS_INPUTS
        for inputs in ours:
            yield Row(
                f"Stress in {language}, from {inputs}",
                rate(times, inputs),
                f"stressed {rate(times, 'stressed')}",
                ratio(times, "stressed", inputs),
                "stressed",
            )


def full_size(workspace: Workspace) -> Iterator[Row]:
    """Both sides give the seconds for each input of N = 200,000 that two programs have answered."""
    generator = workspace.compile("full_size.cpp")
    program = workspace.compile("total.c")
    text = (PROGRAMS / "total.c").read_text()
    solution = workspace.write("solution/total.c", text)
    oracle = workspace.write("oracle/total.c", text)
    made, printed = workspace.root / "made.txt", workspace.root / "printed.txt"
    for shape, name, lines, constraints in SHAPES:
        listed = json.dumps(["N == 200000", *constraints])
        manifest = f'[input]\nformat = "N; {lines}"\nconstraints = {listed}\n'
        workspace.write(f"{shape}/problem.toml", manifest)

        def ours(shape: str = shape) -> float:
            flags = ("--size", "large", "--time", FULL_SIZE_SECONDS, "-j", 1, "--json")
            words = ("stress", shape, solution, "--against", oracle, *flags)
            found = json.loads(workspace.run(workspace.judge, *words))["stress"]
            return float(FULL_SIZE_SECONDS / found["compared"])

        def by_hand(shape: str = shape) -> float:
            started = time.perf_counter()
            for seed in range(FULL_SIZE_ROUNDS):
                with made.open("wb") as out:
                    subprocess.run(
                        [generator, shape, str(seed)], stdout=out, check=True
                    )
                workspace.redirect(program, made, printed)
                workspace.redirect(program, made, printed)
            return (time.perf_counter() - started) / FULL_SIZE_ROUNDS

        times = workspace.medians({"ours": ours, "by hand": by_hand})
        yield Row(
            f"Stress on a full-size {name}",
            show(times["ours"]),
            f"C++ generator {show(times['by hand'])}",
            ratio(times, "ours", "by hand"),
            "the generator's loop",
        )


def succeeds(command: tuple[str, ...]) -> bool:
    if not shutil.which(command[0]):
        return False
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def quick_runs(workspace: Workspace) -> Iterator[Row]:
    workspace.write("described/problem.toml", DESCRIPTION)
    for language, source, name, probe in LANGUAGES:
        times: dict[str, float] = {}
        if succeeds(probe):
            given = (workspace, "described", source, name, "--time")
            quick = search(*given, QUICK_SECONDS)
            plain = search(*given, PLAIN_SECONDS, JUDGE_QUICK_RUNS="never")
            times = workspace.medians({"quick": quick, "plain": plain})
        yield Row(
            f"Stress in {language}",
            rate(times, "quick"),
            f"plain launches {rate(times, 'plain')}",
            ratio(times, "plain", "quick"),
            "plain launches",
        )
