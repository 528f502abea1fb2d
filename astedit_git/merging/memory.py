"""Remembers what was found of a commit's records, since a rebase asks again for each pick.

Losing it costs only time.
"""

import contextlib
import json
import os
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..planning.cache import code_stamp
from ..plans.folder import Folder
from ..rewrite.results import MatchKey
from ..text.checksums import checked_body, with_checksum
from ..text.edits import Span
from .evidence import Site
from .rewrites import FileSites, Findings

_FOLDER = "rewrites"
_MAX_COMMITS = 500


class Memory:
    """The findings on commits, in one file for each."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._stamp = json.dumps(code_stamp())

    def get(self, commit: str) -> list[Findings] | None:
        try:
            data = self._folder.read(_FOLDER, commit) or b""
        except OSError:
            return None
        body = checked_body(self._stamp + commit, data)
        if body is None:
            return None
        return [_decode_findings(row) for row in json.loads(body)]

    def put(self, commit: str, findings: Sequence[Findings]) -> None:
        body = json.dumps([asdict(found) for found in findings], separators=(",", ":")).encode()
        with contextlib.suppress(OSError):
            self._folder.write(_FOLDER, commit, data=with_checksum(self._stamp + commit, body), durable=False)
            paths = [self._folder.path(_FOLDER, name) for name in self._folder.names(_FOLDER)]
            for path in sorted(paths, key=os.path.getmtime)[:-_MAX_COMMITS]:
                os.remove(path)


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
