"""judge_server.py SOURCE ARGUMENTS...: forks a Python program for each order.

sandbox/service.rs has the protocol. The source is compiled once, and the installed modules that
it imports are loaded once. None of the program's own code runs before the fork.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import gc
import io
import os
import sys
from types import CodeType, GeneratorType, ModuleType

import judge_tracer

ORDERS = 3
REPORTS = 4
LIFELINE = 6
IS_CPYTHON = sys.implementation.name == "cpython"


def is_own_module(name: str) -> bool:
    folders = [sys.path[0], *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    paths = [os.path.join(folder, name.partition(".")[0]) for folder in folders]
    return any(
        os.path.exists(path + end) for path in paths for end in ("", ".py", ".pyc")
    )


def preload(tree: ast.AST) -> None:
    wanted: list[tuple[str, list[str]]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            wanted += [(alias.name, []) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            wanted.append((node.module, [alias.name for alias in node.names]))
    for name, members in wanted:
        try:
            if not is_own_module(name):
                __import__(name, fromlist=members)
        except ImportError:
            pass  # The program meets it again, if it comes to that statement.


def free_frames() -> int:
    try:
        return free_frames() + 1
    except RecursionError:
        return 0


def hide_frames(count: int) -> None:
    """Lets the program recurse exactly as deep as it could without the server below it."""
    get_limit = sys.getrecursionlimit
    set_limit = sys.setrecursionlimit

    def set_raised_limit(limit: int) -> None:
        set_limit(limit + count if 0 < limit < 2**31 - count else limit)

    set_raised_limit(get_limit())
    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - count,
        setrecursionlimit=set_raised_limit,
    )


def report(*figures: int) -> None:
    os.write(REPORTS, b"".join([figure.to_bytes(8, "little") for figure in figures]))


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve(source: bytes, path: str) -> CodeType:
    """Returns once for each order, in a new process."""
    plain = compile(source, path, "exec", dont_inherit=True)
    traced = None
    report(0, 0, 0, 0)
    while True:
        order = os.read(ORDERS, 1)
        if not order:
            os._exit(1)
        if order == b"t" and traced is None:
            traced = judge_tracer.instrument(source, path)
        if IS_CPYTHON:
            gc.freeze()
        child = os.fork()
        if child == 0:
            return traced if traced and order == b"t" else plain
        _, status, usage = os.wait4(child, 0)
        cpu = int((usage.ru_utime + usage.ru_stime) * 1e6)
        report(status, cpu, usage.ru_maxrss, has_children())


def become_program(source: bytes, path: str) -> None:
    for descriptor in (ORDERS, REPORTS, LIFELINE):
        os.close(descriptor)
    # Python's own `random` takes a new seed after a fork.
    if b"random" in source and "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    main = ModuleType("__main__")
    vars(main).update(
        __file__=path, __cached__=None, __builtins__=builtins, __annotations__={}
    )
    sys.modules["__main__"] = main


def is_idle_at_exit(thing: object) -> bool:
    if isinstance(thing, (io.FileIO, io.BufferedReader, io.TextIOWrapper)):
        return thing.closed or not thing.writable()
    return isinstance(thing, (GeneratorType, io.BytesIO, io.StringIO))


def exit_early(handlers: int) -> None:
    """Python's shutdown costs more than a small run. It is skipped if it has nothing to do."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    if atexit._ncallbacks() != handlers:
        return
    made = gc.get_objects()
    finalised = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    try:
        if finalised and not all(
            is_idle_at_exit(it) for it in made if type(it) in finalised
        ):
            return
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if stream:
                stream.flush()
    except (AttributeError, OSError, ValueError):
        return
    os._exit(0)


def main() -> None:
    del sys.argv[0]
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    with open(path, "rb") as file:
        source = file.read()
    preload(ast.parse(source))
    handlers = 0
    if IS_CPYTHON:
        handlers = atexit._ncallbacks()
        # Without a server, that call would give the limit less two.
        hide_frames(sys.getrecursionlimit() - 2 - eval("free_frames()"))
    code = serve(source, path)
    become_program(source, path)
    try:
        exec(code, vars(sys.modules["__main__"]))  # noqa: S102 (the server's one job)
    except SystemExit as request:
        if not (
            request.code is None or isinstance(request.code, int) and request.code == 0
        ):
            raise
    if IS_CPYTHON:
        exit_early(handlers)


main()
