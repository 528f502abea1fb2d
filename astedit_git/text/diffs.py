"""Diffs, patches and three-way merges of bytes. libgit2 does the work, so the results are those of git."""

import os
import re
from typing import Any, NamedTuple

from ..libgit import pygit2

#: A count of 1 is left out, as in `@@ -3 +3,2 @@`.
_HEADER = re.compile(
    rb"^@@ -(?P<old_start>\d+)(?:,(?P<old_count>\d+))? \+(?P<new_start>\d+)(?:,(?P<new_count>\d+))? @@.*\n",
    re.MULTILINE,
)
_NEEDS_ESCAPE = re.compile(rb'[^ -~]|["\\]')
_ESCAPES = {b"\t": rb"\t", b"\n": rb"\n", b'"': rb"\"", b"\\": rb"\\"}


class Hunk(NamedTuple):
    """One run of changed lines with its context. Lines count from 1, and an empty side starts at the line before."""

    old_start: int
    old_count: int
    new_start: int
    new_count: int
    #: The `@@` line, and the lines under it.
    header: bytes
    body: bytes

    @property
    def old_lines(self) -> range:
        """The lines of the old side, counted from 0. An empty range stands where the new lines go."""
        return _lines(self.old_start, self.old_count)

    @property
    def new_lines(self) -> range:
        return _lines(self.new_start, self.new_count)


def _lines(start: int, count: int) -> range:
    lines_before = start - 1 if count else start
    return range(lines_before, lines_before + count)


def hunks(old: bytes, new: bytes, *, context: int = 3) -> list[Hunk]:
    """The differences between two versions, which are compared as text whatever they hold."""
    library = pygit2()
    flags = library.enums.DiffOption.FORCE_TEXT | library.enums.DiffOption.INDENT_HEURISTIC
    # `.text` would lose bytes that are not UTF-8.
    data: bytes = library.Patch.create_from(old, new, flag=flags, context_lines=context).data
    headers = list(_HEADER.finditer(data))
    if not headers:
        return []
    body_ends = [header.start() for header in headers[1:]] + [len(data)]
    return [_hunk(header, data[header.end() : end]) for header, end in zip(headers, body_ends, strict=True)]


def _hunk(header: re.Match[bytes], body: bytes) -> Hunk:
    return Hunk(
        old_start=int(header["old_start"]),
        old_count=int(header["old_count"] or 1),
        new_start=int(header["new_start"]),
        new_count=int(header["new_count"] or 1),
        header=header[0],
        body=body,
    )


def patch(path: str, old: bytes, new: bytes) -> bytes:
    """One file's part of a patch for `git apply`; empty if nothing changed."""
    body = b"".join(hunk.header + hunk.body for hunk in hunks(old, new))
    if not body:
        return b""
    name = os.fsencode(path)
    old_name = _quoted(b"a/" + name)
    new_name = _quoted(b"b/" + name)
    # git ends a name that has a space with a tab, or `patch` would take the space for its end.
    end = b"\t\n" if b" " in name else b"\n"
    header = [
        b"diff --git " + old_name + b" " + new_name + b"\n",
        b"--- " + old_name + end,
        b"+++ " + new_name + end,
    ]
    return b"".join(header) + body


def _quoted(name: bytes) -> bytes:
    r"""A name as git writes it in a patch: `é.py` is `"\303\251.py"`, and a plain name stays as it is."""
    if not _NEEDS_ESCAPE.search(name):
        return name
    return b'"' + _NEEDS_ESCAPE.sub(_escaped, name) + b'"'


def _escaped(found: re.Match[bytes]) -> bytes:
    byte = found[0]
    if byte in _ESCAPES:
        return _ESCAPES[byte]
    return b"\\%03o" % ord(byte)


def merge(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """The base with the changes of both sides; None on a conflict."""
    if ours in (base, theirs):
        return theirs
    # Besides saving work, this keeps an empty result from pygit2, which raises on one.
    if theirs == base:
        return ours
    is_binary = any(b"\0" in version for version in (base, ours, theirs))
    if is_binary:
        return None
    import tempfile

    library = pygit2()
    # libgit2 merges only stored blobs, so they go into a database that is thrown away.
    with tempfile.TemporaryDirectory() as folder:
        database = library.Odb(folder)
        scratch = library.Repository()
        scratch.set_odb(database)
        entries = [_stored(database, version) for version in (base, ours, theirs)]
        result = scratch.merge_file_from_index(*entries)
        if not result.automergeable:
            return None
        text: str = result.contents
        return text.encode("latin-1")


def _stored(database: Any, version: bytes) -> Any:
    """An index entry for one version in a merge."""
    library = pygit2()
    # pygit2 decodes the result as UTF-8. Read as Latin-1, any bytes are text.
    oid = database.write(library.enums.ObjectType.BLOB, version.decode("latin-1").encode())
    return library.IndexEntry("f", oid, library.enums.FileMode.BLOB)
