"""Asks ruff what Python would refuse in a text. It never sees a file or a setting of the repository."""

import json
import os
import re
import subprocess
from functools import cache

from ruff import find_ruff_bin  # type: ignore[import-untyped]

from ...syntax.engine import ParserCrashed
from ..base import Objection

#: ruff always reports syntax errors. These of its lint rules are errors of Python's compiler too.
_RULES = "F404,F406,F407,F622,F701,F702,F704,F706,F707,PLE0115,PLE0117,PLE0118,PLE1142,PLE1700"
_LINE_BREAK = re.compile(r"\r\n?|\n")

_program = cache(find_ruff_bin)


def objections(text: str, version: str) -> list[Objection]:
    command = [
        *(_program(), "check", "--isolated", "--no-cache", "--ignore-noqa", "--exit-zero", "--output-format=json"),
        *(f"--target-version=py{version.replace('.', '')}", f"--select={_RULES}", "-"),
    ]
    env = {name: value for name, value in os.environ.items() if not name.startswith("RUFF_")}
    done = subprocess.run(command, input=text.encode(), capture_output=True, env=env, check=False)
    if done.returncode:
        raise ParserCrashed(f"ruff ended with status {done.returncode}")
    if not (rows := json.loads(done.stdout)):
        return []
    line_starts = [0, *(found.end() for found in _LINE_BREAK.finditer(text))]
    found = []
    for row in rows:
        offset = line_starts[row["location"]["row"] - 1] + row["location"]["column"] - 1
        message = row["message"].replace("(syntax was added in", "(requires-python would have to ask for")
        found.append(Objection(offset, message, is_about_syntax=row["code"] not in _RULES.split(",")))
    return found
