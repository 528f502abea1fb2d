"""Remembers outcomes by content from one run to the next. Losing or damaging it costs only time.

There is one file for each set of rules and flags: a checksum on its first line, then a JSON object with a row for
each key. A row is a string of JSON, which takes little memory until it is asked for.
"""

import contextlib
import hashlib
import json
import os
import sys
from functools import cache
from itertools import chain, islice

from .. import __version__
from ..plans.codec import decode_match, encode_match
from ..plans.folder import Folder
from ..plans.recipe import Recipe
from ..rewrite.results import NOTHING, Outcome
from ..rewrite.rewriter import Target
from ..skips import Skip
from ..syntax import engine
from ..text.checksums import checked_body, with_checksum
from ..text.edits import Edit

MAX_FILES = 8
MAX_ENTRIES = 200_000
#: For the rows with matches.
MAX_BYTES = 10_000_000
_OLDER_ENTRIES_ALWAYS_KEPT = 10_000

#: The row of a file with no match. Most rows are this one.
_EMPTY_ROW = ""
#: A match is a list of the values of these keys, which would otherwise be most of the file.
_MATCH_COLUMNS = (
    "rule",
    "status",
    "severity",
    "start",
    "end",
    "region",
    "text",
    "message",
    "reason",
    "suggestion",
    "extra",
    "moved",
)


def key_for(target: Target, blob: str) -> str:
    """The key for the outcome of a whole file, given the id that its bytes would have as a blob."""
    return _target_key(target) + blob


@cache
def _target_key(target: Target) -> str:
    return hashlib.sha256(repr(target).encode()).hexdigest()[:10]


class Cache:
    """The outcomes of rewriting with one recipe's rules and flags, or of searching with them."""

    def __init__(self, folder: Folder, recipe: Recipe, *, search: bool) -> None:
        settings = [recipe.rules, recipe.repeat, sorted(recipe.allow), search]
        self._folder = folder
        self._name = hashlib.sha256(json.dumps([settings, code_stamp()]).encode()).hexdigest()[:32]
        self._stored = self._read()
        #: The stored outcomes that this run has used.
        self._used: dict[str, Outcome] = {}
        #: The rows of the next file. Until it is saved, these are only the new ones.
        self._rows: dict[str, str] = {}
        self._bytes_left = MAX_BYTES

    def get(self, key: str) -> Outcome | None:
        if key in self._rows:
            return _decode_row(self._rows[key])
        if key not in self._used and key in self._stored:
            self._used[key] = _decode_row(self._stored[key])
        return self._used.get(key)

    def put(self, key: str, outcome: Outcome) -> None:
        if key in self._stored:
            self._used[key] = outcome
        elif key not in self._rows:
            self._add_if_it_fits(key, _encode_row(outcome))

    def _add_if_it_fits(self, key: str, row: str) -> None:
        """A row without matches always does, since it spares as much work as any other."""
        if len(self._rows) >= MAX_ENTRIES:
            return
        if row == _EMPTY_ROW or self._bytes_left > 0:
            self._rows[key] = row
            self._bytes_left -= len(row)

    def stored_keys(self) -> dict[str, bool]:
        """Each key from an earlier run, and whether its outcome is more than nothing."""
        return {key: row != _EMPTY_ROW for key, row in self._stored.items()}

    def save(self) -> None:
        if not self._rows:
            return
        self._add_stored_rows()
        data = with_checksum(self._name, json.dumps(self._rows, separators=(",", ":")).encode())
        with contextlib.suppress(OSError):
            self._folder.write("cache", self._name, data=data, durable=False)
            self._remove_oldest_files()

    def _read(self) -> dict[str, str]:
        try:
            data = self._folder.read("cache", self._name) or b""
        except OSError:
            return {}
        rows: dict[str, str] = json.loads(checked_body(self._name, data) or "{}")
        return rows

    def _add_stored_rows(self) -> None:
        """Those that this run has used come first. Older ones serve other branches, so as many stay as it has."""
        older = (key for key in self._stored if key not in self._used)
        count = max(len(self._rows) + len(self._used), _OLDER_ENTRIES_ALWAYS_KEPT)
        for key in chain(self._used, islice(older, count)):
            self._add_if_it_fits(key, self._stored[key])

    def _remove_oldest_files(self) -> None:
        paths = [self._folder.path("cache", name) for name in self._folder.names("cache")]
        paths.sort(key=os.path.getmtime)
        for path in paths[:-MAX_FILES]:
            os.remove(path)


def _encode_row(outcome: Outcome) -> str:
    if outcome == NOTHING:
        return _EMPTY_ROW
    edits = [[edit.start, edit.end, edit.text] for edit in outcome.edits]
    matches = []
    for match in outcome.matches:
        body = encode_match(match)
        matches.append([body[column] for column in _MATCH_COLUMNS])
    row = [edits, matches, outcome.more, outcome.skipped or "", outcome.detail, outcome.ruled_out]
    return json.dumps(row, separators=(",", ":"))


def _decode_row(row: str) -> Outcome:
    if row == _EMPTY_ROW:
        return NOTHING
    edits, matches, more, skip_name, detail, ruled_out = json.loads(row)
    skipped = None
    if skip_name:
        skipped = Skip(skip_name)
    bodies = (dict(zip(_MATCH_COLUMNS, values, strict=True)) for values in matches)
    return Outcome(
        edits=tuple(Edit(start=start, end=end, text=text) for start, end, text in edits),
        matches=tuple(decode_match(body) for body in bodies),
        more=more,
        skipped=skipped,
        detail=detail,
        ruled_out=ruled_out,
    )


def code_stamp() -> list[object]:
    """A value that differs whenever the tool, the engine or the judge does, even under one version number."""
    import ruff  # type: ignore[import-untyped]

    package = os.path.dirname(os.path.dirname(__file__))
    stamp: list[object] = [__version__, sys.version]
    for path in sorted([ruff.__file__, *_files_under(engine.FOLDER), *_files_under(package)]):
        status = os.stat(path)
        stamp.append([path, status.st_size, status.st_mtime_ns])
    return stamp


def _files_under(top: str) -> list[str]:
    paths = []
    for folder, _, names in os.walk(top):
        if "__pycache__" not in folder:
            paths += [os.path.join(folder, name) for name in names]
    return paths
