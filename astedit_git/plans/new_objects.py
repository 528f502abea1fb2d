"""The versions of files that a plan names, on their way into the object store."""

import os
import threading
import weakref
from collections.abc import Iterator, Mapping
from typing import IO

from ..git.repository import blob_id
from .plan import Versions

_BYTES_IN_MEMORY = 64_000_000


class NewObjects(Mapping[str, bytes]):
    """Contents by id. What does not fit in memory waits in a temporary file, which has no name."""

    def __init__(self) -> None:
        #: The bytes themselves, or their offset and size in the file.
        self._places: dict[str, bytes | tuple[int, int]] = {}
        self._size = 0
        self._file: IO[bytes] | None = None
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
        assert self._file is not None
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def _put_aside(self, data: bytes) -> tuple[int, int]:
        if self._file is None:
            import tempfile  # It is slow to load, and few plans are so large.

            self._file = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        offset = self._file.seek(0, os.SEEK_END)
        self._file.write(data)
        return offset, len(data)
