"""The files that rules and settings are read from: the disk, with some files replaced by their staged versions."""

import os
from collections.abc import Callable, Iterator, Mapping

from ..rules.yaml_reader import MAX_BYTES


class Files:
    """A view of the disk in which some files are as they are staged.

    `staged` gives, by real path, a way to read each file whose version on the disk does not count.
    """

    def __init__(self, staged: Mapping[str, Callable[[], bytes]] | None = None) -> None:
        self._staged = staged or {}
        #: The real paths of the files that were read as staged, and are different on the disk.
        self.replaced: list[str] = []

    def read(self, path: str) -> bytes:
        """The content of a file, cut off at one byte more than a rule file may have."""
        real = os.path.realpath(path)
        if real not in self._staged:
            return _from_disk(path)
        data = self._staged[real]()[: MAX_BYTES + 1]
        if not os.path.isfile(real) or data != _from_disk(real):
            self.replaced.append(real)
        return data

    def is_file(self, path: str) -> bool:
        return os.path.isfile(path) or os.path.realpath(path) in self._staged

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(path) or any(self._staged_under(path))

    def exists(self, path: str) -> bool:
        return os.path.exists(path) or self.is_file(path) or self.is_folder(path)

    def under(self, folder: str, skips_folder: Callable[[str], bool]) -> list[str]:
        """Every file below a folder, sorted by name, with a folder's own files before those of its subfolders."""
        found = set()
        for parts in self._staged_under(folder):
            if not any(skips_folder(name) for name in parts[:-1]):
                found.add(parts)
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not skips_folder(name)]
            found.update(_parts(os.path.join(parent, name), folder) for name in names)
        return [os.path.join(folder, *parts) for parts in sorted(found, key=_by_folder_and_name)]

    def _staged_under(self, folder: str) -> Iterator[tuple[str, ...]]:
        real = os.path.join(os.path.realpath(folder), "")
        return (_parts(path, real) for path in self._staged if path.startswith(real))


def _parts(path: str, folder: str) -> tuple[str, ...]:
    """The names that lead from a folder to a file below it."""
    return tuple(os.path.relpath(path, folder).split(os.sep))


def _by_folder_and_name(parts: tuple[str, ...]) -> tuple[list[str], str]:
    *folders, name = parts
    return folders, name


def _from_disk(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(MAX_BYTES + 1)
