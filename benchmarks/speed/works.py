"""The workloads. Each gives rows of the table."""

from __future__ import annotations

import itertools
import json
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from bench import PROGRAMS, Action, Bench

STRESS_INPUTS = 2000
BT_RUN = ("run", "--no-generate", "--no-test-case-sanity-checks", "--no-bar")


class Row(NamedTuple):
    work: str
    ours: str
    others: str
    ratio: float | None
    target: str
    """Such as "≤ 1.5× the bare loop": a sign, a number and what the ratio is to."""

    def is_met(self) -> bool:
        sign, bound = self.target.split("×")[0].split()[:2]
        assert self.ratio is not None
        return self.ratio <= float(bound) if sign == "≤" else self.ratio >= float(bound)


def show(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def listing(times: dict[str, float], *names: str) -> str:
    return ", ".join(
        f"{name} {show(times[name])}" if name in times else f"{name} skipped"
        for name in names
    )


def ratio(times: dict[str, float], above: str, below: str) -> float | None:
    return times[above] / times[below] if above in times else None


def package(bench: Bench, name: str, source: str, flags: str = "") -> Path:
    """Lays out a problem for bt, and gives the folder for its tests."""
    settings = f"problem_format_version: 2025-09\nname: {name}\nuuid: {uuid.uuid4()}\n"
    limits = "limits: {time_limit: 10, output: 1024}\n"
    bench.write(f"{name}/problem.yaml", settings + limits)
    bench.write(f"{name}/statement/problem.en.tex", "\\problemname{}\n")
    bench.write(f"{name}/data/test_group.yaml", f"output_validator_args: [{flags}]\n")
    bench.write(
        f"{name}/submissions/accepted/{source}", (PROGRAMS / source).read_text()
    )
    return bench.write(f"{name}/data/secret/.keep", "").parent


def for_oj(tests: Path) -> Path:
    """oj wants answers named .out, in a folder that holds nothing else."""
    folder = tests.parents[1] / "oj"
    folder.mkdir()
    for given in tests.glob("*.in"):
        (folder / given.name).hardlink_to(given)
        (folder / f"{given.stem}.out").hardlink_to(given.with_suffix(".ans"))
    return folder


def sums(bench: Bench, name: str, count: int) -> Path:
    tests = package(bench, name, "sum.c")
    for i in range(1, count + 1):
        (tests / f"{i}.in").write_text(f"{i} 7\n")
        (tests / f"{i}.ans").write_text(f"{i + 7}\n")
    return tests


def many_tests(bench: Bench) -> Iterator[Row]:
    program, tests = bench.compile("sum.c"), sums(bench, "many", 1000)
    run = (bench.judge, "run")
    times = bench.medians(
        {
            "bare loop": bench.command(bench.compile("bare.c"), program, tests, 1000),
            "one job": bench.command(*run, tests, program, "-j", 1),
            "judge": bench.command(*run, tests, program),
            "more": bench.command(*run, sums(bench, "more", 10_000), program),
            **bench.peer("oj", "test", "-c", program, "-d", for_oj(tests)),
            **bench.peer("bt", *BT_RUN, cwd="many"),
        }
    )
    yield Row(
        "1,000 tiny tests, `-j 1`",
        show(times["one job"]),
        listing(times, "bare loop"),
        ratio(times, "one job", "bare loop"),
        "≤ 1.5× the bare loop",
    )
    yield Row(
        "1,000 tiny tests, default jobs",
        show(times["judge"]),
        listing(times, "oj", "bt"),
        ratio(times, "oj", "judge"),
        "≥ 15× faster than oj",
    )
    growth = ratio(times, "more", "judge")
    yield Row("10,000 tiny tests", show(times["more"]), "", growth, "≤ 12× 1,000 tests")


def one_output(
    bench: Bench, name: str, source: str, given: str, flags: str = ""
) -> Path:
    tests = package(bench, name, source, flags)
    (tests / "problem.toml").write_text("time_limit = 10\noutput_limit = 1024\n")
    (tests / "1.in").write_text(given)
    bench.redirect(bench.compile(source), tests / "1.in", tests / "1.ans")
    return tests


def alone(bench: Bench, program: Path, tests: Path) -> Action:
    def write_to_a_file() -> float:
        # Freeing the last round's file is not the solution's time.
        (bench.root / "output").unlink(missing_ok=True)
        started = time.perf_counter()
        bench.redirect(program, tests / "1.in", bench.root / "output")
        return time.perf_counter() - started

    return write_to_a_file


def large_output(bench: Bench) -> Iterator[Row]:
    program = bench.compile("lines.c")
    tests = one_output(bench, "large", "lines.c", "5000000\n")
    huge = one_output(bench, "huge", "lines.c", "50000000\n")
    times = bench.medians(
        {
            "alone": alone(bench, program, tests),
            "judge": bench.command(bench.judge, "run", tests, program),
            "huge": bench.command(bench.judge, "run", huge, program),
            **bench.peer("oj", "test", "-c", program, "-d", for_oj(tests)),
            **bench.peer("bt", *BT_RUN, cwd="large"),
        }
    )
    others = listing(times, "alone", "oj", "bt")
    over_alone, growth = ratio(times, "judge", "alone"), ratio(times, "huge", "judge")
    yield Row(
        "A 50 MB output", show(times["judge"]), others, over_alone, "≤ 1.3× alone"
    )
    yield Row("A 500 MB output", show(times["huge"]), "", growth, "≤ 12× 50 MB")
    peaks = [
        bench.peak_mib(bench.judge, "run", each, program) for each in (tests, huge)
    ]
    sizes = f"{peaks[0]:.1f} MiB, {peaks[1]:.1f} MiB"
    yield Row(
        "Resident size at 50 and 500 MB", sizes, "", max(peaks) / 32, "≤ 1× 32 MiB"
    )


def floats(bench: Bench) -> Iterator[Row]:
    program = bench.compile("floats.c")
    flags = "float_tolerance, '1e-6'"
    tests = one_output(bench, "floating", "floats.c", "1000000 9\n", flags)
    # With fewer decimals than the answer has, no token is equal as text.
    (tests / "1.in").write_text("1000000 7\n")
    times = bench.medians(
        {
            "alone": alone(bench, program, tests),
            "judge": bench.command(
                bench.judge, "run", tests, program, "--tolerance", "1e-6"
            ),
            **bench.peer(
                "oj", "test", "-c", program, "-d", for_oj(tests), "-e", "1e-6"
            ),
            **bench.peer("bt", *BT_RUN, cwd="floating"),
        }
    )
    others, over_alone = (
        listing(times, "alone", "oj", "bt"),
        ratio(times, "judge", "alone"),
    )
    yield Row(
        "A million floats", show(times["judge"]), others, over_alone, "≤ 2× alone"
    )


def stress(bench: Bench) -> Iterator[Row]:
    constraints = '["1 <= N <= 10", "0 <= A <= 10^9"]'
    bench.write(
        "spec/problem.toml",
        f'[input]\nformat = "N\\nA[N]"\nconstraints = {constraints}\n',
    )
    bench.write("script/problem.toml", "")
    oracle = bench.write("oracle.c", (PROGRAMS / "sum.c").read_text())

    def ours(problem: str, *flags: object) -> Action:
        def seconds_per_input() -> float:
            words = (
                problem,
                PROGRAMS / "sum.c",
                "--against",
                oracle,
                "--runs",
                STRESS_INPUTS,
            )
            started = time.perf_counter()
            report = bench.run(bench.judge, "stress", *words, *flags, "--json")
            compared: int = json.loads(report)["stress"]["compared"]
            return (time.perf_counter() - started) * STRESS_INPUTS / compared

        return seconds_per_input

    program, sampler = bench.compile("sum.c"), bench.compile("sample.c")
    theirs = (
        "--no-progress",
        "-n",
        STRESS_INPUTS,
        "-s",
        sampler,
        "-c",
        program,
        program,
    )
    times = bench.medians(
        {
            "`[input]`": ours("spec"),
            "a generator": ours("script", "--generator", PROGRAMS / "sample.c"),
            **bench.peer("stressed", *theirs),
        }
    )
    rate = {
        name: f"{STRESS_INPUTS / seconds:,.0f} inputs/s"
        for name, seconds in times.items()
    }
    for source, factor in (("`[input]`", 2), ("a generator", 1)):
        yield Row(
            f"Stress in C, from {source}",
            rate[source],
            f"stressed {rate.get('stressed', 'skipped')}",
            ratio(times, "stressed", source),
            f"≥ {factor}× stressed",
        )


def edit_to_verdict(bench: Bench) -> Iterator[Row]:
    tests, edits = sums(bench, "edit", 1), itertools.count()
    (tests / "1.ans").write_text("2\n")
    text = (PROGRAMS / "distinct.cpp").read_text()
    source = bench.write("a.cpp", text)
    bench.run(bench.judge, "run", tests, source)
    headers = Path(bench.env["JUDGE_CACHE_DIR"]) / "headers"
    deadline = time.monotonic() + 120
    while not any("draft" not in str(path) for path in headers.glob("*/bits/*.gch")):
        if time.monotonic() > deadline:
            raise TimeoutError("the header was not precompiled")
        time.sleep(0.1)

    def edit() -> None:
        source.write_text(f"{text}int edit_{next(edits)};\n")
        bench.run(bench.judge, "run", tests, source)

    def first() -> None:
        # CI keeps the header from being precompiled afterwards, beside the next measurement.
        empty = bench.root / "empty-cache"
        shutil.rmtree(empty, ignore_errors=True)
        bench.run(
            bench.judge, "run", tests, source, JUDGE_CACHE_DIR=str(empty), CI="true"
        )

    plain = bench.command("g++", "-O2", "-o", "plain", source)
    modern = bench.command("g++", "-O2", "-std=gnu++20", "-o", "plain", source)
    theirs = {"`g++ -O2`": plain, "as C++20": modern}
    times = bench.medians({**theirs, "edit": edit, "first": first})
    for name, work, bound in (("edit", "Edit", 0.35), ("first", "First build", 1.2)):
        yield Row(
            f"{work} to verdict, `bits/stdc++.h`",
            show(times[name]),
            listing(times, *theirs),
            ratio(times, name, "`g++ -O2`"),
            f"≤ {bound}× g++",
        )


def one_test(bench: Bench) -> Iterator[Row]:
    tests = sums(bench, "one", 1)
    times = bench.medians(
        {
            "judge": bench.command(bench.judge, "run", tests, PROGRAMS / "sum.c"),
            **bench.peer(
                "oj", "test", "-c", bench.compile("sum.c"), "-d", for_oj(tests)
            ),
            **bench.peer("bt", *BT_RUN, cwd="one"),
        },
        rounds=3,
    )
    others, faster = listing(times, "oj", "bt"), ratio(times, "bt", "judge")
    work = "One test, nothing to rebuild"
    yield Row(work, show(times["judge"]), others, faster, "≥ 30× faster than bt")


def large_input(bench: Bench) -> Iterator[Row]:
    def generate(count: int) -> Action:
        manifest = f"""solution = {json.dumps(str(PROGRAMS / "sum.c"))}
            time_limit = 10
            input.format = "N\\nA[N]"
            input.constraints = ["1 <= N <= {count}", "0 <= A <= 10^9"]
            generate = [{{ name = "full", where = ["N == {count}", "A >= 10^8"] }}]"""
        folder = bench.write(f"values-{count}/problem.toml", manifest).parent
        return bench.command(bench.judge, "gen", folder)

    times = bench.medians({"small": generate(10**6), "large": generate(10**7)})
    yield Row(
        "Generate, validate and answer 10^7 values",
        show(times["large"]),
        f"10^6 values {show(times['small'])}",
        ratio(times, "large", "small"),
        "≤ 12× 10^6 values",
    )


WORKS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    work.__name__.replace("_", "-"): work
    for work in (
        many_tests,
        large_output,
        floats,
        stress,
        edit_to_verdict,
        one_test,
        large_input,
    )
}
