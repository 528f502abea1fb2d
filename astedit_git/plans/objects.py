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
    if header + separator != b"blob %d\0" % len(data):
        return None
    return data


class Objects:
    """Loose git blobs in the store's `objects/`. Their ids are SHA-1, whatever the repository uses."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @cached_property
    def _database(self) -> Any:
        return pygit2().Odb(self._folder.make("objects"))

    def _path(self, oid: str) -> str:
        return self._folder.path("objects", oid[:2], oid[2:])

    def write(self, contents: Mapping[str, bytes]) -> None:
        """Store these bytes, given by their ids. A damaged copy is replaced."""
        for oid, data in contents.items():
            path = self._path(oid)
            if os.path.exists(path):
                # A repeated preview stores nothing new, and so needs no pygit2.
                if _read_loose(path) == data:
                    continue
                disk.remove(path)
            self._add(data)
            self._folder.restrict(os.path.dirname(path))
            self._folder.restrict(path, 0o666)

    def _add(self, data: bytes) -> None:
        library = pygit2()
        try:
            self._database.write(library.enums.ObjectType.BLOB, data)
        except (library.GitError, OSError) as error:
            raise WriteError(f"cannot save the plan: {error}", "check the free space and permissions of .git") from None

    def read(self, oid: str) -> bytes:
        """An object's bytes, checked against its id."""
        if _OBJECT_ID.fullmatch(oid):
            data = _read_loose(self._path(oid))
            if data is not None and blob_id(data) == oid:
                return data
        raise DamagedError(f"the stored object {oid[:12]} is missing or damaged", "run 'git astedit preview' again")

    def sync(self, ids: Collection[str]) -> None:
        """Flush these objects to the disk, which `write` does not."""
        paths = [self._path(oid) for oid in ids]
        folders = {os.path.dirname(path) for path in paths}
        disk.sync_all([*paths, *folders, self._folder.path("objects")])

    def remove(self, oid: str) -> None:
        disk.remove(self._path(oid))

    def keep_only(self, wanted: Collection[str]) -> None:
        for prefix in self._folder.names("objects"):
            for rest in self._folder.names("objects", prefix):
                if prefix + rest not in wanted:
                    self.remove(prefix + rest)
