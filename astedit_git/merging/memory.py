"""Remembers what was found of a commit's records, since a rebase asks again for each pick.

Losing it costs only time.
"""

import contextlib
import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..planning.cache import code_stamp
from ..plans.folder import Folder
from ..rewrite.results import MatchKey
from ..text.edits import Span
from .evidence import Site
from .rewrites import FileSites, Findings

_FOLDER = "rewrites"
_MAX_COMMITS = 500


class Memory:
    """The findings on commits. Each file has a checksum on its first line, as those of the cache do."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._stamp = json.dumps(code_stamp()).encode()

    def get(self, commit: str) -> list[Findings] | None:
        try:
            data = self._folder.read(_FOLDER, commit) or b""
        except OSError:
            return None
        checksum, _, body = data.partition(b"\n")
        if checksum != self._checksum(commit, body):
            return None
        return [_decode_findings(row) for row in json.loads(body)]

    def put(self, commit: str, findings: Sequence[Findings]) -> None:
        body = json.dumps([asdict(found) for found in findings], separators=(",", ":")).encode()
        with contextlib.suppress(OSError):
            self._folder.write(_FOLDER, commit, data=self._checksum(commit, body) + b"\n" + body, durable=False)
            paths = [self._folder.path(_FOLDER, name) for name in self._folder.names(_FOLDER)]
            for path in sorted(paths, key=os.path.getmtime)[:-_MAX_COMMITS]:
                os.remove(path)

    def _checksum(self, commit: str, body: bytes) -> bytes:
        return hashlib.sha256(self._stamp + commit.encode() + body).hexdigest().encode()


def _decode_findings(row: dict[str, Any]) -> Findings:
    files = {path: _decode_file(file) for path, file in row["files"].items()}
    return Findings(**{**row, "files": files})


def _decode_file(row: dict[str, Any]) -> FileSites:
    return FileSites(
        before=row["before"],
        path=row["path"],
        after=row["after"],
        taken=[Site(MatchKey(*key), Span(*old), Span(*new)) for key, old, new in row["taken"]],
        left=[MatchKey(*key) for key in row["left"]],
        edited=[MatchKey(*key) for key in row["edited"]],
    )
