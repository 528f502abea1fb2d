"""The envelope of every stored file: a JSON object with its format and its checksum. docs/formats.md describes it."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ..errors import DamagedError, NewerFormatError
from .long_lists import Rows, StoredRows, read_object

FORMAT = 5
Json = dict[str, Any]

#: What reading JSON of another shape raises.
MALFORMED = (ValueError, TypeError, KeyError, AttributeError)

_AS_STORED = json.JSONEncoder()
_FOR_THE_CHECKSUM = json.JSONEncoder(sort_keys=True, separators=(",", ":"))
_ROWS_AT_ONCE = 2_000
_BYTES_DECODED_AT_ONCE = 20_000_000


def seal(body: Json) -> Iterator[bytes]:
    """The bytes of a stored file, piece by piece."""
    return _pieces({"format": FORMAT, "checksum": _checksum(body), **body}, _AS_STORED)


def unseal(data: bytes, what: str, hint: str, long_list: str = "") -> Json:
    """The body of a stored file. `what` and `hint` are for the error if it is damaged.

    In a large file, the list under the key `long_list` is decoded only while it is gone through.
    """
    try:
        is_large = long_list and len(data) > _BYTES_DECODED_AT_ONCE
        body = read_object(data.decode(), long_list) if is_large else json.loads(data)
        version = body.pop("format")
        checksum = body.pop("checksum", None)
        if version > FORMAT:
            raise NewerFormatError(
                f"{what} has format {version}, which is newer than this release", "upgrade git-astedit"
            )
        if version in range(1, FORMAT + 1) and checksum == _checksum(body):
            return dict(body)
    except (*MALFORMED, RecursionError):
        pass
    raise DamagedError(f"{what} is damaged", hint)


def _checksum(body: Json) -> str:
    digest = hashlib.sha256()
    for piece in _pieces(dict(sorted(body.items())), _FOR_THE_CHECKSUM):
        digest.update(piece)
    return digest.hexdigest()


def _pieces(body: Json, encoder: json.JSONEncoder) -> Iterator[bytes]:
    """What the encoder would make of the whole body."""
    yield b"{"
    for number, (key, value) in enumerate(body.items()):
        separator = encoder.item_separator if number else ""
        yield f"{separator}{encoder.encode(key)}{encoder.key_separator}".encode()
        if isinstance(value, StoredRows):
            yield from _pieces_of_rows(value, encoder)
        elif isinstance(value, Rows):
            yield from _pieces_of_rows(map(value.encode, value.items), encoder)
        else:
            yield encoder.encode(value).encode()
    yield b"}"


def _pieces_of_rows(rows: Iterable[Any], encoder: json.JSONEncoder) -> Iterator[bytes]:
    yield b"["
    remaining = iter(rows)
    separator = ""
    while some := list(islice(remaining, _ROWS_AT_ONCE)):
        yield (separator + encoder.encode(some)[1:-1]).encode()
        separator = encoder.item_separator
    yield b"]"
