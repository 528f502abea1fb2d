"""The diff of a few changed lines, which takes no search, and so does not have to wait for libgit2 to load.

A line that only one version has is changed in any diff. If the versions are equal without those lines, nothing else is,
and no run of changed lines can slide. So there is one shortest diff, and it is libgit2's.
"""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from .diffs import Hunk

_CONTEXT = 3
#: Among more changed lines than this, git may count a common line, such as a blank one, as changed too.
_MOST_CHANGED = 6
#: For a longer text, loading libgit2 is quicker.
_MOST_BYTES = 200_000
#: A header quotes the start of the last such line above its hunk.
_HEADING = re.compile(rb"[A-Za-z_$]")
_HEADING_SIZE = 80


class _Row(NamedTuple):
    """A line of the diff, with the number of lines that each version has above it."""

    mark: bytes
    line: bytes
    old_above: int
    new_above: int


def evident_hunks(old: bytes, new: bytes) -> list[Hunk] | None:
    """What `hunks` gives; None if that takes a search."""
    if max(len(old), len(new)) > _MOST_BYTES:
        return None
    old_lines = BytesIO(old).readlines()
    new_lines = BytesIO(new).readlines()
    common = set(old_lines).intersection(new_lines)
    if [line for line in old_lines if line in common] != [line for line in new_lines if line in common]:
        return None
    rows = list(_rows(old_lines, new_lines, common))
    found = []
    heading = b""
    done = 0
    for start, end in _hunk_ranges(rows):
        heading = _last_heading(old_lines[done : rows[start].old_above]) or heading
        done = rows[start].old_above
        marks = [row.mark for row in rows[start:end]]
        may_be_cut_in_a_character = not heading.isascii()
        if max(marks.count(b"-"), marks.count(b"+")) > _MOST_CHANGED or may_be_cut_in_a_character:
            return None
        found.append(_hunk(rows[start:end], heading))
    return found


def _rows(old: Sequence[bytes], new: Sequence[bytes], common: set[bytes]) -> Iterator[_Row]:
    in_old = in_new = 0
    while in_old < len(old) or in_new < len(new):
        if in_old < len(old) and old[in_old] not in common:
            yield _Row(b"-", old[in_old], in_old, in_new)
            in_old += 1
        elif new[in_new] not in common:
            yield _Row(b"+", new[in_new], in_old, in_new)
            in_new += 1
        else:
            yield _Row(b" ", old[in_old], in_old, in_new)
            in_old += 1
            in_new += 1


def _hunk_ranges(rows: Sequence[_Row]) -> list[tuple[int, int]]:
    """The changed rows with their context. Ranges that touch are one."""
    ranges: list[tuple[int, int]] = []
    for number in (number for number, row in enumerate(rows) if row.mark != b" "):
        start = max(0, number - _CONTEXT)
        if ranges and start <= ranges[-1][1]:
            start, _ = ranges.pop()
        ranges.append((start, number + 1 + _CONTEXT))
    return ranges


def _last_heading(lines: Sequence[bytes]) -> bytes:
    return next(filter(_HEADING.match, reversed(lines)), b"").rstrip()[:_HEADING_SIZE]


def _hunk(rows: Sequence[_Row], heading: bytes) -> Hunk:
    old_count = sum(row.mark != b"+" for row in rows)
    new_count = sum(row.mark != b"-" for row in rows)
    old_start = rows[0].old_above + bool(old_count)
    new_start = rows[0].new_above + bool(new_count)
    header = b"@@ -%s +%s @@" % (_spelt(old_start, old_count), _spelt(new_start, new_count))
    if heading:
        header += b" " + heading
    body = b"".join(row.mark + _ended(row.line) for row in rows)
    return Hunk(old_start, old_count, new_start, new_count, header + b"\n", body)


def _spelt(start: int, count: int) -> bytes:
    return b"%d" % start if count == 1 else b"%d,%d" % (start, count)


def _ended(line: bytes) -> bytes:
    return line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
