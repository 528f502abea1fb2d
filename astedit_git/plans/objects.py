"""The private object store, which holds every version of a file that a plan names."""

import os
import re
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial

from ..errors import DamagedError, WriteError
from ..git.repository import blob_id
from . import disk
from .folder import Folder

_OBJECT_ID = re.compile("[0-9a-f]{40}")
_ENOUGH_FOR_THREADS = 100
_MOST_THREADS = 8


def _read_loose(path: str) -> bytes | None:
    """The content of a loose blob; None if it is missing or damaged."""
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

    def _path(self, oid: str) -> str:
        return self._folder.path("objects", oid[:2], oid[2:])

    def write(self, contents: Mapping[str, bytes]) -> None:
        """Store these bytes, given by their ids. A damaged copy is replaced."""
        try:
            top = self._folder.make("objects")
            for prefix in {oid[:2] for oid in contents}:
                self._make_folder(os.path.join(top, prefix))
            if len(contents) < _ENOUGH_FOR_THREADS:
                for oid in contents:
                    self._write_one(oid, contents)
                return
            from concurrent.futures import ThreadPoolExecutor

            # Most of the time goes to zlib, which lets other threads run.
            with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
                list(pool.map(partial(self._write_one, contents=contents), contents))
        except OSError as error:
            raise WriteError(f"cannot save the plan: {error}", "check the free space and permissions of .git") from None

    def _make_folder(self, path: str) -> None:
        """`sync` flushes it, when an object in it has to last."""
        with suppress(FileExistsError):
            os.mkdir(path)
            self._folder.restrict(path)

    def _write_one(self, oid: str, contents: Mapping[str, bytes]) -> None:
        data = contents[oid]
        path = self._path(oid)
        if _read_loose(path) == data:
            return
        loose = zlib.compress(b"blob %d\0" % len(data) + data, zlib.Z_BEST_SPEED)
        self._folder.replace(path, [loose], by_way_of=self._folder.path("objects"), durable=False)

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
