"""Asks ruff what Python would refuse in a text. It never sees a file or a setting of the repository."""

import json
import os
import re
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from itertools import count, islice
from typing import Any

from ruff import find_ruff_bin  # type: ignore[import-untyped]

from ...syntax.engine import ParserCrashed
from ..base import Objection

#: ruff always reports syntax errors. These of its lint rules are errors of Python's compiler too.
_RULES = "F404,F406,F407,F622,F701,F702,F704,F706,F707,PLE0115,PLE0117,PLE0118,PLE1142,PLE1700"
_LINE_BREAK = re.compile(r"\r\n?|\n")
#: macOS lets a process have 256 files open.
_FILES_AT_ONCE = 100
_LAST_STREAM = 2
#: The last of several files. If ruff has no objection to it, its silence about the others means nothing.
_NO_PYTHON = ")"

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


def refused(texts: Sequence[str], version: str) -> set[int]:
    """The positions of the texts with any objection. Starting ruff costs as much as ten texts do, so they share it."""
    if len(texts) == 1:
        return {0} if objections(texts[0], version) else set()
    starts = range(0, len(texts), _FILES_AT_ONCE)
    return {
        start + one for start in starts for one in _refused_in_one_run(texts[start : start + _FILES_AT_ONCE], version)
    }


def _refused_in_one_run(texts: Sequence[str], version: str) -> set[int]:
    """Each text is in a file that goes with this process, however that ends. Outside Windows it has no name."""
    import tempfile  # It is slow to load, and most hooks change one file or none.

    with ExitStack() as stack:
        opened = (stack.enter_context(tempfile.TemporaryFile()) for _ in count())
        # If one of our standard streams is closed, a file gets its number. To ruff that number is its own stream.
        files = list(islice((file for file in opened if file.fileno() > _LAST_STREAM), len(texts) + 1))
        for file, text in zip(files, (*texts, _NO_PYTHON), strict=True):
            file.write(text.encode())
            file.seek(0)
        descriptors = [] if os.name == "nt" else [file.fileno() for file in files]
        names = [f"/dev/fd/{descriptor}" for descriptor in descriptors] or [file.name for file in files]
        faulty = {os.path.basename(row["filename"]) for row in _check(names, version, descriptors=descriptors)}
    *verdicts, has_read_them = (os.path.basename(name) in faulty for name in names)
    return {position for position, is_refused in enumerate(verdicts) if is_refused or not has_read_them}


def _check(
    files: Sequence[str], version: str, stdin: bytes = b"", descriptors: Sequence[int] = ()
) -> list[dict[str, Any]]:
    command = [
        *(_program(), "check", "--isolated", "--no-cache", "--ignore-noqa", "--exit-zero", "--output-format=json"),
        # A file that ruff cannot read is reported only under the last of these.
        *(f"--target-version=py{version.replace('.', '')}", f"--select={_RULES},E902", *files),
    ]
    env = {name: value for name, value in os.environ.items() if not name.startswith("RUFF_")}
    done = subprocess.run(command, input=stdin, capture_output=True, pass_fds=descriptors, env=env, check=False)
    if done.returncode:
        raise ParserCrashed(f"ruff ended with status {done.returncode}")
    rows: list[dict[str, Any]] = json.loads(done.stdout)
    return rows
