"""Measures how often `judge ci --baseline` catches a slowdown, and how often it cries wolf.

    python3 benchmarks/gate/trials.py --judge target/release/judge

It commits a solution that takes about 100 ms to a scratch repository, edits it, and runs the gate
once per trial while a busy loop keeps each of the other cores occupied. Needs git and rustc.

It prints the figures, and exits with 1 only if a trial was not measured.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# A chain of dependent reads and writes in a 2 MiB table, so that neighbours can disturb its caches.
# PERCENT is the share of the steps that it takes; the answer does not depend on it.
SOLUTION = """\
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let steps: u64 = text.trim().parse().unwrap();
    let mut table = vec![1u64; 1 << 18];
    let mut state = 1u64;
    for _ in 0..steps * PERCENT / 100 {
        let slot = &mut table[(state >> 46) as usize];
        state = state.wrapping_mul(6364136223846793005).wrapping_add(*slot | 1);
        *slot ^= state;
    }
    std::hint::black_box(state);
    println!("{steps}");
}
"""


@dataclass(frozen=True)
class Trial:
    outcome: str
    old_ms: float
    ratio: float
    pairs: int
    seconds: float
    load: float

    def __str__(self) -> str:
        timing = f"{self.ratio:.3f}x of {self.old_ms:.0f} ms in {self.pairs} pairs"
        return f"{self.outcome}: {timing}, {self.seconds:.1f} s at load {self.load:.1f}"


@dataclass(frozen=True)
class Bench:
    judge: Path
    folder: Path
    gate_flags: tuple[str, ...]

    @property
    def problem(self) -> Path:
        return self.folder / "problem"

    def write_solution(self, percent: int, comment: str = "") -> None:
        source = SOLUTION.replace("PERCENT", str(percent)) + comment
        (self.problem / "main.rs").write_text(source)

    def write_test(self, steps: int) -> None:
        for name in ("1.in", "1.ans"):
            (self.problem / name).write_text(f"{steps}\n")

    def run(self, *args: str) -> Any:
        done = subprocess.run(
            [self.judge, *args, "--json"],
            cwd=self.problem,
            env={
                **os.environ,
                "JUDGE_CACHE_DIR": str(self.folder / "cache"),
                "GITHUB_ACTIONS": "",
            },
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode not in (0, 1):
            sys.exit(
                f"judge {' '.join(args)} ended with {done.returncode}:\n{done.stdout}"
            )
        return json.loads(done.stdout)

    def set_up(self, target_ms: float) -> None:
        """Commits the solution, with a test that is sized to take the target time."""
        self.problem.mkdir()
        (self.problem / "problem.toml").write_text(
            'solution = "main.rs"\ntime_limit = "5s"\n'
        )
        self.write_solution(100)
        steps = 5_000_000
        for _ in range(3):
            self.write_test(steps)
            times = [self.run("run")["runs"][0]["tests"][0]["cpu_ms"] for _ in range(5)]
            steps = round(steps * target_ms / statistics.median(times))
        self.write_test(steps)
        git = ["git", "-c", "user.name=trial", "-c", "user.email=trial@example.org"]
        for words in (
            ["init", "-q"],
            ["add", "."],
            ["commit", "-qm", "Start", "--no-gpg-sign"],
        ):
            subprocess.run([*git, *words], cwd=self.problem, check=True)

    def trial(self) -> Trial:
        started = time.monotonic()
        report = self.run("ci", "--baseline", "HEAD", *self.gate_flags)
        baseline = report["verify"]["problems"][0]["baseline"]
        if baseline is None or baseline["measured"] is None:
            sys.exit(f"the gate measured nothing:\n{json.dumps(report, indent=1)}")
        if report["ok"] == (baseline["outcome"] == "slower"):
            sys.exit(
                f"the exit status disagrees with the gate:\n{json.dumps(report, indent=1)}"
            )
        measured = baseline["measured"]
        if ("instructions" in self.gate_flags) != ("instructions" in measured):
            sys.exit(f"the gate used another measure:\n{json.dumps(report, indent=1)}")
        return Trial(
            outcome=baseline["outcome"],
            old_ms=measured["old_ms"],
            ratio=measured["ratio"],
            pairs=measured["pairs"],
            seconds=time.monotonic() - started,
            load=os.getloadavg()[0],
        )

    def alarms(self, title: str, count: int) -> None:
        """Runs the trials, and prints what they show."""
        trials: list[Trial] = []
        for number in range(1, count + 1):
            trials.append(self.trial())
            print(f"{number}/{count} {trials[-1]}", file=sys.stderr)
        outcomes = Counter(trial.outcome for trial in trials)
        print(
            f"{title}: the gate failed {outcomes['slower']} of {count} trials {dict(outcomes)}"
        )
        for label, values in (
            ("old solution, ms", [trial.old_ms for trial in trials]),
            ("new / old", [trial.ratio for trial in trials]),
            ("pairs of runs", [float(trial.pairs) for trial in trials]),
            ("seconds per trial", [trial.seconds for trial in trials]),
            ("load average", [trial.load for trial in trials]),
        ):
            if values:
                low, middle, high = min(values), statistics.median(values), max(values)
                print(
                    f"  {label:18} median {middle:6.2f}, from {low:.2f} to {high:.2f}",
                    flush=True,
                )


@contextmanager
def busy_core() -> Iterator[None]:
    # It also ends by itself if this script is killed.
    loop = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(10**6))"
    with subprocess.Popen([sys.executable, "-c", loop]) as process:
        try:
            yield
        finally:
            process.kill()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--judge", default="judge", help="the binary to measure")
    parser.add_argument(
        "--slow-trials", type=int, default=20, help="trials of the slowdown"
    )
    parser.add_argument(
        "--same-trials", type=int, default=100, help="trials of the no-op edit"
    )
    parser.add_argument(
        "--slowdown", type=float, default=1.3, help="the factor of extra work"
    )
    parser.add_argument(
        "--target-ms", type=float, default=100, help="the old solution's time"
    )
    parser.add_argument("--measure", default="time", help="as in `judge ci`")
    parser.add_argument("--max-slowdown", default="10", help="as in `judge ci`")
    others = (os.cpu_count() or 2) - 1
    parser.add_argument(
        "--busy", type=int, default=others, help="busy loops to run meanwhile"
    )
    args = parser.parse_args()
    judge = shutil.which(args.judge)
    if judge is None:
        parser.error(
            f"there is no program {args.judge}; `cargo build --release` makes it"
        )

    with tempfile.TemporaryDirectory() as folder, ExitStack() as loops:
        for _ in range(args.busy):
            loops.enter_context(busy_core())
        flags = ("--measure", args.measure, "--max-slowdown", args.max_slowdown)
        bench = Bench(Path(judge).resolve(), Path(folder), flags)
        bench.set_up(args.target_ms)
        print(f"cores: {os.cpu_count()}, busy loops: {args.busy}")
        bench.write_solution(round(100 * args.slowdown))
        bench.alarms(f"{args.slowdown}x the work", args.slow_trials)
        bench.write_solution(
            100, "// This comment changes the source, and nothing else.\n"
        )
        bench.alarms("a comment added", args.same_trials)
    return 0


if __name__ == "__main__":
    sys.exit(main())
