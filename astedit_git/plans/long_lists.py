"""Lists in a stored file that take too much memory to be held as JSON values all at once."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

_DECODER = json.JSONDecoder()
#: What stands between two values. A file's checksum vouches for the values, so the punctuation is not checked.
_PUNCTUATION = re.compile(r"[\s,:]*")


class Rows(NamedTuple):
    """A list to be written, with the way to make JSON values of its items."""

    items: Iterable[Any]
    encode: Callable[[Any], Any]


class StoredRows:
    """A list in a text of JSON. Each pass over it decodes one row at a time."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._start = start

    def __iter__(self) -> Iterator[Any]:
        return (row for row, _ in self._rows_and_ends())

    def _rows_and_ends(self) -> Iterator[tuple[Any, int]]:
        offset = _next_token(self._text, self._start + 1)
        while not self._text.startswith("]", offset):
            row, offset = _DECODER.raw_decode(self._text, offset)
            yield row, offset
            offset = _next_token(self._text, offset)

    def end(self) -> int:
        """The offset after its closing bracket."""
        last = max((end for _, end in self._rows_and_ends()), default=self._start)
        return self._text.index("]", last) + 1


def read_object(text: str, long_list: str) -> dict[str, Any]:
    """A JSON object, with `StoredRows` under one key. Any other text raises `ValueError`."""
    members: dict[str, Any] = {}
    offset = _next_token(text, text.index("{") + 1)
    while not text.startswith("}", offset):
        key, offset = _DECODER.raw_decode(text, offset)
        offset = _next_token(text, offset)
        if key == long_list and text.startswith("[", offset):
            members[key] = StoredRows(text, offset)
            offset = members[key].end()
        else:
            members[key], offset = _DECODER.raw_decode(text, offset)
        offset = _next_token(text, offset)
    return members


def _next_token(text: str, offset: int) -> int:
    skipped = _PUNCTUATION.match(text, offset)
    assert skipped is not None
    return skipped.end()
