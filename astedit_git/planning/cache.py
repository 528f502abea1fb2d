"""Remembers outcomes by content. Losing or damaging it costs only time."""

import contextlib
import hashlib
import json
import os
import sys
from itertools import islice
from typing import Any

import ast_grep_py

from .. import __version__
from ..plans.codec import retyped
from ..plans.folder import Folder
from ..rewrite.results import NOTHING, Match, Outcome
from ..skips import Skip
from ..text.edits import Edit

MAX_FILES = 8
MAX_ENTRIES = 200_000
MAX_BYTES = 32_000_000


def _code_stamp() -> list[object]:
    """Differs whenever the tool, the engine or the judge does, even between two installs with one version number."""
    import ruff  # type: ignore[import-untyped]

    package = os.path.dirname(os.path.dirname(__file__))
    folders = (os.path.dirname(ast_grep_py.__file__), package)
    walks = (walk for folder in folders for walk in os.walk(folder) if "__pycache__" not in walk[0])
    paths = [ruff.__file__, *(os.path.join(folder, name) for folder, _, names in walks for name in names)]
    statuses = {path: os.stat(path) for path in paths}
    return [
        __version__,
        sys.version,
        *sorted((name, status.st_size, status.st_mtime_ns) for name, status in statuses.items()),
    ]


class Cache:
    """With no folder it lasts for this run only."""

    def __init__(self, folder: Folder | None = None, settings: object = None) -> None:
        self._folder = folder
        self._used: dict[str, Outcome] = {}
        self._stored: dict[str, Any] = {}
        if folder is not None:
            self._name = hashlib.sha256(json.dumps([settings, _code_stamp()]).encode()).hexdigest()[:32]
            with contextlib.suppress(OSError):
                checksum, _, body = (folder.read("cache", self._name) or b"").partition(b"\n")
                if checksum == self._checksum(body):
                    self._stored = json.loads(body)

    def _checksum(self, body: bytes) -> bytes:
        return hashlib.sha256(self._name.encode() + body).hexdigest().encode()

    def known(self) -> frozenset[str]:
        return frozenset((*self._stored, *self._used))

    def get(self, key: str) -> Outcome | None:
        if key not in self._used and (row := self._stored.get(key)) is not None:
            self._used[key] = _from_row(row) if row else NOTHING
        return self._used.get(key)

    def put(self, key: str, outcome: Outcome) -> None:
        self._used[key] = outcome

    def save(self) -> None:
        folder = self._folder
        if folder is None or self._used.keys() <= self._stored.keys():
            return
        rows: dict[str, Any] = {key: 0 if outcome == NOTHING else outcome for key, outcome in self._used.items()}
        # Older entries serve other branches, so as many stay as there are new ones.
        older = ((key, row) for key, row in self._stored.items() if key not in self._used)
        rows |= dict(islice(older, max(len(rows), 10_000)))
        body = json.dumps(dict(islice(rows.items(), MAX_ENTRIES)), separators=(",", ":")).encode()
        if len(body) > MAX_BYTES:
            body = json.dumps(
                dict.fromkeys(islice((key for key, row in rows.items() if not row), MAX_ENTRIES), 0)
            ).encode()
        with contextlib.suppress(OSError):
            folder.write("cache", self._name, data=self._checksum(body) + b"\n" + body, durable=False)
            paths = sorted((folder.path("cache", name) for name in folder.names("cache")), key=os.path.getmtime)
            for path in paths[:-MAX_FILES]:
                os.remove(path)


def _from_row(row: list[Any]) -> Outcome:
    edits, matches, more, skipped, detail, ruled_out = row
    typed = tuple(retyped(Match(*match)) for match in matches)
    return Outcome(tuple(Edit(*edit) for edit in edits), typed, more, skipped and Skip(skipped), detail, ruled_out)
