"""The workloads. Each gives rows of the table."""

from __future__ import annotations

import itertools
import json
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

from classes import grading
from rows import Row, listing, ratio, show
from searches import full_size, quick_runs, stress
from workspace import PROGRAMS, Action, Workspace

BT_RUN = ("run", "--no-generate", "--no-test-case-sanity-checks", "--no-bar")


def package(workspace: Workspace, name: str, source: str, flags: str = "") -> Path:
    """Lays out a problem for bt, and gives the folder for its tests."""
    settings = f"problem_format_version: 2025-09\nname: {name}\nuuid: {uuid.uuid4()}\n"
    limits = "limits: {time_limit: 10, output: 1024}\n"
    workspace.write(f"{name}/problem.yaml", settings + limits)
    workspace.write(f"{name}/statement/problem.en.tex", "\\problemname{}\n")
    workspace.write(
        f"{name}/data/test_group.yaml", f"output_validator_args: [{flags}]\n"
    )
    workspace.write(
        f"{name}/submissions/accepted/{source}", (PROGRAMS / source).read_text()
    )
    return workspace.write(f"{name}/data/secret/.keep", "").parent


def for_oj(tests: Path) -> Path:
    """oj wants answers named .out, in a folder that holds nothing else."""
    folder = tests.parents[1] / "oj"
    folder.mkdir()
    for given in tests.glob("*.in"):
        (folder / given.name).hardlink_to(given)
        (folder / f"{given.stem}.out").hardlink_to(given.with_suffix(".ans"))
    return folder


def sums(workspace: Workspace, name: str, count: int) -> Path:
    tests = package(workspace, name, "sum.c")
    for i in range(1, count + 1):
        (tests / f"{i}.in").write_text(f"{i} 7\n")
        (tests / f"{i}.ans").write_text(f"{i + 7}\n")
    return tests


def many_tests(workspace: Workspace) -> Iterator[Row]:
    program, tests = workspace.compile("sum.c"), sums(workspace, "many", 1000)
    run = (workspace.judge, "run")
    times = workspace.medians(
        {
            "bare loop": workspace.command(
                workspace.compile("bare.c"), program, tests, 1000
            ),
            "one job": workspace.command(*run, tests, program, "-j", 1),
            "judge": workspace.command(*run, tests, program),
            "more": workspace.command(*run, sums(workspace, "more", 10_000), program),
            **workspace.peer("oj", "test", "-c", program, "-d", for_oj(tests)),
            **workspace.peer("bt", *BT_RUN, cwd="many"),
        }
    )
    yield Row(
        "1,000 tiny tests, `-j 1`",
        show(times["one job"]),
        listing(times, "bare loop"),
        ratio(times, "one job", "bare loop"),
        "the bare loop",
    )
    yield Row(
        "1,000 tiny tests, default jobs",
        show(times["judge"]),
        listing(times, "oj", "bt"),
        ratio(times, "oj", "judge"),
        "oj",
    )
    growth = ratio(times, "more", "judge")
    yield Row("10,000 tiny tests", show(times["more"]), "", growth, "1,000 tests")


def one_output(
    workspace: Workspace, name: str, source: str, given: str, flags: str = ""
) -> Path:
    tests = package(workspace, name, source, flags)
    (tests / "problem.toml").write_text("time_limit = 10\noutput_limit = 1024\n")
    (tests / "1.in").write_text(given)
    workspace.redirect(workspace.compile(source), tests / "1.in", tests / "1.ans")
    return tests


def alone(workspace: Workspace, program: Path, tests: Path) -> Action:
    def write_to_a_file() -> float:
        # Freeing the last round's file is not the solution's time.
        (workspace.root / "output").unlink(missing_ok=True)
        started = time.perf_counter()
        workspace.redirect(program, tests / "1.in", workspace.root / "output")
        return time.perf_counter() - started

    return write_to_a_file


def large_output(workspace: Workspace) -> Iterator[Row]:
    program = workspace.compile("lines.c")
    tests = one_output(workspace, "large", "lines.c", "5000000\n")
    huge = one_output(workspace, "huge", "lines.c", "50000000\n")
    times = workspace.medians(
        {
            "alone": alone(workspace, program, tests),
            "judge": workspace.command(workspace.judge, "run", tests, program),
            "huge": workspace.command(workspace.judge, "run", huge, program),
            **workspace.peer("oj", "test", "-c", program, "-d", for_oj(tests)),
            **workspace.peer("bt", *BT_RUN, cwd="large"),
        }
    )
    others = listing(times, "alone", "oj", "bt")
    over_alone, growth = ratio(times, "judge", "alone"), ratio(times, "huge", "judge")
    yield Row("A 50 MB output", show(times["judge"]), others, over_alone, "alone")
    yield Row("A 500 MB output", show(times["huge"]), "", growth, "50 MB")
    peaks = [
        workspace.peak_mib(workspace.judge, "run", each, program)
        for each in (tests, huge)
    ]
    sizes = f"{peaks[0]:.1f} MiB, {peaks[1]:.1f} MiB"
    yield Row("Resident size at 50 and 500 MB", sizes, "")


def floats(workspace: Workspace) -> Iterator[Row]:
    program = workspace.compile("floats.c")
    flags = "float_tolerance, '1e-6'"
    tests = one_output(workspace, "floating", "floats.c", "1000000 9\n", flags)
    # With fewer decimals than the answer has, no token is equal as text.
    (tests / "1.in").write_text("1000000 7\n")
    times = workspace.medians(
        {
            "alone": alone(workspace, program, tests),
            "judge": workspace.command(
                workspace.judge, "run", tests, program, "--tolerance", "1e-6"
            ),
            **workspace.peer(
                "oj", "test", "-c", program, "-d", for_oj(tests), "-e", "1e-6"
            ),
            **workspace.peer("bt", *BT_RUN, cwd="floating"),
        }
    )
    others, over_alone = (
        listing(times, "alone", "oj", "bt"),
        ratio(times, "judge", "alone"),
    )
    yield Row("A million floats", show(times["judge"]), others, over_alone, "alone")


def edit_to_verdict(workspace: Workspace) -> Iterator[Row]:
    tests, edits = sums(workspace, "edit", 1), itertools.count()
    (tests / "1.ans").write_text("2\n")
    text = (PROGRAMS / "distinct.cpp").read_text()
    source = workspace.write("a.cpp", text)
    workspace.run(workspace.judge, "run", tests, source)
    headers = Path(workspace.env["JUDGE_CACHE_DIR"]) / "headers"
    deadline = time.monotonic() + 120
    while not any("draft" not in str(path) for path in headers.glob("*/bits/*.gch")):
        if time.monotonic() > deadline:
            raise TimeoutError("the header was not precompiled")
        time.sleep(0.1)

    def edit() -> None:
        source.write_text(f"{text}int edit_{next(edits)};\n")
        workspace.run(workspace.judge, "run", tests, source)

    def first() -> None:
        # CI keeps the header from being precompiled afterwards, beside the next measurement.
        empty = workspace.root / "empty-cache"
        shutil.rmtree(empty, ignore_errors=True)
        workspace.run(
            workspace.judge, "run", tests, source, JUDGE_CACHE_DIR=str(empty), CI="true"
        )

    plain = workspace.command("g++", "-O2", "-o", "plain", source)
    modern = workspace.command("g++", "-O2", "-std=gnu++20", "-o", "plain", source)
    theirs = {"`g++ -O2`": plain, "as C++20": modern}
    times = workspace.medians({**theirs, "edit": edit, "first": first})
    for name, work in (("edit", "Edit"), ("first", "First build")):
        yield Row(
            f"{work} to verdict, `bits/stdc++.h`",
            show(times[name]),
            listing(times, *theirs),
            ratio(times, name, "`g++ -O2`"),
            "g++",
        )


def one_test(workspace: Workspace) -> Iterator[Row]:
    tests = sums(workspace, "one", 1)
    times = workspace.medians(
        {
            "judge": workspace.command(
                workspace.judge, "run", tests, PROGRAMS / "sum.c"
            ),
            **workspace.peer(
                "oj", "test", "-c", workspace.compile("sum.c"), "-d", for_oj(tests)
            ),
            **workspace.peer("bt", *BT_RUN, cwd="one"),
        },
        rounds=3,
    )
    others, faster = listing(times, "oj", "bt"), ratio(times, "bt", "judge")
    work = "One test, nothing to rebuild"
    yield Row(work, show(times["judge"]), others, faster, "bt")


def measuring(workspace: Workspace) -> Iterator[Row]:
    tests = sums(workspace, "measured", 1)

    def cpu_time(code: int, source: str) -> Action:
        words = ("run", tests, PROGRAMS / source, "--time-limit", "200ms", "--json")

        def reported() -> float:
            report = json.loads(workspace.run_for_code(code, workspace.judge, *words))
            milliseconds: float = report["runs"][0]["tests"][0]["cpu_ms"]
            return milliseconds / 1000

        return reported

    times = workspace.medians(
        {"loop": cpu_time(1, "spin.c"), "sum": cpu_time(0, "sum.c")}
    )
    work = "CPU time of a loop that is stopped at 200 ms"
    yield Row(work, show(times["loop"]), "", times["loop"] / 0.2, "the limit")
    work = "CPU time of A+B in C"
    yield Row(work, show(times["sum"]), "")


def large_input(workspace: Workspace) -> Iterator[Row]:
    def generate(count: int) -> Action:
        manifest = f"""solution = {json.dumps(str(PROGRAMS / "sum.c"))}
            time_limit = 10
            input.format = "N\\nA[N]"
            input.constraints = ["1 <= N <= {count}", "0 <= A <= 10^9"]
            generate = [{{ name = "full", where = ["N == {count}", "A >= 10^8"] }}]"""
        folder = workspace.write(f"values-{count}/problem.toml", manifest).parent
        return workspace.command(workspace.judge, "gen", folder)

    times = workspace.medians({"small": generate(10**6), "large": generate(10**7)})
    yield Row(
        "Generate, validate and answer 10^7 values",
        show(times["large"]),
        f"10^6 values {show(times['small'])}",
        ratio(times, "large", "small"),
        "10^6 values",
    )


WORKS: dict[str, Callable[[Workspace], Iterator[Row]]] = {
    work.__name__.replace("_", "-"): work
    for work in (
        many_tests,
        large_output,
        floats,
        stress,
        full_size,
        quick_runs,
        edit_to_verdict,
        one_test,
        measuring,
        large_input,
        grading,
    )
}
