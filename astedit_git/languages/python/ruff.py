"""Asks ruff what Python would refuse in a text. It never sees a file or a setting of the repository."""

import json
import os
import re
import subprocess
from collections.abc import Sequence
from functools import cache
from typing import Any

from ruff import find_ruff_bin  # type: ignore[import-untyped]

from ...syntax.engine import ParserCrashed
from ..base import Objection

#: ruff always reports syntax errors. These of its lint rules are errors of Python's compiler too.
_RULES = "F404,F406,F407,F622,F701,F702,F704,F706,F707,PLE0115,PLE0117,PLE0118,PLE1142,PLE1700"
_LINE_BREAK = re.compile(r"\r\n?|\n")

_program = cache(find_ruff_bin)


def objections(text: str, version: str) -> list[Objection]:
    rows = _check(["-"], version, stdin=text.encode())
    if not rows:
        return []
    line_starts = [0, *(found.end() for found in _LINE_BREAK.finditer(text))]
    found = []
    for row in rows:
        offset = line_starts[row["location"]["row"] - 1] + row["location"]["column"] - 1
        message = row["message"].replace("(syntax was added in", "(requires-python would have to ask for")
        found.append(Objection(offset, message, is_about_syntax=row["code"] not in _RULES.split(",")))
    return found


def refused(texts: Sequence[str], version: str, scratch: str | None) -> set[int]:
    """The positions of the texts with any objection. Starting ruff costs as much as ten texts do, so it runs once."""
    if len(texts) == 1:
        return {0} if objections(texts[0], version) else set()
    import tempfile  # It is slow to load, and most hooks change one file or none.

    positions = {f"{position}.py": position for position in range(len(texts))}
    with tempfile.TemporaryDirectory(prefix="astedit-", dir=scratch) as folder:
        for name, position in positions.items():
            with open(os.path.join(folder, name), "wb") as file:
                file.write(texts[position].encode())
        rows = _check(list(positions), version, folder=folder)
    return {positions[os.path.basename(row["filename"])] for row in rows}


def _check(files: Sequence[str], version: str, stdin: bytes = b"", folder: str | None = None) -> list[dict[str, Any]]:
    command = [
        *(_program(), "check", "--isolated", "--no-cache", "--ignore-noqa", "--exit-zero", "--output-format=json"),
        # A file that ruff cannot read is reported only under the last of these.
        *(f"--target-version=py{version.replace('.', '')}", f"--select={_RULES},E902", *files),
    ]
    env = {name: value for name, value in os.environ.items() if not name.startswith("RUFF_")}
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=folder, env=env, check=False)
    if done.returncode:
        raise ParserCrashed(f"ruff ended with status {done.returncode}")
    rows: list[dict[str, Any]] = json.loads(done.stdout)
    return rows
