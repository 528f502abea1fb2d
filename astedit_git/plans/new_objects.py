"""The versions of files that a plan names, on their way into the object store."""

import os
import threading
import weakref
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import IO

from ..git.repository import blob_id
from .plan import Versions

_BYTES_IN_MEMORY = 16_000_000


class NewObjects(Mapping[str, bytes]):
    """Contents by id. What does not fit in memory waits in a temporary file, which has no name."""

    def __init__(self) -> None:
        #: The bytes themselves, or their offset and size in the file.
        self._places: dict[str, bytes | tuple[int, int]] = {}
        self._size = 0
        self._lock = threading.Lock()

    def add(self, data: bytes) -> str:
        oid = blob_id(data)
        if oid not in self._places:
            self._size += len(data)
            self._places[oid] = data if self._size <= _BYTES_IN_MEMORY else self._put_aside(data)
        return oid

    def add_versions(self, before: bytes, after: bytes) -> Versions:
        return Versions(self.add(before), self.add(after))

    def __getitem__(self, oid: str) -> bytes:
        place = self._places[oid]
        if isinstance(place, bytes):
            return place
        offset, size = place
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def _put_aside(self, data: bytes) -> bytes | tuple[int, int]:
        """The bytes stay in memory after all if there is no room for them on the disk."""
        with suppress(OSError):
            offset = self._file.seek(0, os.SEEK_END)
            if self._file.write(data) == len(data):
                return offset, len(data)
        return data

    @cached_property
    def _file(self) -> IO[bytes]:
        import tempfile  # It is slow to load, and few plans are so large.

        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file
