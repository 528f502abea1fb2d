"""Reads the YAML documents of rule files, tests and configurations."""

from collections.abc import Iterator
from typing import Any

from ..errors import RuleError, describe
from ..rules.fields import Document, Place
from ..rules.yaml_reader import read_documents
from . import discovery
from .files import Files


class Reader:
    """Reads files for the repository at `root`. Each is read once, which is all that a pipe allows."""

    def __init__(self, root: str, files: Files) -> None:
        self.root = root
        self.files = files
        self._values_by_path: dict[str, list[Any]] = {}

    def origin_of(self, path: str) -> str:
        """What messages call a file."""
        return discovery.name_from_root(path, self.root)

    def values_in(self, path: str) -> list[Any]:
        """The value of each document in one file."""
        if path not in self._values_by_path:
            self._values_by_path[path] = read_documents(self._bytes_of(path), self.origin_of(path))
        return self._values_by_path[path]

    def documents_at(self, path: str) -> Iterator[Document]:
        """The documents of a file, or of every file in a folder."""
        for file in discovery.files_at(path, self.files):
            place = Place(self.origin_of(file))
            for value in self.values_in(file):
                yield Document(value, place.at(value))

    def _bytes_of(self, path: str) -> bytes:
        try:
            return self.files.read(path)
        except OSError as error:
            raise RuleError(f"cannot read rules: {describe(error)}", "check the path") from None
