"""Calls a checker's `check(case, out, ans)`, or an interactor's `interact(case, talk)`, for each case.

The judge appends a call of `main`, with the format from description/python.rs of judge-input.
"""

from __future__ import annotations

import io
import os
import sys
from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn


class Rejected(Exception):
    """The text that a reader was given is not what the function asked for."""

    def __init__(self, reader: Reader, why: str) -> None:
        super().__init__(why)
        self.reader = reader


class Lines:
    def __init__(self, lines: list[str], at: int = 0) -> None:
        self.lines, self.at = lines, at

    def __call__(self) -> str:
        self.at += 1
        return self.lines[self.at - 1] if self.at <= len(self.lines) else ""


class AnyCase(str):
    """A word that equals each other spelling of itself."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and self.upper() == other.upper()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.upper())


class Reader:
    ignores_case = False

    def __init__(self, read_line: Any) -> None:
        self._read_line = read_line
        self._words: deque[str] = deque()

    def _copy(self) -> Reader:
        copy = Reader(Lines(self._read_line.lines, self._read_line.at))
        copy._words = self._words.copy()
        return copy

    def _goes_on(self) -> bool:
        while not self._words:
            line = self._read_line()
            if not line:
                return False
            self._words.extend(line.split())
        return True

    def _take(self, what: str, parse: Callable[[str], Any] = str) -> Any:
        if not self._goes_on():
            raise Rejected(self, f"expected {what}, but the output ends")
        word = self._words.popleft()
        try:
            return parse(word)
        except ValueError:
            raise Rejected(self, f"expected {what}, got {word[:40]}") from None

    def _many(self, count: Any, take: Callable[[], Any]) -> list[Any]:
        if count < 0:
            raise Rejected(self, f"{count} is no number of values")
        return [take() for _ in range(count)]

    def word(self) -> Any:
        word = self._take("a word")
        is_decision = word.lower() in ("yes", "no", "possible", "impossible")
        return AnyCase(word) if self.ignores_case and is_decision else word

    def words(self, count: Any) -> list[Any]:
        return self._many(count, self.word)

    def int(self, low: Any = None, high: Any = None) -> Any:
        value = self._take("an integer", whole_number)
        if low is not None and value < low:
            raise Rejected(self, f"expected at least {low}, got {value}")
        if high is not None and value > high:
            raise Rejected(self, f"expected at most {high}, got {value}")
        return value

    def ints(self, count: Any, low: Any = None, high: Any = None) -> list[Any]:
        return self._many(count, lambda: self.int(low, high))

    def float(self) -> Any:
        return self._take("a number", finite_number)

    def floats(self, count: Any) -> list[Any]:
        return self._many(count, self.float)

    def line(self) -> str:
        """What is left of this line, or else the next that is not blank."""
        return " ".join([self.word(), *self.words(len(self._words))])

    def json(self) -> Any:
        from json import loads

        line = self.line()
        try:
            return loads(line)
        except ValueError:
            raise Rejected(self, f"expected JSON, got {line[:40]}") from None


def whole_number(word: str) -> int:
    if not (word.isascii() and word.lstrip("-").isdigit()):
        raise ValueError
    return int(word)


def finite_number(word: str) -> float:
    if "_" in word or not abs(float(word)) < float("inf"):
        raise ValueError
    return float(word)


class Talk(Reader):
    def say(self, *values: object) -> None:
        parts = [it if isinstance(it, (list, tuple)) else [it] for it in values]
        text = (" ".join([str(it) for part in parts for it in part]) + "\n").encode()
        try:
            while text:
                text = text[os.write(1, text) :]
        except BrokenPipeError:
            pass  # The next read finds that the solution has ended.


class Case:
    def __init__(self, values: dict[str, Any]) -> None:
        vars(self).update(values)

    def __getattr__(self, name: str) -> Any:
        alike = [known for known in vars(self) if known.lower() == name.lower()]
        if len(alike) != 1:
            raise AttributeError(
                f"a case has no `{name}`; it has {', '.join(vars(self))}"
            )
        return vars(self)[alike[0]]


class Input:
    """Reads an input by its format."""

    def __init__(self, text: str) -> None:
        self.lines = deque(text.replace("\r", "").rstrip("\n").split("\n"))
        self.last: dict[str, Any] = {}
        self.rows: list[int] = []

    def block(self, block: list[Any]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for kind, *parts in block:
            if kind == "line":
                self.line(parts[0], values)
            elif kind == "one of":
                values.update(self.block(next(filter(self.opens, parts[0]))))
                values.setdefault("kind", self.first_word)
            else:
                rows = self.repeat(*parts)
                for name in names_in(parts[2]):
                    values[name] = [row.get(name) for row in rows]
        return values

    def opens(self, block: list[Any]) -> bool:
        words, items = self.lines[0].split(), block[0][1]
        self.first_word = words[0]
        is_open = any(item[0] in ("list", "rest") for item in items)
        literals = [
            (it[1], word) for it, word in zip(items, words) if it[0] == "literal"
        ]
        return (is_open or len(words) == len(items)) and all(
            a == b for a, b in literals
        )

    def repeat(
        self, count: Any, last_line: Any, block: list[Any]
    ) -> list[dict[str, Any]]:
        wanted = count and count(self.last, self.rows)
        rows: list[dict[str, Any]] = []
        self.rows.append(0)
        while len(rows) < wanted if count else self.goes_on(last_line):
            self.rows[-1] += 1
            rows.append(self.block(block))
        self.rows.pop()
        return rows

    def goes_on(self, last_line: list[str] | None) -> bool:
        if last_line and self.lines[0].split() == last_line:
            self.lines.popleft()
            return False
        return any(line.strip() for line in self.lines)

    def line(self, items: list[Any], values: dict[str, Any]) -> None:
        text = self.lines.popleft() if self.lines else ""
        words, at = text.split(), 0
        for place, (kind, what, *count) in enumerate(items):
            if kind == "list":
                left = len(words) - at - (len(items) - place - 1)
                size = count[0](self.last, self.rows) if count[0] else left
                values[what[1]] = list(map(PARSERS[what[0]], words[at : at + size]))
                at += size
                continue
            word = words[at] if at < len(words) else ""
            if kind == "rest":
                word = text.split(" ", at)[-1]
            found = pieces(what, word) if kind == "joined" else [((kind, what), word)]
            for (parser, name), token in found:
                if parser != "literal":
                    values[name] = self.last[name] = PARSERS[parser](token)
            at += 1
        # The empty line of an empty list may be left out.
        if at == 0 and words:
            self.lines.appendleft(text)
        elif at > len(words) and items[-1][0] == "list":
            raise ValueError(f"the line `{text[:40]}` is too short")


PARSERS: dict[str, Any] = {"int": int, "float": float, "word": str, "rest": str}


def pieces(items: list[Any], word: str) -> list[Any]:
    import re

    parts = [re.escape(what) if kind == "literal" else ".+?" for kind, what in items]
    found = re.fullmatch("".join(f"({part})" for part in parts), word)
    return list(zip(items, found.groups() if found else []))


def names_in(block: list[Any]) -> list[str]:
    names = []
    for kind, *parts in block:
        if kind in ("line", "joined"):
            names += names_in(parts[0])
        elif kind == "one of":
            names += ["kind", *[name for it in parts[0] for name in names_in(it)]]
        elif kind == "repeat":
            names += names_in(parts[2])
        elif kind == "list":
            names.append(parts[0][1])
        elif kind != "literal":
            names.append(parts[0])
    return list(dict.fromkeys(names))


def cases_of(text: str, layout: Any) -> tuple[list[Any], list[dict[str, Any]]]:
    """The values before the cases, and those of each case."""
    if isinstance(layout, dict):
        return [], [arguments_of(text, layout["arguments"])]
    block, has_cases = layout
    reader = Input(text)
    if not has_cases:
        return [], [reader.block(block)]
    head = reader.block(block[:-1])
    return list(head.values()), [{**head, **it} for it in reader.repeat(*block[-1][1:])]


def arguments_of(text: str, arguments: list[tuple[bool, list[str]]]) -> dict[str, Any]:
    from json import loads

    def column(value: Any, at: int) -> Any:
        is_row = value and not isinstance(value[0], list)
        return value[at] if is_row else [column(item, at) for item in value]

    values = {}
    for (is_row, names), line in zip(arguments, text.strip().splitlines()):
        value = loads(line)
        for at, name in enumerate(names if is_row else names[:1]):
            values[name] = column(value, at) if is_row else value
    return values


def end(protocol: str, verdict: str, message: str) -> NoReturn:
    sys.stderr.write(message and message + "\n")
    if protocol == "cms" and verdict != "JE":
        print(int(verdict == "AC"), file=sys.__stdout__, flush=True)
        sys.exit(0)
    codes = {"AC": 42, "WA": 43} if protocol == "icpc" else {"AC": 0, "WA": 1}
    sys.exit(codes.get(verdict, 3))


def described(error: BaseException, file: str) -> str:
    """With the innermost line of the function's file."""
    import linecache

    trace, line = error.__traceback__, 0
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == file else line
        trace = trace.tb_next
    code = linecache.getline(file, line).strip()
    if not isinstance(error, (AssertionError, Rejected)):
        text = f"{type(error).__name__}: {error}"
    else:
        text = str(error) or f"`{code}` fails"
    return f"{text} ({os.path.basename(file)}:{line})" if line else text


def texts_of(protocol: str, is_checker: bool) -> list[str]:
    """The input, the output and the answer. A server gets them all on stdin, after their sizes."""
    paths = sys.argv[1:]
    if not paths:
        sizes = sys.stdin.buffer.readline().split()
        parts = [sys.stdin.buffer.read(int(size)) for size in sizes]
    else:
        orders: dict[str, list[Any]] = {"icpc": [0, None, 1], "cms": [0, 2, 1]}
        order = orders.get(protocol, [0, 1, 2])
        parts = []
        for at in order if is_checker else order[:1]:
            with open(0 if at is None else paths[at], "rb") as file:
                parts.append(file.read())
    return [part.decode("utf-8-sig", "replace") for part in parts]


def main(
    function: Any, protocol: str, layout: Any, reads_answer: bool, ignores_case: bool
) -> NoReturn:
    Reader.ignores_case = ignores_case
    is_checker = function.__name__ == "check"
    texts = texts_of(protocol, is_checker)
    try:
        head, cases = cases_of(texts[0], layout)
    except (ValueError, IndexError, KeyError, StopIteration) as error:
        end(protocol, "JE", f"the test does not have the format of [input]: {error}")
    sys.stdout = printed = io.StringIO()
    if is_checker:
        out = Reader(Lines(texts[1].splitlines(True)))
    else:
        out = Talk(lambda: sys.stdin.buffer.readline().decode(errors="replace"))
        if head:
            out.say(head)
    has_answer = is_checker and reads_answer and texts[2].strip()
    answer = Reader(Lines(texts[2].splitlines(True))) if has_answer else None

    def call(values: dict[str, Any], output: Reader, ans: Reader | None) -> None:
        given = (Case(copied(values)), output, ans)
        returned = function(*given[: function.__code__.co_argcount])
        if returned is False:
            raise Rejected(output, f"{function.__name__} returned False")
        if returned not in (None, True):
            raise TypeError(
                f"{function.__name__} returns a value; use assert to reject"
            )

    def rejects_answer_alike(said: str, count: int) -> bool:
        own = Reader(Lines(texts[2].splitlines(True)))
        try:
            for values in cases[:count]:
                call(values, own, own._copy() if has_answer else None)
        except (Exception, SystemExit) as error:  # noqa: BLE001
            return described(error, file) == said
        return False

    label, judged, number, file = "", out, 0, function.__code__.co_filename
    try:
        for number, values in enumerate(cases, 1):
            label = f"case {number} of {len(cases)}: " if len(cases) > 1 else ""
            call(values, out, answer and answer._copy())
            # The function need not read all of a case's answer, but it does read all of an output.
            if answer and number < len(cases):
                judged = answer
                call(values, answer, answer._copy())
                judged = out
        label = ""
        if not is_checker:
            os.close(1)
        if out._goes_on():
            raise Rejected(out, f"expected the output to end, got {out.word()[:40]}")
    except (Exception, SystemExit) as error:  # noqa: BLE001
        said, notes = described(error, file), printed.getvalue().splitlines()[-8:]
        text = label + said
        verdict = "WA" if isinstance(error, (AssertionError, Rejected)) else "JE"
        if verdict == "WA" and (
            not (judged is out is getattr(error, "reader", out))
            or (is_checker and texts[2].strip() and rejects_answer_alike(said, number))
        ):
            verdict, text = "JE", f"the answer itself is rejected: {text}"
        end(protocol, verdict, "\n".join([text, *notes]))
    for line in printed.getvalue().splitlines():
        if (line.lower() + " ").startswith(("wa ", "wa:", "wrong ", "wrong:")):
            end(protocol, "JE", f"it prints `{line[:40]}`; use assert to reject")
    # Tearing Python down would cost a forked run more than the check does.
    if len(sys.argv) == 1:
        os._exit(0)
    end(protocol, "AC", "")


def copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: copied(item) for name, item in value.items()}
    if isinstance(value, list):
        return [copied(item) if isinstance(item, list) else item for item in value]
    return value
