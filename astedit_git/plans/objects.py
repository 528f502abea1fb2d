"""The private object store, which holds every version of a file that a plan names."""

import os
import re
import zlib
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from ..errors import DamagedError, WriteError
from ..git.repository import blob_id
from ..libgit import pygit2
from . import disk
from .folder import Folder

_OBJECT_ID = re.compile("[0-9a-f]{40}")


def _read_loose(path: str) -> bytes | None:
    """The content of a loose blob. libgit2 does not read it, because 1.9.6 hangs on one that is cut short."""
    try:
        with open(path, "rb") as file:
            header, separator, data = zlib.decompress(file.read()).partition(b"\0")
    except (OSError, zlib.error):
        return None
    return data if header + separator == b"blob %d\0" % len(data) else None


class Objects:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @cached_property
    def _database(self) -> Any:
        return pygit2().Odb(self._folder.make("objects"))

    def _path(self, oid: str) -> str:
        return self._folder.path("objects", oid[:2], oid[2:])

    def write(self, contents: Mapping[str, bytes]) -> None:
        for oid, data in contents.items():
            if os.path.exists(path := self._path(oid)):
                # A repeated preview stores nothing new, and so needs no pygit2.
                if _read_loose(path) == data:
                    continue
                disk.remove(path)
            try:
                self._database.write(pygit2().enums.ObjectType.BLOB, data)
            except (pygit2().GitError, OSError) as error:
                raise WriteError(
                    f"cannot save the plan: {error}", "check the free space and permissions of .git"
                ) from None
            self._folder.restrict(os.path.dirname(path))
            self._folder.restrict(path, 0o666)

    def read(self, oid: str) -> bytes:
        data = _read_loose(self._path(oid)) if _OBJECT_ID.fullmatch(oid) else None
        if data is None or blob_id(data) != oid:
            raise DamagedError(f"the stored object {oid[:12]} is missing or damaged", "run 'git astedit preview' again")
        return data

    def sync(self, ids: Collection[str]) -> None:
        paths = [self._path(oid) for oid in ids]
        disk.sync_all([*paths, *{os.path.dirname(path) for path in paths}, self._folder.path("objects")])

    def remove(self, oid: str) -> None:
        disk.remove(self._path(oid))

    def keep_only(self, wanted: Collection[str]) -> None:
        for prefix in self._folder.names("objects"):
            for rest in self._folder.names("objects", prefix):
                if prefix + rest not in wanted:
                    self.remove(prefix + rest)
