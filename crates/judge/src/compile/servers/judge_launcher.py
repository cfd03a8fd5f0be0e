"""judge_launcher.py MODE SOURCE ARGUMENTS...: runs a program under a sampler or under pdb.

The mode `sample` writes the stack to a file at each tick of CPU time, for judging/hints/stacks.rs.
The mode `debug` opens pdb, and `debug=FILE` also gives the program that file as its stdin.
"""

from __future__ import annotations

import builtins
import os
import sys
import types


def sample(code: types.CodeType, names: dict[str, object]) -> None:
    import faulthandler
    import signal

    read_line = builtins.input

    # A built-in function has no frame, so this one shows its share.
    def timed_input(prompt: object = "") -> str:
        return read_line(prompt)

    builtins.input = timed_input
    file = os.open("judge-profile", os.O_WRONLY | os.O_CREAT | os.O_APPEND)

    def write_stack(_: int, frame: types.FrameType | None) -> None:
        lines = ["Stack\n"]
        while frame and len(lines) < 100:
            place = f'"{frame.f_code.co_filename}", line {frame.f_lineno}'
            lines.append(f"  File {place} in {frame.f_code.co_name}\n")
            frame = frame.f_back
        os.write(file, "".join(lines).encode("ascii", "backslashreplace"))

    # CPython runs a handler only at the next loop or call, which would get the blame.
    # PyPy's faulthandler tells only where each function starts.
    if sys.implementation.name == "cpython":
        faulthandler.register(signal.SIGPROF, file, all_threads=False)
    else:
        signal.signal(signal.SIGPROF, write_stack)
    signal.setitimer(signal.ITIMER_PROF, 0.002, 0.002)
    exec(code, names)  # noqa: S102


def debug(code: types.CodeType, names: dict[str, object], input_file: str) -> None:
    import pdb  # noqa: T100
    import traceback

    debugger = pdb.Pdb(stdin=os.fdopen(os.dup(0)), stdout=sys.stdout)
    os.dup2(os.open(input_file or os.devnull, os.O_RDONLY), 0)
    sys.stdin = sys.__stdin__ = open(0, closefd=False)  # type: ignore[misc]  # noqa: SIM115
    try:
        debugger.run(code, names)  # type: ignore[arg-type, unused-ignore]
    except Exception as error:  # noqa: BLE001
        trace = error.__traceback__
        while trace and trace.tb_frame.f_code is not code:
            trace = trace.tb_next
        traceback.print_exception(type(error), error, trace)
        debugger.reset()
        debugger.interaction(None, error.__traceback__)


def main() -> None:
    mode = sys.argv[1]
    del sys.argv[:2]
    source = sys.argv[0]
    sys.path[0] = os.path.dirname(source)
    with open(source, "rb") as file:
        code = compile(file.read(), source, "exec", dont_inherit=True)
    program = types.ModuleType("__main__")
    program.__file__ = source
    sys.modules["judge_launcher"] = sys.modules["__main__"]
    sys.modules["__main__"] = program
    if mode == "sample":
        sample(code, vars(program))
    else:
        debug(code, vars(program), mode.partition("=")[2])


if __name__ == "__main__":
    main()
