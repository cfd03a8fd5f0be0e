#!/usr/bin/env python3
"""Compares the tokens of an answer and an output, as the problem asks.

The arguments are the input, the answer and the output. The score goes to stdout.
"""

import json
import re
import sys
from decimal import Decimal
from pathlib import Path

SETTINGS = json.loads(r"""SETTINGS_GO_HERE""", parse_float=Decimal)
INTEGER = re.compile(rb"[-+]?\d+")
NUMBER = re.compile(rb"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d{1,4})?")


def tokens(path: str) -> "list[bytes]":
    text = Path(path).read_bytes()
    return (text.lower() if SETTINGS["ignore_case"] else text).split()


def is_close(expected: bytes, got: bytes) -> bool:
    absolute, relative = SETTINGS["absolute"], SETTINGS["relative"]
    if absolute is None and relative is None:
        return False
    if not (NUMBER.fullmatch(expected) and NUMBER.fullmatch(got)):
        return False
    if (
        INTEGER.fullmatch(expected)
        and INTEGER.fullmatch(got)
        and not SETTINGS["tolerate_integers"]
    ):
        return False
    value = Decimal(expected.decode())
    error = abs(value - Decimal(got.decode()))
    return bool(error <= max(absolute or 0, (relative or 0) * abs(value)))


answer, output = tokens(sys.argv[2]), tokens(sys.argv[3])
is_right = len(answer) == len(output) and all(
    a == b or is_close(a, b) for a, b in zip(answer, output)
)
print(1.0 if is_right else 0.0)
print("translate:success" if is_right else "translate:wrong", file=sys.stderr)
