"""Diffs, patches and three-way merges of bytes."""

import os
import re
from typing import NamedTuple

from ..libgit import pygit2

_HEADER = re.compile(rb"(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@.*\n")
_ESCAPES = {9: rb"\t", 10: rb"\n", 34: rb"\"", 92: rb"\\"}


class Hunk(NamedTuple):
    """Lines count from 1. An empty side starts at the line before the gap."""

    old_start: int
    old_count: int
    new_start: int
    new_count: int
    header: bytes
    body: bytes


def hunks(old: bytes, new: bytes, *, context: int = 3) -> list[Hunk]:
    library = pygit2()
    flags = library.enums.DiffOption.FORCE_TEXT | library.enums.DiffOption.INDENT_HEURISTIC
    # `.text` would lose bytes that are not UTF-8.
    data: bytes = library.Patch.create_from(old, new, flag=flags, context_lines=context).data
    headers = list(_HEADER.finditer(data))
    ends = [*(header.start() for header in headers[1:]), len(data)]
    return [
        Hunk(int(h[1]), int(h[2] or 1), int(h[3]), int(h[4] or 1), h[0], data[h.end() : end])
        for h, end in zip(headers, ends, strict=False)
    ]


def _quoted(name: bytes) -> bytes:
    if not re.search(rb'[^ -~]|["\\]', name):
        return name
    escaped = (_ESCAPES.get(byte) or (bytes([byte]) if 32 <= byte < 127 else b"\\%03o" % byte) for byte in name)
    return b'"' + b"".join(escaped) + b'"'


def patch(path: str, old: bytes, new: bytes) -> bytes:
    """One file's part of a patch for `git apply`."""
    name = os.fsencode(path)
    a, b = _quoted(b"a/" + name), _quoted(b"b/" + name)
    tab = b"\t" if b" " in name else b""
    body = b"".join(hunk.header + hunk.body for hunk in hunks(old, new))
    return body and b"diff --git %s %s\n--- %s%s\n+++ %s%s\n%s" % (a, b, a, tab, b, tab, body)


def merge(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """None on a conflict."""
    if ours in (base, theirs):
        return theirs
    if b"\0" in base + ours + theirs:
        return None
    import tempfile

    library = pygit2()
    with tempfile.TemporaryDirectory() as folder:
        database = library.Odb(folder)
        scratch = library.Repository()
        scratch.set_odb(database)
        # pygit2 decodes the result as UTF-8. Read as Latin-1, any bytes are text.
        ids = (
            database.write(library.enums.ObjectType.BLOB, v.decode("latin-1").encode()) for v in (base, ours, theirs)
        )
        result = scratch.merge_file_from_index(
            *(library.IndexEntry("f", oid, library.enums.FileMode.BLOB) for oid in ids)
        )
        return (result.contents or "").encode("latin-1") if result.automergeable else None
